#include "api/handlers/one.h"

bool answer_one(api_call *call, question *asked, responder *respond)
{
    bool done = read_question(call, asked) && respond(call, asked);
    question_clear(call, asked);
    if (call->report->medium == MEDIUM_JSON)
        put_text(call->out, "}");
    return done;
}
