/* Fills a layer's tables from the last stage back (the Viterbi algorithm). An entry is the least,
 * over the digits that its stage opens, of the stage's weights plus an entry of the next table.
 * Sums stop at the largest 16-bit number, so an entry can only err low.
 *
 * A row is the entries that share their high digits. On each column those digits add the same to
 * the whole row, so the row's weights are one of a few vectors that are made beforehand. */
#include "base/cpu.h"
#include "search/crew.h"
#include "search/trellis/layer.h"

#if LO_X86
#include <immintrin.h>
#endif

enum { LANES = 16, WINDOW = LANES / 2, TASK_ENTRIES = 1 << 18 };

/* Brings entries of the next table into the lanes of a vector, from two runs of WINDOW entries. */
typedef struct {
    uint8_t bytes[2 * LANES]; /* as the AVX2 shuffle takes them */
    uint32_t from[2];
} shuffle;

typedef struct {
    const lo_stage *stage;
    size_t padded;             /* lows, in whole vectors */
    uint16_t *vectors;         /* [column][what the high digits add][low] */
    shuffle *shuffles;         /* [piece][vector] */
    size_t pieces;             /* that make up a vector */
    const uint16_t *unreached; /* a row of the largest entries */
    size_t rows_a_task;
    unsigned states;
    uint16_t least;
} filler;

/* One choice of the new digits for one row. It takes the lesser of its own entries and those of the
 * choices so far, and writes whole vectors. */
typedef struct {
    const uint16_t *next, *weights[LO_STAGE_COLUMNS];
    const uint16_t *so_far;
    uint16_t *into;
} branch;

/* Returns the least entry. */
static uint16_t add_branch(const filler *f, const branch *b)
{
    const lo_stage *stage = f->stage;
    uint16_t sums[LO_MOST_LOW_STATES], least = UINT16_MAX;
    for (size_t low = 0; low < stage->lows; low++)
        sums[low] = (uint16_t)(b->next[stage->low_next[low]] - stage[1].least);
    for (size_t column = 0; column < stage->columns; column++)
        for (size_t low = 0; low < stage->lows; low++) {
            uint16_t sum = (uint16_t)(sums[low] + b->weights[column][low]);
            sums[low] = sum < sums[low] ? UINT16_MAX : sum;
        }
    for (size_t low = 0; low < stage->lows; low++) {
        sums[low] = sums[low] < b->so_far[low] ? sums[low] : b->so_far[low];
        least = sums[low] < least ? sums[low] : least;
    }
    memcpy(b->into, sums, stage->lows * sizeof *sums);
    return least;
}

#if LO_X86
LO_AVX2 LO_KERNEL __m256i fetch(const uint16_t *next, const shuffle *s)
{
    __m256i windows = _mm256_loadu2_m128i((const __m128i *)(next + s->from[1]),
                                          (const __m128i *)(next + s->from[0]));
    return _mm256_shuffle_epi8(windows, _mm256_loadu_si256((const __m256i *)s->bytes));
}

LO_AVX2 LO_KERNEL uint16_t add_columns_avx2(const filler *f, const branch *b, size_t columns)
{
    const branch own = *b;
    const shuffle *s = f->shuffles;
    __m256i floor = _mm256_set1_epi16((short)f->stage[1].least), least = _mm256_set1_epi16(-1);
    for (size_t at = 0, vectors = f->padded / LANES, pieces = f->pieces; at < vectors; at++) {
        __m256i sum = fetch(own.next, s + at);
        for (size_t piece = 1; piece < pieces; piece++)
            sum = _mm256_or_si256(sum, fetch(own.next, s + piece * vectors + at));
        sum = _mm256_sub_epi16(sum, floor);
        for (size_t column = 0; column < columns; column++)
            sum = _mm256_adds_epu16(sum,
                                    _mm256_loadu_si256((const __m256i *)own.weights[column] + at));
        sum = _mm256_min_epu16(sum, _mm256_loadu_si256((const __m256i *)own.so_far + at));
        _mm256_storeu_si256((__m256i *)own.into + at, sum);
        least = _mm256_min_epu16(least, sum);
    }
    __m128i half = _mm_min_epu16(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1));
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(half));
}

