#include "api/decode/generated.h"

#include "api/decode/base/scan.h"
#include "api/decode/text/levels.h"

const cJSON *puzzle_of_level(const cJSON *node)
{
    return json_is(node, cJSON_Object) ? cJSON_GetObjectItemCaseSensitive(node, "puzzle") : NULL;
}

bool is_level_fact(const cJSON *member)
{
    static const char *const facts[] = {"seed",       "presses", "press_count", "cost",
                                        "minimality", "moves",   "turns"};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        if (strcmp(member->string, facts[i]) == 0)
            return true;
    return false;
}

static bool take_mark(span *text, const char *mark)
{
    *text = trimmed(*text);
    if (!starts_with(*text, mark))
        return false;
    text->start += strlen(mark);
    return true;
}

/* A pack has a seed and levels, in either order. This finds what follows the list's bracket. */
static bool find_list(span text, span *list)
{
    *list = (span){0};
    if (!take_mark(&text, "{") || span_size(text) == 0 || text.end[-1] != '}')
        return false;
    text.end--;
    do {
        if (take_mark(&text, "\"seed\"")) {
            take_json_value(&text, false);
        } else if (!list->start && take_mark(&text, "\"levels\"")) {
            *list = take_json_value(&text, false);
        } else {
            return false;
        }
    } while (take_mark(&text, ","));
    return span_size(text) == 0 && list->start && take_mark(list, ":") && take_mark(list, "[");
}

bool is_pack(span text)
{
    span list;
    return find_list(text, &list);
}

/* A damaged pack is kept whole, for the JSON reader to say where. */
static void add_unpacked(output *unpacked, level_text level)
{
    size_t before = unpacked->size;
    span list;
    if (find_list(level.text, &list)) {
        do {
            level_text each = {.text = take_json_value(&list, false)};
            put_bytes(unpacked, (const char *)&each, sizeof each);
        } while (take_mark(&list, ","));
        if (spans_equal(list, span_of("]")))
            return;
    }
    unpacked->size = before;
    put_bytes(unpacked, (const char *)&level, sizeof level);
}

bool unpack_levels(api_call *call, output *levels)
{
    const level_text *found = (const level_text *)levels->bytes;
    output unpacked = {.ctx = call->ctx};
    for (size_t i = 0; i < levels->size / sizeof *found; i++)
        add_unpacked(&unpacked, found[i]);
    output_clear(levels);
    *levels = unpacked;
    return succeeded(call, levels->failed ? LO_NO_MEMORY : LO_OK);
}
