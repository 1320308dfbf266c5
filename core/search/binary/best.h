/* Finds the best of many solutions by the transform, and offers it to the columns. */
#ifndef CORE_SEARCH_BINARY_BEST_H
#define CORE_SEARCH_BINARY_BEST_H

#include "search/binary/columns.h"

/* Scores every solution of origin + subspace. */
lo_ending lo_transform_search(lo_searcher *searcher, lo_columns *columns, lo_digits origin,
                              const lo_subspace *subspace);

/* The same for a region. Solutions that a turn or a mirror takes to others there are left out. */
lo_ending lo_transform_region(lo_searcher *searcher, lo_columns *columns, const lo_region *region);
double lo_region_work(const lo_columns *columns, const lo_region *region);

#endif