/* Most stages have few columns, and a loop of known length is unrolled. */
LO_AVX2 static uint16_t add_branch_avx2(const filler *f, const branch *b)
{
    size_t columns = f->stage->columns;
    return columns == 1   ? add_columns_avx2(f, b, 1)
           : columns == 2 ? add_columns_avx2(f, b, 2)
           : columns == 3 ? add_columns_avx2(f, b, 3)
                          : add_columns_avx2(f, b, columns);
}
#else
#define add_branch_avx2 add_branch
#endif

/* The last choice writes the row in its place, unless its vectors would run past `end`, into the
 * rows of another task. */
static uint16_t fill_row(const filler *f, size_t own, const uint16_t *end)
{
    const lo_stage *stage = f->stage;
    size_t highs = lo_stage_highs(stage);
    _Alignas(LO_CACHE_LINE) uint16_t spare[LO_MOST_LOW_STATES];
    uint16_t *row = stage->table + own * stage->lows, least = UINT16_MAX;
    branch b = {.so_far = f->unreached, .into = spare};
    for (size_t high = own; high < highs; high += stage->highs, b.so_far = spare) {
        b.next = stage[1].table + stage->high_next[high];
        for (size_t column = 0; column < stage->columns; column++) {
            size_t added = stage->high_presses[column * highs + high];
            b.weights[column] = f->vectors + (column * f->states + added) * f->padded;
        }
        if (high + stage->highs >= highs && row + f->padded <= end)
            b.into = row;
        least = f->pieces ? add_branch_avx2(f, &b) : add_branch(f, &b);
    }
    if (b.into != row)
        memcpy(row, spare, stage->lows * sizeof *row);
    return least;
}

static lo_ending fill_rows(void *job, const lo_hand *hand, uint64_t task)
{
    filler *f = job;
    const lo_stage *stage = f->stage;
    size_t first = (size_t)task * f->rows_a_task,
           end = lo_least(first + f->rows_a_task, stage->highs);
    uint16_t least = UINT16_MAX;
    for (size_t row = first; row < end; row++)
        least = (uint16_t)lo_least(least, fill_row(f, row, stage->table + end * stage->lows));
    lo_hand_lock(hand);
    f->least = (uint16_t)lo_least(f->least, least);
    lo_hand_unlock(hand);
    double part = (double)(end - first) / stage->highs;
    return lo_spend(hand->meter, (uint64_t)(lo_stage_work(stage, f->states) * part));
}

static void make_vectors(const filler *f, const uint16_t *weights)
{
    const lo_stage *stage = f->stage;
    size_t highs = lo_stage_highs(stage);
    for (size_t column = 0; column < stage->columns; column++, weights += f->states) {
        const uint8_t *presses = stage->low_presses + column * stage->lows;
        uint16_t twice[2 * LO_MAX_STATES];
        memcpy(twice, weights, f->states * sizeof *twice);
        memcpy(twice + f->states, weights, f->states * sizeof *twice);
        for (size_t added = 0; added < f->states; added++) {
            uint16_t *vector = f->vectors + (column * f->states + added) * f->padded;
            if (!memchr(stage->high_presses + column * highs, (int)added, highs))
                continue;
            memset(vector + f->padded - LANES, 0xFF, LANES * sizeof *vector);
            for (size_t low = 0; low < stage->lows; low++)
                vector[low] = twice[added + presses[low]];
        }
    }
}

/* Plans the piece of half a vector that starts from its first entry not yet taken. Returns the
 * lanes that are then left. */
static unsigned plan_window(const uint16_t *next, unsigned left, shuffle *s, size_t half)
{
    uint32_t from = left ? UINT32_MAX : 0;
    for (unsigned lanes = left; lanes; lanes &= lanes - 1)
        from = (uint32_t)lo_least(from, next[lo_lowest_bit(lanes)]);
    s->from[half] = from;
    for (unsigned lane = 0; lane < WINDOW; lane++) {
        bool taken = (left >> lane & 1U) && next[lane] - from < WINDOW;
        uint8_t *bytes = s->bytes + 2 * (half * WINDOW + lane);
        bytes[0] = taken ? (uint8_t)(2 * (next[lane] - from)) : 0x80;
        bytes[1] = (uint8_t)(bytes[0] + 1);
        left &= ~((unsigned)taken << lane);
    }
    return left;
}

