#include "engine/classic/chase.h"

#include "base/bits.h"
#include "base/cpu.h"

/* What a word of presses does to its own row, given the words on either side. */
#define SPREAD(before, word, after)                                                                \
    ((word) ^ ((word) + (word)) ^ (word) >> 1 ^ (before) >> 63 ^ (after) << 63)

LO_KERNEL void step_four(uint64_t *next, const uint64_t *above, const uint64_t *row,
                         const uint64_t *lights, size_t i)
{
    *(lo_quad *)(next + i) =
        SPREAD(LO_QUAD_AT(row + i - 1), LO_QUAD_AT(row + i), LO_QUAD_AT(row + i + 1)) ^
        LO_QUAD_AT(above + i) ^ LO_QUAD_AT(lights + i);
}

/* The next row of presses. */
LO_KERNEL void step(uint64_t *restrict next, const uint64_t *above, const uint64_t *row,
                    const uint64_t *lights, size_t cols)
{
    const uint64_t none = 0;
    size_t last = (cols - 1) / 64;
    if (last > 0)
        next[0] = SPREAD(none, row[0], row[1]) ^ above[0] ^ lights[0];
    if (last > 4) {
        size_t i = 1;
        for (; i + 8 <= last; i += 8) {
            lo_read_ahead(lights + i);
            lo_read_ahead(next + i);
            step_four(next, above, row, lights, i);
            step_four(next, above, row, lights, i + 4);
        }
        if (i + 4 < last)
            step_four(next, above, row, lights, i);
        /* The final group overlaps the one before it, rather than leave a scalar tail. */
        step_four(next, above, row, lights, last - 4);
    } else {
        for (size_t i = 1; i < last; i++)
            next[i] = SPREAD(row[i - 1], row[i], row[i + 1]) ^ above[i] ^ lights[i];
    }
    next[last] =
        (SPREAD(last > 0 ? row[last - 1] : none, row[last], none) ^ above[last] ^ lights[last]) &
        lo_last_word_mask(cols);
}

/* Three rows of scratch take turns; the fourth stays dark. */
typedef struct {
    uint64_t *above, *row, *next;
} window;

LO_KERNEL window open_window(uint64_t *scratch, size_t stride)
{
    return (window){.row = scratch, .above = scratch + stride, .next = scratch + 2 * stride};
}

LO_KERNEL window advance(window at, const uint64_t *lights, size_t cols)
{
    step(at.next, at.above, at.row, lights, cols);
    return (window){.above = at.row, .row = at.next, .next = at.above};
}

LO_DISPATCHED(extern, uint64_t *, lo_chase_leftover, (const lo_board *lights, uint64_t *scratch),
              (lights, scratch))
{
    const lo_board board = *lights;
    window at = open_window(scratch, board.stride);
    for (size_t i = 0; i < board.rows; i++)
        at = advance(at, lo_board_row(&board, i), board.cols);
    return at.row;
}

LO_DISPATCHED_VOID(extern, lo_chase_presses,
                   (const lo_board *lights, lo_board *presses, const uint64_t *dark),
                   (lights, presses, dark))
{
    const lo_board board = *lights;
    const uint64_t *above = dark;
    uint64_t *row = presses->words;
    for (size_t i = 0; i + 1 < board.rows; i++, above = row, row += board.stride)
        step(row + board.stride, above, row, lo_board_row(&board, i), board.cols);
}

LO_DISPATCHED_VOID(extern, lo_chase_quiet,
                   (lo_board * presses, uint64_t *scratch, bool from_bottom),
                   (presses, scratch, from_bottom))
{
    const lo_board board = *presses;
    window at = open_window(scratch, board.stride);
    for (size_t i = 0; i < board.rows; i++) {
        uint64_t *restrict into = lo_board_row(&board, from_bottom ? board.rows - 1 - i : i);
        for (size_t word = 0; word < board.stride; word++)
            into[word] ^= at.row[word];
        at = advance(at, scratch + 3 * board.stride, board.cols);
    }
}
