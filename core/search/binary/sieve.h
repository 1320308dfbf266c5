/* What a transform is to score, and who is told of the high scores. */
#ifndef LO_SEARCH_BINARY_SIEVE_H
#define LO_SEARCH_BINARY_SIEVE_H

#include "search/binary/columns.h"

typedef struct lo_sieve lo_sieve;

struct lo_sieve {
    const lo_columns *columns;
    unsigned classes; /* a bit for each parity class that counts */
    uint64_t origin;  /* index i stands for the digits origin + lo_subspace_vector(subspace, i) */
    const lo_subspace *subspace;
    int32_t floor; /* scores below it are passed over; keep may raise it */
    lo_status (*keep)(lo_sieve *sieve, uint64_t index, int32_t score);
};

#endif
