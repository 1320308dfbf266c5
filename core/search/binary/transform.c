#include "search/binary/transform.h"

#include "base/cpu.h"
#include "search/binary/sweeps.h"

#include <string.h>

enum {
    NARROW_LIMIT = INT16_MAX / 2, /* so that the difference of two scores fits too */
    MAX_TABLE_BITS = 15
};

static bool counts(const lo_sieve *sieve, const lo_column *column)
{
    return column->weight && (sieve->classes >> column->parity_class & 1U);
}

LO_KERNEL lo_status make_terms_body(lo_searcher *searcher, transformer *t, const lo_sieve *sieve)
{
    const lo_subspace *subspace = sieve->subspace;
    term *next = t->terms;
    for (size_t i = 0; i < sieve->columns->count; i++) {
        const lo_column *column = &sieve->columns->list[i];
        if (!counts(sieve, column))
            continue;
        uint64_t projected = 0;
        for (unsigned bit = subspace->dimension; bit-- > 0;)
            projected = 2 * projected + lo_dot(column->signature, subspace->basis[bit]);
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
    return LO_OK;
}
LO_DISPATCH(static, lo_status, make_terms,
            (lo_searcher * searcher, transformer *t, const lo_sieve *sieve), (searcher, t, sieve))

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

lo_status lo_transform_sift(lo_searcher *searcher, lo_sieve *sieve)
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

    size_t table_bytes = sizeof(vector) << t.table_bits;
    char *memory =
        lo_alloc(searcher->ctx,
                 LO_CACHE_LINE + table_bytes + (t.term_count + TERMS_AT_ONCE) * sizeof(term), 1);
    if (!memory)
        return LO_NO_MEMORY;
    LO_FREE_AT_END(searcher->ctx, memory);
    t.table = (vector *)lo_align_to_line(memory);
    t.terms = (term *)((char *)t.table + table_bytes);
    LO_TRY(lo_searcher_zero(searcher, t.table, table_bytes));
    LO_TRY(make_terms(searcher, &t, sieve));
    make_signs(&t);
    return lo_transform_sweeps(searcher, &t, sieve);
}

typedef struct {
    lo_sieve sieve;
    lo_searcher *searcher;
    lo_columns *columns;
} best_keeper;

static lo_status keep_best(lo_sieve *sieve, uint64_t index, int32_t score)
{
    best_keeper *keeper = (best_keeper *)sieve;
    uint64_t digits = sieve->origin ^ lo_subspace_vector(sieve->subspace, index);
    lo_columns_offer(keeper->columns, digits, score);
    sieve->floor = score;
    return keeper->columns->has_costs ? lo_spend(keeper->searcher, keeper->columns->count) : LO_OK;
}

lo_status lo_transform_search(lo_searcher *searcher, lo_columns *columns, uint64_t origin,
                              const lo_subspace *subspace)
{
    best_keeper keeper = {
        {columns, (1U << LO_CLASSES) - 1, origin, subspace, columns->best_score, keep_best},
        searcher,
        columns};
    return lo_transform_sift(searcher, &keeper.sieve);
}

double lo_transform_work(size_t columns, unsigned dimension)
{
    unsigned table_bits = table_bits_for(columns, dimension, 4);
    double sweeps = (double)(lo_low_bits(dimension) >> (4 + table_bits)) + 1;
    return (double)(columns * (4 + dimension)) + sweeps * (double)(columns + (3U << table_bits));
}
