/* The table of 2^d scores is never stored. An index is cut in three: its lowest bits pick a lane
 * of a vector, the next a vector of a table that fits the cache, and the rest a block. For each
 * block the columns are scattered into the table, already transformed along the lanes and the
 * blocks, where that is only a matter of signs. Butterflies between whole vectors do the rest. */
#include "search/binary/transform.h"

#include "base/cpu.h"

#include <string.h>

typedef uint64_t vector __attribute__((vector_size(32), may_alias));
typedef int16_t narrow_lanes __attribute__((vector_size(32), may_alias));
typedef int32_t wide_lanes __attribute__((vector_size(32), may_alias));

enum {
    NARROW_LIMIT = INT16_MAX / 2, /* so that the difference of two scores fits too */
    GROUP_BITS = 4,
    GROUP = 1 << GROUP_BITS, /* vectors that are compared with the floor at once */
    CACHED_BITS = 9,
    MAX_TABLE_BITS = 15,
    TERMS_AT_ONCE = 8,
    SCATTER_STEP = 1 << 14,
    SIFT_STEP = 16 * GROUP /* vectors, whose marks fill 64 words */
};

typedef struct {
    uint64_t block;  /* the parts of the projected signature */
    uint16_t slot;   /* of the table */
    uint16_t lane;   /* doubled, to index signs */
    uint32_t weight; /* for narrow lanes, in both halves */
} term;

typedef struct {
    vector signs[32]; /* entry 2s: (−1)^(s · lane) in each lane; entry 2s + 1: its negative */
    vector *table;
    term *terms;
    size_t term_count;
    int32_t reach; /* no score lies further from zero */
    bool wide;
    unsigned lane_bits, table_bits;
} transformer;

LO_KERNEL void butterfly(vector *a, vector *b, bool wide)
{
    vector x = *a;
    vector y = *b;
    *a = wide ? (vector)((wide_lanes)x + (wide_lanes)y)
              : (vector)((narrow_lanes)x + (narrow_lanes)y);
    *b = wide ? (vector)((wide_lanes)x - (wide_lanes)y)
              : (vector)((narrow_lanes)x - (narrow_lanes)y);
}

/* Transforms along `bits` bits of the slot, 2 or 3, while the vectors are in registers. */
LO_KERNEL void pass(vector *table, size_t size, size_t stride, unsigned bits, bool wide)
{
    unsigned radix = 1U << bits;
    for (vector *base = table; base < table + size; base += stride << bits)
        for (vector *at = base; at < base + stride; at++) {
            vector held[8];
#pragma GCC unroll 8
            for (unsigned i = 0; i < radix; i++)
                held[i] = at[i * stride];
#pragma GCC unroll 3
            for (unsigned bit = 0; bit < bits; bit++)
#pragma GCC unroll 8
                for (unsigned i = 0; i < radix; i++)
                    if (!(i >> bit & 1U))
                        butterfly(&held[i], &held[i | 1U << bit], wide);
#pragma GCC unroll 8
            for (unsigned i = 0; i < radix; i++)
                at[i * stride] = held[i];
        }
}

/* Transforms 2^bits vectors along all but the lowest `done` bits of the slot: none, or 2 or more.
 */
LO_KERNEL void mix(vector *table, unsigned done, unsigned bits, bool wide)
{
    for (; (bits - done) % 3; done += 2)
        pass(table, (size_t)1 << bits, (size_t)1 << done, 2, wide);
    for (; done < bits; done += 3)
        pass(table, (size_t)1 << bits, (size_t)1 << done, 3, wide);
}

/* Several terms are read before any is added, since some CPUs hold each load back until the
 * addresses of all earlier stores are known. */
LO_KERNEL void scatter(const transformer *t, size_t from, size_t to, uint64_t block, bool wide)
{
    vector *table = t->table;
    for (const term *at = t->terms + from, *end = t->terms + to; at < end; at += TERMS_AT_ONCE) {
        vector *sums[TERMS_AT_ONCE];
        vector values[TERMS_AT_ONCE];
#pragma GCC unroll 8
        for (unsigned i = 0; i < TERMS_AT_ONCE; i++) {
            vector signs = t->signs[at[i].lane + lo_dot(at[i].block, block)];
            wide_lanes weight = (wide_lanes){0} + (int32_t)at[i].weight;
            sums[i] = &table[at[i].slot];
            values[i] = wide ? (vector)((wide_lanes)signs * weight)
                             : (vector)((narrow_lanes)signs * (narrow_lanes)weight);
        }
#pragma GCC unroll 8
        for (unsigned i = 0; i < TERMS_AT_ONCE; i++)
            *sums[i] = wide ? (vector)((wide_lanes)*sums[i] + (wide_lanes)values[i])
                            : (vector)((narrow_lanes)*sums[i] + (narrow_lanes)values[i]);
    }
}

/* Marks the scores of a group of vectors that exceed the bar: that of the last vector in the top
 * bit of its lane, that of the one before in the next bit down, and so on. */
