/* Grids: each button changes the lights at a pattern of offsets from its own cell. */
#include "base/bits.h"
#include "base/context.h"
#include "shape/grid_wiring.h"
#include "shape/likeness.h"
#include "shape/rules.h"

static lo_structure structure_of(const lo_shape *shape, unsigned states)
{
    const lo_grid *grid = &shape->grid;
    if (states > 2 || grid->pattern != LO_PLUS || grid->holes.count > 0 || grid->locked.count > 0 ||
        grid->tiles || grid->wrap > LO_WRAP_TORUS || shape->ignored.count > 0)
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
    lo_set_layout(model, grid->rows, grid->cols, grid->cols);
    model->structure = structure_of(model->shape, model->states);

    uint64_t cells = grid->rows * grid->cols;
    if (model->structure == LO_CLASSIC)
        return lo_check_size(ctx, NULL, cells, model->counts_only ? cells : LO_MAX_CLASSIC_CELLS,
                             "the grid has too many cells");
    if (grid->legend_count > LO_MAX_LEGEND)
        return lo_too_large(ctx, "legend", "the legend has too many tiles", LO_MAX_LEGEND,
                            grid->legend_count);
    if (lo_grid_has_lines(grid))
        return lo_check_size(ctx, NULL, cells, LO_MAX_ROW_COLUMN_CELLS,
                             "the grid has too many cells for the row_column pattern");
    if (model->states > 2)
        return lo_check_size(ctx, NULL, cells, LO_MAX_COLOUR_GRID_CELLS,
                             "the grid has too many cells for more than two states");
    return lo_check_size(ctx, NULL, cells, LO_MAX_GRID_CELLS,
                         "the grid has too many cells for any rules but the classic ones");
}

static lo_status check_offsets(lo_context *ctx, const char *field, lo_pair_list offsets)
{
    if (offsets.count == 0)
        return lo_bad_field(ctx, field, "list at least one offset");
    LO_TRY(lo_check_size(ctx, field, offsets.count, LO_MAX_OFFSETS,
                         "the pattern has too many offsets"));
    for (size_t i = 0; i < offsets.count; i++) {
        const int64_t *offset = offsets.pairs[i];
        for (size_t axis = 0; axis < 2; axis++)
            if (offset[axis] < -INT32_MAX || offset[axis] > INT32_MAX)
                return lo_bad_member(ctx, field, i, axis,
                                     "an offset must lie within 2147483647 of 0");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (offsets.pairs[earlier][0] == offset[0] && offsets.pairs[earlier][1] == offset[1])
                return lo_bad_entry(ctx, field, i, "this offset is listed twice; list it once");
    }
    return LO_OK;
}

static lo_status check_pattern(lo_context *ctx, const char *field, const lo_tile *tile)
{
    if ((unsigned)tile->pattern > LO_OFFSETS || (unsigned)tile->role > LO_TILE_LOCKED)
        return lo_bad_field(ctx, field, "the pattern is not a known one");
    if (tile->pattern == LO_OFFSETS)
        return check_offsets(ctx, field, tile->offsets);
    return tile->steps ? lo_bad_field(ctx, field, "only offsets can have steps") : LO_OK;
}

static lo_status check_tiles(lo_context *ctx, lo_model *model)
{
    const lo_grid *grid = &model->shape->grid;
    for (size_t i = 0; i < grid->legend_count; i++) {
        lo_status status = check_pattern(ctx, "legend", &grid->legend[i]);
        if (status != LO_OK) {
            ctx->fault.member = grid->legend[i].name;
            return status;
        }
    }
    for (size_t row = 0; row < grid->rows; row++)
        for (size_t col = 0; col < grid->cols; col++) {
            size_t number = grid->tiles[row * grid->cols + col];
            if (number > grid->legend_count)
                return lo_bad_member(ctx, "tiles", row, col, "this tile is not in the legend");
            lo_tile_role role = number ? grid->legend[number - 1].role : LO_TILE_BUTTON;
            if (role == LO_TILE_HOLE)
                LO_TRY(lo_mask_mark(ctx, &model->holes, grid->rows, grid->cols, model->states, row,
                                    col));
            if (role != LO_TILE_BUTTON)
                LO_TRY(lo_mask_mark(ctx, &model->locked, grid->rows, grid->cols, model->states, row,
                                    col));
        }
    return LO_OK;
}

static lo_status check_grid(lo_context *ctx, lo_model *model)
{
    const lo_grid *grid = &model->shape->grid;
    if ((unsigned)grid->wrap > LO_WRAP_PROJECTIVE || (unsigned)grid->pattern > LO_OFFSETS)
        return lo_bad_field(ctx, NULL, "the wrap or the pattern is not a known one");
    lo_tile plain = lo_grid_tile(grid, 0);
    LO_TRY(check_pattern(ctx, "pattern", &plain));
    if (grid->tiles)
        LO_TRY(check_tiles(ctx, model));
    LO_TRY(lo_mark_cells(ctx, model, "holes", grid->holes, &model->holes));
    LO_TRY(lo_mark_cells(ctx, model, "holes", grid->holes, &model->locked));
    return lo_mark_cells(ctx, model, "locked", grid->locked, &model->locked);
}

const lo_family_table lo_grid_family = {
    .axes = 2,
    .when_locked = "this button is locked and cannot be pressed",
    .measure = measure_grid,
    .check = check_grid,
    .wire = lo_grid_wire,
    .spread = lo_grid_spread,
    .give_steps = lo_grid_steps,
    .fingerprint = lo_grid_fingerprint,
};
