/* The scores of all the solutions in a coset at once, by the Walsh–Hadamard transform. */
#ifndef LO_SEARCH_BINARY_TRANSFORM_H
#define LO_SEARCH_BINARY_TRANSFORM_H

#include "search/binary/view.h"

typedef struct lo_sieve lo_sieve;

/* What to score, and who is told of the high scores. */
struct lo_sieve {
    const lo_columns *columns;
    unsigned classes; /* a bit for each parity class that counts */
    lo_digits origin; /* index i stands for the digits origin + lo_subspace_vector(subspace, i) */
    const lo_subspace *subspace;
    int32_t floor; /* scores below it are passed over; keep may raise it */
    lo_ending (*keep)(lo_sieve *sieve, uint64_t index, int32_t score);
    bool keep_allocates;     /* and so must stay on the caller's thread */
    const lo_orbits *orbits; /* unless NULL, only the first slice of each orbit is scored */
};

lo_ending lo_transform_sift(lo_searcher *searcher, lo_sieve *sieve);

/* The most slice bits that a transform can make use of. */
unsigned lo_sweep_bits(size_t columns, unsigned dimension);

double lo_transform_work(size_t columns, unsigned dimension);

/* The same for a transform that scores one slice of each orbit of this size. */
double lo_sliced_work(size_t columns, unsigned dimension, unsigned orbit_size);

#endif
