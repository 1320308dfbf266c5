/* The rules of a ring. Each cell of `from` adds to a run of k cells of `into`, which starts `lead`
 * cells before it. The runs are laid out flat, as running sums, and then wound round the ring.
 * On a line, what would wind is lost. */
#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "shape/rules.h"

static lo_status add_bit_runs(lo_context *ctx, const lo_board *from, lo_board *into, size_t k,
                              size_t lead, bool winds)
{
    size_t n = from->cols;
    LO_TEMPORARY_BOARD(ctx, flat);
    LO_TRY(lo_board_init(ctx, &flat, 1, n + k, 2));
    lo_words_xor(flat.words, from->words, from->stride);
    lo_bits_xor(flat.words, k, from->words, 0, n);
    lo_bits_accumulate(flat.words, n + k, 1);
    lo_bits_xor(into->words, 0, flat.words, lead, n);
    if (winds) {
        lo_bits_xor(into->words, n - lead, flat.words, 0, lead);
        lo_bits_xor(into->words, 0, flat.words, lead + n, k - lead);
    }
    return LO_OK;
}

static void add_byte_runs(const lo_board *from, lo_board *into, size_t k, size_t lead, bool winds)
{
    size_t n = from->cols;
    unsigned sum = 0;
    for (size_t at = 0, to = lead ? n - lead : 0; at < n + k; at++) {
        sum += at < n ? lo_board_get(from, 0, at) : 0;
        sum -= at >= k ? lo_board_get(from, 0, at - k) : 0;
        if (winds || (at >= lead && at < lead + n))
            lo_board_raise(into, 0, to, sum);
        to = to + 1 < n ? to + 1 : 0;
    }
}

lo_status lo_ring_spread(lo_context *ctx, const lo_model *model, lo_direction direction,
                         const lo_board *from, lo_board *into)
{
    const lo_ring *ring = &model->shape->ring;
    size_t k = (size_t)ring->k, before = ring->centered ? (k - 1) / 2 : 0, after = k - 1 - before;
    /* The buttons that reach a light are a run too, the mirror image of a press. */
    size_t lead = direction == LO_BUTTONS_TO_LIGHTS ? before : after;
    if (model->states == 2)
        return add_bit_runs(ctx, from, into, k, lead, !ring->line);
    add_byte_runs(from, into, k, lead, !ring->line);
    return LO_OK;
}
