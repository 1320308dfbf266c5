#include "shape/model.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

static const lo_family_table *const families[] = {
    [LO_GRID] = &lo_grid_family, [LO_RING] = &lo_ring_family, [LO_GRAPH] = &lo_graph_family};

static lo_status measure_game(lo_context *ctx, const lo_model *model)
{
    const lo_shape *shape = model->shape;
    lo_layout layout = model->layout;
    if (shape->lit_only && shape->stops)
        return lo_bad_field(ctx, "play", "choose lit-only play or stops, not both");
    if (shape->lit_only && model->states > 2)
        return lo_bad_field(ctx, "play", "lit-only play needs \"states\" to be 2");
    if (shape->lit_only && layout.buttons_per_row != layout.lights_per_row)
        return lo_bad_field(ctx, "play",
                            "lit-only play needs one of the \"buttons\" for each light");
    return lo_check_size(ctx, "play", model->lights, LO_MAX_LIT_ONLY,
                         "the puzzle has too many lights for a play in which order matters");
}

static lo_status measure(lo_context *ctx, lo_model *model, const lo_shape *shape, bool counts_only)
{
    *model = (lo_model){shape, .states = shape->states ? shape->states : 2,
                        .counts_only = counts_only && !lo_order_matters(shape)};
    if (model->states == 1 || model->states > LO_MAX_STATES)
        return lo_bad_field(ctx, "states", "states must be from 2 to 256");
    if ((size_t)shape->family >= LO_COUNT_OF(families))
        return lo_bad_field(ctx, NULL, "the family must be grid, ring or graph");
    model->table = families[shape->family];
    LO_TRY(model->table->measure(ctx, model));
    return lo_order_matters(shape) ? measure_game(ctx, model) : LO_OK;
}

lo_status lo_shape_layout(lo_context *ctx, const lo_shape *shape, lo_layout *layout)
{
    lo_model model;
    LO_TRY(measure(ctx, &model, shape, false));
    *layout = model.layout;
    return LO_OK;
}

lo_status lo_mark_cells(lo_context *ctx, const lo_model *model, const char *field,
                        lo_pair_list cells, lo_mask *mask)
{
    size_t rows = model->layout.rows, cols = model->layout.lights_per_row;
    const char *absent =
        model->table->axes == 1 ? "there is no such light" : "this [row, col] is off the board";
    for (size_t i = 0; i < cells.count; i++) {
        /* A negative index converts to a huge one. */
        if ((uint64_t)cells.pairs[i][0] >= rows || (uint64_t)cells.pairs[i][1] >= cols)
            return lo_misnumbered(ctx, lo_bad_entry(ctx, field, i, absent));
        size_t row = (size_t)cells.pairs[i][0], col = (size_t)cells.pairs[i][1];
        if (mask == &model->ignored && lo_mask_has(&model->holes, row, col))
            return lo_bad_entry(ctx, field, i, "this cell is a hole, and has no light to ignore");
        LO_TRY(lo_mask_mark(ctx, mask, rows, cols, model->states, row, col));
    }
    return LO_OK;
}

static lo_status check_costs(lo_context *ctx, const lo_model *model)
{
    static const char too_dear[] = "a cost must be from 0 to 1000000";
    const uint32_t *costs = model->shape->costs;
    size_t cols = model->layout.buttons_per_row;
    for (size_t i = 0; costs && i < model->layout.rows * cols; i++)
        if (costs[i] > LO_MAX_PRESS_COST)
            return model->table->axes == 1
                       ? lo_bad_entry(ctx, "costs", i, too_dear)
                       : lo_bad_member(ctx, "costs", i / cols, i % cols, too_dear);
    return LO_OK;
}

/* Each mask includes the holes. One that has nothing more shares their board. */
static void share_holes(lo_context *ctx, const lo_model *model, lo_mask *mask)
{
    if (mask->count > model->holes.count)
        return;
    lo_board_clear(ctx, &mask->cells);
    *mask = model->holes;
}

lo_status lo_model_init(lo_context *ctx, lo_model *model, const lo_shape *shape, bool counts_only)
{
    LO_TRY(measure(ctx, model, shape, counts_only));
    LO_TRY(model->table->check(ctx, model));
    LO_TRY(check_costs(ctx, model));
    model->ignored.count = model->holes.count;
    if (model->holes.count > 0)
        LO_TRY(lo_board_clone(ctx, &model->ignored.cells, &model->holes.cells));
    LO_TRY(lo_mark_cells(ctx, model, "ignored", shape->ignored, &model->ignored));
    share_holes(ctx, model, &model->locked);
    share_holes(ctx, model, &model->ignored);
    model->lights -= model->ignored.count;
    model->buttons -= model->locked.count;
    return LO_OK;
}

void lo_model_clear(lo_context *ctx, lo_model *model)
{
    if (model->locked.cells.words != model->holes.cells.words)
        lo_board_clear(ctx, &model->locked.cells);
    if (model->ignored.cells.words != model->holes.cells.words)
        lo_board_clear(ctx, &model->ignored.cells);
    lo_board_clear(ctx, &model->holes.cells);
    model->locked = model->ignored = model->holes;
    lo_free(ctx, model->edges);
    model->edges = NULL;
}

void lo_set_layout(lo_model *model, uint64_t rows, uint64_t lights_per_row,
                   uint64_t buttons_per_row)
{
    model->layout = (lo_layout){lo_least(rows, SIZE_MAX), lo_least(lights_per_row, SIZE_MAX),
                                lo_least(buttons_per_row, SIZE_MAX)};
    model->lights = rows * lights_per_row;
    model->buttons = rows * buttons_per_row;
}

lo_status lo_check_size(lo_context *ctx, const char *field, uint64_t size, uint64_t limit,
                        const char *too_large)
{
    if (size == 0)
        return lo_bad_field(ctx, field, "it must be at least 1");
    return size <= limit ? LO_OK : lo_too_large(ctx, field, too_large, limit, size);
}

lo_status lo_check_links(lo_context *ctx, const char *field, uint64_t links)
{
    return links <= LO_MAX_LINKS
               ? LO_OK
               : lo_too_large(ctx, field, "the buttons reach too many lights between them",
                              LO_MAX_LINKS, links);
}
