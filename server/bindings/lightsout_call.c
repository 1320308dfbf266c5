#include "bindings/lightsout_call.h"

#include "api/call/news.h"
#include "api/call/problem.h"
#include "api/router.h"
#include "os/machine.h"

#include <pthread.h>
#include <stdlib.h>

#define NO_CEILING_MS (UINT64_C(100) * 365 * 86400000)

/* What all calls in a process share. */
static service_limits limits;
static lo_cache *cache;

static void set_up(void)
{
    machine available = machine_measure("");
    limits = (service_limits){.max_body = (size_t)(available.memory / 8),
                              .max_memory = (size_t)(available.memory / 2),
                              .max_time_ms = NO_CEILING_MS,
                              .workers = (unsigned)available.cpus};
    cache = lo_cache_new();
    router_init();
}

typedef struct {
    lightsout_listener *listener;
    void *user;
    uint64_t start_ns;
    request_news news;
    lo_signal signal; /* the strongest that the listener has given */
} caller;

static void tell(caller *c, int event, const char *text, size_t size)
{
    int answer = c->listener(c->user, event, text, size);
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
    uint64_t elapsed_ns = lo_now_ns() - c->start_ns;
    if (elapsed_ns >= c->news.elapsed_ns + NEWS_INTERVAL_NS) {
        char text[NEWS_SIZE];
        c->news.elapsed_ns = elapsed_ns;
        tell(c, LIGHTSOUT_PROGRESS, text, news_write(text, &c->news));
    }
    tell(c, LIGHTSOUT_TICK, "", 0);
    return c->signal;
}

static void ignore_problem(void *self, const problem *what)
{
    (void)self, (void)what;
}

/* The router wants a NUL after the body, so that is copied beside the target. */
static void answer(caller *c, lo_context *ctx, const char *route, span body, reply *out)
{
    static const char prefix[] = "/v1/";
    char *target = lo_alloc(ctx, sizeof prefix + strlen(route) + span_size(body) + 1, 1);
    if (!target) {
        problem_reply(PROBLEM_MEMORY_FULL, out);
        return;
    }
    char *copy = stpcpy(stpcpy(target, prefix), route) + 1;
    *(char *)mempcpy(copy, body.start, span_size(body)) = '\0';
    router_handle(&(request){route_takes_body(route_of(target)) ? "POST" : "GET", target,
                             .body = copy, span_size(body), c->start_ns, &limits, .ctx = ctx,
                             .local = &(local_caller){.complain = ignore_problem}},
                  out);
    lo_free(ctx, target);
}

int lightsout_call(const char *route, const void *body, size_t body_size, char **reply_body,
                   size_t *reply_size, lightsout_listener *listener, void *user)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
    caller c = {listener, user, .start_ns = lo_now_ns()};
    lo_context ctx = {.poll = listener ? poll_caller : NULL,
                      .user = &c,
                      .memory_limit = limits.max_memory,
                      .cache = cache,
                      .progress = listener ? note_progress : NULL};
    reply out = {0};
    const char *bytes = body_size ? body : "";
    if (body_size > limits.max_body)
        problem_reply(PROBLEM_BODY_TOO_LARGE, &out);
    else
        answer(&c, &ctx, route, (span){bytes, bytes + body_size}, &out);
    *reply_body = malloc(out.body_size + 1);
    *reply_size = *reply_body ? out.body_size : 0;
    if (*reply_body)
        *(char *)mempcpy(*reply_body, out.body, out.body_size) = '\0';
    lo_free(&ctx, out.block);
    return (int)(*reply_body ? out.status : problem_status(PROBLEM_MEMORY_FULL));
}

void lightsout_free(char *reply_body)
{
    free(reply_body);
}
