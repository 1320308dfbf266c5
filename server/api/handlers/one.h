/* Answers a question about one puzzle. */
#ifndef SERVER_API_HANDLERS_ONE_H
#define SERVER_API_HANDLERS_ONE_H

#include "api/decode/question/question.h"

/* Writes the reply's object, all but its closing brace. */
typedef bool responder(api_call *call, question *asked);

/* The question has its fields, and is cleared afterwards. */
bool answer_one(api_call *call, question *asked, responder *respond);

#endif
