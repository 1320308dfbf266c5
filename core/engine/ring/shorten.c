/* All solutions of a ring differ by whole classes. Take the lighter form of each class; if they
 * pair up and an odd number changed, change the one more that costs least. Class c starts at
 * button c, so ties are settled by the first g buttons alone. */
#include "engine/ring/ring.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

/* Counts the presses of up to 64 neighbouring classes at once, in 64 counters kept bit-sliced.
 * With few classes, a word takes several turns of them. */
static void weigh_classes(const lo_board *presses, size_t classes, size_t first, size_t count,
                          uint64_t weights[64])
{
    size_t counters = classes < 64 ? 64 / classes * classes : count;
    size_t stride = classes < 64 ? counters : classes;
    uint64_t planes[64] = {0};
    size_t height = 0;
    for (size_t at = first; at < presses->cols; at += stride) {
        size_t left = presses->cols - at;
        uint64_t carry = lo_bits_read(presses->words, at, left < counters ? left : counters);
        size_t plane = 0;
        for (; carry; plane++) {
            planes[plane] ^= carry;
            carry &= ~planes[plane];
        }
        height = plane > height ? plane : height;
    }
    for (size_t counter = 0; counter < 64; counter++)
        weights[counter] = 0;
    for (size_t plane = 0; plane < height; plane++)
        for (size_t counter = 0; counter < counters; counter++)
            weights[counter] += (planes[plane] >> counter & 1) << plane;
    for (size_t counter = counters; counter-- > count;)
        weights[counter - count] += weights[counter];
}

/* A cost above a count of presses, so that one comparison orders both. */
typedef __int128 worth;

/* What taking the other form of a class would save. */
static worth saving_by_cost(const uint32_t *costs, const lo_board *presses, size_t first,
                            size_t classes)
{
    worth saving = 0;
    for (size_t button = first; button < presses->cols; button += classes) {
        worth press = (worth)(costs ? costs[button] : 0) << 32 | 1;
        saving += lo_bit(presses->words, button) ? press : -press;
    }
    return saving;
}

/* The class that takes its heavier form, where one must. Among equally cheap ones, the smallest
 * solution comes from the earliest whose first press it clears, or else from the latest. */
typedef struct {
    size_t index;
    worth cost;
    bool clears_leading_press;
    size_t rivals; /* classes that would cost as little, this one included */
    bool needed;
} sacrifice;

static lo_status choose_classes(lo_context *ctx, const lo_shape *shape, bool uniform,
                                const lo_board *presses, uint64_t *chosen, sacrifice *made)
{
    const lo_ring *ring = &shape->ring;
    size_t classes = lo_ring_sizes_of(ring).classes, size = presses->cols / classes;
    sacrifice cheapest = {.cost = (worth)1 << 100};
    for (size_t first = 0; first < classes; first += 64) {
        if (first / 64 * size % 4096 < size)
            LO_TRY(lo_checkpoint(ctx));
        size_t count = classes - first < 64 ? classes - first : 64;
        uint64_t weights[64];
        weigh_classes(presses, classes, first, count, weights);
        for (size_t counter = 0; counter < count; counter++) {
            worth saving = shape->costs
                               ? saving_by_cost(shape->costs, presses, first + counter, classes)
                               : (int64_t)(2 * weights[counter] - size);
            bool leads = lo_bit(presses->words, first + counter);
            bool change = saving + leads > 0;
            worth cost = saving < 0 ? -saving : saving;
            chosen[first / 64] |= (uint64_t)change << counter;
            size_t rivals = cost < cheapest.cost ? 1 : cheapest.rivals + (cost == cheapest.cost);
            if (cost < cheapest.cost || (cost == cheapest.cost && !cheapest.clears_leading_press))
                cheapest =
                    (sacrifice){first + counter, cost, .clears_leading_press = leads != change};
            cheapest.rivals = rivals;
        }
    }
    cheapest.needed = !uniform && lo_ring_classes_pair_up(ring) &&
                      lo_words_weight(chosen, lo_words_for(classes)) % 2;
    if (cheapest.needed)
        lo_bit_flip(chosen, cheapest.index);
    *made = cheapest;
    return LO_OK;
}

static lo_status flip_line(lo_context *ctx, const lo_shape *shape, lo_board *presses)
{
    lo_ring_sizes line = lo_ring_sizes_of(&shape->ring);
    size_t first = line.lead;
    LO_TEMPORARY_BOARD(ctx, pattern);
    LO_TRY(lo_board_init(ctx, &pattern, 1, line.n, 2));
    lo_bit_flip(pattern.words, first);
    lo_bits_accumulate(pattern.words, line.n, line.k);
    worth saving = saving_by_cost(shape->costs, presses, first, line.k);
    lo_board_add(presses, &pattern, saving + lo_bit(presses->words, first) > 0);
    return LO_OK;
}

lo_status lo_ring_shorten(lo_context *ctx, const lo_system *system, bool uniform, lo_board *presses)
{
    const lo_ring *ring = &system->model->shape->ring;
    if (ring->line) /* its two solutions differ in every k-th press */
        return flip_line(ctx, system->model->shape, presses);
    LO_TEMPORARY_BOARD(ctx, pattern);
    LO_TRY(lo_board_init(ctx, &pattern, 1, ring->n, 2));
    LO_TRY(choose_classes(ctx, system->model->shape, uniform, presses, pattern.words,
                          &(sacrifice){0}));
    lo_bits_accumulate(pattern.words, pattern.cols, lo_ring_sizes_of(ring).classes);
    lo_board_add(presses, &pattern, 1);
    return LO_OK;
}

/* Classes whose two forms are equally good are free, but for one if they pair up. Without any, only
 * the sacrifice can be chosen. */
lo_status lo_ring_count_ties(lo_context *ctx, const lo_system *system, const lo_board *best,
                             lo_product *count)
{
    const lo_ring *ring = &system->model->shape->ring;
    sacrifice made;
    LO_TEMPORARY(ctx, uint64_t, chosen, lo_words_for(lo_ring_sizes_of(ring).classes));
    LO_TRY(choose_classes(ctx, system->model->shape, false, best, chosen, &made));
    if (made.cost == 0)
        return lo_product_multiply(ctx, count, 2, made.rivals - lo_ring_classes_pair_up(ring));
    return lo_product_multiply(ctx, count, made.rivals, made.needed);
}
