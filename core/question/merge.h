/* One answer from those of a proof's parts. */
#ifndef CORE_QUESTION_MERGE_H
#define CORE_QUESTION_MERGE_H

#include "question/task.h"

typedef struct {
    const lo_solution *list; /* NULL where there is nothing to merge */
    size_t count;
} lo_parts;

/* Replaces the presses, a solution, by the best of the parts', and gives what they prove if all are
 * done. */
lo_status lo_merge_presses(lo_context *ctx, const lo_task *task, lo_parts parts, lo_board *presses,
                           lo_price *price, lo_minimality *minimality);

/* Takes back the verdict, unless every part is done. */
void lo_require_parts(lo_parts parts, lo_minimality *minimality);

#endif
