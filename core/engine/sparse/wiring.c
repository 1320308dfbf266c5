#include "engine/sparse/wiring.h"

#include "base/context.h"

/* Links are listed twice: first to count them, while reach is NULL, then to store them. */
static void add_link(lo_wiring *wiring, uint64_t light, uint64_t button)
{
    if ((wiring->flags[light] & LO_NO_LIGHT) || (wiring->flags[button] & LO_NO_BUTTON))
        return;
    if (wiring->reach)
        wiring->reach[--wiring->first[light]] = (uint32_t)button;
    else
        wiring->first[light]++;
}

static void link_graph(lo_wiring *wiring, const lo_graph *graph)
{
    if (graph->first) {
        for (size_t button = graph->buttons; button-- > 0;)
            for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
                add_link(wiring, graph->reach[i], button);
        return;
    }
    for (uint64_t light = 0; light < graph->lights; light++)
        add_link(wiring, light, light);
    for (size_t i = 0; i < graph->edges.count; i++) {
        uint64_t a = (uint64_t)graph->edges.pairs[i][0], b = (uint64_t)graph->edges.pairs[i][1];
        add_link(wiring, a, b);
        add_link(wiring, b, a);
    }
}

static void link_line_sums(lo_wiring *wiring)
{
    size_t rows = wiring->layout.rows, cols = wiring->layout.lights_per_row, cells = rows * cols;
    for (size_t cell = 0; cell < cells; cell++) {
        size_t row_sum = cells + cell / cols, col_sum = cells + rows + cell % cols;
        add_link(wiring, cell, row_sum);
        add_link(wiring, cell, col_sum);
        add_link(wiring, row_sum, cell);
        add_link(wiring, col_sum, cell);
    }
    for (size_t each = 0; each < wiring->lights; each++)
        add_link(wiring, each, each);
}

static void link_all(lo_wiring *wiring, const lo_shape *shape)
{
    if (wiring->line_sums)
        link_line_sums(wiring);
    else
        link_graph(wiring, &shape->graph);
}

/* An edge that is given twice counts once. */
static lo_status drop_repeats(lo_context *ctx, lo_wiring *wiring)
{
    uint32_t *seen_until = lo_alloc_zeroed(ctx, wiring->buttons, sizeof *seen_until);
    if (!seen_until)
        return LO_NO_MEMORY;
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
    lo_free(ctx, seen_until);
    return LO_OK;
}

static lo_status store_links(lo_context *ctx, lo_wiring *wiring, const lo_shape *shape)
{
    wiring->first = lo_alloc_zeroed(ctx, wiring->lights + 1, sizeof *wiring->first);
    if (!wiring->first)
        return LO_NO_MEMORY;
    link_all(wiring, shape);
    uint64_t links = 0;
    for (uint32_t light = 0; light <= wiring->lights; light++) {
        links += wiring->first[light];
        wiring->first[light] = (uint32_t)links;
    }
    LO_TRY(lo_checkpoint(ctx));
    wiring->reach = lo_alloc(ctx, links, sizeof *wiring->reach);
    if (!wiring->reach)
        return LO_NO_MEMORY;
    link_all(wiring, shape);
    LO_TRY(lo_checkpoint(ctx));
    return drop_repeats(ctx, wiring);
}

static lo_layout layout_of(const lo_shape *shape)
{
    const lo_graph *graph = &shape->graph;
    if (shape->family == LO_GRID)
        return (lo_layout){shape->grid.rows, shape->grid.cols, shape->grid.cols};
    if (shape->family == LO_RING)
        return (lo_layout){1, shape->ring.n, shape->ring.n};
    return (lo_layout){1, graph->lights, graph->first ? graph->buttons : graph->lights};
}

static void flag_cells(lo_wiring *wiring, lo_pair_list cells, uint8_t flags)
{
    for (size_t i = 0; i < cells.count; i++)
        wiring->flags[(size_t)cells.pairs[i][0] * wiring->layout.lights_per_row +
                      (size_t)cells.pairs[i][1]] |= flags;
}

lo_status lo_wiring_init(lo_context *ctx, lo_wiring *wiring, const lo_shape *shape)
{
    lo_layout layout = layout_of(shape);
    bool line_sums = shape->family == LO_GRID && shape->grid.pattern == LO_ROW_COLUMN;
    size_t sums = line_sums ? layout.rows + layout.lights_per_row : 0;
    size_t lights = layout.rows * layout.lights_per_row + sums;
    size_t buttons = layout.rows * layout.buttons_per_row + sums;
    *wiring = (lo_wiring){layout, (uint32_t)lights, (uint32_t)buttons, .line_sums = line_sums};
    wiring->flags = lo_alloc_zeroed(ctx, lights > buttons ? lights : buttons, 1);
    if (!wiring->flags)
        return LO_NO_MEMORY;
    if (shape->family == LO_GRID) {
        flag_cells(wiring, shape->grid.holes, LO_NO_LIGHT | LO_NO_BUTTON);
        flag_cells(wiring, shape->grid.locked, LO_NO_BUTTON);
    }
    if (line_sums || shape->family == LO_GRAPH)
        return store_links(ctx, wiring, shape);
    return lo_wire_stencil(ctx, wiring, shape);
}

void lo_wiring_clear(lo_context *ctx, lo_wiring *wiring)
{
    lo_free(ctx, wiring->flags);
    lo_free(ctx, wiring->stencil.offsets);
    lo_free(ctx, wiring->first);
    lo_free(ctx, wiring->reach);
    *wiring = (lo_wiring){0};
}

static size_t count_without(const uint8_t *flags, size_t count, unsigned flag)
{
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += !(flags[i] & flag);
    return found;
}

static lo_status widest_of_stencil(lo_context *ctx, const lo_wiring *wiring, uint32_t *scratch,
                                   uint64_t *widest)
{
    for (uint32_t cell = 0; cell < wiring->buttons && *widest < wiring->stencil.count; cell++) {
        if (cell % 1024 == 1023)
            LO_TRY(lo_checkpoint(ctx));
        if (wiring->flags[cell] & LO_NO_BUTTON)
            continue;
        size_t reached = lo_stencil_neighbours(wiring, cell, 1, LO_NO_LIGHT, scratch);
        *widest = reached > *widest ? reached : *widest;
    }
    return LO_OK;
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

lo_status lo_wiring_census(lo_context *ctx, const lo_wiring *wiring, uint64_t *lights,
                           uint64_t *buttons, uint64_t *widest_press)
{
    const lo_layout *layout = &wiring->layout;
    *lights = count_without(wiring->flags, layout->rows * layout->lights_per_row, LO_NO_LIGHT);
    *buttons = count_without(wiring->flags, layout->rows * layout->buttons_per_row, LO_NO_BUTTON);
    *widest_press = 0;
    uint32_t *scratch =
        lo_alloc_zeroed(ctx, wiring->first ? wiring->buttons : wiring->longest, sizeof *scratch);
    if (!scratch)
        return LO_NO_MEMORY;
    lo_status status = LO_OK;
    if (wiring->first)
        *widest_press = widest_of_links(wiring, scratch);
    else
        status = widest_of_stencil(ctx, wiring, scratch, widest_press);
    lo_free(ctx, scratch);
    return status;
}
