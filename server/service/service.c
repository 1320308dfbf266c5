#include "service/service.h"

#include "api/problem.h"
#include "api/router.h"
#include "service/address.h"
#include "service/blocks.h"
#include "service/io_threads.h"
#include "service/log.h"
#include "service/log_buffer.h"
#include "service/metrics.h"
#include "service/pool.h"
#include "service/units.h"
#include "service/watchlist.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define TICK (100 * MILLISECOND)
#define SHUTDOWN_TICK (10 * MILLISECOND)
#define GIVE_UP_ON_JOBS (5 * SECOND)
#define GIVE_UP_ON_CLIENTS (6 * SECOND)

enum { TICKS_PER_TRIM = 10 };

static void reply_readiness(void *unused, const request *in, reply *out)
{
    (void)unused, (void)in;
    static const char ready[] = "{\"status\":\"ok\"}\n";
    if (pool_current_phase() != POOL_OPEN) {
        problem_reply(PROBLEM_SHUTTING_DOWN, out);
        return;
    }
    out->status = MHD_HTTP_OK;
    out->content_type = "application/json";
    out->body = ready;
    out->body_size = sizeof ready - 1;
}

static void reply_metrics(void *unused, const request *in, reply *out)
{
    (void)unused;
    metrics_reply(in, out);
}

/* The main thread's work until a signal comes. */
static void keep_house(const sigset_t *stop_signals)
{
    const struct timespec tick = to_timespec(TICK);
    for (unsigned ticks = 1; sigtimedwait(stop_signals, NULL, &tick) < 0; ticks++) {
        uint64_t now = lo_now_ns();
        watchlist_sweep(now);
        blocks_trim(now);
#ifdef __GLIBC__
        if (ticks % TICKS_PER_TRIM == 0)
            malloc_trim(0);
#endif
    }
}

static bool nothing_in_flight(void)
{
    return watchlist_census().in_flight == 0;
}

/* Always waits a moment, for requests that are already on their way. */
static void wait_for(bool (*condition)(void), uint64_t until_ns)
{
    const struct timespec tick = to_timespec(SHUTDOWN_TICK);
    do
        nanosleep(&tick, NULL);
    while (!condition() && lo_now_ns() < until_ns);
}

/* The listener stays open while jobs end, so that probes are told why. No connection may be left
 * with the pool, so the wait for abandoned jobs has no limit. */
static void shut_down(int listener)
{
    uint64_t start = lo_now_ns();
    pool_advance(POOL_WRAPPING_UP);
    log_notice("lightsout is shutting down");
    wait_for(pool_is_idle, start + GIVE_UP_ON_JOBS);
    io_threads_stop_accepting();
    shutdown(listener, SHUT_RDWR);
    wait_for(nothing_in_flight, start + GIVE_UP_ON_JOBS);
    pool_advance(POOL_CLOSED);
    wait_for(pool_is_idle, NEVER);
    wait_for(nothing_in_flight, start + GIVE_UP_ON_CLIENTS);
    io_threads_stop();
    close(listener);
}

static bool serve(const site *shared, const sigset_t *stop_signals)
{
    char url[URL_SIZE];
    address local = address_of(shared->settings->host, (uint16_t)shared->settings->port);
    int listener = address_listen(&local);
    const char *reason = strerror(errno);
    address_url(&local, url);
    if (listener < 0)
        return complain("cannot listen on %s: %s", url, reason);
    if (!io_threads_start(shared, listener))
        return complain("cannot start the HTTP threads");
    char greeting[URL_SIZE + 64];
    snprintf(greeting, sizeof greeting, "lightsout " LO_VERSION " listening on %s", url);
    log_notice(greeting);
    keep_house(stop_signals);
    shut_down(listener);
    return true;
}

/* Before any thread starts, so that all of them inherit the mask. */
static sigset_t block_stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signals;
}

bool service_run(const options *settings)
{
    static const service_hooks hooks = {.readiness = reply_readiness, .metrics = reply_metrics};
    if (settings->cpu && !lo_cpu_use((lo_cpu)(settings->cpu - 1)))
        return complain("this CPU cannot run the %s kernels; try --cpu auto",
                        lo_cpu_name((lo_cpu)(settings->cpu - 1)));
    sigset_t stop_signals = block_stop_signals();
    router_init();
    budget_init(settings->max_memory);
    lanes_init((unsigned)settings->workers, (unsigned)settings->max_queue);
    log_use_format((log_format)settings->log);
    if (!log_buffer_start())
        return complain("cannot start the log thread");
    site shared = {.settings = settings,
                   .hooks = &hooks,
                   .limits = {.max_body = settings->max_body,
                              .max_memory = settings->max_memory,
                              .max_time_ms = settings->max_time_ms,
                              .workers = (unsigned)settings->workers},
                   .cache = lo_cache_new()};
    bool served = shared.cache && metrics_init() ? serve(&shared, &stop_signals)
                                                 : complain("there is no memory to start with");
    log_buffer_stop();
    metrics_clear();
    lo_cache_free(shared.cache);
    return served;
}
