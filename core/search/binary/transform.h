/* The scores of all the solutions in a coset at once, by the Walsh–Hadamard transform. */
#ifndef LO_SEARCH_BINARY_TRANSFORM_H
#define LO_SEARCH_BINARY_TRANSFORM_H

#include "search/binary/sieve.h"

lo_status lo_transform_sift(lo_searcher *searcher, lo_sieve *sieve);

/* Offers the best solution of the coset to the columns. */
lo_status lo_transform_search(lo_searcher *searcher, lo_columns *columns, uint64_t origin,
                              const lo_subspace *subspace);

double lo_transform_work(size_t columns, unsigned dimension);

#endif
