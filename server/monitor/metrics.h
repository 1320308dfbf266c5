/* Counters of requests, and their Prometheus text. Every label comes from a fixed set. */
#ifndef SERVER_MONITOR_METRICS_H
#define SERVER_MONITOR_METRICS_H

#include "api/call/exchange.h"

/* As in nginx: the connection ended before the reply was ready. */
enum { STATUS_CLIENT_LEFT = 499 };

/* Each I/O thread has counters of its own, so that threads do not contend for them. */
typedef struct metrics metrics;

metrics *metrics_new(size_t threads); /* NULL without memory; release it with free */
void metrics_record(metrics *m, size_t thread, const reply *out, uint64_t duration_ns);

/* A figure that another module keeps. */
typedef struct {
    const char *name, *type, *help;
    uint64_t value;
} metric_reading;

/* The counters, and then the readings up to one with no name. */
void metrics_reply(const metrics *m, const metric_reading *readings, lo_context *ctx, reply *out);

#endif
