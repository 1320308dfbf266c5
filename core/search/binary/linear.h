/* Linear algebra on vectors of up to 64 bits. */
#ifndef LO_SEARCH_BINARY_LINEAR_H
#define LO_SEARCH_BINARY_LINEAR_H

#include "base/bits.h"

static inline unsigned lo_dot(uint64_t a, uint64_t b)
{
    return (unsigned)__builtin_parityll(a & b);
}

typedef struct {
    unsigned dimension;
    uint64_t basis[64];
} lo_subspace;

/* All vectors of that many bits. */
void lo_subspace_whole(lo_subspace *subspace, unsigned dimension);

/* The sum of the basis vectors that the bits of the index pick. */
uint64_t lo_subspace_vector(const lo_subspace *subspace, uint64_t index);

/* Keeps the vectors orthogonal to the normal. Returns one that was lost, or 0 if none was. */
uint64_t lo_subspace_restrict(lo_subspace *subspace, uint64_t normal);

/* Bit i is the dot product of the vector with basis vector i. */
static inline uint64_t lo_subspace_dots(const lo_subspace *subspace, uint64_t vector)
{
    uint64_t dots = 0;
    for (unsigned i = subspace->dimension; i-- > 0;)
        dots = 2 * dots + lo_dot(subspace->basis[i], vector);
    return dots;
}

/* The span of some vectors. All zero is that of none. */
typedef struct {
    uint64_t vector[64]; /* by its lowest bit */
} lo_echelon;

/* False, with no change, if earlier vectors span it. */
bool lo_echelon_insert(lo_echelon *echelon, uint64_t vector);

#endif
