/* The table of 2^d scores is never stored. An index is cut in three: its lowest bits pick an
 * element of a vector, the next a vector of a table that fits the cache, and the rest a sweep. For
 * each sweep the columns are scattered into the table, already transformed along the elements and
 * the sweeps, where that is only a matter of signs. Butterflies between whole vectors do the rest.
 */
#include "search/binary/transform.h"

#include "base/cpu.h"
#include "search/crew.h"

/* Elements hold scores in two's complement. */
typedef uint64_t vector __attribute__((vector_size(32), may_alias));
typedef uint16_t narrow_scores __attribute__((vector_size(32), may_alias));
typedef uint32_t wide_scores __attribute__((vector_size(32), may_alias));

enum {
    GROUP_BITS = 4,    /* 2^4 vectors are compared with the floor at once; no table is smaller */
    CACHED_BITS = 9,   /* of a piece of the table that fits the first cache */
    TERMS_AT_ONCE = 4, /* the terms are followed by this many of weight 0 */
    NARROW_LIMIT = INT16_MAX / 2, /* so that the difference of two scores fits too */
    MAX_TABLE_BITS = 15,
    GROUP = 1 << GROUP_BITS,
    SCATTER_STEP = 1 << 14,
    RELAYED = 512,
    TASK_WORK = 1 << 19,
    SIFT_STEP = 16 * GROUP /* vectors, whose marks fill 64 words */
};

typedef struct {
    uint64_t sweep;    /* the three fields of the projected signature */
    uint16_t position; /* of the table */
    uint16_t element;  /* doubled, to index signs */
    uint32_t weight;   /* for narrow elements, in both halves */
} term;

typedef struct {
    vector signs[32]; /* entry 2s: (−1)^(s · element) in each element; entry 2s + 1: its negative */
    vector *table;
    term *terms;
    size_t term_count;
    int32_t reach; /* no score lies further from zero */
    bool wide;
    unsigned element_bits, table_bits;
} transformer;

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

