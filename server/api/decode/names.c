#include "api/decode/names.h"

#include <unictype.h>
#include <unistr.h>

static const char *kind_of(const api_call *call, const name_list *list)
{
    return list == &call->naming.buttons ? "button" : "light";
}

/* Where the name is, or belongs, among the sorted ones. */
static bool find_name(const name_list *list, const char *name, size_t *rank)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(list->names[list->sorted[middle]], name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *rank = low;
    return low < list->count && strcmp(list->names[list->sorted[low]], name) == 0;
}

static bool check_name(api_call *call, const char *name, place where)
{
    size_t size = strlen(name);
    if (size > LO_MAX_NAME)
        return REFUSE_OVER(call, LO_MAX_NAME, size, PROBLEM_INVALID_VALUE, where,
                           "this name has too many bytes");
    ucs4_t code = 0;
    for (const uint8_t *rest = (const uint8_t *)name; (rest = u8_next(&code, rest));)
        if (uc_is_cntrl(code))
            return REFUSE_VALUE(call, where, "a name may have no line end or control character");
    return size > 0 || REFUSE_VALUE(call, where, "a name may not be empty");
}

static bool make_room(api_call *call, name_list *list, place where)
{
    if (list->count == LO_MAX_GRAPH)
        return REFUSE_OVER(call, LO_MAX_GRAPH, 0, PROBLEM_PUZZLE_TOO_LARGE, where,
                           "there are too many names");
    if (list->count < list->capacity)
        return true;
    size_t capacity = 2 * list->capacity + 16;
    const char **names = arena_alloc(&call->memory, capacity * (sizeof *names + sizeof(uint32_t)));
    if (!allocated(call, names))
        return false;
    uint32_t *sorted = (uint32_t *)(names + capacity);
    for (size_t i = 0; i < list->count; i++) {
        names[i] = list->names[i];
        sorted[i] = list->sorted[i];
    }
    list->names = names;
    list->sorted = sorted;
    list->capacity = capacity;
    return true;
}

static bool add_name(api_call *call, name_list *list, const char *name, place where)
{
    size_t rank = 0;
    if (!check_name(call, name, where) || !make_room(call, list, where))
        return false;
    if (find_name(list, name, &rank))
        return REFUSE_VALUE(call, where, "the name \"%s\" is given twice", name);
    memmove(list->sorted + rank + 1, list->sorted + rank,
            (list->count - rank) * sizeof *list->sorted);
    list->sorted[rank] = (uint32_t)list->count;
    list->names[list->count++] = name;
    list->longest = strlen(name) > list->longest ? strlen(name) : list->longest;
    list->has_numeral |= is_all_digits(span_of(name));
    return true;
}

bool read_names(api_call *call, const cJSON *node, place where, name_list *list)
{
    if (!read_array(call, &node, where, "names"))
        return false;
    for (const cJSON *item = node->child; item; item = item->next) {
        const char *name = "";
        place entry = place_within(where, list->count);
        if (!read_string(call, item, entry, &name) || !add_name(call, list, name, entry))
            return false;
    }
    return list->count > 0 || REFUSE_VALUE(call, where, "list at least one name");
}

static bool note_keyed(api_call *call, const char *field, const name_list *keys)
{
    keyed_field *keyed = arena_alloc(&call->memory, sizeof *keyed);
    if (!allocated(call, keyed))
        return false;
    *keyed = (keyed_field){field, keys, call->naming.keyed};
    call->naming.keyed = keyed;
    return true;
}

bool read_keys(api_call *call, const cJSON *object, const char *field, name_list *list)
{
    char path[sizeof call->problem.pointer];
    for (const cJSON *member = object->child; member; member = member->next)
        if (!add_name(call, list, member->string, place_of_key(path, field, member->string)))
            return false;
    return list->count > 0 ? note_keyed(call, field, list)
                           : REFUSE_VALUE(call, AT(field), "this object is empty");
}

