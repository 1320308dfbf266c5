#ifndef LO_QUESTION_NEAREST_H
#define LO_QUESTION_NEAREST_H

#include "question/task.h"

/* For a task that has no solution. It aims the task elsewhere. Clear *found even if this fails.
 */
lo_status lo_find_nearest(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle, bool skip_search,
                          lo_nearest **found);
void lo_nearest_clear(lo_context *ctx, lo_nearest **nearest);

#endif
