#include "shape/wiring.h"

#include "base/bits.h"
#include "base/context.h"

static void flag_cells(lo_wiring *wiring, const lo_mask *mask, uint8_t flag)
{
    const lo_board cells = mask->cells;
    for (size_t row = 0; row < cells.rows; row++)
        for (size_t col = 0; col < cells.cols; col++)
            wiring->flags[row * cells.cols + col] |= lo_board_get(&cells, row, col) ? flag : 0;
}

lo_status lo_wiring_begin(lo_context *ctx, const lo_model *model, lo_wiring *wiring, bool line_sums)
{
    lo_layout layout = model->layout;
    size_t sums = line_sums ? layout.rows + layout.lights_per_row : 0;
    size_t lights = layout.rows * layout.lights_per_row + sums;
    size_t buttons = layout.rows * layout.buttons_per_row + sums;
    *wiring = (lo_wiring){layout, (uint32_t)lights, (uint32_t)buttons,
                          .states = model->wires_signs ? LO_MAX_STATES : model->states,
                          .line_sums = line_sums};
    wiring->flags = lo_alloc_zeroed(ctx, lo_most(lights, buttons), 1);
    if (!wiring->flags)
        return LO_NO_MEMORY;
    flag_cells(wiring, &model->ignored, LO_NO_LIGHT);
    flag_cells(wiring, &model->locked, LO_NO_BUTTON);
    return LO_OK;
}

/* Steps of 0 go too, once they have hidden their repeats. */
static lo_status drop_repeats(lo_context *ctx, lo_wiring *wiring)
{
    LO_TEMPORARY(ctx, uint32_t, seen_until, wiring->buttons);
    const lo_links links = wiring->links;
    uint32_t kept = 0;
    bool all_ones = true;
    for (uint32_t light = 0; light < wiring->lights; light++) {
        uint32_t start = kept;
        for (uint32_t i = links.first[light]; i < links.first[light + 1]; i++) {
            if (seen_until[links.reach[i]] > light)
                continue;
            seen_until[links.reach[i]] = light + 1;
            links.reach[kept] = links.reach[i];
            if (links.steps)
                all_ones &= (links.steps[kept] = links.steps[i]) <= 1;
            kept += !links.steps || links.steps[i];
        }
        links.first[light] = start;
        wiring->longest = lo_most(wiring->longest, kept - start);
    }
    links.first[wiring->lights] = kept;
    if (all_ones) {
        lo_free(ctx, links.steps);
        wiring->links.steps = NULL;
    }
    return LO_OK;
}

lo_status lo_wire_links(lo_context *ctx, const lo_model *model, lo_wiring *wiring,
                        lo_link_source source)
{
    lo_links *links = &wiring->links;
    LO_TRY(lo_wiring_begin(ctx, model, wiring, source.line_sums));
    links->first = lo_alloc_zeroed(ctx, wiring->lights + 1, sizeof *links->first);
    if (!links->first)
        return LO_NO_MEMORY;
    source.list(model, wiring);
    for (uint32_t light = 0; light < wiring->lights; light++)
        links->first[light + 1] += links->first[light];
    LO_TRY(lo_checkpoint(ctx));
    links->reach = lo_alloc(ctx, links->first[wiring->lights], sizeof *links->reach);
    links->steps = source.has_steps ? lo_alloc(ctx, links->first[wiring->lights], 1) : NULL;
    if (!links->reach || (source.has_steps && !links->steps))
        return LO_NO_MEMORY;
    source.list(model, wiring);
    LO_TRY(lo_checkpoint(ctx));
    return drop_repeats(ctx, wiring);
}

lo_status lo_wiring_init(lo_context *ctx, lo_wiring *wiring, const lo_model *model)
{
    *wiring = (lo_wiring){0};
    return model->table->wire(ctx, model, wiring);
}

void lo_wiring_clear(lo_context *ctx, lo_wiring *wiring)
{
    lo_free(ctx, wiring->flags);
    lo_free(ctx, wiring->stencil.offsets);
    lo_links_clear(ctx, &wiring->links);
    *wiring = (lo_wiring){0};
}

static uint64_t widest_of_links(const lo_wiring *wiring, uint32_t *added)
{
    const lo_links links = wiring->links;
    size_t rows = wiring->layout.rows, cols = wiring->layout.buttons_per_row;
    uint64_t widest = 0;
    for (uint32_t i = 0; i < links.first[rows * wiring->layout.lights_per_row]; i++) {
        unsigned step = links.steps ? links.steps[i] : 1;
        bool negated = wiring->line_sums && links.reach[i] < rows * cols;
        added[links.reach[i]] += negated ? wiring->states - step : step;
    }
    for (size_t button = 0; button < rows * cols; button++) {
        uint64_t sum = added[button];
        if (wiring->flags[button] & LO_IN_LINES)
            sum = added[rows * cols + button / cols] + added[rows * cols + rows + button % cols] -
                  !(wiring->flags[button] & LO_NO_LIGHT);
        widest = lo_most(widest, sum);
    }
    return widest;
}

lo_status lo_wiring_widest_press(lo_context *ctx, const lo_wiring *wiring, uint64_t *widest)
{
    LO_TEMPORARY(ctx, uint32_t, scratch, wiring->links.first ? wiring->buttons : wiring->longest);
    *widest = wiring->links.first ? widest_of_links(wiring, scratch) : 0;
    /* Of a stencil, most often the first whole button will do. */
    for (uint32_t cell = 0; cell < wiring->buttons && *widest < wiring->stencil.count; cell++) {
        if (cell % 1024 == 1023)
            LO_TRY(lo_checkpoint(ctx));
        if (wiring->flags[cell] & LO_NO_BUTTON)
            continue;
        size_t reached =
            lo_stencil_neighbours(wiring, cell, LO_BUTTONS_TO_LIGHTS, LO_NO_LIGHT, scratch);
        *widest = reached > *widest ? reached : *widest;
    }
    return LO_OK;
}
