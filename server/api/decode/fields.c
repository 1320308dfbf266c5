#include "api/decode/fields.h"

#include "api/decode/body.h"
#include "api/decode/generated.h"
#include "api/decode/query.h"
#include "api/decode/text/text_board.h"

#include <strings.h>

/* NO_FIELD if there is none. */
static field_id find_field(const char *key)
{
    unsigned id = 0;
    while (id < NO_FIELD && (key[0] != field_names[id][0] || strcmp(key, field_names[id]) != 0))
        id++;
    return id;
}

/* The allowed name at the least edit distance. Three shared first letters halve the distance, so
 * that "columns" finds "cols", and one shared first letter breaks a tie. */
static const char *nearest_field(const char *key, field_set allowed)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    span text = {key, key + strnlen(key, LONGEST_KEY)};
    for (unsigned id = 0; id < NO_FIELD; id++) {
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

/* Finds the key's field, which must be allowed and still empty. */
static bool claim_field(api_call *call, const char *parent, const char *key, field_set allowed,
                        const field_values *fields, field_id *id)
{
    char path[sizeof call->problem.pointer];
    *id = find_field(key);
    if (*id == NO_FIELD || !(allowed >> *id & 1))
        return REFUSE(call, PROBLEM_UNKNOWN_FIELD, place_of_key(path, parent, key),
                      "there is no such field%s; the nearest is \"%s\"",
                      *id == NO_FIELD ? "" : " here", nearest_field(key, allowed));
    if (fields->node[*id])
        return REFUSE(call, PROBLEM_DUPLICATE_FIELD, place_of_key(path, parent, key),
                      "this field is given twice");
    return true;
}

static bool add_members(api_call *call, const cJSON *object, const char *parent, field_set allowed,
                        field_values *fields)
{
    if (!json_is(object, cJSON_Object))
        return REFUSE_VALUE(call, AT(parent), "expected a JSON object");
    for (const cJSON *member = object->child; member; member = member->next) {
        field_id id = NO_FIELD;
        if (!claim_field(call, parent, member->string, allowed, fields, &id)) {
            /* The error is of little use in a list without this. */
            if (allowed & ONLY(ID))
                fields->node[FIELD_ID] = cJSON_GetObjectItemCaseSensitive(object, "id");
            return false;
        }
        fields->node[id] = member;
    }
    return true;
}

bool read_members(api_call *call, const cJSON *object, const char *parent, field_set allowed,
                  field_values *fields)
{
    *fields = (field_values){0};
    return add_members(call, object, parent, allowed, fields);
}

static bool read_query(api_call *call, const char *query, field_set allowed, field_values *fields)
{
    /* The command line, a form and a batch have query strings too, which no client cuts. */
    bool in_url = query == call->query && !call->in->local && !call->entry;
    for (const char *rest = query; *(rest += strspn(rest, "&"));) {
        const char *key = NULL;
        span value = {0};
        field_id id = NO_FIELD;
        if (!query_next(call, &rest, &key, &value) ||
            !claim_field(call, NULL, key, allowed, fields, &id) ||
            !(fields->node[id] = query_value(call, query, id, value)) ||
            (in_url && !check_uncut(call, id, fields->node[id], *rest == '\0')))
            return false;
        fields->from_query |= (field_set)1 << id;
    }
    return true;
}

/* As from `curl -d n=8 -d k=3`: one line that starts with a name and an equals sign. With a name
 * that is no field and a bracket after it, it is rather a line of source code. */
static bool is_form(span text)
{
    char key[LONGEST_KEY] = "";
    size_t name = strspn(text.start, "abcdefghijklmnopqrstuvwxyz_");
    if (name == 0 || text.start[name] != '=' || strcspn(text.start, "\r\n") != span_size(text))
        return false;
    memcpy(key, text.start, name < sizeof key ? name : sizeof key - 1);
    return find_field(key) != NO_FIELD || !strpbrk(text.start, "[{") || strchr(text.start, '&');
}

static bool takes_bare_board(const api_call *call, field_set allowed)
{
    return call->family && allowed >> call->family->start_field & 1;
}

static bool claim_start(api_call *call, field_set allowed, const field_values *fields)
{
    field_id id = NO_FIELD;
    return claim_field(call, NULL, field_names[call->family->start_field], allowed, fields, &id);
}

/* A level's own solution is the attempt to verify, unless another is given. */
static bool add_level(api_call *call, const cJSON *level, field_set allowed, field_values *fields)
{
    const cJSON *puzzle = puzzle_of_level(level);
    for (const cJSON *member = level->child; member; member = member->next) {
        field_id id = NO_FIELD;
        if (member == puzzle || is_level_fact(member))
            continue;
        if (!claim_field(call, NULL, member->string, allowed, fields, &id))
            return false;
        fields->node[id] = member;
    }
    if (!add_members(call, puzzle, "puzzle", allowed, fields))
        return false;
    if (allowed & ONLY(PRESSES) && !fields->node[FIELD_PRESSES] && !fields->node[FIELD_MOVES]) {
        field_id id =
            cJSON_GetObjectItemCaseSensitive(level, "moves") ? FIELD_MOVES : FIELD_PRESSES;
        fields->node[id] = cJSON_GetObjectItemCaseSensitive(level, field_names[id]);
        if (!fields->node[FIELD_TURNS])
            fields->node[FIELD_TURNS] = cJSON_GetObjectItemCaseSensitive(level, "turns");
    }
    return true;
}

static bool read_tree(api_call *call, const cJSON *tree, field_set allowed, field_values *fields)
{
    if (takes_bare_board(call, allowed) && puzzle_of_level(tree))
        return add_level(call, tree, allowed, fields);
    int boards = cJSON_Array | cJSON_String | (fields->node[FIELD_MASKS] ? cJSON_Number : 0);
    if (!takes_bare_board(call, allowed) || !json_is(tree, boards))
        return add_members(call, tree, NULL, allowed, fields);
    bool claimed = claim_start(call, allowed, fields);
    fields->node[call->family->start_field] = tree;
    return claimed;
}

/* The body is JSON if it starts so, unless it is rather a literal from source code. An object
 * behind a fence or a comment is taken for JSON too, so that the error names those. */
static bool read_text(api_call *call, field_set allowed, field_values *fields)
{
    span text = call->text;
    if (is_form(text))
        return read_query(call, text.start, allowed, fields);
    bool bare = takes_bare_board(call, allowed);
    if (!bare || starts_as_json(text) || is_one_string(text) || hides_object(text)) {
        const cJSON *tree = json_parse_body(call);
        bool is_string = tree && bare && json_text(call, tree, &text);
        fields->unended &= !is_string;
        if (tree && !is_string)
            return read_tree(call, tree, allowed, fields);
        if (!tree &&
            !(bare && call->problem.kind == PROBLEM_INVALID_JSON &&
              (is_one_string(text) || starts_with_literal(call, text, fields->node[FIELD_MASKS]))))
            return false;
    }
    fields->typed = text;
    return claim_start(call, allowed, fields);
}

bool read_query_fields(api_call *call, field_set allowed, field_values *fields)
{
    *fields = call->shared ? *call->shared : (field_values){0};
    return !*call->query || read_query(call, call->query, allowed, fields);
}

bool read_fields(api_call *call, field_set allowed, field_values *fields)
{
    if (!read_query_fields(call, allowed, fields))
        return false;
    if (call->entry)
        return read_tree(call, call->entry, allowed, fields);
    if (call->shared)
        return fields->typed.start || read_text(call, allowed, fields);
    if (call->in->body_size == 0 || !decode_body(call))
        return call->in->body_size == 0;
    fields->unended = !has_line_end(call->text);
    const cJSON *many = fields->node[FIELD_MANY];
    fields->is_pack = takes_bare_board(call, allowed) && is_pack(call->text);
    if (!fields->is_pack && (!many || !json_is(many, cJSON_True)))
        return read_text(call, allowed, fields);
    fields->typed = call->text;
    return true;
}
