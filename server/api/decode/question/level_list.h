/* The levels in a text of `many` puzzles, as a question's fields say to read them. */
#ifndef SERVER_API_DECODE_QUESTION_LEVEL_LIST_H
#define SERVER_API_DECODE_QUESTION_LEVEL_LIST_H

#include "api/decode/question/asked.h"
#include "api/decode/text/levels.h"

/* Adds a level_text to `levels` for each. */
bool read_levels(api_call *call, question *asked, level_source source, output *levels);

#endif