LO_DISPATCHED_VOID(static, mix, (vector * table, unsigned done, unsigned bits, bool wide),
                   (table, done, bits, wide))
{
    wide ? passes(table, done, bits, true) : passes(table, done, bits, false);
}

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
LO_KERNEL lo_ending sift(lo_searcher *searcher, const transformer *t, lo_sieve *sieve,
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
LO_KERNEL lo_ending run_sweep(lo_searcher *searcher, const transformer *t, lo_sieve *sieve,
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
    return LO_FINISHED;
}

LO_DISPATCHED(static, lo_ending, run_sweeps,
              (lo_searcher * searcher, const transformer *t, lo_sieve *sieve, uint64_t from,
               uint64_t to),
              (searcher, t, sieve, from, to))
{
    const lo_orbits *orbits = sieve->orbits;
    for (uint64_t sweep = from; sweep < to; sweep++) {
        if (orbits && !lo_leads_orbit(orbits, sweep << (t->table_bits + t->element_bits),
                                      sieve->subspace->dimension - orbits->slice_bits))
            continue;
        LO_TRY(t->wide ? run_sweep(searcher, t, sieve, sweep, true)
                       : run_sweep(searcher, t, sieve, sweep, false));
    }
    return LO_FINISHED;
}

/* A hand's own sieve, which passes its scores on to the real one a few hundred at a time. */
typedef struct {
    lo_sieve sieve;
    lo_sieve *real;
    const lo_hand *hand;
    size_t count;
    uint64_t indices[RELAYED];
    int32_t scores[RELAYED];
} relay;

static lo_ending pass_on(relay *r)
{
    lo_ending ending = LO_FINISHED;
    lo_hand_lock(r->hand);
    for (size_t i = 0; i < r->count && ending == LO_FINISHED; i++)
        if (r->scores[i] >= r->real->floor)
            ending = r->real->keep(r->real, r->indices[i], r->scores[i]);
    r->sieve.floor = r->real->floor;
    lo_hand_unlock(r->hand);
    r->count = 0;
    return ending;
}

static lo_ending relay_score(lo_sieve *sieve, uint64_t index, int32_t score)
{
    relay *r = (relay *)sieve;
    r->indices[r->count] = index;
    r->scores[r->count++] = score;
    return r->count == RELAYED ? pass_on(r) : LO_FINISHED;
}

typedef struct {
    const transformer *t; /* with a table for each hand */
    lo_sieve *sieve;
    uint64_t sweeps, sweeps_per_task;
} sifting;

static lo_ending sift_some(void *job, const lo_hand *hand, uint64_t task)
{
    const sifting *s = job;
    uint64_t from = task * s->sweeps_per_task, to = lo_least(from + s->sweeps_per_task, s->sweeps);
    if (!hand->lock)
        return run_sweeps(hand->meter, s->t, s->sieve, from, to);
    transformer own = *s->t;
    relay r = {
        .sieve = {.subspace = s->sieve->subspace, .keep = relay_score, .orbits = s->sieve->orbits},
        .real = s->sieve,
        .hand = hand};
    own.table += (size_t)hand->index << own.table_bits;
    LO_TRY(pass_on(&r));
    LO_TRY(run_sweeps(hand->meter, &own, &r.sieve, from, to));
    return pass_on(&r);
}

static bool counts(const lo_sieve *sieve, const lo_column *column)
{
    return column->weight && (sieve->classes >> column->parity_class & 1U);
}

LO_DISPATCHED(static, lo_ending, make_terms,
              (lo_searcher * searcher, transformer *t, const lo_sieve *sieve), (searcher, t, sieve))
{
    const lo_subspace *subspace = sieve->subspace;
    term *next = t->terms;
    for (size_t i = 0; i < sieve->columns->count; i++) {
        const lo_column *column = &sieve->columns->list[i];
        if (!counts(sieve, column))
            continue;
        uint64_t projected = (uint64_t)lo_subspace_dots(subspace, column->signature);
        int32_t weight =
            lo_dot(column->signature, sieve->origin) ? -column->weight : column->weight;
        *next++ = (term){.sweep = projected >> (t->element_bits + t->table_bits),
                         .position =
                             (uint16_t)(projected >> t->element_bits & lo_low_bits(t->table_bits)),
                         .element = (uint16_t)(2 * (projected & lo_low_bits(t->element_bits))),
                         .weight = t->wide ? (uint32_t)weight : (uint16_t)weight * 0x10001U};
        LO_TRY(lo_spend(searcher, 4 + subspace->dimension));
    }
    memset(next, 0, TERMS_AT_ONCE * sizeof *next);
    return LO_FINISHED;
}

/* Bit n of 0x6996 is the parity of n. */
static void make_signs(transformer *t)
{
    for (unsigned s = 0; s < 1U << t->element_bits; s++) {
        vector *pair = &t->signs[2 * s];
        for (unsigned element = 0; element < 1U << t->element_bits; element++) {
            int sign = 1 - 2 * (0x6996 >> (s & element) & 1);
            if (t->wide)
                (*(wide_scores *)pair)[element] = (uint32_t)sign;
            else
                (*(narrow_scores *)pair)[element] = (uint16_t)sign;
        }
        pair[1] = t->wide ? (vector)(-(wide_scores)pair[0]) : (vector)(-(narrow_scores)pair[0]);
    }
}

/* A table with about as many positions as there are terms balances scattering against mixing. */
static unsigned table_bits_for(size_t terms, unsigned dimension, unsigned element_bits)
{
    unsigned bits = CACHED_BITS;
    while (bits < MAX_TABLE_BITS && terms > (size_t)2 << bits)
        bits += 3;
    return dimension < element_bits + GROUP_BITS
               ? GROUP_BITS
               : (unsigned)lo_least(bits, dimension - element_bits);
}

lo_ending lo_transform_sift(lo_searcher *searcher, lo_sieve *sieve)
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
    t.element_bits = t.wide ? 3 : 4;
    t.table_bits = table_bits_for(t.term_count, sieve->subspace->dimension, t.element_bits);

    unsigned dimension = sieve->subspace->dimension;
    sifting job = {&t, sieve, (lo_low_bits(dimension) >> (t.element_bits + t.table_bits)) + 1,
                   TASK_WORK / (t.term_count + ((size_t)8 << t.table_bits)) + 1};
    uint64_t tasks = (job.sweeps - 1) / job.sweeps_per_task + 1;
    unsigned hands = sieve->keep_allocates || tasks < 4
                         ? 1
                         : lo_hands_for(searcher, lo_transform_work(t.term_count, dimension));
    size_t table_bytes = hands * sizeof(vector) << t.table_bits;
    char *memory =
        lo_alloc(searcher->ctx,
                 LO_CACHE_LINE + table_bytes + (t.term_count + TERMS_AT_ONCE) * sizeof(term), 1);
    if (!memory)
        return LO_NO_ROOM;
    LO_FREE_AT_END(searcher->ctx, memory);
    t.table = (vector *)lo_align_to_line(memory);
    t.terms = (term *)((char *)t.table + table_bytes);
    LO_TRY(lo_searcher_fill(searcher, t.table, NULL, table_bytes));
    LO_TRY(make_terms(searcher, &t, sieve));
    make_signs(&t);
    return lo_share(searcher, hands, tasks, sift_some, &job);
}

unsigned lo_sweep_bits(size_t columns, unsigned dimension)
{
    return dimension - (unsigned)lo_least(dimension, 4 + table_bits_for(columns, dimension, 4));
}

double lo_sliced_work(size_t columns, unsigned dimension, unsigned orbit_size)
{
    unsigned sweep_bits = lo_sweep_bits(columns, dimension);
    double sweeps =
        ((double)lo_low_bits(sweep_bits) + 1) / (sweep_bits < orbit_size ? 1 : orbit_size);
    return (double)((uint64_t)columns * (4 + dimension)) +
           sweeps * (double)(columns + (3U << table_bits_for(columns, dimension, 4)));
}

double lo_transform_work(size_t columns, unsigned dimension)
{
    return lo_sliced_work(columns, dimension, 1);
}
