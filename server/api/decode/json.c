#include "api/decode/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { POLL_NODES = 1 << 13 };

/* cJSON's hooks take no argument, so the parse under way is kept with its thread. */
typedef struct {
    api_call *call;
    size_t nodes;
    lo_status status;
} parse_state;
static _Thread_local parse_state parsing;

/* A poll may reach a listener, which may use cJSON itself or make another call. */
static void poll_outside_parse(void)
{
    parse_state paused = parsing;
    parsing.call = NULL;
    paused.status = lo_checkpoint(paused.call->ctx);
    parsing = paused;
}

static void *allocate(size_t size)
{
    if (!parsing.call)
        return malloc(size);
    if (++parsing.nodes % POLL_NODES == 0)
        poll_outside_parse();
    return parsing.status == LO_OK ? arena_alloc(&parsing.call->memory, size) : NULL;
}

static void release(void *block)
{
    if (!parsing.call)
        free(block);
}

void json_init(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

/* The text starts with a value that the scan has passed, so only a hook can make cJSON fail. */
static const cJSON *build_tree(api_call *call, span text)
{
    parsing.call = call;
    parsing.nodes = 0;
    parsing.status = LO_OK;
    const cJSON *tree = cJSON_ParseWithLength(text.start, span_size(text));
    parsing.call = NULL;
    if (!tree)
        record_status(call, parsing.status == LO_OK ? LO_NO_MEMORY : parsing.status);
    return tree;
}

const cJSON *json_parse_body(api_call *call)
{
    output outline = {.ctx = call->ctx};
    const cJSON *tree = NULL;
    if (scan_json(call, call->text, &outline))
        tree = build_tree(call, outline.size ? (span){outline.bytes, outline.bytes + outline.size}
                                             : call->text);
    output_clear(&outline);
    return tree;
}

const cJSON *json_parse_text(api_call *call, span text)
{
    return scan_json(call, text, NULL) ? build_tree(call, text) : NULL;
}

const cJSON *json_take(api_call *call, span *text)
{
    span value = {text->start, scan_first_json(call, *text)};
    if (!value.end)
        return NULL;
    text->start = value.end;
    return build_tree(call, value);
}

/* cJSON_Compare takes quadratic time on objects, and ignores the order that numbers their keys. */
bool json_equal(const cJSON *a, const cJSON *b)
{
    if (!a || !b || a->type != b->type || a->valuedouble != b->valuedouble ||
        (a->valuestring && strcmp(a->valuestring, b->valuestring) != 0))
        return false;
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if ((a->string && strcmp(a->string, b->string) != 0) || !json_equal(a, b))
            return false;
    return a == b;
}

const cJSON *json_string(api_call *call, const char *text)
{
    cJSON *node = arena_alloc(&call->memory, sizeof *node);
    if (allocated(call, node))
        *node = (cJSON){.type = cJSON_String, .valuestring = (char *)text};
    return node;
}

static const cJSON *unfold(api_call *call, const cJSON *node)
{
    const char *folded = folded_text(call, node);
    return folded ? build_tree(call, (span){folded, call->text.end}) : node;
}

bool json_is_array(const api_call *call, const cJSON *node)
{
    const char *folded = folded_text(call, node);
    return folded ? *folded == '[' : json_is(node, cJSON_Array);
}

size_t json_length(const cJSON *node)
{
    size_t length = 0;
    for (const cJSON *item = node->child; item; item = item->next)
        length++;
    return length;
}

bool json_text(const api_call *call, const cJSON *node, span *text)
{
    if (!node->valuestring)
        return false;
    const char *folded = folded_text(call, node);
    if (!folded)
        *text = (span){node->valuestring, node->valuestring + strlen(node->valuestring)};
    else if (*folded == '"')
        *text = (span){folded + 1, strchr(folded + 1, '"')};
    return !folded || *folded == '"';
}

bool read_flag(api_call *call, const cJSON *node, place where, bool *value)
{
    if (!node)
        return true;
    *value = json_is(node, cJSON_True);
    return *value || json_is(node, cJSON_False) ||
           REFUSE_VALUE(call, where, "expected true or false");
}

bool read_string(api_call *call, const cJSON *node, place where, const char **value)
{
    if (!node)
        return true;
    if (!node->valuestring || json_is_array(call, node))
        return REFUSE_VALUE(call, where, "expected a string");
    node = unfold(call, node);
    if (node)
        *value = node->valuestring;
    return node != NULL;
}

bool read_integer(api_call *call, const cJSON *node, place where, int64_t *value)
{
    if (!node)
        return true;
    double number = node->valuedouble;
    if (number <= -0x1p63 || number >= 0x1p63)
        return REFUSE_VALUE(call, where, "this number is out of range");
    if (!json_is(node, cJSON_Number) || number != (double)(int64_t)number)
        return REFUSE_VALUE(call, where, "expected a whole number");
    *value = (int64_t)number;
    return true;
}

bool read_count(api_call *call, const cJSON *node, place where, uint64_t least, uint64_t *value)
{
    int64_t number = 0;
    if (!node)
        return true;
    if (!read_integer(call, node, where, &number))
        return false;
    if (number < (int64_t)least)
        return REFUSE_VALUE(call, where, "must be at least %" PRIu64, least);
    *value = (uint64_t)number;
    return true;
}

bool read_choice(api_call *call, const cJSON *node, place where, const char *const *words,
                 unsigned *value)
{
    if (!node)
        return true;
    for (unsigned i = 0; node->valuestring && words[i]; i++)
        if (strcmp(node->valuestring, words[i]) == 0) {
            *value = i;
            return true;
        }
    char list[128] = "";
    for (size_t i = 0, used = 0; words[i]; i++, used = strlen(list))
        snprintf(list + used, sizeof list - used, "%s\"%s\"",
                 i == 0         ? ""
                 : words[i + 1] ? ", "
                                : " or ",
                 words[i]);
    return REFUSE_VALUE(call, where, "expected %s", list);
}

bool read_array(api_call *call, const cJSON **node, place where, const char *of_what)
{
    if (!json_is_array(call, *node))
        return REFUSE_VALUE(call, where, "expected an array of %s", of_what);
    *node = unfold(call, *node);
    return *node != NULL;
}
