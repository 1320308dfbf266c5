#include "api/family/family.h"

#include "api/decode/fields.h"
#include "api/encode/members.h"

/* In the order of lo_figure_kind, from LO_HEXAGON. */
static const char *const kind_names[] = {"hexagon",      "triangle",    "box",
                                         "cube_surface", "icosahedron", NULL};

static bool read_link(api_call *call, const cJSON *node, place where, uint64_t *light,
                      int64_t *step)
{
    *step = 1;
    if (!json_is_array(call, node))
        return read_count(call, node, where, 0, light);
    if (!json_is(node, cJSON_Array) || json_length(node) != 2)
        return REFUSE_VALUE(call, where, "expected a light, or [light, step]");
    return read_count(call, node->child, where, 0, light) &&
           read_integer(call, node->child->next, where, step);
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
    uint64_t *reach = arena_alloc(&call->memory, 2 * first[button] * sizeof *reach);
    if (!allocated(call, reach))
        return false;
    graph->buttons = button;
    graph->first = first;
    graph->reach = reach;
    int64_t *steps = (int64_t *)reach + first[button];
    for (size_t i = 0, at = 0; i < button; i++)
        for (const cJSON *link = lights[i]; link; link = link->next, at++) {
            if (!read_link(call, link, place_within(place_within(where, i), at - first[i]),
                           &reach[at], &steps[at]))
                return false;
            graph->steps = steps[at] != 1 ? steps : graph->steps;
        }
    return true;
}

static bool read_sides(api_call *call, const cJSON *node, place where, lo_figure *box)
{
    if (!read_array(call, &node, where, "sides"))
        return false;
    uint64_t *sides = arena_alloc(&call->memory, json_length(node) * sizeof *sides);
    bool read = allocated(call, box->sides = sides);
    for (const cJSON *side = node->child; read && side; side = side->next, box->dimensions++)
        read = read_count(call, side, place_within(where, box->dimensions), 1,
                          &sides[box->dimensions]);
    return read;
}

static bool read_figure(api_call *call, const cJSON *node, lo_figure *figure)
{
    field_values members;
    unsigned kind = 0;
    if (!read_members(call, node, "shape", ONLY(KIND) | ONLY(SIDE) | ONLY(SIDES) | ONLY(WRAP),
                      &members) ||
        !read_choice(call, members.node[FIELD_KIND], AT("shape/kind"), kind_names, &kind))
        return false;
    if (!members.node[FIELD_KIND])
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("shape/kind"),
                      "say which kind, such as \"hexagon\"");
    figure->kind = LO_HEXAGON + kind;
    bool is_box = figure->kind == LO_BOX, has_size = figure->kind != LO_ICOSAHEDRON;
    field_set own = ONLY(KIND) | (is_box ? ONLY(SIDES) | ONLY(WRAP) : has_size ? ONLY(SIDE) : 0);
    if (!read_members(call, node, "shape", own, &members))
        return false;
    const cJSON *size = members.node[is_box ? FIELD_SIDES : FIELD_SIDE];
    place where = AT(is_box ? "shape/sides" : "shape/side");
    if (has_size && !size)
        return REFUSE(call, PROBLEM_MISSING_FIELD, where, "a %s needs its size", kind_names[kind]);
    return is_box ? read_sides(call, size, where, figure) &&
                        read_flag(call, members.node[FIELD_WRAP], AT("shape/wrap"), &figure->wrap)
                  : read_count(call, size, where, 1, &figure->side);
}

static bool read_named_shape(api_call *call, const cJSON *node, lo_shape *shape)
{
    lo_layout layout;
    if (!read_figure(call, node, &shape->graph.figure) ||
        !succeeded(call, lo_shape_layout(call->ctx, shape, &layout)))
        return false;
    shape->graph.lights = layout.lights_per_row;
    return true;
}

static bool read_graph(api_call *call, const field_values *fields, lo_shape *shape)
{
    lo_graph *graph = &shape->graph;
    bool has_buttons = fields->node[FIELD_BUTTONS], has_edges = fields->node[FIELD_EDGES];
    const cJSON *named = fields->node[FIELD_SHAPE];
    bool self = true;
    if (has_buttons + has_edges + (named != NULL) > 1)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(named ? "shape" : "edges"),
                      "give only one of \"buttons\", \"edges\" and \"shape\"");
    if (!has_buttons && !has_edges && !named)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("buttons"),
                      "give \"buttons\", \"edges\" or \"shape\"");
    if (has_buttons && fields->node[FIELD_SELF])
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("self"),
                      "\"buttons\" already list all that they reach");
    bool read = read_count(call, GIVEN(fields, LIGHTS), 1, &graph->lights) &&
                read_flag(call, GIVEN(fields, SELF), &self) &&
                (has_buttons ? read_buttons(call, GIVEN(fields, BUTTONS), graph)
                 : has_edges ? read_pairs(call, GIVEN(fields, EDGES), false, &graph->edges)
                             : read_named_shape(call, named, shape));
    graph->skip_self = !self;
    return read;
}

static void write_size(output *out, const lo_shape *shape)
{
    put_number(out, "{\"lights\":", shape->graph.lights);
}

static void write_figure(output *out, const lo_figure *figure)
{
    put_string(out, ",\"shape\":{\"kind\":", kind_names[figure->kind - LO_HEXAGON]);
    if (figure->side)
        put_number(out, ",\"side\":", figure->side);
    for (size_t i = 0; i < figure->dimensions; i++)
        put_number(out, i ? "," : ",\"sides\":[", figure->sides[i]);
    if (figure->kind == LO_BOX)
        put_flag(out, "],\"wrap\":", figure->wrap);
    put_text(out, "}");
}

static void write_rules(output *out, const lo_shape *shape)
{
    const lo_graph *graph = &shape->graph;
    if (graph->first)
        write_buttons(out, ",\"buttons\":", graph);
    else if (graph->figure.kind != LO_NO_FIGURE)
        write_figure(out, &graph->figure);
    else
        write_pairs(out, ",\"edges\":", &graph->edges, NULL);
    if (graph->skip_self)
        put_flag(out, ",\"self\":", false);
}

const api_family graph_family = {
    .id = LO_GRAPH,
    .shape_fields = ONLY(LIGHTS) | ONLY(BUTTONS) | ONLY(EDGES) | ONLY(SHAPE) | ONLY(SELF),
    .start_field = FIELD_STATE,
    .default_start = 1,
    .flat = true,
    .cols = {FIELD_LIGHTS, offsetof(lo_shape, graph.lights)},
    .read_shape = read_graph,
    .write_size = write_size,
    .write_rules = write_rules,
};