LO_KERNEL void mark(vector *marks, const vector *group, int32_t bar, bool wide)
{
    vector found = {0};
#pragma GCC unroll 16
    for (unsigned v = 0; v < GROUP; v++) {
        vector margin = wide ? (vector)(bar - (wide_lanes)group[v])
                             : (vector)((int16_t)bar - (narrow_lanes)group[v]);
        found |= (margin & (wide ? 0x8000000080000000U : 0x8000800080008000U)) >> (GROUP - 1 - v);
    }
    *marks = found;
}

LO_KERNEL int32_t bar_for(const transformer *t, const lo_sieve *sieve)
{
    if (sieve->floor > t->reach)
        return t->reach;
    return sieve->floor > -t->reach ? sieve->floor - 1 : -t->reach - 1;
}

/* Reports the high scores among some vectors, of which the first has the given index. They are
 * rare, so the words of marks that hold any are found first, without a branch. */
LO_KERNEL lo_status sift(lo_progress *progress, const transformer *t, lo_sieve *sieve,
                         const vector *scores, size_t size, uint64_t first_index, bool wide)
{
    unsigned width = wide ? 32 : 16;
    vector marks[SIFT_STEP / GROUP];
    const uint64_t *words = (const uint64_t *)marks;
    int32_t bar = bar_for(t, sieve);
    for (size_t group = 0; group < size / GROUP; group++)
        mark(&marks[group], scores + group * GROUP, bar, wide);
    uint64_t marked = 0;
#pragma GCC unroll 4
    for (size_t word = size / GROUP * 4; word-- > 0;)
        marked = 2 * marked + (words[word] != 0);

    uint64_t work = 3 * size;
    uint64_t last_index = lo_low_bits(sieve->span->dimension);
    for (; marked; marked &= marked - 1) {
        size_t word = lo_lowest_bit(marked);
        for (uint64_t hits = words[word]; hits; hits &= hits - 1, work += 10) {
            unsigned bit = lo_lowest_bit(hits);
            size_t slot = word / 4 * GROUP + bit % GROUP;
            size_t lane = (word % 4 * 64 + bit) / width;
            int32_t score = wide ? ((const wide_lanes *)scores)[slot][lane]
                                 : ((const narrow_lanes *)scores)[slot][lane];
            uint64_t index = first_index + slot * (256 / width) + lane;
            if (score >= sieve->floor && index <= last_index)
                LO_TRY(sieve->keep(sieve, index, score));
        }
    }
    return lo_spend(progress, work);
}

/* Finds the table zero, and leaves it so. */
LO_KERNEL lo_status run_block(lo_progress *progress, const transformer *t, lo_sieve *sieve,
                              uint64_t block, bool wide)
{
    for (size_t from = 0; from < t->term_count; from += SCATTER_STEP) {
        size_t to = lo_least(from + SCATTER_STEP, t->term_count);
        scatter(t, from, to, block, wide);
        LO_TRY(lo_spend(progress, to - from));
    }
    unsigned piece_bits = t->table_bits <= CACHED_BITS + 1 ? t->table_bits : CACHED_BITS;
    size_t size = (size_t)1 << piece_bits;
    mix(t->table, piece_bits, t->table_bits, wide);
    for (size_t slot = 0; !(slot >> t->table_bits); slot += size) {
        vector *piece = t->table + slot;
        if (piece_bits == CACHED_BITS) { /* constant strides make for better code */

#pragma GCC unroll 3
            for (unsigned done = 0; done < CACHED_BITS; done += 3)
                pass(piece, 1U << CACHED_BITS, 1U << done, 3, wide);
        } else {
            mix(piece, 0, piece_bits, wide);
        }
        for (size_t i = 0; i < size; i += SIFT_STEP)
            LO_TRY(sift(progress, t, sieve, piece + i, lo_least(size, SIFT_STEP),
                        (block << t->table_bits | (slot + i)) << t->lane_bits, wide));
        /* Not memset, whose string instructions can leave the table outside the cache. */
        for (size_t i = 0; i < size; i++)
            ((volatile vector *)piece)[i] = (vector){0};
    }
    return LO_OK;
}

LO_KERNEL lo_status run_blocks_body(lo_progress *progress, const transformer *t, lo_sieve *sieve)
{
    unsigned inner_bits = t->lane_bits + t->table_bits;
    uint64_t last = lo_low_bits(sieve->span->dimension) >> inner_bits;
    for (uint64_t block = 0; block <= last; block++)
        LO_TRY(t->wide ? run_block(progress, t, sieve, block, true)
                       : run_block(progress, t, sieve, block, false));
    return LO_OK;
}
LO_DISPATCH(static, lo_status, run_blocks,
            (lo_progress * progress, const transformer *t, lo_sieve *sieve), (progress, t, sieve))

static bool counts(const lo_sieve *sieve, const lo_column *column)
{
    return column->weight && (sieve->classes >> column->parity_class & 1U);
}

