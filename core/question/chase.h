/* The method by hand: chase down, look up the bottom row, press the top, and chase again. */
#ifndef CORE_QUESTION_CHASE_H
#define CORE_QUESTION_CHASE_H

#include "question/task.h"

/* For a task that has its aim. Clear the result also after a failure. */
lo_status lo_find_chase(lo_context *ctx, const lo_task *task, const lo_puzzle *puzzle,
                        bool skip_search, lo_chase **chase);
void lo_chase_clear(lo_context *ctx, lo_chase **chase);

lo_status lo_tabulate_chases(lo_context *ctx, const lo_model *grid, lo_analysis *analysis);

#endif
