/* Answers a question about each of `many` puzzles. */
#ifndef SERVER_API_HANDLERS_MANY_H
#define SERVER_API_HANDLERS_MANY_H

#include "api/handlers/one.h"

/* The puzzles are the body, or else the start board's field. The other fields apply to each. */
bool answer_many(api_call *call, question *asked, field_set allowed, responder *respond);

#endif
