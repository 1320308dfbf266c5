/* The methods of the two-state search.
 *
 * Each improves the presses that it is given and records in the progress what it proves. LO_OK
 * means only that it has finished or used its budget of work. Whatever the status, the presses are
 * a solution and the bound is sound. */
#ifndef LO_SEARCH_BINARY_METHODS_H
#define LO_SEARCH_BINARY_METHODS_H

#include "search/binary/columns.h"
#include "search/binary/split.h"

/* ---- On a whole board, with little more memory than it takes itself ---- */

/* Tries every solution, for up to LO_MAX_DIGITS − 1 generators. */
lo_status lo_enumerate(lo_progress *progress, lo_board *presses);

/* Tries two or more generators in turn, that many times in all, and keeps those that help. */
lo_status lo_wander(lo_progress *progress, lo_board *presses, uint64_t steps);

/* Finds and proves very short solutions from samples of the cells, within that much memory. */
lo_status lo_search_samples(lo_progress *progress, lo_board *presses, size_t bytes);

/* The cheaper of the transform and the join, on columns gathered from that many rows at a time. */
lo_status lo_search_strips(lo_progress *progress, lo_board *presses, size_t strip_rows);

/* ---- With the whole basis in memory ---- */

/* Splits the board into independent parts and gives each the methods below, until all are settled.
 */
lo_status lo_search_components(lo_progress *progress, lo_board *presses);

/* One round of that, with this budget for each component. The progress must have no bound yet. */
lo_status lo_search_first_round(lo_progress *progress, lo_part *whole,
                                const lo_components *components, uint64_t budget);

/* Where a few wide patterns are all that holds a part together, tries each choice of them. */
lo_status lo_search_branches(lo_progress *progress, lo_part *part, uint64_t budget);

/* The cheaper of the transform and the join, if it is expected to fit the budget. */
lo_status lo_search_columns(lo_progress *progress, lo_part *part, double budget);

/* These need a part whose rows are independent. */
lo_status lo_search_information_sets(lo_progress *progress, lo_part *part, uint64_t budget);
lo_status lo_search_locally(lo_progress *progress, lo_part *part, uint64_t budget);

#endif
