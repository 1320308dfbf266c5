/* The steps of solve, which merge takes too. */
#ifndef SERVER_API_HANDLERS_PUZZLES_H
#define SERVER_API_HANDLERS_PUZZLES_H

#include "api/decode/question/asked.h"
#include "api/encode/replies.h"

/* The fields that add to a solution. */
#define SOLVE_OPTIONS                                                                              \
    (ONLY(MOVES) | ONLY(MAX_SOLUTIONS) | ONLY(NEAREST) | ONLY(COUNT_SHORTEST) | ONLY(EXPLAIN) |    \
     ONLY(CHASE))

bool read_solve_options(api_call *call, question *asked, reply_form *form);
bool reply_with_solution(api_call *call, const reply_form *form, const lo_solution *found);

#endif
