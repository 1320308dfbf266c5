/* What solve, verify, analyze and generate all take: a puzzle, and how to answer. */
#ifndef SERVER_API_DECODE_QUESTION_H
#define SERVER_API_DECODE_QUESTION_H

#include "api/decode/base/draft.h"
#include "api/decode/fields.h"

typedef struct {
    field_values fields;
    lo_puzzle puzzle;
    lo_layout layout; /* set by question_layout */
    lo_options options;
    board_format format;
    board_alphabet named;
    lo_board start, target, presses;
} question;

/* The fields that give the start: `grid` or `state`, and those that stand instead of it. */
static inline field_set start_fields(const api_call *call)
{
    return (field_set)1 << call->family->start_field | ONLY(LIT) | ONLY(SCRAMBLE) | ONLY(TURNS);
}

/* The fields of a shape, a target, a format and a time limit. */
field_set question_fields(const api_call *call);

/* Both start from a question that is zero but for its fields. The first reads only how boards are
 * written, and gives a draft that knows it. Clear the question whether or not they succeed. */
bool read_notation(api_call *call, question *asked, board_draft *draft);
bool read_question(api_call *call, question *asked);
void question_clear(api_call *call, question *asked);

/* Checks that the puzzle's boards are within the limits, and finds their size. */
bool question_layout(api_call *call, question *asked);

/* `presses` or `moves`, after question_layout. */
bool read_attempt(api_call *call, question *asked, lo_attempt *attempt);

#endif
