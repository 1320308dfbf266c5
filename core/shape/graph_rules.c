/* The rules of a graph, read straight from its lists. */
#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "shape/rules.h"

static void spread_buttons(const lo_graph *graph, lo_direction direction, const lo_board *from,
                           uint64_t *sums)
{
    for (size_t button = 0; button < graph->buttons; button++)
        for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++) {
            uint64_t step =
                graph->steps ? (uint64_t)(graph->steps[i] % from->states + from->states) : 1;
            if (direction == LO_BUTTONS_TO_LIGHTS)
                sums[graph->reach[i]] += step * lo_board_get(from, 0, button);
            else
                sums[button] += step * lo_board_get(from, 0, (size_t)graph->reach[i]);
        }
}

/* Edges work alike in both directions. One that is given twice counts once, so they are chained
 * by their lower end, where repeats meet. Edges and lights are numbered from 1 in the scratch. */
static lo_status spread_edges(lo_context *ctx, lo_pair_list edges, bool self, const lo_board *from,
                              uint64_t *sums)
{
    LO_TEMPORARY(ctx, size_t, last_edge, 2 * from->cols + edges.count);
    size_t *met_by = last_edge + from->cols, *edge_before = met_by + from->cols;
    const int64_t(*ends)[2] = edges.pairs;
    for (size_t edge = 0; edge < edges.count; edge++) {
        size_t lower = lo_least((size_t)ends[edge][0], (size_t)ends[edge][1]);
        edge_before[edge] = last_edge[lower];
        last_edge[lower] = edge + 1;
    }
    for (size_t lower = 0; lower < from->cols; lower++) {
        sums[lower] += self ? lo_board_get(from, 0, lower) : 0;
        for (size_t edge = last_edge[lower]; edge > 0; edge = edge_before[edge - 1]) {
            size_t upper = lo_most((size_t)ends[edge - 1][0], (size_t)ends[edge - 1][1]);
            if (met_by[upper] == lower + 1)
                continue;
            met_by[upper] = lower + 1;
            sums[lower] += lo_board_get(from, 0, upper);
            sums[upper] += lo_board_get(from, 0, lower);
        }
    }
    return LO_OK;
}

lo_status lo_graph_spread(lo_context *ctx, const lo_model *model, lo_direction direction,
                          const lo_board *from, lo_board *into)
{
    const lo_graph *graph = &model->shape->graph;
    LO_TEMPORARY(ctx, uint64_t, sums, into->cols);
    if (graph->first)
        spread_buttons(graph, direction, from, sums);
    else
        LO_TRY(spread_edges(ctx, lo_graph_edges(model), !graph->skip_self, from, sums));
    for (size_t i = 0; i < into->cols; i++)
        lo_board_raise(into, 0, i, (unsigned)(sums[i] % model->states));
    return LO_OK;
}

lo_status lo_graph_steps(lo_context *ctx, const lo_model *model, size_t button, int64_t *steps)
{
    const lo_graph *graph = &model->shape->graph;
    (void)ctx;
    if (!graph->first || !graph->steps)
        return LO_OK;
    for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
        steps[graph->reach[i]] = graph->steps[i];
    return LO_OK;
}
