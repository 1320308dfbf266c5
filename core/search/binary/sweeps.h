/* The inside of the transform.
 *
 * The table of 2^d scores is never stored. An index is cut in three: its lowest bits pick an
 * element of a vector, the next a vector of a table that fits the cache, and the rest a sweep. For
 * each sweep the columns are scattered into the table, already transformed along the elements and
 * the sweeps, where that is only a matter of signs. Butterflies between whole vectors do the rest.
 */
#ifndef LO_SEARCH_BINARY_SWEEPS_H
#define LO_SEARCH_BINARY_SWEEPS_H

#include "search/binary/sieve.h"

/* Elements hold scores in two's complement. */
typedef uint64_t vector __attribute__((vector_size(32), may_alias));
typedef uint16_t narrow_scores __attribute__((vector_size(32), may_alias));
typedef uint32_t wide_scores __attribute__((vector_size(32), may_alias));

enum {
    GROUP_BITS = 4,   /* 2^4 vectors are compared with the floor at once; no table is smaller */
    CACHED_BITS = 9,  /* of a piece of the table that fits the first cache */
    TERMS_AT_ONCE = 4 /* the terms are followed by this many of weight 0 */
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

/* Sifts every sweep. The table must be zero. */
lo_status lo_transform_sweeps(lo_searcher *searcher, const transformer *t, lo_sieve *sieve);

#endif
