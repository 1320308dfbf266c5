/* With two states, presses are a shortest solution exactly when they hold at most half of every
 * quiet pattern, and each pattern of which they hold just half gives a tie. So only the number
 * pressed in each group of cells matters, a group being the cells that lie in the same patterns. */
#include "engine/distances/sums.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/cpu.h"
#include "shape/cells.h"

enum { PATTERNS = 1 << LO_MOST_SUMMED_GENERATORS };

static lo_status check_digits(lo_context *ctx, unsigned states, uint64_t buttons, uint64_t furthest)
{
    double digits =
        (double)(buttons * furthest) * ((double)buttons * (lo_highest_bit(states - 1) + 1) * 0.302);
    return digits <= LO_MAX_DISTANCE_DIGITS
               ? LO_OK
               : lo_too_large(ctx, "distances", "the counts would have too many digits",
                              LO_MAX_DISTANCE_DIGITS, digits < 1e18 ? (uint64_t)digits : 0);
}

static lo_status begin(lo_context *ctx, lo_distances *distances, size_t bits, size_t length)
{
    size_t size = lo_words_for(bits + 1);
    *distances =
        (lo_distances){lo_alloc_zeroed(ctx, length, size * sizeof(uint64_t)), size, length};
    return distances->limbs ? LO_OK : LO_NO_MEMORY;
}

/* The coefficients of A = P^n, where P counts one button's turns by their presses. Since
 * P·A′ = n·P′·A, each is k·a[k] = Σ ((n + 1)·j − k)·p[j]·a[k − j] over j from 1. */
lo_status lo_count_press_sets(lo_context *ctx, unsigned states, bool either_way, uint64_t buttons,
                              lo_distances *distances)
{
    size_t furthest = either_way ? states / 2 : states - 1;
    LO_TRY(check_digits(ctx, states, buttons, furthest));
    size_t n = (size_t)buttons;
    LO_TRY(begin(ctx, distances, n * (lo_highest_bit(states - 1) + 1) + 32, n * furthest + 1));
    size_t size = distances->size, done = 0;
    distances->limbs[0] = 1;
    for (uint64_t k = 1; k < distances->length; k++) {
        uint64_t *entry = distances->limbs + k * size;
        for (uint64_t j = 1; j <= lo_least(k, furthest); j++) {
            uint64_t ways = either_way && 2 * j < states ? 2 : 1, rise = (n + 1) * j;
            if (rise >= k)
                lo_big_add_multiple(entry, entry - j * size, (rise - k) * ways, size);
            else
                lo_big_subtract_multiple(entry, entry - j * size, (k - rise) * ways, size);
        }
        lo_big_divide(entry, k, size);
        LO_TRY(lo_pace(ctx, &done, (16 + furthest) * size));
    }
    return LO_OK;
}

/* For each pattern, its cells less twice those pressed. No group has over 21,000. */
typedef struct {
    int16_t of[PATTERNS];
} slack;

typedef struct {
    lo_context *ctx;
    size_t groups, size, done;
    unsigned generators;
    struct {
        size_t cells;
        slack loss; /* for each press */
        lo_distances ways;
    } group[PATTERNS];
    uint64_t *products; /* for each depth, the ways to choose the presses so far */
    uint64_t *sums;     /* [presses][ties] */
} summer;

LO_KERNEL bool press_one_more(slack *left, const slack *loss)
{
    int16_t signs = 0;
    for (size_t i = 0; i < PATTERNS; i++) {
        left->of[i] = (int16_t)(left->of[i] - loss->of[i]);
        signs = (int16_t)(signs | left->of[i]);
    }
    return signs >= 0;
}

LO_KERNEL void add_ways(const summer *s, size_t depth, size_t pressed, uint64_t *into)
{
    const uint64_t *before = s->products + depth * s->size;
    const lo_distances *ways = &s->group[depth].ways;
    if (s->size == 1)
        *into += *before * ways->limbs[pressed * ways->size];
    for (size_t i = 0; s->size > 1 && i < lo_least(s->size, ways->size); i++)
        lo_big_add_multiple(into + i, before, ways->limbs[pressed * ways->size + i], s->size - i);
}

static lo_status sum_from(summer *s, size_t depth, const slack *before, size_t presses);

LO_DISPATCHED(static, lo_status, sum_group,
              (summer * s, size_t depth, const slack *before, size_t presses),
              (s, depth, before, presses))
{
    slack left = *before;
    size_t pressed = 0;
    do {
        if (depth + 1 < s->groups) {
            add_ways(s, depth, pressed,
                     memset(s->products + (depth + 1) * s->size, 0, 8 * s->size));
            LO_TRY(sum_from(s, depth + 1, &left, presses + pressed));
            continue;
        }
        int16_t ties = 0;
        for (size_t i = 0; i < PATTERNS; i++)
            ties = (int16_t)(ties + (left.of[i] == 0));
        size_t entry = ((presses + pressed) << s->generators) + (size_t)ties - 1;
        add_ways(s, depth, pressed, s->sums + entry * s->size);
    } while (pressed++ < s->group[depth].cells && press_one_more(&left, &s->group[depth].loss));
    return lo_pace(s->ctx, &s->done, pressed * (4 + s->size * s->size));
}

