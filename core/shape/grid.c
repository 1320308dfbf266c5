/* Grids: each button changes the lights at a pattern of offsets from its own cell. */
#include "base/bits.h"
#include "base/context.h"
#include "shape/rules.h"
#include "shape/wiring.h"

static lo_structure structure_of(const lo_grid *grid, unsigned states)
{
    if (states > 2 || grid->pattern != LO_PLUS || grid->holes.count > 0 || grid->locked.count > 0)
        return LO_GENERAL;
    if (grid->wrap == LO_WRAP_NONE)
        return LO_CLASSIC;
    /* On a side of 1 or 2, wrapping would reach a light twice. */
    uint64_t shorter = lo_least(grid->rows, grid->cols);
    uint64_t girth = grid->wrap == LO_WRAP_HORIZONTAL ? grid->cols
                     : grid->wrap == LO_WRAP_VERTICAL ? grid->rows
                                                      : shorter;
    return shorter >= 3 && girth <= LO_MAX_GIRTH ? LO_CYLINDER : LO_GENERAL;
}

static lo_status measure_grid(lo_context *ctx, lo_model *model)
{
    const lo_grid *grid = &model->shape->grid;
    LO_TRY(
        lo_check_size(ctx, "rows", grid->rows, LO_MAX_CLASSIC_SIDE, "the grid has too many rows"));
    LO_TRY(lo_check_size(ctx, "cols", grid->cols, LO_MAX_CLASSIC_SIDE,
                         "the grid has too many columns"));
    model->layout = (lo_layout){grid->rows, grid->cols, grid->cols};
    model->structure = structure_of(grid, model->states);

    uint64_t cells = grid->rows * grid->cols;
    if (model->structure == LO_CLASSIC)
        return lo_check_size(ctx, NULL, cells, model->counts_only ? cells : LO_MAX_CLASSIC_CELLS,
                             "the grid has too many cells");
    if (grid->pattern == LO_ROW_COLUMN)
        return lo_check_size(ctx, NULL, cells, LO_MAX_ROW_COLUMN_CELLS,
                             "the grid has too many cells for the row_column pattern");
    if (model->states > 2)
        return lo_check_size(ctx, NULL, cells, LO_MAX_COLOUR_GRID_CELLS,
                             "the grid has too many cells for more than two states");
    return lo_check_size(ctx, NULL, cells, LO_MAX_GRID_CELLS,
                         "the grid has too many cells for wrapping, patterns, holes or locks");
}

static lo_status check_offsets(lo_context *ctx, lo_pair_list offsets)
{
    if (offsets.count == 0)
        return lo_bad_field(ctx, "pattern", "list at least one offset");
    LO_TRY(lo_check_size(ctx, "pattern", offsets.count, LO_MAX_OFFSETS,
                         "the pattern has too many offsets"));
    for (size_t i = 0; i < offsets.count; i++) {
        const int64_t *offset = offsets.pairs[i];
        for (size_t axis = 0; axis < 2; axis++)
            if (offset[axis] < -INT32_MAX || offset[axis] > INT32_MAX)
                return lo_bad_member(ctx, "pattern", i, axis,
                                     "an offset must lie within 2147483647 of 0");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (offsets.pairs[earlier][0] == offset[0] && offsets.pairs[earlier][1] == offset[1])
                return lo_bad_entry(ctx, "pattern", i, "this offset is listed twice; list it once");
    }
    return LO_OK;
}

static lo_status mark_cells(lo_context *ctx, const lo_model *model, const char *field,
                            lo_pair_list cells, lo_mask *mask)
{
    size_t rows = model->layout.rows, cols = model->layout.lights_per_row;
    for (size_t i = 0; i < cells.count; i++) {
        /* A negative index converts to a huge one. */
        size_t row = (size_t)cells.pairs[i][0], col = (size_t)cells.pairs[i][1];
        if (row >= rows || col >= cols)
            return lo_bad_entry(ctx, field, i,
                                "this cell is off the board; give [row, col], counting from 0");
        LO_TRY(lo_mask_mark(ctx, mask, rows, cols, model->states, row, col));
    }
    return LO_OK;
}

static lo_status check_grid(lo_context *ctx, lo_model *model)
{
    const lo_grid *grid = &model->shape->grid;
    if ((unsigned)grid->wrap > LO_WRAP_TORUS || (unsigned)grid->pattern > LO_OFFSETS)
        return lo_bad_field(ctx, NULL, "the wrap or the pattern is not a known one");
    if (grid->pattern == LO_OFFSETS)
        LO_TRY(check_offsets(ctx, grid->offsets));
    LO_TRY(mark_cells(ctx, model, "holes", grid->holes, &model->holes));
    LO_TRY(mark_cells(ctx, model, "holes", grid->holes, &model->locked));
    return mark_cells(ctx, model, "locked", grid->locked, &model->locked);
}

static lo_pair_list offsets_of(const lo_grid *grid)
{
    static const int64_t plus[][2] = {{-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0}};
    static const int64_t cross[][2] = {{-1, -1}, {-1, 1}, {0, 0}, {1, -1}, {1, 1}};
    static const int64_t square[][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0},
                                        {0, 1},   {1, -1}, {1, 0},  {1, 1}};
    static const lo_pair_list named[] = {[LO_PLUS] = {plus, LO_COUNT_OF(plus)},
                                         [LO_X] = {cross, LO_COUNT_OF(cross)},
                                         [LO_SQUARE] = {square, LO_COUNT_OF(square)}};
    return grid->pattern == LO_OFFSETS ? grid->offsets : named[grid->pattern];
}

static void link_line_sums(const lo_model *model, lo_wiring *wiring)
{
    size_t rows = model->layout.rows, cols = model->layout.lights_per_row, cells = rows * cols;
    for (size_t cell = 0; cell < cells; cell++) {
        size_t row_sum = cells + cell / cols, col_sum = cells + rows + cell % cols;
        lo_wiring_link(wiring, row_sum, cell);
        lo_wiring_link(wiring, col_sum, cell);
        lo_wiring_link(wiring, cell, row_sum);
        lo_wiring_link(wiring, cell, col_sum);
    }
    for (size_t each = 0; each < wiring->lights; each++)
        lo_wiring_link(wiring, each, each);
}

static lo_status wire_grid(lo_context *ctx, const lo_model *model, lo_wiring *wiring)
{
    const lo_grid *grid = &model->shape->grid;
    if (grid->pattern == LO_ROW_COLUMN)
        return lo_wire_links(ctx, model, wiring, true, link_line_sums);
    return lo_wire_stencil(ctx, model, wiring, grid->wrap, offsets_of(grid));
}

const lo_family_table lo_grid_family = {
    .axes = 2,
    .when_locked = "this button is locked and cannot be pressed",
    .measure = measure_grid,
    .check = check_grid,
    .wire = wire_grid,
    .spread = lo_grid_spread,
};
