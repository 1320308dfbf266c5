/* Grids and rings as a list of offsets. A ring is a grid of one row. */
#include "base/context.h"
#include "engine/sparse/wiring.h"

#include <stdlib.h>

static const int64_t plus[][2] = {{-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0}};
static const int64_t cross[][2] = {{-1, -1}, {-1, 1}, {0, 0}, {1, -1}, {1, 1}};
static const int64_t square[][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0},
                                    {0, 1},   {1, -1}, {1, 0},  {1, 1}};

static lo_pair_list pattern_offsets(const lo_grid *grid)
{
    switch (grid->pattern) {
    case LO_PLUS:
        return (lo_pair_list){plus, sizeof plus / sizeof *plus};
    case LO_X:
        return (lo_pair_list){cross, sizeof cross / sizeof *cross};
    case LO_SQUARE:
        return (lo_pair_list){square, sizeof square / sizeof *square};
    default:
        return grid->offsets;
    }
}

static int64_t shorter_way(int64_t step, int64_t side, bool wraps)
{
    if (!wraps)
        return step;
    step = (step % side + side) % side;
    return step > side / 2 ? step - side : step;
}

/* Writes the offset after the last one, and says whether it can reach anything. */
static bool draft_offset(lo_stencil *stencil, int64_t down, int64_t right)
{
    down = shorter_way(down, stencil->rows, stencil->wrap_rows);
    right = shorter_way(right, stencil->cols, stencil->wrap_cols);
    if (down <= -stencil->rows || down >= stencil->rows || right <= -stencil->cols ||
        right >= stencil->cols)
        return false;
    stencil->offsets[stencil->count] =
        (lo_offset){(int32_t)down, (int32_t)right, (int32_t)(down * stencil->cols + right)};
    return true;
}

static bool draft_is_new(const lo_stencil *stencil)
{
    const lo_offset *draft = &stencil->offsets[stencil->count];
    for (const lo_offset *old = stencil->offsets; old < draft; old++)
        if (old->down == draft->down && old->right == draft->right)
            return false;
    return true;
}

static void wire_grid(lo_stencil *stencil, const lo_grid *grid)
{
    lo_pair_list list = pattern_offsets(grid);
    stencil->complete = grid->holes.count == 0 && grid->locked.count == 0;
    stencil->wrap_rows = grid->wrap == LO_WRAP_VERTICAL || grid->wrap == LO_WRAP_TORUS;
    stencil->wrap_cols = grid->wrap == LO_WRAP_HORIZONTAL || grid->wrap == LO_WRAP_TORUS;
    for (size_t i = 0; i < list.count; i++)
        if (draft_offset(stencil, list.pairs[i][0], list.pairs[i][1]) && draft_is_new(stencil))
            stencil->count++;
}

static void wire_ring(lo_wiring *wiring, const lo_ring *ring)
{
    int64_t n = (int64_t)ring->n, k = (int64_t)ring->k;
    int64_t before = ring->centered ? (k - 1) / 2 : 0;
    wiring->stencil.wrap_cols = wiring->stencil.complete = !ring->line;
    for (int64_t i = 0; i < k; i++)
        wiring->stencil.count += draft_offset(&wiring->stencil, 0, i - before);
    for (int64_t button = 0; ring->line && button < n; button++)
        if (button < before || button - before + k > n)
            wiring->flags[button] |= LO_NO_BUTTON;
}

static void mark_interior(lo_wiring *wiring)
{
    const lo_stencil stencil = wiring->stencil;
    int32_t tall = 0, wide = 0;
    for (size_t i = 0; i < stencil.count; i++) {
        int32_t down = abs(stencil.offsets[i].down), right = abs(stencil.offsets[i].right);
        tall = down > tall ? down : tall;
        wide = right > wide ? right : wide;
    }
    for (int32_t row = tall; row < stencil.rows - tall; row++) {
        uint8_t *flags = wiring->flags + (size_t)row * (size_t)stencil.cols;
        for (int32_t col = wide; col < stencil.cols - wide; col++)
            flags[col] |= LO_INTERIOR;
    }
}

lo_status lo_wire_stencil(lo_context *ctx, lo_wiring *wiring, const lo_shape *shape)
{
    lo_stencil *stencil = &wiring->stencil;
    bool ring = shape->family == LO_RING;
    size_t most = ring ? shape->ring.k : pattern_offsets(&shape->grid).count;
    stencil->rows = (int32_t)wiring->layout.rows;
    stencil->cols = (int32_t)wiring->layout.lights_per_row;
    stencil->offsets = lo_alloc(ctx, most, sizeof *stencil->offsets);
    if (!stencil->offsets)
        return LO_NO_MEMORY;
    if (ring)
        wire_ring(wiring, &shape->ring);
    else
        wire_grid(stencil, &shape->grid);
    mark_interior(wiring);
    wiring->longest = stencil->count;
    return LO_OK;
}

size_t lo_stencil_neighbours(const lo_wiring *wiring, uint32_t cell, int32_t direction,
                             unsigned unwanted, uint32_t *found)
{
    const lo_stencil stencil = wiring->stencil;
    int32_t from_row = (int32_t)cell / stencil.cols, from_col = (int32_t)cell % stencil.cols;
    size_t count = 0;
    for (size_t i = 0; i < stencil.count; i++) {
        int32_t row = from_row + direction * stencil.offsets[i].down;
        int32_t col = from_col + direction * stencil.offsets[i].right;
        if (lo_land(&row, stencil.rows, stencil.wrap_rows) &&
            lo_land(&col, stencil.cols, stencil.wrap_cols) &&
            !(wiring->flags[row * stencil.cols + col] & unwanted))
            found[count++] = (uint32_t)(row * stencil.cols + col);
    }
    return count;
}
