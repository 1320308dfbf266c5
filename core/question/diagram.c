/* A shape written out as a graph, for drawing and for play. */
#include "question/diagram.h"

#include "base/context.h"
#include "shape/wiring.h"

static lo_status copy_links(lo_context *ctx, const lo_links *links, const int16_t *signed_steps,
                            lo_diagram *diagram)
{
    size_t total = links->first[diagram->buttons];
    bool all_ones = true;
    for (size_t i = 0; i < total; i++)
        all_ones &= (signed_steps ? signed_steps[i] : links->steps[i]) == 1;
    diagram->first = lo_alloc(ctx, diagram->buttons + 1, sizeof *diagram->first);
    diagram->reach = lo_alloc(ctx, total, sizeof *diagram->reach);
    diagram->steps = all_ones ? NULL : lo_alloc(ctx, total, sizeof *diagram->steps);
    if (!diagram->first || !diagram->reach || (!all_ones && !diagram->steps))
        return LO_NO_MEMORY;
    for (size_t button = 0; button <= diagram->buttons; button++)
        diagram->first[button] = links->first[button];
    for (size_t i = 0; i < total; i++)
        diagram->reach[i] = links->reach[i];
    for (size_t i = 0; !all_ones && i < total; i++)
        diagram->steps[i] = signed_steps ? signed_steps[i] : links->steps[i];
    return LO_OK;
}

lo_status lo_diagram_init(lo_context *ctx, lo_diagram *diagram, const lo_system *system)
{
    const lo_model *model = system->model;
    diagram->lights = model->layout.rows * model->layout.lights_per_row;
    diagram->buttons = model->layout.rows * model->layout.buttons_per_row;
    LO_TRY(lo_check_size(ctx, "layout", diagram->lights, LO_MAX_GRID_CELLS,
                         "the shape has too many lights to lay out"));
    if (model->structure !=
        LO_GENERAL) /* it has not been wired yet, and may be far too large to be */
        LO_TRY(lo_check_links(ctx, "layout", diagram->buttons * system->widest_press));
    lo_links lights_of = {0};
    int16_t *signed_steps = NULL;
    LO_FREE_AT_END(ctx, signed_steps);
    lo_status status = model->shape->stops ? lo_model_signed_effects(ctx, model, "layout",
                                                                     &lights_of, &signed_steps)
                                           : lo_model_effects(ctx, model, "layout", &lights_of);
    if (status == LO_OK)
        status = copy_links(ctx, &lights_of, signed_steps, diagram);
    lo_links_clear(ctx, &lights_of);
    return status == LO_OK && model->table->place
               ? model->table->place(ctx, model, &diagram->positions)
               : status;
}

void lo_diagram_clear(lo_context *ctx, lo_diagram *diagram)
{
    lo_free(ctx, diagram->first);
    lo_free(ctx, diagram->reach);
    lo_free(ctx, diagram->steps);
    lo_free(ctx, diagram->positions);
    *diagram = (lo_diagram){0};
}
