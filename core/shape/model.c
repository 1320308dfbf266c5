#include "shape/model.h"

#include "base/context.h"

static const lo_family_table *const families[] = {
    [LO_GRID] = &lo_grid_family, [LO_RING] = &lo_ring_family, [LO_GRAPH] = &lo_graph_family};

static lo_status measure(lo_context *ctx, lo_model *model, const lo_shape *shape, bool counts_only)
{
    *model =
        (lo_model){shape, .states = shape->states ? shape->states : 2, .counts_only = counts_only};
    if (model->states == 1 || model->states > LO_MAX_STATES)
        return lo_bad_field(ctx, "states", "states must be from 2 to 256");
    if ((size_t)shape->family >= LO_COUNT_OF(families))
        return lo_bad_field(ctx, NULL, "the family must be grid, ring or graph");
    model->table = families[shape->family];
    return model->table->measure(ctx, model);
}

lo_status lo_shape_layout(lo_context *ctx, const lo_shape *shape, lo_layout *layout)
{
    lo_model model;
    LO_TRY(measure(ctx, &model, shape, false));
    *layout = model.layout;
    return LO_OK;
}

lo_status lo_model_init(lo_context *ctx, lo_model *model, const lo_shape *shape, bool counts_only)
{
    LO_TRY(measure(ctx, model, shape, counts_only));
    LO_TRY(model->table->check(ctx, model));
    model->lights = model->layout.rows * model->layout.lights_per_row - model->holes.count;
    model->buttons = model->layout.rows * model->layout.buttons_per_row - model->locked.count;
    return LO_OK;
}

void lo_model_clear(lo_context *ctx, lo_model *model)
{
    lo_board_clear(ctx, &model->holes.cells);
    lo_board_clear(ctx, &model->locked.cells);
}

lo_status lo_check_size(lo_context *ctx, const char *field, uint64_t size, uint64_t limit,
                        const char *too_large)
{
    if (size == 0)
        return lo_bad_field(ctx, field, "it must be at least 1");
    return size <= limit ? LO_OK : lo_too_large(ctx, field, too_large, limit, size);
}
