/* Subtracting the equations of neighbouring lights leaves x[i] + x[i − k] = b[i] + b[i − 1]. */
#include "engine/ring/ring.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

#define ALL_CLOSE SIZE_MAX

/* into[(i + by) mod n] ^= from[start + i], for by up to n. */
static void add_rotated(uint64_t *into, const uint64_t *from, size_t start, size_t n, size_t by)
{
    lo_bits_xor(into, by, from, start, n - by);
    lo_bits_xor(into, 0, from, start + n - by, by);
}

/* Solves x[i] + x[(i − k) mod n] = d[i] in place, or names a class that does not close up.
 * Running sums with stride k settle all but the k equations that wrap. Those are the same problem
 * with k cells and the stride n mod k, so the work follows Euclid's algorithm. */
static lo_status unwind(lo_context *ctx, lo_board *cells, size_t k, size_t *open_class)
{
    size_t n = cells->cols;
    if (k == 0) {
        *open_class = lo_words_first_bit(cells->words, cells->stride);
        return LO_OK;
    }
    LO_TRY(lo_checkpoint(ctx));
    LO_TEMPORARY_BOARD(ctx, sums);
    LO_TEMPORARY_BOARD(ctx, wrapped);
    LO_TRY(lo_board_clone(ctx, &sums, cells));
    lo_bits_accumulate(sums.words, n, k);
    LO_TRY(lo_board_init(ctx, &wrapped, 1, k, 2));
    add_rotated(wrapped.words, sums.words, n - k, k, n % k);
    lo_board_clear(ctx, &sums); /* before the next level needs memory */

    LO_TRY(unwind(ctx, &wrapped, n % k, open_class));
    lo_words_xor(cells->words, wrapped.words, wrapped.stride);
    lo_bits_accumulate(cells->words, n, k);
    return LO_OK;
}

/* The cells of one class, and of the class before it if asked. */
static lo_status mark_classes(lo_context *ctx, lo_board *board, size_t n, size_t period,
                              size_t member, bool and_previous)
{
    LO_TRY(lo_board_init(ctx, board, 1, n, 2));
    lo_bit_flip(board->words, member % period);
    if (and_previous)
        lo_bit_flip(board->words, (member + period - 1) % period);
    lo_bits_accumulate(board->words, n, period);
    return LO_OK;
}

lo_status lo_ring_solve(lo_context *ctx, const lo_ring *ring, const lo_board *change,
                        lo_board *presses, lo_board *certificate)
{
    lo_ring_sizes sizes = lo_ring_sizes_of(ring);
    size_t n = sizes.n, k = sizes.k, lead = sizes.lead, classes = sizes.classes;
    LO_TRY(lo_board_init(ctx, presses, 1, n, 2));
    add_rotated(presses->words, change->words, 0, n, lead);
    add_rotated(presses->words, change->words, 0, n, lead + 1);
    size_t open_class = ALL_CLOSE;
    LO_TRY(unwind(ctx, presses, k % n, &open_class));
    if (open_class != ALL_CLOSE) {
        /* Every run holds k/g lights of each class, so an even number of any two. */
        lo_board_clear(ctx, presses);
        return mark_classes(ctx, certificate, n, classes, open_class + n - lead, true);
    }

    /* Now every light is right or every light is wrong. The first k buttons reach this one. */
    if (lo_bits_weight(presses->words, 0, k) % 2 == lo_bit(change->words, k - 1 - lead))
        return LO_OK;
    LO_TRY(mark_classes(ctx, certificate, n, classes, 0, false));
    bool fixes_every_light = lo_ring_classes_pair_up(ring);
    if (fixes_every_light)
        lo_board_add(presses, certificate, 1);
    lo_board_clear(ctx, fixes_every_light ? certificate : presses);
    return LO_OK;
}

/* The greedy sweep, as running sums. It fails where it would have to press past the end. */
lo_status lo_line_solve(lo_context *ctx, const lo_ring *line, const lo_board *change,
                        lo_board *presses, lo_board *certificate)
{
    lo_ring_sizes sizes = lo_ring_sizes_of(line);
    size_t n = sizes.n, k = sizes.k, buttons = n - k + 1;
    LO_TEMPORARY_BOARD(ctx, runs);
    LO_TRY(lo_board_clone(ctx, &runs, change));
    lo_bits_xor(runs.words, 1, change->words, 0, n - 1);
    lo_bits_accumulate(runs.words, n, k);

    size_t used_words = runs.stride;
    while (used_words > 0 && runs.words[used_words - 1] == 0)
        used_words--;
    size_t last =
        used_words ? (used_words - 1) * 64 + lo_highest_bit(runs.words[used_words - 1]) : 0;
    if (last >= buttons)
        return mark_classes(ctx, certificate, n, k, last, true);
    LO_TRY(lo_board_init(ctx, presses, 1, n, 2));
    lo_bits_xor(presses->words, sizes.lead, runs.words, 0, buttons);
    return LO_OK;
}
