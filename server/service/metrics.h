/* Counters, and their Prometheus text. Every label comes from a fixed set. */
#ifndef SERVICE_METRICS_H
#define SERVICE_METRICS_H

#include "api/exchange.h"

/* As in nginx: the connection ended before the reply was ready. */
enum { STATUS_CLIENT_LEFT = 499 };

bool metrics_init(void);
void metrics_clear(void);

void metrics_record(const reply *out, uint64_t duration_ns);
void metrics_reply(const request *in, reply *out);

#endif
