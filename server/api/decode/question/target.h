/* The lights that the presses must bring about. */
#ifndef SERVER_API_DECODE_QUESTION_TARGET_H
#define SERVER_API_DECODE_QUESTION_TARGET_H

#include "api/decode/question/asked.h"

bool read_target(api_call *call, question *asked);

#endif
