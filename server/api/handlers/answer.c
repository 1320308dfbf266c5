#include "api/handlers/answer.h"

#include "api/handlers/many.h"

bool read_delivery(api_call *call, const field_values *fields, bool many)
{
    static const char *const medium_names[] = {"json", "text", "svg", NULL};
    unsigned medium = call->in->local && call->in->local->prefers_text ? MEDIUM_TEXT : MEDIUM_JSON;
    bool progress = false;
    if (!read_choice(call, GIVEN(fields, OUTPUT), medium_names, &medium) ||
        !read_flag(call, GIVEN(fields, PROGRESS), &progress))
        return false;
    if (many && medium == MEDIUM_SVG)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("output"),
                      "a picture shows one puzzle, not \"many\"");
    if (many && fields->node[FIELD_PART])
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("part"),
                      "a part is a share of one puzzle's proof; to spread \"many\" puzzles, "
                      "split their list");
    if (progress && (many || medium != MEDIUM_JSON) && !call->in->local)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("progress"),
                      "it is for one puzzle, answered in JSON");
    call->report->medium = medium;
    if (progress && call->in->progress)
        call->ctx->progress = call->in->progress;
    return true;
}

bool answer_question(api_call *call, field_set others, responder *respond)
{
    field_set allowed = question_fields(call) | others;
    question asked = {0};
    bool many = false;
    if (!read_fields(call, allowed | (call->entry ? 0 : ONLY(MANY) | ONLY(OUTPUT)),
                     &asked.fields) ||
        !read_flag(call, GIVEN(&asked.fields, MANY), &many))
        return false;
    many |= asked.fields.is_pack;
    if (!call->entry && !read_delivery(call, &asked.fields, many))
        return false;
    return many ? answer_many(call, &asked, allowed & ~ONLY(PROGRESS), respond)
                : answer_one(call, &asked, respond);
}
