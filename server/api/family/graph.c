#include "api/family/family.h"

#include "api/decode/fields.h"
#include "api/decode/names.h"
#include "api/decode/wiring.h"
#include "api/encode/cells.h"

/* In the order of lo_figure_kind, from LO_HEXAGON. */
static const char *const kind_names[] = {"hexagon",      "triangle",    "box",
                                         "cube_surface", "icosahedron", NULL};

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

/* The lights are named by `lights`, or else by the keys of the state, or else by the wiring. */
static bool read_lights(api_call *call, const field_values *fields, lo_graph *graph)
{
    name_list *names = &call->naming.lights;
    const cJSON *lights = fields->node[FIELD_LIGHTS], *state = fields->node[FIELD_STATE],
                *observed = fields->node[FIELD_OBSERVED];
    if (lights && json_is_array(call, lights))
        return read_names(call, lights, AT("lights"), names);
    if (!read_count(call, lights, AT("lights"), 1, &graph->lights))
        return false;
    if (state && json_is(state, cJSON_Object))
        return read_keys(call, state, "state", names);
    if (observed && observed->child && json_is(observed->child, cJSON_Object))
        return read_keys(call, observed->child, "observed/0", names);
    call->naming.source = NAMES_OPEN;
    return true;
}

static bool count_named_lights(api_call *call, lo_graph *graph)
{
    size_t named = call->naming.lights.count;
    if (named && graph->lights && graph->lights != named)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("lights"),
                      "%zu lights have names; list the names of them all here", named);
    graph->lights = named ? named : graph->lights;
    return true;
}

/* Which one field gives the wiring. */
static bool choose_wiring(api_call *call, const field_values *fields, field_id *chosen)
{
    static const field_id ways[] = {FIELD_BUTTONS, FIELD_MATRIX, FIELD_OBSERVED, FIELD_EDGES,
                                    FIELD_SHAPE};
    for (const field_id *way = ways; way < ways + sizeof ways / sizeof *ways; way++) {
        if (fields->node[*way] && *chosen != NO_FIELD)
            return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(field_names[*way]),
                          "give \"%s\" or \"%s\", not both", field_names[*chosen],
                          field_names[*way]);
        *chosen = fields->node[*way] ? *way : *chosen;
    }
    return *chosen != NO_FIELD ||
           REFUSE(call, PROBLEM_MISSING_FIELD, AT("buttons"),
                  "give \"buttons\", \"matrix\", \"observed\", \"edges\" or \"shape\"");
}

static bool read_wiring(api_call *call, const field_values *fields, field_id way, lo_shape *shape)
{
    const cJSON *node = fields->node[way];
    switch (way) {
    case FIELD_BUTTONS:
        return read_buttons(call, node, &shape->graph);
    case FIELD_MATRIX:
        return read_matrix(call, node, fields->node[FIELD_BLANK], &shape->graph);
    case FIELD_EDGES:
        return read_pairs(call, node, AT("edges"), false, &call->naming.lights,
                          &shape->graph.edges);
    case FIELD_SHAPE:
        return read_named_shape(call, node, shape);
    default: /* observations are read with the other boards */
        return true;
    }
}

static bool read_graph(api_call *call, const field_values *fields, lo_shape *shape)
{
    naming *named = &call->naming;
    field_id way = NO_FIELD;
    bool self = true;
    if (!choose_wiring(call, fields, &way))
        return false;
    bool lights_are_buttons = way == FIELD_EDGES || way == FIELD_SHAPE;
    if (!lights_are_buttons && fields->node[FIELD_SELF])
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("self"),
                      "\"%s\" already says all that a button reaches", field_names[way]);
    bool read = read_flag(call, GIVEN(fields, SELF), &self) &&
                read_lights(call, fields, &shape->graph) &&
                count_named_lights(call, &shape->graph) && read_wiring(call, fields, way, shape) &&
                count_named_lights(call, &shape->graph);
    if (named->source == NAMES_OPEN)
        named->source = named->lights.count ? NAMES_FROM_WIRING : NAMES_SETTLED;
    if (lights_are_buttons)
        named->buttons = named->lights;
    shape->graph.skip_self = !self;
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

static void write_rules(const api_call *call, const lo_shape *shape)
{
    const lo_graph *graph = &shape->graph;
    if (graph->first)
        write_buttons(call, ",\"buttons\":", graph, &call->naming);
    else if (graph->figure.kind != LO_NO_FIGURE)
        write_figure(call->out, &graph->figure);
    else
        write_pairs(call, ",\"edges\":", &graph->edges, &call->naming.lights);
    if (graph->skip_self)
        put_flag(call->out, ",\"self\":", false);
}

const api_family graph_family = {
    .id = LO_GRAPH,
    .name = "graph",
    .shape_fields = ONLY(LIGHTS) | ONLY(BUTTONS) | ONLY(MATRIX) | ONLY(OBSERVED) | ONLY(EDGES) |
                    ONLY(SHAPE) | ONLY(SELF),
    .start_field = FIELD_STATE,
    .default_start = 1,
    .flat = true,
    .cols = {FIELD_LIGHTS, offsetof(lo_shape, graph.lights)},
    .read_shape = read_graph,
    .write_size = write_size,
    .write_rules = write_rules,
};