LO_KERNEL lo_status make_terms_body(lo_progress *progress, transformer *t, const lo_sieve *sieve)
{
    const lo_span *span = sieve->span;
    term *next = t->terms;
    for (size_t i = 0; i < sieve->columns->count; i++) {
        const lo_column *column = &sieve->columns->list[i];
        if (!counts(sieve, column))
            continue;
        uint64_t projected = 0;
        for (unsigned bit = span->dimension; bit-- > 0;)
            projected = 2 * projected + lo_dot(column->signature, span->basis[bit]);
        int32_t weight =
            lo_dot(column->signature, sieve->origin) ? -column->weight : column->weight;
        *next++ = (term){.block = projected >> (t->lane_bits + t->table_bits),
                         .slot = (uint16_t)(projected >> t->lane_bits & lo_low_bits(t->table_bits)),
                         .lane = (uint16_t)(2 * (projected & lo_low_bits(t->lane_bits))),
                         .weight = t->wide ? (uint32_t)weight : (uint16_t)weight * 0x10001U};
        LO_TRY(lo_spend(progress, 4 + span->dimension));
    }
    memset(next, 0, TERMS_AT_ONCE * sizeof *next);
    return LO_OK;
}
LO_DISPATCH(static, lo_status, make_terms,
            (lo_progress * progress, transformer *t, const lo_sieve *sieve), (progress, t, sieve))

/* Bit n of 0x6996 is the parity of n. */
static void make_signs(transformer *t)
{
    for (unsigned s = 0; s < 1U << t->lane_bits; s++) {
        vector *pair = &t->signs[2 * s];
        for (unsigned lane = 0; lane < 1U << t->lane_bits; lane++) {
            int sign = 1 - 2 * (0x6996 >> (s & lane) & 1);
            if (t->wide)
                (*(wide_lanes *)pair)[lane] = sign;
            else
                (*(narrow_lanes *)pair)[lane] = (int16_t)sign;
        }
        pair[1] = t->wide ? (vector)(-(wide_lanes)pair[0]) : (vector)(-(narrow_lanes)pair[0]);
    }
}

/* A table with about as many slots as there are terms balances scattering against mixing. */
static unsigned table_bits_for(size_t terms, unsigned dimension, unsigned lane_bits)
{
    unsigned bits = CACHED_BITS;
    while (bits < MAX_TABLE_BITS && terms > (size_t)2 << bits)
        bits += 3;
    return dimension < lane_bits + GROUP_BITS ? GROUP_BITS
                                              : (unsigned)lo_least(bits, dimension - lane_bits);
}

static lo_status run(lo_progress *progress, transformer *t, lo_sieve *sieve)
{
    LO_TRY(lo_progress_zero(progress, t->table, sizeof(vector) << t->table_bits));
    LO_TRY(make_terms(progress, t, sieve));
    make_signs(t);
    return run_blocks(progress, t, sieve);
}

lo_status lo_transform_sift(lo_progress *progress, lo_sieve *sieve)
{
    transformer t = {0};
    for (size_t i = 0; i < sieve->columns->count; i++) {
        const lo_column *column = &sieve->columns->list[i];
        if (counts(sieve, column)) {
            t.term_count++;
            t.reach += column->weight < 0 ? -column->weight : column->weight;
        }
    }
    t.wide = t.reach > NARROW_LIMIT;
    t.lane_bits = t.wide ? 3 : 4;
    t.table_bits = table_bits_for(t.term_count, sieve->span->dimension, t.lane_bits);

    size_t table_bytes = sizeof(vector) << t.table_bits;
    char *block = lo_alloc(progress->ctx,
                           64 + table_bytes + (t.term_count + TERMS_AT_ONCE) * sizeof(term), 1);
    if (!block)
        return LO_NO_MEMORY;
    char *aligned = block + (0 - (uintptr_t)block) % 64;
    t.table = (vector *)aligned;
    t.terms = (term *)(aligned + table_bytes);
    lo_status status = run(progress, &t, sieve);
    lo_free(progress->ctx, block);
    return status;
}

typedef struct {
    lo_sieve sieve;
    lo_columns *columns;
} best_keeper;

static lo_status keep_best(lo_sieve *sieve, uint64_t index, int32_t score)
{
    best_keeper *keeper = (best_keeper *)sieve;
    uint64_t digits = sieve->origin ^ lo_span_vector(sieve->span, index);
    lo_columns_offer(keeper->columns, digits, score);
    sieve->floor = score;
    return LO_OK;
}

lo_status lo_transform_search(lo_progress *progress, lo_columns *columns, uint64_t origin,
                              const lo_span *span)
{
    best_keeper keeper = {
        {columns, (1U << LO_CLASSES) - 1, origin, span, columns->best_score, keep_best}, columns};
    return lo_transform_sift(progress, &keeper.sieve);
}

double lo_transform_work(size_t columns, unsigned dimension)
{
    unsigned table_bits = table_bits_for(columns, dimension, 4);
    double blocks = (double)(lo_low_bits(dimension) >> (4 + table_bits)) + 1;
    return (double)(columns * (4 + dimension)) + blocks * (double)(columns + (3U << table_bits));
}