bool read_name(api_call *call, const char *name, place where, name_list *list, int64_t *position)
{
    size_t rank = 0;
    if (find_name(list, name, &rank)) {
        *position = list->sorted[rank];
        return true;
    }
    if (!check_name(call, name, where))
        return false;
    if (call->naming.source != NAMES_OPEN && list->count > 0)
        return REFUSE_VALUE(call, where, "there is no %s named \"%s\"", kind_of(call, list), name);
    if (call->naming.source != NAMES_OPEN)
        return REFUSE_VALUE(call, where, "the %ss here have no names, so give a whole number",
                            kind_of(call, list));
    /* In order of appearance, the light named "2" could well come first. */
    if (is_all_digits(span_of(name)))
        return REFUSE_VALUE(
            call, where, "give a light's number with no quotes, or list the names in \"lights\"");
    *position = (int64_t)list->count;
    return add_name(call, list, name, where);
}

bool read_position(api_call *call, const cJSON *node, place where, name_list *list,
                   int64_t *position)
{
    const char *name = "";
    if (node->valuestring && !json_is_array(call, node))
        return read_string(call, node, where, &name) &&
               read_name(call, name, where, list, position);
    if (!read_integer(call, node, where, position))
        return false;
    if (list->has_numeral)
        return REFUSE_VALUE(call, where, "this number could be a name; give the name, in quotes");
    if (call->naming.source == NAMES_OPEN && list->count > 0)
        return REFUSE_VALUE(call, where,
                            "to mix numbers with names, list the names in order in \"lights\"");
    if (call->naming.source == NAMES_OPEN)
        call->naming.source = NAMES_SETTLED;
    *position -= call->naming.count_from;
    return true;
}

static bool read_pair(api_call *call, const cJSON *item, place where, bool flat, name_list *names,
                      int64_t pair[2])
{
    pair[0] = 0;
    if (flat)
        return read_position(call, item, where, names, &pair[1]);
    if (!json_is(item, cJSON_Array) || json_length(item) != 2)
        return REFUSE_VALUE(call, where, "expected a pair, such as [1,2]");
    return read_position(call, item->child, place_within(where, 0), names, &pair[0]) &&
           read_position(call, item->child->next, place_within(where, 1), names, &pair[1]);
}

bool read_pairs(api_call *call, const cJSON *node, place where, bool flat, name_list *names,
                lo_pair_list *list)
{
    if (!node)
        return true;
    if (!read_array(call, &node, where, flat ? "numbers or names" : "pairs"))
        return false;
    int64_t(*pairs)[2] = arena_alloc(&call->memory, json_length(node) * sizeof *pairs);
    if (!allocated(call, pairs))
        return false;
    size_t count = 0;
    for (const cJSON *item = node->child; item; item = item->next, count++)
        if (!read_pair(call, item, place_within(where, count), flat, names, pairs[count]) ||
            (count % (1 << 14) == 0 && !may_continue(call)))
            return false;
    *list = (lo_pair_list){(const int64_t(*)[2])pairs, count};
    return true;
}

bool list_by_name(api_call *call, const cJSON **node, const char *field, name_list *names,
                  const double *fallback)
{
    char path[sizeof call->problem.pointer];
    if (!*node || !json_is(*node, cJSON_Object) || !call->family->flat)
        return true;
    if (names->count == 0)
        return REFUSE_VALUE(call, AT(field), "the %ss here have no names, so give a list",
                            kind_of(call, names));
    cJSON *array = arena_alloc(&call->memory, (1 + names->count) * sizeof *array);
    if (!allocated(call, array) || !note_keyed(call, field, names))
        return false;
    cJSON *items = array + 1;
    memset(items, 0, names->count * sizeof *items);
    for (const cJSON *member = (*node)->child; member; member = member->next) {
        int64_t at = 0;
        place where = place_of_key(path, field, member->string);
        if (!read_name(call, member->string, where, names, &at))
            return false;
        if (items[at].type != cJSON_Invalid)
            return REFUSE_VALUE(call, where, "the name \"%s\" is given twice", member->string);
        items[at] = *member;
    }
    for (size_t i = 0; i < names->count; i++) {
        if (items[i].type == cJSON_Invalid && !fallback)
            return REFUSE(call, PROBLEM_MISSING_FIELD, place_within(AT(field), i),
                          "every light needs a value");
        if (items[i].type == cJSON_Invalid)
            items[i] = (cJSON){.type = cJSON_Number, .valuedouble = *fallback};
        items[i].next = i + 1 < names->count ? &items[i + 1] : NULL;
    }
    *array = (cJSON){.type = cJSON_Array, .child = items};
    *node = array;
    return true;
}
