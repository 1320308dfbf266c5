/* Lists of boards. The caller clears a list, also on failure. */
#ifndef LO_QUESTION_LISTING_H
#define LO_QUESTION_LISTING_H

#include "question/task.h"

/* How many solutions the options ask for, or LO_TOO_LARGE. */
lo_status lo_solutions_to_list(lo_context *ctx, const lo_task *task, const lo_options *options,
                               size_t *count);

/* The solution's presses, then count − 1 others in order of price, each confirmed: the next best,
 * as far as the search can tell. */
lo_status lo_list_solutions(lo_context *ctx, const lo_task *task, size_t count, bool skip_search,
                            lo_solution *solution);

/* Leaves the count unknown unless the solution's presses are the best, and the search has time. */
lo_status lo_count_shortest(lo_context *ctx, const lo_task *task, bool skip_search,
                            lo_solution *solution);

lo_status lo_list_quiet_patterns(lo_context *ctx, const lo_system *system,
                                 const lo_options *options, lo_board_list *list);

#endif
