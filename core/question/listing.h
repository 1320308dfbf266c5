/* Lists of boards. The caller clears a list, also on failure. */
#ifndef LO_QUESTION_LISTING_H
#define LO_QUESTION_LISTING_H

#include "question/task.h"

/* How many solutions the options ask for, or LO_TOO_LARGE. */
lo_status lo_solutions_to_list(lo_context *ctx, const lo_task *task, const lo_options *options,
                               size_t *count);

/* The given solution, then count − 1 others in order of length, each confirmed. */
lo_status lo_list_solutions(lo_context *ctx, const lo_task *task, const lo_board *first,
                            size_t count, lo_board_list *list);

lo_status lo_list_quiet_patterns(lo_context *ctx, const lo_system *system,
                                 const lo_options *options, lo_board_list *list);

#endif
