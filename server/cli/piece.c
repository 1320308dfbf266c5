#include "cli/piece.h"

#include "api/call/problem.h"
#include "api/router.h"
#include "os/units.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define REDRAW (200 * MILLISECOND)
#define CLEAR_LINE "\r\033[K"

static void note_progress(void *self, const lo_progress *now)
{
    ((piece *)self)->progress = *now;
}

/* Without a proof under way, the bar shows how near the bound has come to the count. */
static void draw_bar(const piece *p)
{
    static const char full[] = "####################";
    const lo_progress *now = &p->progress;
    double done = now->fraction >= 0 ? now->fraction
                                     : (double)now->lower_bound / (double)(now->press_count + 1);
    fprintf(stderr, CLEAR_LINE "[%-20.*s] %.1f s", (int)(done < 1 ? 20 * done : 20), full,
            (double)(p->drawn_ns - p->start_ns) / SECOND);
    if (now->press_count > 0)
        fprintf(stderr, ", %" PRIu64 " presses, bound %" PRIu64 "; Ctrl-C stops", now->press_count,
                now->lower_bound);
}

static lo_signal poll_piece(void *self)
{
    piece *p = self;
    if (p->ctx.progress && lo_now_ns() > p->drawn_ns + REDRAW) {
        p->drawn_ns = lo_now_ns();
        draw_bar(p);
    }
    return *p->errand->interrupted ? LO_WRAP_UP : LO_CONTINUE;
}

static void note_problem(void *self, const problem *what)
{
    piece *p = self;
    unsigned status = problem_status(what->kind);
    int own = status < 413 ? EXIT_BAD_INPUT : EXIT_PAST_LIMIT;
    put_plain(&p->complaints, span_of(p->file), false);
    put_text(&p->complaints, what->line ? ":" : ": ");
    if (what->kind == PROBLEM_UNAVAILABLE && *p->errand->interrupted) {
        own = EXIT_INTERRUPTED;
        put_text(&p->complaints, "Interrupted before there was an answer.");
    } else {
        problem_tell(&p->complaints, what);
    }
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
    p->start_ns = p->drawn_ns = lo_now_ns();
    p->ctx = (lo_context){.poll = poll_piece,
                          .user = p,
                          .memory_limit = limits.max_memory,
                          .cache = e->cache,
                          .progress = p->alone && isatty(STDERR_FILENO) ? note_progress : NULL};
    p->complaints = (output){.ctx = &p->ctx};
    router_handle(&(request){e->method, e->target, .body = p->text.start, span_size(p->text),
                             p->start_ns, &limits, .ctx = &p->ctx, .local = &local},
                  &p->out);
    if (p->drawn_ns > p->start_ns)
        fputs(CLEAR_LINE, stderr);
    if (p->status == 0 && (p->out.report.verdicts.unsolvable || p->out.report.presses_fail))
        p->status = EXIT_UNSOLVED;
}

void piece_clear(piece *p)
{
    output_clear(&p->complaints);
    lo_free(&p->ctx, p->out.block);
}
