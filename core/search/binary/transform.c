#include "search/binary/transform.h"

#include "base/cpu.h"
#include "search/binary/blocks.h"

#include <string.h>

enum {
    NARROW_LIMIT = INT16_MAX / 2, /* so that the difference of two scores fits too */
    MAX_TABLE_BITS = 15
};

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
                (*(wide_lanes *)pair)[lane] = (uint32_t)sign;
            else
                (*(narrow_lanes *)pair)[lane] = (uint16_t)sign;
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
    return lo_transform_blocks(progress, t, sieve);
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
