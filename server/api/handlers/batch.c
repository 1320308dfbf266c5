#include "api/handlers/handlers.h"

#include "api/decode/fields.h"

/* Half of the batch's time is reserved in even shares, so that a slow entry cannot starve later
 * ones. An entry stops searching when only their shares are left, and fails at half of that. */
enum { SEARCH_RESERVE_DIVISOR = 2 };

static bool run_entry(api_call *call, entry_router *route_entry)
{
    field_values fields;
    const char *path = NULL;
    if (!read_members(call, call->entry, NULL, ONLY(PATH) | ONLY(BODY), &fields) ||
        !read_string(call, GIVEN(&fields, PATH), &path))
        return false;
    if (!path)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("path"),
                      "each request needs a path, such as \"/v1/grid/solve\"");
    api_handler *handler = route_entry(call, path);
    if (!handler)
        return false;
    static const cJSON no_fields = {.type = cJSON_Object};
    call->entry = fields.node[FIELD_BODY] ? fields.node[FIELD_BODY] : &no_fields;
    if (call->start_ns >= call->ctx->deadline_ns)
        return succeeded(call, LO_TIMED_OUT);
    put_text(call->out, "{\"status\":200,\"body\":");
    return handler(call);
}

typedef struct {
    uint64_t deadline_ns, reserve_ns; /* the reserve is for each later entry */
    size_t later;
    entry_router *route_entry;
} batch_plan;

static uint64_t earlier_by(uint64_t time_ns, uint64_t less_ns)
{
    return time_ns > less_ns ? time_ns - less_ns : 1;
}

static void begin_entry(api_call *entry, const api_call *batch, const batch_plan *plan)
{
    uint64_t reserved = plan->later * plan->reserve_ns;
    call_begin(entry, batch->in, batch->out, batch->verdicts, lo_now_ns(),
               earlier_by(plan->deadline_ns, reserved / 2));
    uint64_t search_ceiling = earlier_by(batch->search_ceiling_ns, reserved);
    if (search_ceiling < entry->search_ceiling_ns)
        entry->search_ceiling_ns = entry->ctx->search_deadline_ns = search_ceiling;
    entry->text = batch->text;
    entry->room = batch->room - batch->spent;
}

/* A problem that is the server's, not the entry's, ends the batch: it can be sent again whole. */
static bool answer_entry(api_call *batch, const cJSON *node, const batch_plan *plan)
{
    api_call entry;
    begin_entry(&entry, batch, plan);
    entry.entry = node;
    bool done = call_end(&entry, run_entry(&entry, plan->route_entry));
    batch->ctx->deadline_ns = 0; /* entries run out of time one by one; the batch never does */
    if (done) {
        batch->spent += entry.spent;
    } else if (problem_status(entry.problem.kind) == 503) {
        batch->problem = entry.problem;
        return false;
    } else {
        put_number(batch->out, "{\"status\":", problem_status(entry.problem.kind));
        put_text(batch->out, ",\"body\":");
        problem_write(batch->out, &entry.problem);
    }
    put_text(batch->out, plan->later ? "}," : "}");
    return succeeded(batch, batch->out->failed ? LO_NO_MEMORY : LO_OK);
}

bool answer_batch(api_call *call, entry_router *route_entry)
{
    enum { TYPICAL_REPLY = 400 };
    field_values fields;
    if (!read_fields(call, ONLY(REQUESTS), &fields))
        return false;
    const cJSON *requests = fields.node[FIELD_REQUESTS];
    if (!requests)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("requests"), "a batch needs its requests");
    if (!read_array(call, &requests, AT("requests"), "objects, each with \"path\" and \"body\""))
        return false;
    size_t count = json_length(requests);
    if (count > MAX_BATCH_REQUESTS)
        return REFUSE_OVER(call, MAX_BATCH_REQUESTS, count, PROBLEM_PUZZLE_TOO_LARGE,
                           AT("requests"), "the batch has too many requests");
    if (!allocated(call, output_space(call->out, count * TYPICAL_REPLY)))
        return false;
    batch_plan plan = {
        .deadline_ns = call->ctx->deadline_ns, .later = count, .route_entry = route_entry};
    plan.reserve_ns =
        (plan.deadline_ns - call->start_ns) / SEARCH_RESERVE_DIVISOR / (count + !count);
    put_text(call->out, "{\"responses\":[");
    for (const cJSON *node = requests->child; node; node = node->next) {
        plan.later--;
        if (!answer_entry(call, node, &plan) || !may_continue(call))
            return false;
    }
    put_text(call->out, "]}");
    return true;
}
