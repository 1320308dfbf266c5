/* Linear algebra on short vectors of bits. */
#ifndef LO_SEARCH_BINARY_LINEAR_H
#define LO_SEARCH_BINARY_LINEAR_H

#include "base/bits.h"

/* Digits name a solution. An index, which a transform runs through, is the narrower of the two. */
enum { LO_MAX_DIGITS = 96, LO_INDEX_BITS = 64 };
__extension__ typedef unsigned __int128 lo_digits;

static inline unsigned lo_dot(lo_digits a, lo_digits b)
{
    return (unsigned)__builtin_parityll((uint64_t)(a & b) ^ (uint64_t)((a & b) >> 64));
}

/* Of digits that are not all zero. */
static inline unsigned lo_lowest_digit(lo_digits digits)
{
    return (uint64_t)digits ? lo_lowest_bit((uint64_t)digits)
                            : 64 + lo_lowest_bit((uint64_t)(digits >> 64));
}

typedef struct {
    unsigned dimension;
    lo_digits basis[LO_MAX_DIGITS];
} lo_subspace;

/* All vectors of that many bits. */
void lo_subspace_whole(lo_subspace *subspace, unsigned dimension);

/* The sum of the basis vectors that the bits of `picks` pick. */
lo_digits lo_subspace_vector(const lo_subspace *subspace, lo_digits picks);

/* Keeps the vectors orthogonal to the normal. Returns one that was lost, or 0 if none was. */
lo_digits lo_subspace_restrict(lo_subspace *subspace, lo_digits normal);

/* Bit i is the dot product of the vector with basis vector i. */
static inline lo_digits lo_subspace_dots(const lo_subspace *subspace, lo_digits vector)
{
    uint64_t index = 0;
    lo_digits dots = 0;
    if (subspace->dimension <= LO_INDEX_BITS && vector >> 64 == 0) { /* twice as fast */
        for (unsigned i = subspace->dimension; i-- > 0;)
            index = 2 * index + lo_dot(subspace->basis[i], (uint64_t)vector);
        return index;
    }
    for (unsigned i = subspace->dimension; i-- > 0;)
        dots = 2 * dots + lo_dot(subspace->basis[i], vector);
    return dots;
}

/* The vectors origin + subspace. */
typedef struct {
    lo_digits origin;
    lo_subspace subspace;
} lo_region;

/* Keeps the vectors whose dot product with the normal is `value`, where some have each. */
void lo_region_halve(lo_region *region, lo_digits normal, unsigned value);

/* The span of some vectors. All zero is that of none. */
typedef struct {
    lo_digits vector[LO_MAX_DIGITS]; /* by its lowest bit */
} lo_echelon;

/* False, with no change, if earlier vectors span it. */
bool lo_echelon_insert(lo_echelon *echelon, lo_digits vector);

#endif
