#include "api/family/family.h"

#include "api/decode/fields.h"
#include "api/encode/members.h"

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

static bool read_graph(api_call *call, const field_values *fields, lo_shape *shape)
{
    lo_graph *graph = &shape->graph;
    bool has_buttons = fields->node[FIELD_BUTTONS], has_edges = fields->node[FIELD_EDGES];
    if (has_buttons && has_edges)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("edges"),
                      "give \"buttons\" or \"edges\", not both");
    if (!has_buttons && !has_edges)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("buttons"), "give \"buttons\" or \"edges\"");
    return read_count(call, GIVEN(fields, LIGHTS), 1, &graph->lights) &&
           (has_buttons ? read_buttons(call, GIVEN(fields, BUTTONS), graph)
                        : read_pairs(call, GIVEN(fields, EDGES), false, &graph->edges));
}

static void write_size(output *out, const lo_shape *shape)
{
    put_number(out, "{\"lights\":", shape->graph.lights);
}

static void write_rules(output *out, const lo_shape *shape)
{
    const lo_graph *graph = &shape->graph;
    if (!graph->first) {
        write_pairs(out, ",\"edges\":", &graph->edges);
        return;
    }
    put_text(out, ",\"buttons\":[");
    for (size_t button = 0; button < graph->buttons; button++) {
        put_text(out, button ? ",[" : "[");
        for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
            put_number(out, i > graph->first[button] ? "," : "", graph->reach[i]);
        put_text(out, "]");
    }
    put_text(out, "]");
}

const api_family graph_family = {
    .id = LO_GRAPH,
    .shape_fields = ONLY(LIGHTS) | ONLY(BUTTONS) | ONLY(EDGES),
    .start_field = FIELD_STATE,
    .default_start = 1,
    .flat = true,
    .cols = {FIELD_LIGHTS, offsetof(lo_shape, graph.lights)},
    .read_shape = read_graph,
    .write_size = write_size,
    .write_rules = write_rules,
};
