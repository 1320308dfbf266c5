#include "service/metrics.h"

#include "api/base/output.h"
#include "api/problem.h"
#include "api/router.h"
#include "service/budget.h"
#include "service/lanes.h"
#include "service/log_buffer.h"
#include "service/units.h"
#include "service/watchlist.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const unsigned statuses[] = {200, 204, 400, 404, 405, 408, 413, 422, 499, 503, 500};
static const uint64_t bucket_us[] = {100,    500,     1000,    5000,     25000,   100000,
                                     500000, 1000000, 2500000, 10000000, 30000000};
static const char *const verdict_names[] = {"minimal", "not_minimal", "unknown", "unsolvable"};

/* Each route has a row of counters, laid out like this, in each thread's shard. */
enum {
    STATUSES = sizeof statuses / sizeof *statuses,
    BUCKETS = sizeof bucket_us / sizeof *bucket_us,
    VERDICTS = sizeof verdict_names / sizeof *verdict_names,
    BY_STATUS = 0,
    BY_BUCKET = BY_STATUS + STATUSES,
    BY_VERDICT = BY_BUCKET + BUCKETS + 1,
    TOTAL_NS = BY_VERDICT + VERDICTS,
    ROW_SIZE = TOTAL_NS + 1,
    SHARDS = 16
};

static _Atomic uint64_t *counters;

bool metrics_init(void)
{
    counters = calloc((size_t)SHARDS * route_count(), ROW_SIZE * sizeof *counters);
    return counters != NULL;
}

void metrics_clear(void)
{
    free(counters);
}

static _Atomic uint64_t *row(unsigned shard, unsigned route)
{
    return counters + ((size_t)shard * route_count() + route) * ROW_SIZE;
}

static void count(_Atomic uint64_t *counter, uint64_t amount)
{
    if (amount)
        atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

void metrics_record(const reply *out, uint64_t duration_ns)
{
    static atomic_uint threads_seen;
    static _Thread_local unsigned thread_number;
    if (!thread_number)
        thread_number = ++threads_seen;
    unsigned status = 0;
    while (status < STATUSES - 1 && statuses[status] != out->status)
        status++;
    unsigned bucket = 0;
    while (bucket < BUCKETS && duration_ns > bucket_us[bucket] * MICROSECOND)
        bucket++;
    _Atomic uint64_t *mine = row(thread_number % SHARDS, out->route);
    count(&mine[BY_STATUS + status], 1);
    count(&mine[BY_BUCKET + bucket], 1);
    count(&mine[TOTAL_NS], duration_ns);
    const uint32_t verdicts[VERDICTS] = {out->verdicts.minimal, out->verdicts.not_minimal,
                                         out->verdicts.unknown, out->verdicts.unsolvable};
    for (unsigned i = 0; i < VERDICTS; i++)
        count(&mine[BY_VERDICT + i], verdicts[i]);
}

static uint64_t total(unsigned route, unsigned column)
{
    uint64_t sum = 0;
    for (unsigned shard = 0; shard < SHARDS; shard++)
        sum += atomic_load_explicit(&row(shard, route)[column], memory_order_relaxed);
    return sum;
}

__attribute__((format(printf, 2, 3))) static void put_line(output *text, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    put_text(text, line);
    put_text(text, "\n");
}

static void describe(output *text, const char *name, const char *type, const char *help)
{
    put_line(text, "# HELP lightsout_%s %s\n# TYPE lightsout_%s %s", name, help, name, type);
}

static void put_requests(output *text)
{
    describe(text, "requests_total", "counter", "Requests finished; 499 means the client left.");
    for (unsigned route = 0; route < route_count(); route++)
        for (unsigned i = 0; i < STATUSES; i++)
            if (total(route, BY_STATUS + i))
                put_line(text, "lightsout_requests_total{route=\"%s\",status=\"%u\"} %" PRIu64,
                         route_label(route), statuses[i], total(route, BY_STATUS + i));
}

#define DURATION "lightsout_request_duration_seconds"

static void put_durations(output *text, unsigned route)
{
    uint64_t up_to[BUCKETS + 1];
    for (unsigned i = 0; i <= BUCKETS; i++)
        up_to[i] = (i ? up_to[i - 1] : 0) + total(route, BY_BUCKET + i);
    if (!up_to[BUCKETS])
        return;
    const char *label = route_label(route);
    for (unsigned i = 0; i < BUCKETS; i++)
        put_line(text, DURATION "_bucket{route=\"%s\",le=\"%g\"} %" PRIu64, label,
                 (double)bucket_us[i] / 1e6, up_to[i]);
    put_line(text, DURATION "_bucket{route=\"%s\",le=\"+Inf\"} %" PRIu64, label, up_to[BUCKETS]);
    put_line(text, DURATION "_sum{route=\"%s\"} %.6f", label, (double)total(route, TOTAL_NS) / 1e9);
    put_line(text, DURATION "_count{route=\"%s\"} %" PRIu64, label, up_to[BUCKETS]);
}

static void put_verdicts(output *text)
{
    describe(text, "verdicts_total", "counter", "Verdicts given.");
    for (unsigned i = 0; i < VERDICTS; i++) {
        uint64_t sum = 0;
        for (unsigned route = 0; route < route_count(); route++)
            sum += total(route, BY_VERDICT + i);
        put_line(text, "lightsout_verdicts_total{verdict=\"%s\"} %" PRIu64, verdict_names[i], sum);
    }
}

static void put_levels(output *text, const service_limits *limits)
{
    lane_census jobs = lanes_census();
    watch_census connections = watchlist_census();
    const struct {
        const char *name, *type, *help;
        uint64_t value;
    } levels[] = {
        {"workers", "gauge", "Long jobs that may run at once.", limits->workers},
        {"workers_busy", "gauge", "Jobs that hold a worker.", jobs.working},
        {"queue_length", "gauge", "Jobs waiting for a worker.", jobs.waiting + jobs.express},
        {"memory_used_bytes", "gauge", "Memory charged to the budget.", budget_used()},
        {"memory_limit_bytes", "gauge", "The memory budget.", budget_total()},
        {"requests_in_flight", "gauge", "Requests begun and not finished.", connections.in_flight},
        {"connections", "gauge", "Open connections.", connections.open},
        {"connections_timed_out_total", "counter", "Closed as idle or slow.",
         connections.timed_out},
        {"connections_evicted_total", "counter", "Closed to make room.", connections.evicted},
        {"log_lines_dropped_total", "counter", "Lost to a slow stderr.", log_buffer_dropped()},
    };
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        describe(text, levels[i].name, levels[i].type, levels[i].help);
        put_line(text, "lightsout_%s %" PRIu64, levels[i].name, levels[i].value);
    }
    describe(text, "build_info", "gauge", "The version, and the kernels in use.");
    put_line(text, "lightsout_build_info{version=\"" LO_VERSION "\",cpu=\"%s\"} 1",
             lo_cpu_name(lo_cpu_in_use()));
}

void metrics_reply(const request *in, reply *out)
{
    output text = {.ctx = in->ctx};
    put_requests(&text);
    describe(&text, "request_duration_seconds", "histogram",
             "From request line to last byte sent.");
    for (unsigned route = 0; route < route_count(); route++)
        put_durations(&text, route);
    put_verdicts(&text);
    put_levels(&text, in->limits);
    if (text.failed) {
        output_clear(&text);
        problem_reply(PROBLEM_MEMORY_FULL, out);
        return;
    }
    out->status = 200;
    out->content_type = "text/plain; version=0.0.4; charset=utf-8";
    out->body = out->block = text.bytes;
    out->body_size = text.size;
}
