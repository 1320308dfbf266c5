/* Answers a question about one puzzle or, with `many`, about each of several. */
#ifndef SERVER_API_HANDLERS_MANY_H
#define SERVER_API_HANDLERS_MANY_H

#include "api/decode/question/question.h"

/* Writes the reply's object, all but its closing brace. */
typedef bool responder(api_call *call, question *asked);

/* `others` are the fields that the route takes beside those of every question. */
bool answer_question(api_call *call, field_set others, responder *respond);

/* The fields that are about the reply as a whole. */
bool read_delivery(api_call *call, const field_values *fields, bool many);

#endif
