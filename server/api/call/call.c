#include "api/call/call.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* A search stops early, to leave time for checking and writing its best answer: by a tenth of
 * the time allowed, but by no more than this. */
#define LONGEST_MARGIN_NS UINT64_C(1000000000)

void call_begin(api_call *call, const request *in, output *out, reply_report *report,
                uint64_t start_ns, uint64_t deadline_ns)
{
    static const char empty[] = "";
    uint64_t margin = deadline_ns > start_ns ? (deadline_ns - start_ns) / 10 : 0;
    call->in = in;
    call->ctx = in->ctx;
    call->family = NULL;
    call->query = empty;
    call->text = (span){empty, empty};
    call->entry = NULL;
    call->shared = NULL;
    call->ignored.all = NULL;
    call->naming = (naming){0};
    call->start_ns = start_ns;
    call->search_ceiling_ns =
        deadline_ns - (margin < LONGEST_MARGIN_NS ? margin : LONGEST_MARGIN_NS);
    call->room = in->limits->max_body;
    call->spent = 0;
    call->out = out;
    call->size_before = out->size;
    call->report = report;
    call->verdicts_before = report->verdicts;
    call->ctx->fault = (lo_fault){0};
    call->ctx->deadline_ns = deadline_ns;
    call->ctx->search_deadline_ns = call->search_ceiling_ns;
    arena_init(&call->memory, call->ctx);
}

bool call_end(api_call *call, bool handled)
{
    output *out = call->out;
    bool done = handled && succeeded(call, out->failed ? LO_NO_MEMORY : LO_OK);
    arena_clear(&call->memory);
    if (!done) {
        out->size = call->size_before;
        out->failed = false;
        call->report->verdicts = call->verdicts_before;
    }
    return done;
}

place place_of_key(char path[sizeof(problem){0}.pointer], const char *parent, const char *key)
{
    char *end = parent ? stpcpy(stpcpy(path, parent), "/") : path;
    for (size_t i = 0; key[i] && i < LONGEST_KEY; i++)
        end = key[i] == '~'   ? stpcpy(end, "~0")
              : key[i] == '/' ? stpcpy(end, "~1")
                              : mempcpy(end, key + i, 1);
    *end = '\0';
    return AT(path);
}

static void record_kind(api_call *call, problem_kind kind)
{
    call->problem = (problem){.kind = kind};
}

