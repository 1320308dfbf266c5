#include "search/binary/sweeps.h"

#include "base/cpu.h"

enum {
    GROUP = 1 << GROUP_BITS,
    SCATTER_STEP = 1 << 14,
    SIFT_STEP = 16 * GROUP /* vectors, whose marks fill 64 words */
};

LO_KERNEL void butterfly(vector *a, vector *b, bool wide)
{
    vector x = *a;
    vector y = *b;
    *a = wide ? (vector)((wide_scores)x + (wide_scores)y)
              : (vector)((narrow_scores)x + (narrow_scores)y);
    *b = wide ? (vector)((wide_scores)x - (wide_scores)y)
              : (vector)((narrow_scores)x - (narrow_scores)y);
}

/* Transforms along `bits` bits of the position, 2 or 3, while the vectors are in registers. */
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

/* Transforms 2^bits vectors along all but the lowest `done` bits of the position: none, or 2 or
 * more.
 */
LO_KERNEL void passes(vector *table, unsigned done, unsigned bits, bool wide)
{
    for (; (bits - done) % 3; done += 2)
        pass(table, (size_t)1 << bits, (size_t)1 << done, 2, wide);
    for (; done < bits; done += 3)
        pass(table, (size_t)1 << bits, (size_t)1 << done, 3, wide);
}

LO_KERNEL void mix_body(vector *table, unsigned done, unsigned bits, bool wide)
{
    wide ? passes(table, done, bits, true) : passes(table, done, bits, false);
}
LO_DISPATCH_VOID(static, mix, (vector * table, unsigned done, unsigned bits, bool wide),
                 (table, done, bits, wide))

/* Several terms are read before any is added, so that their waits for the table overlap. */
LO_KERNEL void scatter(const transformer *t, size_t from, size_t to, uint64_t sweep, bool wide)
{
    vector *table = t->table;
    for (const term *at = t->terms + from, *end = t->terms + to; at < end; at += TERMS_AT_ONCE) {
        vector *sums[TERMS_AT_ONCE];
        vector values[TERMS_AT_ONCE];
#pragma GCC unroll 8
        for (unsigned i = 0; i < TERMS_AT_ONCE; i++) {
            vector signs = t->signs[at[i].element + lo_dot(at[i].sweep, sweep)];
            wide_scores weight = (wide_scores){0} + at[i].weight;
            sums[i] = &table[at[i].position];
            values[i] = wide ? (vector)((wide_scores)signs * weight)
                             : (vector)((narrow_scores)signs * (narrow_scores)weight);
        }
#pragma GCC unroll 8
        for (unsigned i = 0; i < TERMS_AT_ONCE; i++)
            *sums[i] = wide ? (vector)((wide_scores)*sums[i] + (wide_scores)values[i])
                            : (vector)((narrow_scores)*sums[i] + (narrow_scores)values[i]);
    }
}

/* Marks the scores of a group of vectors that exceed the bar: that of the last vector in the top
 * bit of its element, that of the one before in the next bit down, and so on. */
LO_KERNEL void mark(vector *marks, const vector *group, int32_t bar, bool wide)
{
    vector found = {0};
#pragma GCC unroll 4
    for (unsigned v = 0; v < GROUP; v++) {
        vector margin = wide ? (vector)((uint32_t)bar - (wide_scores)group[v])
                             : (vector)((uint16_t)bar - (narrow_scores)group[v]);
        found = found >> 1 | (margin & (wide ? 0x8000000080000000U : 0x8000800080008000U));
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
LO_KERNEL lo_status sift(lo_searcher *searcher, const transformer *t, lo_sieve *sieve,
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
    uint64_t last_index = lo_low_bits(sieve->subspace->dimension);
    for (; marked; marked &= marked - 1) {
        size_t word = lo_lowest_bit(marked);
        for (uint64_t hits = words[word]; hits; hits &= hits - 1, work += 10) {
            unsigned bit = lo_lowest_bit(hits);
            size_t position = word / 4 * GROUP + bit % GROUP;
            size_t element = (word % 4 * 64 + bit) / width;
            int32_t score = wide ? (int32_t)((const wide_scores *)scores)[position][element]
                                 : (int16_t)((const narrow_scores *)scores)[position][element];
            uint64_t index = first_index + position * (256 / width) + element;
            if (score >= sieve->floor && index <= last_index)
                LO_TRY(sieve->keep(sieve, index, score));
        }
    }
    return lo_spend(searcher, work);
}

/* Finds the table zero, and leaves it so. */
LO_KERNEL lo_status run_sweep(lo_searcher *searcher, const transformer *t, lo_sieve *sieve,
                              uint64_t sweep, bool wide)
{
    for (size_t from = 0; from < t->term_count; from += SCATTER_STEP) {
        size_t to = lo_least(from + SCATTER_STEP, t->term_count);
        scatter(t, from, to, sweep, wide);
        LO_TRY(lo_spend(searcher, to - from));
    }
    unsigned piece_bits = t->table_bits <= CACHED_BITS + 1 ? t->table_bits : CACHED_BITS;
    size_t size = (size_t)1 << piece_bits;
    mix(t->table, piece_bits, t->table_bits, wide);
    for (size_t position = 0; !(position >> t->table_bits); position += size) {
        vector *piece = t->table + position;
        mix(piece, 0, piece_bits, wide);
        for (size_t i = 0; i < size; i += SIFT_STEP)
            LO_TRY(sift(searcher, t, sieve, piece + i, lo_least(size, SIFT_STEP),
                        (sweep << t->table_bits | (position + i)) << t->element_bits, wide));
        /* Not memset, whose string instructions can leave the table outside the cache. */
        for (size_t i = 0; i < size; i++)
            ((volatile vector *)piece)[i] = (vector){0};
    }
    return LO_OK;
}

LO_KERNEL lo_status lo_transform_sweeps_body(lo_searcher *searcher, const transformer *t,
                                             lo_sieve *sieve)
{
    unsigned inner_bits = t->element_bits + t->table_bits;
    uint64_t last = lo_low_bits(sieve->subspace->dimension) >> inner_bits;
    for (uint64_t sweep = 0; sweep <= last; sweep++)
        LO_TRY(t->wide ? run_sweep(searcher, t, sieve, sweep, true)
                       : run_sweep(searcher, t, sieve, sweep, false));
    return LO_OK;
}
LO_DISPATCH(extern, lo_status, lo_transform_sweeps,
            (lo_searcher * searcher, const transformer *t, lo_sieve *sieve), (searcher, t, sieve))
