#include "cli/piece.h"

#include "api/call/problem.h"
#include "api/router.h"
#include "cli/signals.h"

#include <unistd.h>

static void note_progress(void *self, const lo_progress *now)
{
    ((piece *)self)->bar.progress = *now;
}

static lo_signal poll_piece(void *self)
{
    piece *p = self;
    if (p->ctx.progress)
        bar_redraw(&p->bar);
    return is_interrupted() ? LO_WRAP_UP : LO_CONTINUE;
}

/* A problem in a field whose value came from a file is in that file. */
static const char *file_of_problem(const piece *p, const problem *what)
{
    const char *key = what->pointer + (what->pointer[0] == '/');
    span field = {key, key + strcspn(key, "/")};
    for (unsigned id = 0; id < NO_FIELD; id++)
        if (p->errand->field_files[id] && spans_equal(field, span_of(field_names[id])))
            return p->errand->field_files[id];
    return p->file;
}

static void note_problem(void *self, const problem *what)
{
    piece *p = self;
    int own = problem_status(what->kind) < 413 ? EXIT_BAD_INPUT : EXIT_PAST_LIMIT;
    const char *file = file_of_problem(p, what);
    problem in_file = *what;
    for (size_t i = 0; i < p->source_count && p->sources[i].lines_before < what->line; i++) {
        file = p->sources[i].name;
        in_file.line = what->line - p->sources[i].lines_before;
    }
    put_plain(&p->complaints, span_of(file), false);
    put_text(&p->complaints, what->line ? ":" : ": ");
    if (what->kind == PROBLEM_UNAVAILABLE && is_interrupted())
        put_text(&p->complaints, "Interrupted before there was an answer.");
    else
        problem_tell(&p->complaints, &in_file);
    put_text(&p->complaints, "\n");
    p->status = own > p->status ? own : p->status;
}

void piece_answer(piece *p, size_t *whole_lines)
{
    const errand *e = p->errand;
    service_limits limits = e->limits;
    local_caller local = {e->as_json ? MEDIUM_JSON : MEDIUM_TEXT, note_problem, p, p->lines_before,
                          whole_lines};
    limits.workers = p->alone ? limits.workers : 1;
    uint64_t start_ns = lo_now_ns();
    p->bar = (progress_bar){.start_ns = start_ns, .drawn_ns = start_ns};
    p->ctx = (lo_context){.poll = poll_piece,
                          .user = p,
                          .memory_limit = limits.max_memory,
                          .cache = e->cache,
                          .progress = p->alone && isatty(STDERR_FILENO) ? note_progress : NULL};
    p->complaints = (output){.ctx = &p->ctx};
    router_handle(&(request){e->method, e->target, .body = p->text.start, span_size(p->text),
                             start_ns, &limits, .ctx = &p->ctx, .local = &local},
                  &p->out);
    bar_erase(&p->bar);
    if (p->status == 0 && (p->out.report.verdicts.unsolvable || p->out.report.presses_fail))
        p->status = EXIT_UNSOLVED;
}

void piece_clear(piece *p)
{
    output_clear(&p->complaints);
    lo_free(&p->ctx, p->out.block);
}
