/* Graphs: each button lists its lights, or each light is a button for itself and its neighbours. */
#include "base/context.h"
#include "shape/rules.h"
#include "shape/wiring.h"

static lo_status measure_graph(lo_context *ctx, lo_model *model)
{
    const lo_graph *graph = &model->shape->graph;
    uint64_t limit = model->states > 2 ? LO_MAX_COLOUR_GRAPH : LO_MAX_GRAPH;
    uint64_t buttons = graph->first ? graph->buttons : graph->lights;
    model->layout = (lo_layout){1, graph->lights, buttons};
    LO_TRY(lo_check_size(ctx, "lights", graph->lights, limit, "the graph has too many lights"));
    if (buttons == 0)
        return lo_bad_field(ctx, "buttons", "list at least one button");
    return lo_check_size(ctx, "buttons", buttons, limit, "the graph has too many buttons");
}

static const char no_such_light[] = "there is no such light; they count from 0";

static lo_status check_edges(lo_context *ctx, const lo_graph *graph)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        const int64_t *ends = graph->edges.pairs[i];
        for (size_t end = 0; end < 2; end++)
            if ((uint64_t)ends[end] >= graph->lights)
                return lo_bad_member(ctx, "edges", i, end, no_such_light);
        if (ends[0] == ends[1])
            return lo_bad_entry(ctx, "edges", i,
                                "an edge must join two lights; each already reaches itself");
    }
    return LO_OK;
}

static lo_status check_buttons(lo_context *ctx, const lo_graph *graph)
{
    /* For each light, one more than the last button that listed it. */
    LO_TEMPORARY(ctx, size_t, seen_by, graph->lights);
    for (size_t button = 0; button < graph->buttons; button++) {
        size_t first = graph->first[button], end = graph->first[button + 1];
        if (end < first)
            return lo_bad_entry(ctx, "buttons", button, "this button's list ends before it starts");
        for (size_t at = first; at < end; at++) {
            uint64_t light = graph->reach[at];
            if (light >= graph->lights)
                return lo_bad_member(ctx, "buttons", button, at - first, no_such_light);
            if (seen_by[light] == button + 1)
                return lo_bad_member(ctx, "buttons", button, at - first,
                                     "this button lists the light twice; list it once");
            seen_by[light] = button + 1;
        }
    }
    return LO_OK;
}

static lo_status check_graph(lo_context *ctx, lo_model *model)
{
    const lo_graph *graph = &model->shape->graph;
    if (!graph->first)
        return check_edges(ctx, graph);
    if (graph->edges.count > 0)
        return lo_bad_field(ctx, "edges", "give buttons or edges, not both");
    return check_buttons(ctx, graph);
}

static void link_graph(const lo_model *model, lo_wiring *wiring)
{
    const lo_graph *graph = &model->shape->graph;
    if (graph->first) {
        for (size_t button = graph->buttons; button-- > 0;)
            for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
                lo_wiring_link(wiring, button, graph->reach[i]);
        return;
    }
    for (uint64_t light = 0; light < graph->lights; light++)
        lo_wiring_link(wiring, light, light);
    for (size_t i = 0; i < graph->edges.count; i++) {
        uint64_t a = (uint64_t)graph->edges.pairs[i][0], b = (uint64_t)graph->edges.pairs[i][1];
        lo_wiring_link(wiring, a, b);
        lo_wiring_link(wiring, b, a);
    }
}

static lo_status wire_graph(lo_context *ctx, const lo_model *model, lo_wiring *wiring)
{
    return lo_wire_links(ctx, model, wiring, false, link_graph);
}

const lo_family_table lo_graph_family = {
    .axes = 1,
    .measure = measure_graph,
    .check = check_graph,
    .wire = wire_graph,
    .spread = lo_graph_spread,
};
