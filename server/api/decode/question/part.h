/* Which share of a proof a request asks for. */
#ifndef SERVER_API_DECODE_QUESTION_PART_H
#define SERVER_API_DECODE_QUESTION_PART_H

#include "api/decode/question/asked.h"

/* With `part`, it also puts the puzzle, which has been read and laid out, in the one form that all
 * of its notations share. Parts that name the same puzzle have then searched the same. */
bool read_part(api_call *call, question *asked);

bool make_part(api_call *call, uint64_t index, uint64_t count, lo_part *part);

#endif
