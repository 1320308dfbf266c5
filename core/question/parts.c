/* Checks on the lists that describe a shape: cells, offsets, buttons and edges. */
#include "question/shape.h"

#include "base/context.h"

static lo_status bad_entry(lo_context *ctx, const char *field, size_t index, const char *message)
{
    return lo_invalid(ctx,
                      (lo_fault){.field = field, .depth = 1, .index = {index}, .message = message});
}

static lo_status bad_member(lo_context *ctx, const char *field, size_t index, size_t position,
                            const char *message)
{
    return lo_invalid(
        ctx,
        (lo_fault){.field = field, .depth = 2, .index = {index, position}, .message = message});
}

/* A negative index converts to a huge one. */
static lo_status check_cells(lo_context *ctx, const lo_grid *grid, const char *field,
                             lo_pair_list cells)
{
    for (size_t i = 0; i < cells.count; i++)
        if ((uint64_t)cells.pairs[i][0] >= grid->rows || (uint64_t)cells.pairs[i][1] >= grid->cols)
            return bad_entry(ctx, field, i,
                             "this cell is off the board; give [row, col], counting from 0");
    return LO_OK;
}

static lo_status check_offsets(lo_context *ctx, lo_pair_list offsets)
{
    if (offsets.count == 0)
        return lo_invalid(ctx,
                          (lo_fault){.field = "pattern", .message = "list at least one offset"});
    if (offsets.count > LO_MAX_OFFSETS)
        return lo_too_large(ctx, "pattern", "the pattern has too many offsets", LO_MAX_OFFSETS,
                            offsets.count);
    for (size_t i = 0; i < offsets.count; i++) {
        const int64_t *offset = offsets.pairs[i];
        for (size_t axis = 0; axis < 2; axis++)
            if (offset[axis] < -INT32_MAX || offset[axis] > INT32_MAX)
                return bad_member(ctx, "pattern", i, axis,
                                  "an offset must lie within 2147483647 of 0");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (offsets.pairs[earlier][0] == offset[0] && offsets.pairs[earlier][1] == offset[1])
                return bad_entry(ctx, "pattern", i, "this offset is listed twice; list it once");
    }
    return LO_OK;
}

static lo_status check_grid(lo_context *ctx, const lo_grid *grid)
{
    if ((unsigned)grid->wrap > LO_WRAP_TORUS || (unsigned)grid->pattern > LO_OFFSETS)
        return lo_invalid(ctx, (lo_fault){.message = "the wrap or the pattern is not a known one"});
    if (grid->pattern == LO_OFFSETS)
        LO_TRY(check_offsets(ctx, grid->offsets));
    LO_TRY(check_cells(ctx, grid, "holes", grid->holes));
    return check_cells(ctx, grid, "locked", grid->locked);
}

static const char no_such_light[] = "there is no such light; they count from 0";

static lo_status check_edges(lo_context *ctx, const lo_graph *graph)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        const int64_t *ends = graph->edges.pairs[i];
        for (size_t end = 0; end < 2; end++)
            if ((uint64_t)ends[end] >= graph->lights)
                return bad_member(ctx, "edges", i, end, no_such_light);
        if (ends[0] == ends[1])
            return bad_entry(ctx, "edges", i,
                             "an edge must join two lights; each already reaches itself");
    }
    return LO_OK;
}

/* seen_by holds, for each light, one more than the last button that listed it. */
static lo_status check_buttons(lo_context *ctx, const lo_graph *graph, size_t *seen_by)
{
    for (size_t button = 0; button < graph->buttons; button++) {
        size_t first = graph->first[button], end = graph->first[button + 1];
        if (end < first)
            return bad_entry(ctx, "buttons", button, "this button's list ends before it starts");
        for (size_t at = first; at < end; at++) {
            uint64_t light = graph->reach[at];
            if (light >= graph->lights)
                return bad_member(ctx, "buttons", button, at - first, no_such_light);
            if (seen_by[light] == button + 1)
                return bad_member(ctx, "buttons", button, at - first,
                                  "this button lists the light twice; list it once");
            seen_by[light] = button + 1;
        }
    }
    return LO_OK;
}

static lo_status check_graph(lo_context *ctx, const lo_graph *graph)
{
    if (!graph->first)
        return check_edges(ctx, graph);
    if (graph->edges.count > 0)
        return lo_invalid(
            ctx, (lo_fault){.field = "edges", .message = "give buttons or edges, not both"});
    size_t *seen_by = lo_alloc_zeroed(ctx, graph->lights, sizeof *seen_by);
    lo_status status = seen_by ? check_buttons(ctx, graph, seen_by) : LO_NO_MEMORY;
    lo_free(ctx, seen_by);
    return status;
}

lo_status lo_shape_check_parts(lo_context *ctx, const lo_shape *shape)
{
    if (shape->family == LO_GRID)
        return check_grid(ctx, &shape->grid);
    return shape->family == LO_GRAPH ? check_graph(ctx, &shape->graph) : LO_OK;
}
