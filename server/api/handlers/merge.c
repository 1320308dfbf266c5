/* The reply of one search, from those of its parts. */
#include "api/handlers/handlers.h"

#include "api/decode/body.h"
#include "api/decode/question/part_replies.h"
#include "api/decode/question/question.h"
#include "api/family/family.h"
#include "api/handlers/answer.h"
#include "api/handlers/puzzles.h"

static bool refuse_merge(api_call *call, const part_replies *replies, lo_status status)
{
    const lo_fault *fault = &call->ctx->fault;
    if (status == LO_INVALID && fault->field && strcmp(fault->field, "parts") == 0) {
        record_problem(call, PROBLEM_INVALID_VALUE, NOWHERE,
                       "%s; remove it, or run that part again", fault->message);
        return blame_reply(call, replies->places[fault->index[0]], "");
    }
    record_status(call, status);
    return blame_reply(call, replies->first, "/part/request");
}

static bool list_missing(api_call *call, const part_replies *replies, bool solvable,
                         merge_facts *facts)
{
    uint32_t *missing = arena_alloc(&call->memory, replies->count * sizeof *missing);
    *facts = (merge_facts){.parts = replies->count, .missing = missing};
    for (uint32_t i = 0; missing && i < replies->count; i++)
        if (!replies->parts[i].part_is_settled || (solvable && !replies->parts[i].presses.words))
            missing[facts->missing_count++] = i + 1;
    return allocated(call, missing);
}

static bool merge(api_call *call, question *asked, const part_replies *replies)
{
    reply_form form;
    merge_facts facts;
    lo_solution found;
    if (!read_solve_options(call, asked, &form))
        return blame_reply(call, replies->first, "/part/request");
    form.merged = &facts;
    lo_status status = lo_merge(call->ctx, &asked->puzzle, replies->parts, replies->count,
                                &asked->options, &found);
    bool done = status == LO_OK ? list_missing(call, replies, found.solvable, &facts) &&
                                      reply_with_solution(call, &form, &found)
                                : refuse_merge(call, replies, status);
    lo_solution_clear(call->ctx, &found);
    if (call->report->medium == MEDIUM_JSON)
        put_text(call->out, "}");
    return done;
}

bool handle_merge(api_call *call)
{
    static const api_family *const families[] = {&grid_family, &ring_family, &graph_family, NULL};
    field_values own;
    question asked = {0};
    part_replies replies = {0};
    bool done = read_query_fields(call, ONLY(OUTPUT) | ONLY(TIME_LIMIT_MS) | ONLY(THREADS), &own) &&
                read_delivery(call, &own, false) && decode_body(call) &&
                read_part_replies(call, families, SOLVE_OPTIONS, &asked, &replies) &&
                read_time_limit(call, &own, replies.time_limit_ms, &asked) &&
                merge(call, &asked, &replies);
    part_replies_clear(call, &replies);
    question_clear(call, &asked);
    return done;
}
