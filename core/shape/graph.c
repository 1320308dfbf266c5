/* Graphs: each button lists its lights, or each light is a button for itself and its neighbours. */
#include "base/context.h"
#include "shape/figure.h"
#include "shape/likeness.h"
#include "shape/rules.h"
#include "shape/wiring.h"

/* A figure is as sparse as a grid, and has the same limits. */
static lo_status measure_figure(lo_context *ctx, lo_model *model)
{
    const lo_graph *graph = &model->shape->graph;
    uint64_t lights = 0;
    LO_TRY(lo_figure_count(ctx, &graph->figure, &lights));
    LO_TRY(lo_check_size(ctx, "shape", lights,
                         model->states > 2 ? LO_MAX_COLOUR_GRID_CELLS : LO_MAX_GRID_CELLS,
                         "the shape has too many lights"));
    if (graph->first || graph->edges.count > 0)
        return lo_bad_field(ctx, "shape", "give only one of buttons, edges and a shape");
    if (graph->lights && graph->lights != lights)
        return lo_bad_field(ctx, "lights", "the \"shape\" has another number of lights");
    lo_set_layout(model, 1, lights, lights);
    return lo_check_links(ctx, "shape", lights * (2 * graph->figure.dimensions + 1));
}

static lo_status measure_graph(lo_context *ctx, lo_model *model)
{
    const lo_graph *graph = &model->shape->graph;
    if (graph->figure.kind != LO_NO_FIGURE)
        return measure_figure(ctx, model);
    uint64_t limit = model->states > 2 ? LO_MAX_COLOUR_GRAPH : LO_MAX_GRAPH;
    uint64_t buttons = graph->first ? graph->buttons : graph->lights;
    lo_set_layout(model, 1, graph->lights, buttons);
    LO_TRY(lo_check_size(ctx, "lights", graph->lights, limit, "the graph has too many lights"));
    if (buttons == 0)
        return lo_bad_field(ctx, "buttons", "list at least one button");
    return lo_check_size(ctx, "buttons", buttons, limit, "the graph has too many buttons");
}

static const char no_such_light[] = "there is no such light";

static lo_status check_edges(lo_context *ctx, const lo_graph *graph)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        const int64_t *ends = graph->edges.pairs[i];
        for (size_t end = 0; end < 2; end++)
            if ((uint64_t)ends[end] >= graph->lights)
                return lo_misnumbered(ctx, lo_bad_member(ctx, "edges", i, end, no_such_light));
        if (ends[0] == ends[1])
            return lo_bad_entry(ctx, "edges", i, "an edge must join two different lights");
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
                return lo_misnumbered(
                    ctx, lo_bad_member(ctx, "buttons", button, at - first, no_such_light));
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
    if (graph->figure.kind != LO_NO_FIGURE) {
        model->edges =
            lo_alloc(ctx, lo_figure_draw(&graph->figure, NULL, NULL), sizeof *model->edges);
        if (!model->edges)
            return LO_NO_MEMORY;
        model->edge_count = lo_figure_draw(&graph->figure, model->edges, NULL);
        return lo_checkpoint(ctx);
    }
    if (!graph->first)
        return check_edges(ctx, graph);
    if (graph->edges.count > 0)
        return lo_bad_field(ctx, "edges", "give buttons or edges, not both");
    if (graph->skip_self)
        return lo_bad_field(ctx, "self", "\"buttons\" already list all that they reach");
    return check_buttons(ctx, graph);
}

static void link_graph(const lo_model *model, lo_wiring *wiring)
{
    const lo_graph *graph = &model->shape->graph;
    if (graph->first) {
        for (size_t button = graph->buttons; button-- > 0;)
            for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
                lo_wiring_link(wiring, button, graph->reach[i],
                               graph->steps ? lo_wired_step(model, graph->steps[i]) : 1);
        return;
    }
    for (uint64_t light = 0; !graph->skip_self && light < wiring->lights; light++)
        lo_wiring_link(wiring, light, light, 1);
    lo_pair_list edges = lo_graph_edges(model);
    for (size_t i = 0; i < edges.count; i++) {
        uint64_t a = (uint64_t)edges.pairs[i][0], b = (uint64_t)edges.pairs[i][1];
        lo_wiring_link(wiring, a, b, 1);
        lo_wiring_link(wiring, b, a, 1);
    }
}

static lo_status wire_graph(lo_context *ctx, const lo_model *model, lo_wiring *wiring)
{
    return lo_wire_links(ctx, model, wiring,
                         (lo_link_source){link_graph, .has_steps = model->shape->graph.steps});
}

static lo_status place_graph(lo_context *ctx, const lo_model *model, double (**positions)[2])
{
    const lo_figure *figure = &model->shape->graph.figure;
    if (figure->kind == LO_NO_FIGURE)
        return LO_OK;
    *positions = lo_alloc(ctx, model->layout.lights_per_row, sizeof **positions);
    if (!*positions)
        return LO_NO_MEMORY;
    lo_figure_draw(figure, NULL, *positions);
    return LO_OK;
}

const lo_family_table lo_graph_family = {
    .axes = 1,
    .measure = measure_graph,
    .check = check_graph,
    .wire = wire_graph,
    .spread = lo_graph_spread,
    .give_steps = lo_graph_steps,
    .place = place_graph,
    .fingerprint = lo_graph_fingerprint,
};