__attribute__((format(printf, 3, 4))) static void append(char *text, size_t size,
                                                         const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misfires after an earlier file
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

/* An entry of a field that came as an object has a key in place of its first index. */
static place by_key(const api_call *call, place where, char path[sizeof(problem){0}.pointer])
{
    for (const keyed_field *keyed = call->naming.keyed; keyed && where.depth; keyed = keyed->next)
        if (strcmp(keyed->field, where.field) == 0 && where.index[0] < keyed->keys->count) {
            place entry = place_of_key(path, where.field, keyed->keys->names[where.index[0]]);
            return where.depth == 2 ? place_within(entry, where.index[1]) : entry;
        }
    return where;
}

void record_problem(api_call *call, problem_kind kind, place where, const char *format, ...)
{
    problem *what = &call->problem;
    char message[sizeof what->detail], path[sizeof what->pointer];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misfires after an earlier file
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    record_kind(call, kind);
    if (where.field) {
        where = by_key(call, where, path);
        append(what->pointer, sizeof what->pointer, "/%s", where.field);
        append(what->detail, sizeof what->detail, "%s", where.field);
        for (unsigned i = 0; i < where.depth; i++) {
            append(what->pointer, sizeof what->pointer, "/%" PRIu64, where.index[i]);
            bool is_cell = i + 1 == where.board_axes;
            if (where.board_axes) {
                *(is_cell ? &what->cell : &what->row) = where.index[i] + 1;
                append(what->detail, sizeof what->detail, ", %s %" PRIu64, is_cell ? "cell" : "row",
                       where.index[i] + 1);
            } else {
                append(what->detail, sizeof what->detail, "[%" PRIu64 "]", where.index[i]);
            }
        }
        append(what->detail, sizeof what->detail, ": ");
    } else {
        message[0] = (char)toupper((uint8_t)message[0]);
    }
    bool ended = message[0] && strchr(".?", message[strlen(message) - 1]);
    append(what->detail, sizeof what->detail, "%s%s", message, ended ? "" : ".");
}

void record_limit(api_call *call, uint64_t limit, uint64_t received)
{
    call->problem.has_limit = true;
    call->problem.limit = limit;
    call->problem.received = received;
}

void record_position(api_call *call, const char *text, const char *at)
{
    if (text)
        locate(text, at, &call->problem.line, &call->problem.column);
}

void record_misnumbered(api_call *call, place where, const char *complaint)
{
    record_problem(call, PROBLEM_INVALID_VALUE, where, "%s; numbers start at %s", complaint,
                   call->naming.count_from ? "1, as \"count_from\" says"
                                           : "0, unless \"count_from\" is 1");
}

static void record_fault(api_call *call, problem_kind kind)
{
    const lo_fault *fault = &call->ctx->fault;
    place where = {fault->field, fault->depth, {fault->index[0], fault->index[1]}, 0};
    char path[sizeof call->problem.pointer];
    if (fault->member)
        where.field = place_of_key(path, fault->field, fault->member).field;
    if (where.field && strcmp(where.field, "ignored") == 0 && call->ignored.all &&
        where.index[0] >= call->ignored.listed) {
        const int64_t *cell = call->ignored.all->pairs[where.index[0]];
        where = (place){"target", 2, {(uint64_t)cell[0], (uint64_t)cell[1]}, 2};
    }
    static const char *const boards[] = {"start", "target", "presses"};
    for (size_t i = 0; where.field && i < sizeof boards / sizeof *boards; i++)
        where.board_axes |= strcmp(where.field, boards[i]) == 0 ? where.depth : 0;
    if (where.field && strcmp(where.field, "start") == 0)
        where.field = field_names[call->family->start_field];
    if (fault->misnumbered)
        record_misnumbered(call, where, fault->message);
    else if (fault->message)
        record_problem(call, kind, where, "%s", fault->message);
    else
        record_kind(call, kind);
    if (fault->has_limit)
        record_limit(call, fault->limit, fault->received);
}

void record_status(api_call *call, lo_status status)
{
    switch (status) {
    case LO_INVALID:
        record_fault(call, PROBLEM_INVALID_VALUE);
        break;
    case LO_TOO_LARGE:
        record_fault(call, PROBLEM_PUZZLE_TOO_LARGE);
        break;
    case LO_NOT_REACHED:
        record_fault(call, PROBLEM_NOT_REACHED);
        call->problem.hardest_found = call->ctx->fault.hardest_found;
        call->problem.upper_bound = call->ctx->fault.upper_bound;
        break;
    case LO_NO_MEMORY:
        record_kind(call, call->ctx->over_limit ? PROBLEM_MEMORY_LIMIT : PROBLEM_MEMORY_FULL);
        if (call->ctx->over_limit)
            record_limit(call, call->in->limits->max_memory, 0);
        break;
    case LO_TIMED_OUT:
        record_fault(call, PROBLEM_TIMED_OUT);
        if (!call->ctx->fault.message)
            record_limit(call, call->in->limits->max_time_ms, 0);
        break;
    case LO_CANCELLED:
        record_kind(call, PROBLEM_UNAVAILABLE);
        break;
    default:
        record_kind(call, PROBLEM_INTERNAL);
    }
}

bool reply_has_room(api_call *call, uint64_t size, place where, const char *advice)
{
    if (call->spent + size <= call->room)
        return true;
    return REFUSE_OVER(call, call->room, call->spent + size, PROBLEM_REPLY_TOO_LARGE, where,
                       "the reply would be too large; %s", advice);
}

void *keep_output(api_call *call, output *buffer, bool wanted)
{
    void *kept = wanted && !buffer->failed ? arena_alloc(&call->memory, buffer->size) : NULL;
    if (wanted && allocated(call, kept) && buffer->size > 0)
        memcpy(kept, buffer->bytes, buffer->size);
    output_clear(buffer);
    return kept;
}
