#include "api/handlers/entries.h"

#include "api/decode/json.h"

#include <stdio.h>
#include <stdlib.h>

/* Half of the time is reserved in even shares, so that a slow entry cannot starve later ones. An
 * entry stops searching when only their shares are left, and fails at half of that. */
enum { SEARCH_RESERVE_DIVISOR = 2, TYPICAL_REPLY = 400 };

static bool in_json(const entry_list *list)
{
    return list->whole->report->medium == MEDIUM_JSON;
}

bool entries_open(entry_list *list, api_call *whole, size_t count, place where, const char *opening)
{
    *list = (entry_list){whole, whole->ctx->deadline_ns, .later = count, .id.ctx = whole->ctx};
    if (count > MAX_BATCH_REQUESTS && !whole->in->local)
        return REFUSE_OVER(whole, MAX_BATCH_REQUESTS, count, PROBLEM_PUZZLE_TOO_LARGE, where,
                           "there are too many puzzles for one request; send them in parts");
    list->reserve_ns =
        (list->deadline_ns - whole->start_ns) / SEARCH_RESERVE_DIVISOR / (count + !count);
    put_text(whole->out, in_json(list) ? opening : "");
    list->entry_start = whole->out->size;
    size_t expected = count < MAX_BATCH_REQUESTS ? count : MAX_BATCH_REQUESTS;
    return allocated(whole, output_space(whole->out, expected * TYPICAL_REPLY));
}

bool entries_close(entry_list *list, bool done)
{
    output_clear(&list->id);
    put_text(list->whole->out, in_json(list) ? "]}" : "");
    return done;
}

static uint64_t earlier_by(uint64_t time_ns, uint64_t less_ns)
{
    return time_ns > less_ns ? time_ns - less_ns : 1;
}

void entry_begin(entry_list *list, api_call *entry)
{
    const api_call *whole = list->whole;
    uint64_t reserved = --list->later * list->reserve_ns;
    call_begin(entry, whole->in, whole->out, whole->report, lo_now_ns(),
               earlier_by(list->deadline_ns, reserved / 2));
    uint64_t search_ceiling = earlier_by(whole->search_ceiling_ns, reserved);
    if (search_ceiling < entry->search_ceiling_ns)
        entry->search_ceiling_ns = entry->ctx->search_deadline_ns = search_ceiling;
    entry->text = whole->text;
    entry->room = whole->room - whole->spent;
    list->id.size = 0;
    if (in_json(list))
        put_text(entry->out, "\"status\":200,\"body\":");
}

static void write_failure(const entry_list *list, const problem *what)
{
    const api_call *whole = list->whole;
    const local_caller *local = whole->in->local;
    whole->report->may_change = true;
    if (in_json(list)) {
        put_number(whole->out, "\"status\":", problem_status(what->kind));
        put_text(whole->out, ",\"body\":");
        problem_write(whole->out, what);
    } else if (local && local->prefers_text) {
        put_text(whole->out, "Not answered.");
    } else {
        put_text(whole->out, "Not answered: ");
        problem_tell(whole->out, what);
    }
}

static bool is_taken_by_caller(const entry_list *list, const problem *what)
{
    const local_caller *local = list->whole->in->local;
    output *out = list->whole->out;
    if (!local || !local->take_entry || out->failed)
        return false;
    out->bytes[out->size] = '\0'; /* an output always has a byte to spare */
    return local->take_entry(local->user, out->bytes + list->entry_start,
                             out->size - list->entry_start, what);
}

static void close_entry(entry_list *list, const problem *what)
{
    output *out = list->whole->out;
    if (list->id.size > 0 && in_json(list)) {
        put_text(out, ",\"id\":");
        put_bytes(out, list->id.bytes, list->id.size);
    } else if (list->id.size > 0) {
        put_text(out, "\nId: ");
        put_plain(out, (span){list->id.bytes, list->id.bytes + list->id.size}, false);
    }
    if (in_json(list))
        put_text(out, "}");
    if (is_taken_by_caller(list, what))
        out->size = list->entry_start;
    else if (list->later)
        put_text(out, in_json(list) ? "," : "\n\n");
    list->entry_start = out->size;
}

/* A problem that is the server's, not the entry's, ends the list: it can be sent again whole. */
bool entry_end(entry_list *list, api_call *entry, bool handled)
{
    api_call *whole = list->whole;
    bool done = call_end(entry, handled);
    whole->ctx->deadline_ns = 0; /* entries run out of time one by one; the list never does */
    if (done) {
        whole->spent += entry->spent;
    } else if (problem_status(entry->problem.kind) == 503) {
        whole->problem = entry->problem;
        return false;
    } else {
        write_failure(list, &entry->problem);
    }
    close_entry(list, done ? NULL : &entry->problem);
    return succeeded(whole, whole->out->failed || list->id.failed ? LO_NO_MEMORY : LO_OK) &&
           may_continue(whole);
}

bool entry_keep_id(entry_list *list, api_call *entry, const cJSON *id)
{
    const char *text = NULL;
    char digits[32];
    if (id && json_is(id, cJSON_Number)) {
        if (id->valuedouble > (double)LARGEST_EXACT_INTEGER ||
            id->valuedouble < -(double)LARGEST_EXACT_INTEGER)
            return REFUSE_VALUE(entry, AT("id"),
                                "a number this large loses digits; put it in quotes");
        /* The fewest digits that still give the same number. */
        for (int count = 15; count == 15 || strtod(digits, NULL) != id->valuedouble; count++)
            snprintf(digits, sizeof digits, "%.*g", count, id->valuedouble);
        put_text(&list->id, digits);
    } else if (id && !read_string(entry, id, AT("id"), &text)) {
        return entry->problem.kind == PROBLEM_INVALID_VALUE &&
               REFUSE_VALUE(entry, AT("id"), "expected a string or a number");
    } else if (text) {
        put_string(&list->id, "", text);
    }
    return entry->start_ns < entry->ctx->deadline_ns || succeeded(entry, LO_TIMED_OUT);
}
