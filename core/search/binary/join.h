/* The parity join: a proof in about 2^(d/2) steps, where the four parity classes of the board each
 * see only about half of the d digits. docs/search.md has the argument. */
#ifndef LO_SEARCH_BINARY_JOIN_H
#define LO_SEARCH_BINARY_JOIN_H

#include "search/binary/join_plan.h"

/* Offers the columns the best solution of the plan's region, unless that takes more than the budget
 * or longer lists. It proves bounds on the way, unless the region is only a part's share. */
lo_ending lo_join(lo_searcher *searcher, lo_columns *columns, const lo_join_plan *plan,
                  double budget, bool in_part);

#endif
