/* Answers a question about one puzzle or, with `many`, about each of several. */
#ifndef SERVER_API_HANDLERS_ANSWER_H
#define SERVER_API_HANDLERS_ANSWER_H

#include "api/handlers/one.h"

/* `others` are the fields that the route takes beside those of every question. */
bool answer_question(api_call *call, field_set others, responder *respond);

/* The fields that are about the reply as a whole. */
bool read_delivery(api_call *call, const field_values *fields, bool many);

#endif