static void plan_shuffles(filler *f)
{
    size_t halves = f->padded / WINDOW, lows = f->stage->lows;
    uint8_t left[LO_MOST_LOW_STATES / WINDOW];
    for (size_t half = 0; half < halves; half++)
        left[half] = (uint8_t)lo_low_bits(lows - lo_least(lows, half * WINDOW));
    for (unsigned any = 1; any; f->pieces++) {
        any = 0;
        for (size_t half = 0; half < halves; half++)
            any |= left[half] =
                (uint8_t)plan_window(f->stage->low_next + lo_least(lows, half * WINDOW), left[half],
                                     &f->shuffles[(f->pieces * halves + half) / 2], half % 2);
    }
}

/* From the stage before `end` back to `first`. */
static lo_ending fill_stages(lo_searcher *searcher, const lo_layer *layer, size_t first, size_t end)
{
    enum { LEAST_ROWS_TO_SHUFFLE = 4 };
    size_t lows = 0, entries = 0;
    for (const lo_stage *stage = layer->stages + first; stage < layer->stages + end; stage++) {
        lows = lo_most(lows, stage->lows + LANES);
        entries = lo_most(entries, stage->columns * layer->states * (stage->lows + LANES));
    }
    LO_WORKSPACE(searcher->ctx, uint16_t, vectors, entries + LO_CACHE_LINE);
    LO_WORKSPACE(searcher->ctx, shuffle, shuffles, lows / LANES * WINDOW);
    LO_WORKSPACE(searcher->ctx, uint16_t, unreached, lows);
    memset(unreached, 0xFF, lows * sizeof *unreached);
    while (end-- > first) {
        lo_stage *stage = &layer->stages[end];
        filler f = {stage,
                    .padded = (stage->lows + LANES - 1) / LANES * LANES,
                    .vectors = (uint16_t *)lo_align_to_line(vectors),
                    .shuffles = shuffles,
                    .unreached = unreached,
                    .rows_a_task = TASK_ENTRIES / (stage->lows * stage->choices) + 1,
                    .states = layer->states,
                    .least = UINT16_MAX};
        make_vectors(&f, layer->weights + stage->first * layer->states);
        if (lo_use_avx2() && lo_stage_highs(stage) >= LEAST_ROWS_TO_SHUFFLE)
            plan_shuffles(&f);
        LO_TRY(lo_share(searcher, lo_hands_for(searcher, lo_stage_work(stage, layer->states)),
                        (stage->highs - 1) / f.rows_a_task + 1, fill_rows, &f));
        stage->least = f.least;
    }
    return LO_FINISHED;
}

static void weigh_shares(lo_layer *layer)
{
    layer->unweighed = 0;
    for (size_t at = 0; at < layer->spans.columns * layer->states; at += layer->states) {
        const int32_t *shares = layer->shares + at;
        int64_t least = INT32_MAX;
        for (size_t presses = 0; presses < layer->states; presses++)
            least = shares[presses] < least ? shares[presses] : least;
        for (size_t presses = 0; presses < layer->states; presses++)
            layer->weights[at + presses] =
                (uint16_t)lo_least((uint64_t)(shares[presses] - least), UINT16_MAX);
        layer->unweighed += least;
    }
}

/* The next stage after this one whose table is kept. */
static size_t end_of_run(const lo_layer *layer, size_t stage)
{
    while (!layer->stages[++stage].is_kept)
        ;
    return stage;
}

lo_ending lo_layer_fill(lo_searcher *searcher, lo_layer *layer)
{
    /* Tables that will be made again take turns in two places, which stay in the cache. */
    for (size_t i = end_of_run(layer, 0); i < layer->stage_count; i++)
        if (!layer->stages[i].is_kept)
            layer->stages[i].table = layer->tables + i % 2 * layer->largest;
    weigh_shares(layer);
    LO_TRY(fill_stages(searcher, layer, 0, layer->stage_count));
    layer->ready_stage = 0;
    layer->bound = layer->unweighed;
    for (size_t i = 0; i < layer->stage_count; i++)
        layer->bound += layer->stages[i].least;
    return LO_FINISHED;
}

lo_ending lo_layer_refill(lo_searcher *searcher, lo_layer *layer, size_t stage)
{
    size_t end = end_of_run(layer, stage);
    for (size_t i = stage + 1; i < end; i++)
        layer->stages[i].table = layer->stages[i].home;
    layer->ready_stage = stage;
    return fill_stages(searcher, layer, stage + 1, end);
}
