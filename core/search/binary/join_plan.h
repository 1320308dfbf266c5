/* Finds out from the ranks of the parity classes whether they can be joined, and with how much
 * work. */
#ifndef LO_SEARCH_BINARY_JOIN_PLAN_H
#define LO_SEARCH_BINARY_JOIN_PLAN_H

#include "search/binary/classes.h"
#include "search/binary/ranking.h"

typedef struct {
    lo_region region;
    lo_view views[LO_CLASSES];
    unsigned list_bits[LO_CLASSES];
    unsigned shrinks;
} lo_join_plan;

lo_ending lo_join_make_plan(lo_searcher *searcher, lo_join_plan *plan, const lo_columns *columns,
                            const lo_region *region);

/* Halves the lists. False if they are as short as is of any use. */
bool lo_join_shrink(lo_join_plan *plan);

size_t lo_join_size(const lo_join_plan *plan, const lo_columns *columns);
double lo_join_work(const lo_join_plan *plan, const lo_columns *columns); /* DBL_MAX: no join */

#endif
