/* What solve, verify, analyze and generate all take: a puzzle, and how to answer. */
#ifndef SERVER_API_DECODE_QUESTION_QUESTION_H
#define SERVER_API_DECODE_QUESTION_QUESTION_H

#include "api/decode/question/asked.h"

/* The fields that give the start: `grid` or `state`, and those that stand instead of it. */
static inline field_set start_fields(const api_call *call)
{
    return (field_set)1 << call->family->start_field | ONLY(LIT) | ONLY(SCRAMBLE) | ONLY(TURNS);
}

/* The fields of a shape, a target, a format and a time limit. */
field_set question_fields(const api_call *call);

/* Starts from a question that is zero but for its fields. Clear it whether or not this succeeds. */
bool read_question(api_call *call, question *asked);

/* One step of that: `time_limit_ms`, whose default is given, and `threads`. */
bool read_time_limit(api_call *call, const field_values *fields, uint64_t limit_ms,
                     question *asked);

#endif
