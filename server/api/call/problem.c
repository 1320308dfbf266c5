#include "api/call/problem.h"

#define TITLE_400 "Bad Request"
#define TITLE_404 "Not Found"
#define TITLE_405 "Method Not Allowed"
#define TITLE_413 "Content Too Large"
#define TITLE_415 "Unsupported Media Type"
#define TITLE_422 "Unprocessable Content"
#define TITLE_500 "Internal Server Error"
#define TITLE_503 "Service Unavailable"

#define OPENING(status, code)                                                                      \
    "{\"title\":\"" TITLE_##status "\",\"status\":" #status ",\"code\":\"" code "\",\"detail\":"
#define KIND(name, status, code, detail)                                                           \
    {status, OPENING(status, code), detail, OPENING(status, code) "\"" detail "\"}\n"},

static const struct {
    unsigned status;
    const char *opening, *detail, *whole;
} kinds[] = {PROBLEM_KINDS(KIND)};

unsigned problem_status(problem_kind kind)
{
    return kinds[kind].status;
}

void problem_reply(problem_kind kind, reply *out)
{
    out->status = kinds[kind].status;
    out->content_type = "application/problem+json";
    out->body = kinds[kind].whole;
    out->body_size = strlen(out->body);
    out->block = NULL;
}

void problem_write(output *out, const problem *what)
{
    put_string(out, kinds[what->kind].opening,
               what->detail[0] ? what->detail : kinds[what->kind].detail);
    if (what->pointer[0]) {
        put_string(out, ",\"pointer\":", what->pointer);
    }
    if (what->line) {
        put_number(out, ",\"line\":", what->line);
        put_number(out, ",\"column\":", what->column);
    }
    if (what->row)
        put_number(out, ",\"row\":", what->row);
    if (what->cell)
        put_number(out, ",\"cell\":", what->cell);
    if (what->has_limit)
        put_number(out, ",\"limit\":", what->limit);
    if (what->has_limit && what->received)
        put_number(out, ",\"received\":", what->received);
    if (what->kind == PROBLEM_NOT_REACHED) {
        put_number(out, ",\"hardest_found\":", what->hardest_found);
        put_number(out, ",\"upper_bound\":", what->upper_bound);
    }
    put_text(out, "}");
}

void problem_tell(output *out, const problem *what)
{
    if (what->line)
        put_format(out, "%zu:%zu: ", what->line, what->column);
    put_plain(out, span_of(what->detail[0] ? what->detail : kinds[what->kind].detail), false);
    if (what->has_limit) {
        put_number(out, " The limit is ", what->limit);
        put_text(out, ".");
    }
}

void problem_reply_with(lo_context *ctx, const problem *what, reply *out)
{
    output text = {.ctx = ctx};
    problem_reply(what->kind, out);
    problem_write(&text, what);
    put_text(&text, "\n");
    if (text.failed) {
        output_clear(&text);
        return;
    }
    text.bytes[text.size] = '\0'; /* an output always has a byte to spare */
    out->body = out->block = text.bytes;
    out->body_size = text.size;
}
