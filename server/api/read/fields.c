#include "api/read/fields.h"

#include "api/read/query.h"

#include <stdio.h>
#include <strings.h>

const char *const field_names[FIELD_COUNT] = {
    [FIELD_GRID] = "grid",
    [FIELD_PATH] = "path",
    [FIELD_BODY] = "body",
    [FIELD_ROWS] = "rows",
    [FIELD_COLS] = "cols",
    [FIELD_N] = "n",
    [FIELD_K] = "k",
    [FIELD_STATE] = "state",
    [FIELD_FORMAT] = "format",
    [FIELD_TIME_LIMIT_MS] = "time_limit_ms",
    [FIELD_STATES] = "states",
    [FIELD_TARGET] = "target",
    [FIELD_WRAP] = "wrap",
    [FIELD_PATTERN] = "pattern",
    [FIELD_HOLES] = "holes",
    [FIELD_LOCKED] = "locked",
    [FIELD_ANCHOR] = "anchor",
    [FIELD_LIGHTS] = "lights",
    [FIELD_BUTTONS] = "buttons",
    [FIELD_EDGES] = "edges",
    [FIELD_ON] = "on",
    [FIELD_MOVES] = "moves",
    [FIELD_MAX_SOLUTIONS] = "max_solutions",
    [FIELD_PRESSES] = "presses",
    [FIELD_QUIET_PATTERNS] = "quiet_patterns",
    [FIELD_DISTANCES] = "distances",
    [FIELD_SEED] = "seed",
    [FIELD_PRESS_COUNT] = "press_count",
    [FIELD_BITS] = "bits",
    [FIELD_REQUESTS] = "requests",
    [FIELD_MAX_N] = "max_n",
    [FIELD_MAX_SIDE] = "max_side",
};

enum { LONGEST_ECHO = 60 };

/* FIELD_COUNT if there is none. */
static field_id find_field(const char *key)
{
    unsigned id = 0;
    while (id < FIELD_COUNT && (key[0] != field_names[id][0] || strcmp(key, field_names[id]) != 0))
        id++;
    return id;
}

/* A shared first letter breaks ties, and a shared start counts for much: "columns" is "cols". */
static const char *nearest_field(const char *key, field_set allowed)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    span text = {key, key + strnlen(key, LONGEST_ECHO)};
    for (unsigned id = 0; id < FIELD_COUNT; id++) {
        const char *name = field_names[id];
        size_t distance = edit_distance(text, name) * (strncasecmp(key, name, 3) == 0 ? 2 : 4) +
                          (key[0] != name[0]);
        if (allowed >> id & 1 && distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

/* The pointer to a key, escaped as RFC 6901 says. A key that is too long is cut short. */
static place place_of_key(char path[sizeof(problem){0}.pointer], const char *parent,
                          const char *key)
{
    char *end = parent ? stpcpy(stpcpy(path, parent), "/") : path;
    for (size_t i = 0; key[i] && i < LONGEST_ECHO; i++)
        end = key[i] == '~'   ? stpcpy(end, "~0")
              : key[i] == '/' ? stpcpy(end, "~1")
                              : mempcpy(end, key + i, 1);
    *end = '\0';
    return AT(path);
}

/* Finds the key's slot, which must be allowed and still empty. */
static bool claim_field(api_call *call, const char *parent, const char *key, field_set allowed,
                        const field_values *fields, field_id *id)
{
    char path[sizeof call->problem.pointer];
    *id = find_field(key);
    if (*id == FIELD_COUNT || !(allowed >> *id & 1))
        return REFUSE(call, PROBLEM_UNKNOWN_FIELD, place_of_key(path, parent, key),
                      "there is no such field%s; the nearest is \"%s\"",
                      *id == FIELD_COUNT ? "" : " here", nearest_field(key, allowed));
    if (fields->node[*id] || (*id == FIELD_GRID && fields->text_body))
        return REFUSE(call, PROBLEM_DUPLICATE_FIELD, place_of_key(path, parent, key),
                      "this field is given twice");
    return true;
}

bool read_members(api_call *call, const cJSON *object, const char *parent, field_set allowed,
                  field_values *fields)
{
    *fields = (field_values){0};
    if (!json_is(object, cJSON_Object))
        return REFUSE_VALUE(call, AT(parent), "expected a JSON object");
    for (const cJSON *member = object->child; member; member = member->next) {
        field_id id = FIELD_COUNT;
        if (!claim_field(call, parent, member->string, allowed, fields, &id))
            return false;
        fields->node[id] = member;
    }
    return true;
}

static bool read_query(api_call *call, const char *query, field_set allowed, field_values *fields)
{
    for (const char *rest = query; *(rest += strspn(rest, "&"));) {
        const char *key = NULL;
        span value = {0};
        field_id id = FIELD_COUNT;
        if (!query_next(call, &rest, &key, &value) ||
            !claim_field(call, NULL, key, allowed, fields, &id) ||
            !(fields->node[id] = query_value(call, query, id, value)))
            return false;
        fields->from_query |= (field_set)1 << id;
    }
    return true;
}

bool decode_body(api_call *call)
{
    span body = {call->in->body, call->in->body + call->in->body_size};
    uint8_t first = (uint8_t)body.start[0];
    if (first == 0xEF && strncmp(body.start, "\xEF\xBB\xBF", 3) == 0)
        body.start += 3;
    if (first >= 0xFE && (uint8_t)body.start[1] == (first ^ 1)) {
        char *text = arena_alloc(&call->memory, span_size(body) / 2 * 3 + 1);
        if (!allocated(call, text))
            return false;
        char *end = utf16_to_utf8(text, (span){body.start + 2, body.end}, first == 0xFE);
        if (!end)
            return REFUSE(call, PROBLEM_INVALID_TEXT, NOWHERE,
                          "the body starts as UTF-16 but is cut short or damaged");
        *end = '\0';
        body = (span){text, end};
    }
    call->text = body;
    return true;
}

/* As from `curl -d n=8 -d k=3`: one line that starts with a name and an equals sign. */
static bool is_form(span text)
{
    size_t name = strspn(text.start, "abcdefghijklmnopqrstuvwxyz_");
    return name > 0 && text.start[name] == '=' && strcspn(text.start, "\r\n") == span_size(text);
}

static bool read_tree(api_call *call, const cJSON *tree, field_set allowed, field_values *fields)
{
    if (allowed & ONLY(GRID) && json_is(tree, cJSON_Array | cJSON_String)) {
        fields->node[FIELD_GRID] = tree;
        return true;
    }
    return read_members(call, tree, NULL, allowed, fields);
}

static bool read_body(api_call *call, field_set allowed, field_values *fields)
{
    if (!decode_body(call))
        return false;
    const char *first = call->text.start;
    while (is_json_space(*first))
        first++;
    if (*first != '{' && *first != '[') {
        if (is_form(call->text))
            return read_query(call, call->text.start, allowed, fields);
        fields->text_body = (allowed & ONLY(GRID)) != 0;
        if (fields->text_body)
            return true;
    }
    const cJSON *tree = json_parse_body(call);
    return tree && read_tree(call, tree, allowed, fields);
}

bool read_fields(api_call *call, field_set allowed, field_values *fields)
{
    *fields = (field_values){0};
    bool read = call->entry ? read_tree(call, call->entry, allowed, fields)
                            : call->in->body_size == 0 || read_body(call, allowed, fields);
    return read && (!*call->query || read_query(call, call->query, allowed, fields));
}
