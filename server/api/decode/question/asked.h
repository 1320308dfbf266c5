/* A question as far as it has been read, and what all of its readers need. */
#ifndef SERVER_API_DECODE_QUESTION_ASKED_H
#define SERVER_API_DECODE_QUESTION_ASKED_H

#include "api/decode/base/draft.h"
#include "api/decode/fields.h"

typedef struct {
    field_values fields;
    lo_puzzle puzzle;
    lo_layout layout; /* set by question_layout */
    lo_options options;
    uint64_t time_limit_ms;
    board_format format;
    board_alphabet named;
    lo_board start, target, presses;
} question;

/* Checks that the puzzle's boards are within the limits, and finds their size. */
bool question_layout(api_call *call, question *asked);

/* For the lights in one of its fields. */
board_draft draft_for(const question *asked, field_id id, lo_board *board);

/* "on" and "off" stand for a board whose lights are all alike. */
bool names_constant(span text, unsigned *value);

void question_clear(api_call *call, question *asked);

#endif