static lo_status sum_from(summer *s, size_t depth, const slack *before, size_t presses)
{
    return sum_group(s, depth, before, presses);
}

static lo_status size_groups(lo_context *ctx, const lo_system *system, size_t cells[PATTERNS])
{
    LO_TEMPORARY_BOARD(ctx, pattern);
    const lo_layout *layout = &system->model->layout;
    size_t count = layout->rows * layout->buttons_per_row;
    LO_TEMPORARY(ctx, uint8_t, signatures, count);
    for (size_t i = 0; i < system->quiet.generators; i++) {
        uint8_t digits[LO_MOST_SUMMED_GENERATORS] = {0};
        digits[i] = 1;
        lo_board_clear(ctx, &pattern);
        LO_TRY(lo_presses_make(ctx, system->model, 0, &pattern));
        LO_TRY(system->quiet.add(ctx, &system->quiet, digits, &pattern));
        for (size_t cell = 0; cell < count; cell++)
            signatures[cell] |=
                (uint8_t)(lo_board_get(&pattern, cell / pattern.cols, cell % pattern.cols) << i);
    }
    for (size_t cell = 0; cell < count; cell++)
        cells[signatures[cell]]++;
    cells[0] -= system->model->locked.count;
    return LO_OK;
}

/* The largest groups go last, where a term costs least. Patterns that do not exist never tie. */
static lo_status list_groups(summer *s, size_t cells[PATTERNS], slack *start)
{
    for (size_t pattern = (size_t)1 << s->generators; pattern < PATTERNS; pattern++)
        start->of[pattern] = 1;
    for (;; s->groups++) {
        size_t smallest = 0;
        for (size_t signature = 1; signature < PATTERNS; signature++)
            if (cells[signature] && (!smallest || cells[signature] < cells[smallest]))
                smallest = signature;
        if (!smallest)
            return LO_OK;
        s->group[s->groups].cells = cells[smallest];
        for (size_t pattern = 0; pattern >> s->generators == 0; pattern++)
            if (lo_popcount(pattern & smallest) % 2) {
                s->group[s->groups].loss.of[pattern] = 2;
                start->of[pattern] = (int16_t)(start->of[pattern] + (int16_t)cells[smallest]);
            }
        LO_TRY(lo_count_press_sets(s->ctx, 2, false, cells[smallest], &s->group[s->groups].ways));
        cells[smallest] = 0;
    }
}

/* Each sum is shared among its ties, and then spread by the presses that lie in no pattern. */
static lo_status finish(summer *s, size_t most, size_t loose, lo_distances *distances)
{
    for (size_t presses = 0; presses <= most; presses++)
        for (size_t ties = 1; ties <= (size_t)1 << s->generators; ties++) {
            uint64_t *sum = s->sums + ((presses << s->generators) + ties - 1) * s->size;
            uint64_t *entry = distances->limbs + presses * distances->size;
            lo_big_divide(sum, ties, s->size);
            lo_big_add_multiple(entry, sum, 1, s->size);
        }
    for (size_t added = 1, size = distances->size; added <= loose; added++) {
        for (uint64_t *entry = distances->limbs + (most + added) * size; entry > distances->limbs;
             entry -= size)
            lo_big_add_multiple(entry, entry - size, 1, size);
        LO_TRY(lo_pace(s->ctx, &s->done, 2 * (most + added) * size));
    }
    while (lo_words_first_bit(distances->limbs + (distances->length - 1) * distances->size,
                              distances->size) == SIZE_MAX)
        distances->length--;
    return LO_OK;
}

lo_status lo_sum_over_groups(lo_context *ctx, const lo_system *system, lo_distances *distances)
{
    LO_TRY(check_digits(ctx, 2, system->model->buttons, 1));
    size_t cells[PATTERNS] = {0}, buttons = (size_t)system->model->buttons;
    LO_TRY(size_groups(ctx, system, cells));
    size_t grouped = buttons - cells[0], size = lo_words_for(grouped + 1);
    double terms = (double)(size * size);
    for (size_t signature = 1; signature < PATTERNS; signature++)
        terms *= (double)cells[signature] + 1;
    terms += (double)((uint64_t)cells[0] * buttons * lo_words_for(buttons));
    if (terms > LO_MAX_DISTANCE_TERMS)
        return lo_too_large(ctx, "distances",
                            "counting the states of this shape would take too long",
                            LO_MAX_DISTANCE_TERMS, terms < 1e18 ? (uint64_t)terms : 0);
    LO_TEMPORARY(ctx, summer, s, 1);
    LO_TEMPORARY(ctx, uint64_t, limbs,
                 (PATTERNS + ((grouped / 2 + 1) << system->quiet.generators)) * size);
    *s = (summer){ctx, .size = size, .generators = (unsigned)system->quiet.generators,
                  .products = limbs, .sums = limbs + PATTERNS * size};
    s->products[0] = 1;
    slack start = {0};
    lo_status status = list_groups(s, cells, &start);
    if (status == LO_OK)
        status = sum_from(s, 0, &start, 0);
    for (size_t i = 0; i < PATTERNS; i++)
        lo_free(ctx, s->group[i].ways.limbs);
    LO_TRY(status);
    LO_TRY(begin(ctx, distances, buttons, grouped / 2 + cells[0] + 1));
    return finish(s, grouped / 2, cells[0], distances);
}
