/* Each sets a result's explanation from the rest of it, and says nothing that the rest does not
 * prove. */
#ifndef LO_QUESTION_EXPLAIN_H
#define LO_QUESTION_EXPLAIN_H

#include "question/task.h"

lo_status lo_explain_solution(lo_context *ctx, const lo_task *task, const lo_options *options,
                              lo_solution *solution);
lo_status lo_explain_analysis(lo_context *ctx, const lo_model *model, bool uniform,
                              lo_analysis *analysis);

#endif
