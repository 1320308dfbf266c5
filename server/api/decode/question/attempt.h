/* Presses and moves that a request makes. */
#ifndef SERVER_API_DECODE_QUESTION_ATTEMPT_H
#define SERVER_API_DECODE_QUESTION_ATTEMPT_H

#include "api/decode/question/asked.h"

/* `turns` goes with `moves` where that is a list, and otherwise with `scramble`. */
field_id turned_field(const api_call *call, const field_values *fields);

/* One of those two fields, with its turns. */
bool read_moves(api_call *call, const field_values *fields, field_id id, lo_attempt *attempt);

/* `presses` or `moves`, after question_layout. */
bool read_attempt(api_call *call, question *asked, lo_attempt *attempt);

/* A board of presses, for a question that has been laid out. */
bool read_presses(api_call *call, const question *asked, const cJSON *node, lo_board *presses);

#endif
