#include "bindings/lightsout_call.h"

#include "api/call/news.h"
#include "api/call/problem.h"
#include "api/router.h"
#include "os/machine.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

#define NO_CEILING_MS (UINT64_C(100) * 365 * 86400000)

/* What all calls in a process share. */
static service_limits limits;
static lo_cache *cache;
static locale_t plain_locale; /* the host's may have a decimal comma, or its own capitals */

static void set_up(void)
{
    machine available = machine_measure("");
    limits = (service_limits){.max_body = (size_t)(available.memory / 8),
                              .max_memory = (size_t)(available.memory / 2),
                              .max_time_ms = NO_CEILING_MS,
                              .workers = (unsigned)available.cpus};
    cache = lo_cache_new();
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    router_init();
}

typedef struct {
    lightsout_listener *listener;
    void *user;
    locale_t host_locale;
    lo_context *ctx;
    bool is_piece;
    uint64_t start_ns;
    request_news news;
    lo_signal signal; /* the strongest that the listener has given */
} caller;

static void tell(caller *c, int event, const char *text, size_t size)
{
    uselocale(c->host_locale);
    int answer = c->listener(c->user, event, text, size);
    uselocale(plain_locale);
    if (answer == LIGHTSOUT_CANCEL)
        c->signal = LO_ABANDON;
    else if (answer == LIGHTSOUT_WRAP_UP && c->signal == LO_CONTINUE)
        c->signal = LO_WRAP_UP;
}

static void note_progress(void *self, const lo_progress *now)
{
    caller *c = self;
    c->news.has_solution = true;
    c->news.progress = *now;
}

static lo_signal poll_caller(void *self)
{
    caller *c = self;
    /* A piece tells its entries instead, and spares each small level the reading of the clock. */
    uint64_t elapsed_ns = c->is_piece ? 0 : lo_now_ns() - c->start_ns;
    if (elapsed_ns >= c->news.elapsed_ns + NEWS_INTERVAL_NS) {
        char text[NEWS_SIZE];
        c->news.elapsed_ns = elapsed_ns;
        tell(c, LIGHTSOUT_PROGRESS, text, news_write(text, &c->news));
    }
    tell(c, LIGHTSOUT_TICK, "", 0);
    return c->signal;
}

static bool take_entry(void *self, const char *text, size_t size, const problem *what)
{
    caller *c = self;
    if (what) {
        reply document;
        problem_reply_with(c->ctx, what, &document);
        tell(c, LIGHTSOUT_PROBLEM, document.body, document.body_size);
        lo_free(c->ctx, document.block);
    }
    tell(c, LIGHTSOUT_ENTRY, text, size);
    return c->is_piece;
}

/* Returns what follows the options. An unknown one is left there, and so names no route. */
static const char *take_options(const char *at, caller *c, local_caller *local)
{
    static const char piece[] = ";piece=";
    while (*at == ';') {
        span option = {at, at + 1 + strcspn(at + 1, ";?")};
        if (spans_equal(option, span_of(";text"))) {
            local->prefers_text = true;
        } else if (starts_with(option, piece) && is_digit_at(at + strlen(piece)) &&
                   is_all_digits((span){at + strlen(piece), option.end})) {
            c->is_piece = true;
            local->lines_before = strtoul(at + strlen(piece), NULL, 10);
        } else {
            break;
        }
        at = option.end;
    }
    return at;
}

/* The router wants a NUL after the body, so that is copied beside the target. */
static void answer(caller *c, const char *route, span body, reply *out)
{
    static const char prefix[] = "/v1/";
    char *target = lo_alloc(c->ctx, sizeof prefix + strlen(route) + span_size(body) + 1, 1);
    if (!target) {
        problem_reply(PROBLEM_MEMORY_FULL, out);
        return;
    }
    local_caller local = {.take_entry = c->listener ? take_entry : NULL, .user = c};
    size_t path_size = strcspn(route, ";?");
    const char *query = take_options(route + path_size, c, &local);
    char *copy = stpcpy(mempcpy(stpcpy(target, prefix), route, path_size), query) + 1;
    *(char *)mempcpy(copy, body.start, span_size(body)) = '\0';
    service_limits own = limits;
    own.workers = c->is_piece ? 1 : own.workers;
    router_handle(&(request){route_takes_body(route_of(target)) ? "POST" : "GET", target,
                             .body = copy, span_size(body), c->start_ns, &own, .ctx = c->ctx,
                             .local = &local},
                  out);
    lo_free(c->ctx, target);
    if (c->listener && out->status == 200 &&
        (out->report.verdicts.unsolvable || out->report.presses_fail))
        tell(c, LIGHTSOUT_UNSOLVED, "", 0);
}

int lightsout_call(const char *route, const void *body, size_t body_size, char **reply_body,
                   size_t *reply_size, lightsout_listener *listener, void *user)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
    caller c = {listener, user, uselocale(plain_locale), .start_ns = lo_now_ns()};
    lo_context ctx = {.poll = listener ? poll_caller : NULL,
                      .user = &c,
                      .memory_limit = limits.max_memory,
                      .cache = cache,
                      .progress = listener ? note_progress : NULL};
    c.ctx = &ctx;
    reply out = {0};
    const char *bytes = body_size ? body : "";
    if (body_size > limits.max_body)
        problem_reply(PROBLEM_BODY_TOO_LARGE, &out);
    else
        answer(&c, route, (span){bytes, bytes + body_size}, &out);
    *reply_body = malloc(out.body_size + 1);
    *reply_size = *reply_body ? out.body_size : 0;
    if (*reply_body)
        *(char *)mempcpy(*reply_body, out.body, out.body_size) = '\0';
    lo_free(&ctx, out.block);
    uselocale(c.host_locale);
    return (int)(*reply_body ? out.status : problem_status(PROBLEM_MEMORY_FULL));
}

void lightsout_free(char *reply_body)
{
    free(reply_body);
}
