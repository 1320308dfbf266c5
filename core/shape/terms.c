/* A wiring read back in the puzzle's own terms, for those that need each link and no equations. */
#include "base/context.h"
#include "shape/wiring.h"

size_t lo_wiring_terms(const lo_wiring *wiring, uint32_t light, uint32_t *buttons, uint8_t *steps)
{
    if (wiring->flags[light] & LO_NO_LIGHT)
        return 0;
    uint32_t cols = (uint32_t)wiring->layout.buttons_per_row, col = light % cols;
    uint32_t cells = (uint32_t)wiring->layout.rows * cols;
    const uint8_t *given = lo_wiring_steps(wiring, light);
    size_t all = lo_wiring_equation(wiring, light, buttons), count = 0;
    for (size_t i = 0; i < all; i++) {
        unsigned step = given ? given[i] : 1;
        steps[count] = (uint8_t)(wiring->line_sums ? wiring->states - step : step);
        buttons[count] = buttons[i];
        count += buttons[i] < cells && !(wiring->flags[buttons[i]] & LO_IN_LINES);
    }
    size_t direct = count;
    for (uint32_t button = light - col; wiring->line_sums && button < light - col + cols; button++)
        if (wiring->flags[button] & LO_IN_LINES)
            buttons[count++] = button;
    for (uint32_t button = col; wiring->line_sums && button < cells; button += cols)
        if ((wiring->flags[button] & LO_IN_LINES) && button != light)
            buttons[count++] = button;
    memset(steps + direct, 1, count - direct);
    return count;
}

/* Counts the links while they have no room, and then stores them. */
static lo_status list_terms(lo_context *ctx, const lo_wiring *wiring, const char *field,
                            const lo_links *links)
{
    LO_TEMPORARY(ctx, uint32_t, buttons, 3 * wiring->longest);
    LO_TEMPORARY(ctx, uint8_t, steps, 3 * wiring->longest);
    size_t done = 0;
    for (uint32_t light = 0; light < wiring->layout.rows * wiring->layout.lights_per_row; light++) {
        size_t count = lo_wiring_terms(wiring, light, buttons, steps), at = links->first[light];
        LO_TRY(lo_check_links(ctx, field, at + count));
        links->first[light + 1] = (uint32_t)(at + count);
        if (links->reach)
            memcpy(links->reach + at, buttons, count * sizeof *buttons);
        if (links->steps)
            memcpy(links->steps + at, steps, count);
        LO_TRY(lo_pace(ctx, &done, 4 * count + 8));
    }
    return LO_OK;
}

static lo_status store_terms(lo_context *ctx, const lo_wiring *wiring, const char *field,
                             lo_links *links)
{
    size_t lights = wiring->layout.rows * wiring->layout.lights_per_row;
    links->first = lo_alloc_zeroed(ctx, lights + 1, sizeof *links->first);
    if (!links->first)
        return LO_NO_MEMORY;
    LO_TRY(list_terms(ctx, wiring, field, links));
    links->reach = lo_alloc(ctx, links->first[lights], sizeof *links->reach);
    links->steps = lo_alloc(ctx, links->first[lights], 1);
    return links->reach && links->steps ? list_terms(ctx, wiring, field, links) : LO_NO_MEMORY;
}

lo_status lo_model_heeded_effects(lo_context *ctx, const lo_model *model, const char *field,
                                  lo_links *lights_of)
{
    lo_wiring wiring;
    lo_links buttons_of = {0};
    lo_layout size = model->layout;
    lo_status status = lo_wiring_init(ctx, &wiring, model);
    if (status == LO_OK)
        status = store_terms(ctx, &wiring, field, &buttons_of);
    lo_wiring_clear(ctx, &wiring);
    if (status == LO_OK)
        status = lo_links_turn(ctx, &buttons_of, size.rows * size.lights_per_row,
                               size.rows * size.buttons_per_row, lights_of);
    lo_links_clear(ctx, &buttons_of);
    return status;
}

lo_status lo_model_effects(lo_context *ctx, const lo_model *model, const char *field,
                           lo_links *lights_of)
{
    lo_model heeding_all = *model;
    heeding_all.ignored = model->holes;
    return lo_model_heeded_effects(ctx, &heeding_all, field, lights_of);
}

/* A residue and a sign together give the step. The residues list a button's lights in the same
 * order as the signs do, but may lack some at which it overshoots. */
static lo_status sign_steps(lo_context *ctx, const lo_model *model, const lo_links *residues,
                            const lo_links *signs, int16_t **steps)
{
    size_t buttons = model->layout.rows * model->layout.buttons_per_row;
    int states = (int)model->states;
    if (!(*steps = lo_alloc(ctx, signs->first[buttons], sizeof **steps)))
        return LO_NO_MEMORY;
    for (size_t button = 0; button < buttons; button++)
        for (uint32_t i = signs->first[button], at = residues->first[button];
             i < signs->first[button + 1]; i++) {
            bool is_listed =
                at < residues->first[button + 1] && residues->reach[at] == signs->reach[i];
            int residue = is_listed ? residues->steps[at++] : 0;
            (*steps)[i] = (int16_t)(signs->steps[i] == LO_OVERSHOOTS ? states
                                    : signs->steps[i] == LO_FALLS    ? residue - states
                                                                     : residue);
        }
    return LO_OK;
}

lo_status lo_model_signed_effects(lo_context *ctx, const lo_model *model, const char *field,
                                  lo_links *lights_of, int16_t **steps)
{
    lo_model of_signs = *model;
    lo_links residues = {0};
    of_signs.wires_signs = true;
    LO_TRY(lo_model_effects(ctx, &of_signs, field, lights_of));
    lo_status status = lo_model_effects(ctx, model, field, &residues);
    if (status == LO_OK)
        status = sign_steps(ctx, model, &residues, lights_of, steps);
    lo_links_clear(ctx, &residues);
    return status;
}
