/* Wirings in which every button has the same offsets. Their equations are made on request. */
#include "base/context.h"
#include "shape/wiring.h"

#include <stdlib.h>

static int64_t shorter_way(int64_t offset, int64_t side, bool wraps)
{
    if (!wraps)
        return offset;
    offset = (offset % side + side) % side;
    return offset > side / 2 ? offset - side : offset;
}

/* Leaves out an offset that reaches no light from anywhere, or the same as an earlier one. */
static void add_offset(lo_stencil *stencil, int64_t down, int64_t right)
{
    down = shorter_way(down, stencil->rows, stencil->wrap_rows);
    right = shorter_way(right, stencil->cols, stencil->wrap_cols);
    if (llabs(down) >= stencil->rows || llabs(right) >= stencil->cols)
        return;
    for (size_t i = 0; i < stencil->count; i++)
        if (stencil->offsets[i].right == right && stencil->offsets[i].down == down)
            return;
    stencil->offsets[stencil->count++] =
        (lo_offset){(int32_t)down, (int32_t)right, (int32_t)(down * stencil->cols + right)};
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

/* How many rows, or columns, are waiting at a time when the sweep moves that way. */
static uint64_t depth_of_front(const lo_stencil *stencil, bool downwards)
{
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (size_t i = 0; i < stencil->count; i++) {
        int32_t offset = downwards ? stencil->offsets[i].down : stencil->offsets[i].right;
        least = offset < least ? offset : least;
        most = offset > most ? offset : most;
    }
    uint64_t depth = stencil->count ? (uint64_t)(most - least) : 0;
    return (downwards ? stencil->wrap_rows : stencil->wrap_cols) ? 2 * depth : depth;
}

lo_status lo_wire_stencil(lo_context *ctx, const lo_model *model, lo_wiring *wiring, lo_wrap wrap,
                          lo_pair_list offsets)
{
    LO_TRY(lo_wiring_begin(ctx, model, wiring, false));
    lo_stencil *stencil = &wiring->stencil;
    *stencil = (lo_stencil){.rows = (int32_t)model->layout.rows,
                            .cols = (int32_t)model->layout.lights_per_row,
                            .wrap_rows = wrap == LO_WRAP_VERTICAL || wrap == LO_WRAP_TORUS,
                            .wrap_cols = wrap == LO_WRAP_HORIZONTAL || wrap == LO_WRAP_TORUS,
                            .complete = model->locked.count == 0,
                            .offsets = lo_alloc(ctx, offsets.count, sizeof *stencil->offsets)};
    if (!stencil->offsets)
        return LO_NO_MEMORY;
    for (size_t i = 0; i < offsets.count; i++)
        add_offset(stencil, offsets.pairs[i][0], offsets.pairs[i][1]);
    mark_interior(wiring);
    wiring->longest = stencil->count;
    bool downwards = depth_of_front(stencil, true) * model->layout.lights_per_row <=
                     depth_of_front(stencil, false) * model->layout.rows;
    wiring->sweep = downwards ? LO_SWEEP_DOWN : LO_SWEEP_RIGHT;
    return LO_OK;
}

/* Brings a coordinate that is less than one side out back onto the board, if it wraps. */
static bool land(int32_t *at, int32_t side, bool wraps)
{
    if (*at >= 0 && *at < side)
        return true;
    *at += *at < 0 ? side : -side;
    return wraps;
}

size_t lo_stencil_neighbours(const lo_wiring *wiring, uint32_t cell, lo_direction direction,
                             unsigned unwanted, uint32_t *found)
{
    const lo_stencil stencil = wiring->stencil;
    int32_t from_row = (int32_t)cell / stencil.cols, from_col = (int32_t)cell % stencil.cols;
    size_t count = 0;
    for (size_t i = 0; i < stencil.count; i++) {
        int32_t row = from_row + direction * stencil.offsets[i].down;
        int32_t col = from_col + direction * stencil.offsets[i].right;
        if (land(&row, stencil.rows, stencil.wrap_rows) &&
            land(&col, stencil.cols, stencil.wrap_cols) &&
            !(wiring->flags[row * stencil.cols + col] & unwanted))
            found[count++] = (uint32_t)(row * stencil.cols + col);
    }
    return count;
}
