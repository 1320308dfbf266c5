/* The fields that say how boards are written. */
#ifndef SERVER_API_DECODE_QUESTION_NOTATION_H
#define SERVER_API_DECODE_QUESTION_NOTATION_H

#include "api/decode/question/asked.h"

/* Gives a draft for the start board that knows them. */
bool read_notation(api_call *call, question *asked, board_draft *draft);

#endif
