/* The limits on a shape's size. */
#include "question/shape.h"

#include "base/context.h"

static lo_status check_range(lo_context *ctx, const char *field, uint64_t value, uint64_t limit,
                             const char *too_large)
{
    if (value == 0)
        return lo_invalid(ctx, (lo_fault){.field = field, .message = "it must be at least 1"});
    return value <= limit ? LO_OK : lo_too_large(ctx, field, too_large, limit, value);
}

static lo_status check_grid(lo_context *ctx, const lo_shape *shape, bool counts_only)
{
    const lo_grid *grid = &shape->grid;
    LO_TRY(check_range(ctx, "rows", grid->rows, LO_MAX_CLASSIC_SIDE, "the grid has too many rows"));
    LO_TRY(
        check_range(ctx, "cols", grid->cols, LO_MAX_CLASSIC_SIDE, "the grid has too many columns"));
    uint64_t cells = grid->rows * grid->cols;
    if (lo_shape_is_classic(shape))
        return check_range(ctx, NULL, cells, counts_only ? UINT64_MAX : LO_MAX_CLASSIC_CELLS,
                           "the grid has too many cells");
    if (grid->pattern == LO_ROW_COLUMN)
        return check_range(ctx, NULL, cells, LO_MAX_ROW_COLUMN_CELLS,
                           "the grid has too many cells for the row_column pattern");
    if (lo_shape_states(shape) > 2)
        return check_range(ctx, NULL, cells, LO_MAX_COLOUR_GRID_CELLS,
                           "the grid has too many cells for more than two states");
    return check_range(ctx, NULL, cells, LO_MAX_GRID_CELLS,
                       "the grid has too many cells for wrapping, patterns, holes or locks");
}

static lo_status check_ring(lo_context *ctx, const lo_shape *shape, bool counts_only)
{
    const lo_ring *ring = &shape->ring;
    if (ring->n > 0 && (ring->k == 0 || ring->k > ring->n))
        return lo_invalid(ctx, (lo_fault){.field = "k", .message = "k must be from 1 to n"});
    if (lo_shape_states(shape) > 2)
        return check_range(ctx, "n", ring->n, LO_MAX_COLOUR_GRAPH,
                           "the ring has too many lights for more than two states");
    return check_range(ctx, "n", ring->n, counts_only ? LO_MAX_RING_ANALYSIS : LO_MAX_RING,
                       "the ring has too many lights");
}

static lo_status check_graph(lo_context *ctx, const lo_shape *shape)
{
    const lo_graph *graph = &shape->graph;
    uint64_t limit = lo_shape_states(shape) > 2 ? LO_MAX_COLOUR_GRAPH : LO_MAX_GRAPH;
    LO_TRY(check_range(ctx, "lights", graph->lights, limit, "the graph has too many lights"));
    if (!graph->first)
        return LO_OK;
    if (graph->buttons == 0)
        return lo_invalid(ctx,
                          (lo_fault){.field = "buttons", .message = "list at least one button"});
    return check_range(ctx, "buttons", graph->buttons, limit, "the graph has too many buttons");
}

lo_status lo_shape_check_size(lo_context *ctx, const lo_shape *shape, bool counts_only)
{
    if (shape->states == 1 || shape->states > LO_MAX_STATES)
        return lo_invalid(ctx,
                          (lo_fault){.field = "states", .message = "states must be from 2 to 256"});
    switch (shape->family) {
    case LO_GRID:
        return check_grid(ctx, shape, counts_only);
    case LO_RING:
        return check_ring(ctx, shape, counts_only);
    case LO_GRAPH:
        return check_graph(ctx, shape);
    }
    return lo_invalid(ctx, (lo_fault){.message = "the family must be grid, ring or graph"});
}

lo_status lo_shape_layout(lo_context *ctx, const lo_shape *shape, lo_layout *layout)
{
    LO_TRY(lo_shape_check_size(ctx, shape, false));
    const lo_graph *graph = &shape->graph;
    if (shape->family == LO_GRID)
        *layout = (lo_layout){shape->grid.rows, shape->grid.cols, shape->grid.cols};
    else if (shape->family == LO_RING)
        *layout = (lo_layout){1, shape->ring.n, shape->ring.n};
    else
        *layout = (lo_layout){1, graph->lights, graph->first ? graph->buttons : graph->lights};
    return LO_OK;
}
