#include "api/read/shape.h"

const char *const wrap_names[] = {"none", "horizontal", "vertical", "torus", NULL};
const char *const pattern_names[] = {"plus", "x", "square", "row_column", NULL};
const char *const anchor_names[] = {"start", "center", NULL};

typedef bool item_reader(api_call *call, const cJSON *item, place where, int64_t pair[2]);

static bool read_pair(api_call *call, const cJSON *item, place where, int64_t pair[2])
{
    if (!json_is(item, cJSON_Array) || json_length(item) != 2)
        return REFUSE_VALUE(call, where, "expected a pair of whole numbers, such as [0,2]");
    return read_integer(call, item->child, place_within(where, 0), &pair[0]) &&
           read_integer(call, item->child->next, place_within(where, 1), &pair[1]);
}

static bool read_index(api_call *call, const cJSON *item, place where, int64_t pair[2])
{
    pair[0] = 0;
    return read_integer(call, item, where, &pair[1]);
}

static bool read_list(api_call *call, const cJSON *node, place where, item_reader *read_item,
                      lo_pair_list *list)
{
    if (!node)
        return true;
    if (!read_array(call, &node, where, read_item == read_pair ? "pairs" : "indices"))
        return false;
    int64_t(*pairs)[2] = arena_alloc(&call->memory, json_length(node) * sizeof *pairs);
    if (!allocated(call, pairs))
        return false;
    size_t count = 0;
    for (const cJSON *item = node->child; item; item = item->next, count++)
        if (!read_item(call, item, place_within(where, count), pairs[count]))
            return false;
    *list = (lo_pair_list){(const int64_t(*)[2])pairs, count};
    return true;
}

bool read_pairs(api_call *call, const cJSON *node, place where, lo_pair_list *list)
{
    return read_list(call, node, where, read_pair, list);
}

bool read_moves(api_call *call, const cJSON *node, place where, lo_pair_list *list)
{
    return read_list(call, node, where, call->family == LO_GRID ? read_pair : read_index, list);
}

static bool read_grid(api_call *call, const field_values *fields, lo_grid *grid)
{
    const cJSON *offsets = fields->node[FIELD_PATTERN];
    unsigned wrap = LO_WRAP_NONE;
    unsigned pattern = offsets && json_is_array(call, offsets) ? LO_OFFSETS : LO_PLUS;
    bool read = read_count(call, GIVEN(fields, ROWS), 1, &grid->rows) &&
                read_count(call, GIVEN(fields, COLS), 1, &grid->cols) &&
                read_choice(call, GIVEN(fields, WRAP), wrap_names, &wrap) &&
                (pattern == LO_OFFSETS
                     ? read_pairs(call, GIVEN(fields, PATTERN), &grid->offsets)
                     : read_choice(call, GIVEN(fields, PATTERN), pattern_names, &pattern)) &&
                read_pairs(call, GIVEN(fields, HOLES), &grid->holes) &&
                read_pairs(call, GIVEN(fields, LOCKED), &grid->locked);
    grid->wrap = wrap;
    grid->pattern = pattern;
    return read;
}

static bool read_ring(api_call *call, const field_values *fields, lo_ring *ring)
{
    unsigned anchor = 0;
    bool wrap = true;
    if (!fields->node[FIELD_K])
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("k"), "say how many lights a press reaches");
    bool read = read_count(call, GIVEN(fields, N), 1, &ring->n) &&
                read_count(call, GIVEN(fields, K), 1, &ring->k) &&
                read_choice(call, GIVEN(fields, ANCHOR), anchor_names, &anchor) &&
                read_flag(call, GIVEN(fields, WRAP), &wrap);
    ring->centered = anchor;
    ring->line = !wrap;
    return read;
}

static bool read_buttons(api_call *call, const cJSON *node, place where, lo_graph *graph)
{
    if (!read_array(call, &node, where, "buttons, each an array of the lights that it reaches"))
        return false;
    size_t count = json_length(node), button = 0;
    size_t *first = arena_alloc(&call->memory, (count + 1) * sizeof *first);
    const cJSON **lights = first ? arena_alloc(&call->memory, count * sizeof(void *)) : NULL;
    if (!allocated(call, lights))
        return false;
    first[0] = 0;
    for (const cJSON *item = node->child; item; item = item->next, button++) {
        const cJSON *list = item;
        if (!read_array(call, &list, place_within(where, button), "lights"))
            return false;
        lights[button] = list->child;
        first[button + 1] = first[button] + json_length(list);
    }
    uint64_t *reach = arena_alloc(&call->memory, first[button] * sizeof *reach);
    if (!allocated(call, reach))
        return false;
    graph->buttons = button;
    graph->first = first;
    graph->reach = reach;
    for (size_t i = 0; i < button; i++) {
        size_t position = 0;
        for (const cJSON *light = lights[i]; light; light = light->next)
            if (!read_count(call, light, place_within(place_within(where, i), position++), 0,
                            reach++))
                return false;
    }
    return true;
}

static bool read_graph(api_call *call, const field_values *fields, lo_graph *graph)
{
    bool has_buttons = fields->node[FIELD_BUTTONS], has_edges = fields->node[FIELD_EDGES];
    if (has_buttons && has_edges)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("edges"),
                      "give \"buttons\" or \"edges\", not both");
    if (!has_buttons && !has_edges)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("buttons"), "give \"buttons\" or \"edges\"");
    return read_count(call, GIVEN(fields, LIGHTS), 1, &graph->lights) &&
           (has_buttons ? read_buttons(call, GIVEN(fields, BUTTONS), graph)
                        : read_pairs(call, GIVEN(fields, EDGES), &graph->edges));
}

field_set shape_fields(lo_family family)
{
    static const field_set own[] = {
        [LO_GRID] =
            ONLY(ROWS) | ONLY(COLS) | ONLY(WRAP) | ONLY(PATTERN) | ONLY(HOLES) | ONLY(LOCKED),
        [LO_RING] = ONLY(N) | ONLY(K) | ONLY(ANCHOR) | ONLY(WRAP),
        [LO_GRAPH] = ONLY(LIGHTS) | ONLY(BUTTONS) | ONLY(EDGES),
    };
    return own[family] | ONLY(STATES);
}

bool read_shape(api_call *call, const field_values *fields, lo_shape *shape)
{
    uint64_t states = 2;
    if (!read_count(call, GIVEN(fields, STATES), 2, &states))
        return false;
    if (states > LO_MAX_STATES)
        return REFUSE_OVER(call, LO_MAX_STATES, states, PROBLEM_INVALID_VALUE, AT("states"),
                           "must be at most %d", LO_MAX_STATES);
    shape->family = call->family;
    shape->states = (unsigned)states;
    if (call->family == LO_GRID)
        return read_grid(call, fields, &shape->grid);
    return call->family == LO_RING ? read_ring(call, fields, &shape->ring)
                                   : read_graph(call, fields, &shape->graph);
}
