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
    *wiring = (lo_wiring){layout, (uint32_t)lights, (uint32_t)buttons, .line_sums = line_sums};
    wiring->flags = lo_alloc_zeroed(ctx, lo_most(lights, buttons), 1);
    if (!wiring->flags)
        return LO_NO_MEMORY;
    flag_cells(wiring, &model->holes, LO_NO_LIGHT);
    flag_cells(wiring, &model->locked, LO_NO_BUTTON);
    return LO_OK;
}

static lo_status drop_repeats(lo_context *ctx, lo_wiring *wiring)
{
    LO_TEMPORARY(ctx, uint32_t, seen_until, wiring->buttons);
    uint32_t kept = 0;
    for (uint32_t light = 0; light < wiring->lights; light++) {
        uint32_t start = kept;
        for (uint32_t i = wiring->first[light]; i < wiring->first[light + 1]; i++)
            if (seen_until[wiring->reach[i]] <= light) {
                seen_until[wiring->reach[i]] = light + 1;
                wiring->reach[kept++] = wiring->reach[i];
            }
        wiring->first[light] = start;
        if (kept - start > wiring->longest)
            wiring->longest = kept - start;
    }
    wiring->first[wiring->lights] = kept;
    return LO_OK;
}

lo_status lo_wire_links(lo_context *ctx, const lo_model *model, lo_wiring *wiring, bool line_sums,
                        void (*list)(const lo_model *model, lo_wiring *wiring))
{
    LO_TRY(lo_wiring_begin(ctx, model, wiring, line_sums));
    wiring->first = lo_alloc_zeroed(ctx, wiring->lights + 1, sizeof *wiring->first);
    if (!wiring->first)
        return LO_NO_MEMORY;
    list(model, wiring);
    uint64_t links = 0;
    for (uint32_t light = 0; light <= wiring->lights; light++) {
        links += wiring->first[light];
        wiring->first[light] = (uint32_t)links;
    }
    LO_TRY(lo_checkpoint(ctx));
    wiring->reach = lo_alloc(ctx, links, sizeof *wiring->reach);
    if (!wiring->reach)
        return LO_NO_MEMORY;
    list(model, wiring);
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
    lo_free(ctx, wiring->first);
    lo_free(ctx, wiring->reach);
    *wiring = (lo_wiring){0};
}

static uint64_t widest_of_links(const lo_wiring *wiring, uint32_t *reached)
{
    size_t rows = wiring->layout.rows, cols = wiring->layout.buttons_per_row;
    uint64_t widest = 0;
    for (uint32_t i = 0; i < wiring->first[rows * wiring->layout.lights_per_row]; i++)
        reached[wiring->reach[i]]++;
    for (size_t button = 0; button < rows * cols; button++) {
        uint64_t lights = reached[button];
        if (wiring->line_sums && lights > 0)
            lights = reached[rows * cols + button / cols] +
                     reached[rows * cols + rows + button % cols] - 1;
        widest = lights > widest ? lights : widest;
    }
    return widest;
}

lo_status lo_wiring_widest_press(lo_context *ctx, const lo_wiring *wiring, uint64_t *widest)
{
    LO_TEMPORARY(ctx, uint32_t, scratch, wiring->first ? wiring->buttons : wiring->longest);
    *widest = wiring->first ? widest_of_links(wiring, scratch) : 0;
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
