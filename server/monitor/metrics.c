#include "monitor/metrics.h"

#include "api/call/problem.h"
#include "api/router.h"
#include "os/units.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A status that is not listed counts as the last. */
static const unsigned statuses[] = {200, 204, 304, 400, 404, 405, 408,
                                    413, 415, 422, 499, 503, 500};
static const uint64_t bucket_us[] = {100,    500,     1000,    5000,     25000,   100000,
                                     500000, 1000000, 2500000, 10000000, 30000000};
static const char *const verdict_names[] = {"minimal", "not_minimal", "unknown", "unsolvable"};

/* The columns of a row of counters. */
enum {
    STATUSES = sizeof statuses / sizeof *statuses,
    BUCKETS = sizeof bucket_us / sizeof *bucket_us,
    VERDICTS = sizeof verdict_names / sizeof *verdict_names,
    BY_STATUS = 0,
    BY_BUCKET = BY_STATUS + STATUSES,
    BY_VERDICT = BY_BUCKET + BUCKETS + 1,
    TOTAL_NS = BY_VERDICT + VERDICTS,
    COLUMNS
};

struct metrics {
    size_t threads;
    _Atomic uint64_t rows[][COLUMNS]; /* for each thread, one for each route */
};

metrics *metrics_new(size_t threads)
{
    metrics *m = calloc(1, sizeof *m + threads * route_count() * sizeof *m->rows);
    if (m)
        m->threads = threads;
    return m;
}

void metrics_record(metrics *m, size_t thread, const reply *out, uint64_t duration_ns)
{
    assert(thread < m->threads && out->route < route_count());
    unsigned status = 0;
    while (status < STATUSES - 1 && statuses[status] != out->status)
        status++;
    unsigned bucket = 0;
    while (bucket < BUCKETS && duration_ns > bucket_us[bucket] * MICROSECOND)
        bucket++;
    _Atomic uint64_t *row = m->rows[thread * route_count() + out->route];
    row[BY_STATUS + status]++;
    row[BY_BUCKET + bucket]++;
    row[TOTAL_NS] += duration_ns;
    const uint32_t verdicts[VERDICTS] = {
        out->report.verdicts.minimal, out->report.verdicts.not_minimal,
        out->report.verdicts.unknown, out->report.verdicts.unsolvable};
    for (unsigned i = 0; i < VERDICTS; i++)
        if (verdicts[i])
            row[BY_VERDICT + i] += verdicts[i];
}

static uint64_t total(const metrics *m, unsigned route, unsigned column)
{
    uint64_t sum = 0;
    for (size_t thread = 0; thread < m->threads; thread++)
        sum += m->rows[thread * route_count() + route][column];
    return sum;
}

static void describe(FILE *text, const char *name, const char *type, const char *help)
{
    fprintf(text, "# HELP lightsout_%s %s\n# TYPE lightsout_%s %s\n", name, help, name, type);
}

#define DURATION "lightsout_request_duration_seconds"

static void print_durations(FILE *text, const metrics *m, unsigned route)
{
    uint64_t up_to[BUCKETS + 1];
    for (unsigned i = 0; i <= BUCKETS; i++)
        up_to[i] = (i ? up_to[i - 1] : 0) + total(m, route, BY_BUCKET + i);
    if (!up_to[BUCKETS])
        return;
    const char *label = route_label(route);
    double seconds = (double)total(m, route, TOTAL_NS) / 1e9;
    for (unsigned i = 0; i < BUCKETS; i++)
        fprintf(text, DURATION "_bucket{route=\"%s\",le=\"%g\"} %" PRIu64 "\n", label,
                (double)bucket_us[i] / 1e6, up_to[i]);
    fprintf(text, DURATION "_bucket{route=\"%s\",le=\"+Inf\"} %" PRIu64 "\n", label,
            up_to[BUCKETS]);
    fprintf(text, DURATION "_sum{route=\"%s\"} %.6f\n", label, seconds);
    fprintf(text, DURATION "_count{route=\"%s\"} %" PRIu64 "\n", label, up_to[BUCKETS]);
}

static void print_metrics(FILE *text, const metrics *m, const metric_reading *readings)
{
    describe(text, "requests_total", "counter", "Requests finished; 499 means the client left.");
    for (unsigned route = 0; route < route_count(); route++)
        for (unsigned i = 0; i < STATUSES; i++)
            if (total(m, route, BY_STATUS + i))
                fprintf(text, "lightsout_requests_total{route=\"%s\",status=\"%u\"} %" PRIu64 "\n",
                        route_label(route), statuses[i], total(m, route, BY_STATUS + i));

    describe(text, "request_duration_seconds", "histogram", "From request line to last byte sent.");
    for (unsigned route = 0; route < route_count(); route++)
        print_durations(text, m, route);

    describe(text, "verdicts_total", "counter", "Verdicts given.");
    for (unsigned i = 0; i < VERDICTS; i++) {
        uint64_t sum = 0;
        for (unsigned route = 0; route < route_count(); route++)
            sum += total(m, route, BY_VERDICT + i);
        fprintf(text, "lightsout_verdicts_total{verdict=\"%s\"} %" PRIu64 "\n", verdict_names[i],
                sum);
    }

    for (const metric_reading *r = readings; r->name; r++) {
        describe(text, r->name, r->type, r->help);
        fprintf(text, "lightsout_%s %" PRIu64 "\n", r->name, r->value);
    }
    describe(text, "build_info", "gauge", "The version, and the kernels in use.");
    fprintf(text, "lightsout_build_info{version=\"" LO_VERSION "\",cpu=\"%s\"} 1\n",
            lo_cpu_name(lo_cpu_in_use()));
}

void metrics_reply(const metrics *m, const metric_reading *readings, lo_context *ctx, reply *out)
{
    char *bytes = NULL;
    char *copy = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&bytes, &size);
    if (text) {
        print_metrics(text, m, readings);
        bool complete = !ferror(text);
        if (fclose(text) == 0 && complete && bytes)
            copy = lo_alloc(ctx, size, 1);
    }
    if (copy) {
        out->status = 200;
        out->content_type = "text/plain; version=0.0.4; charset=utf-8";
        out->body = out->block = memcpy(copy, bytes, size);
        out->body_size = size;
    } else {
        problem_reply(PROBLEM_MEMORY_FULL, out);
    }
    free(bytes);
}
