/* One request and its reply, with no socket in sight: what the transport and the API share. */
#ifndef SERVER_API_CALL_EXCHANGE_H
#define SERVER_API_CALL_EXCHANGE_H

#include "lightsout.h"

/* The settings that replies depend on. */
typedef struct {
    size_t max_body, max_memory;
    uint64_t max_time_ms;
    unsigned workers;
} service_limits;

typedef struct service_hooks service_hooks;
struct problem;

typedef enum { MEDIUM_JSON, MEDIUM_TEXT, MEDIUM_SVG } reply_medium;

/* What lightsout_call adds to a request. Such a request came through no URL, and may list any
 * number of puzzles. */
typedef struct {
    bool prefers_text;   /* unless the request names an `output` */
    size_t lines_before; /* the body is a piece of a longer text of `many` puzzles */
    /* Told each entry of a list, with a NUL after it, and its problem or NULL. If it returns true,
     * the reply leaves the entry out. */
    bool (*take_entry)(void *user, const char *text, size_t size, const struct problem *what);
    void *user;
} local_caller;

typedef struct {
    const char *method;
    const char *target;       /* path and query as sent, still percent-encoded */
    const char *content_type; /* or NULL */
    const char *body;         /* never NULL, and followed by a NUL that body_size leaves out */
    size_t body_size;
    uint64_t arrival_ns; /* by lo_now_ns; deadlines count from here */
    const service_limits *limits;
    const service_hooks *hooks; /* or NULL, and then their routes answer 503 */
    /* All memory for the request comes from here. The caller sets the allocator, poll, cache and
     * memory_limit; the API sets the deadlines. */
    lo_context *ctx;
    void (*progress)(void *user,
                     const lo_progress *now); /* for the context, if that is asked for */
    const local_caller *local;                /* or NULL */
} request;

/* Minimality verdicts given, for the metrics. A batch gives many. */
typedef struct {
    uint32_t minimal, not_minimal, unknown, unsolvable;
} verdict_tally;

typedef enum { KEEP_NEVER, KEEP_AND_ASK, KEEP_LONG } reply_keeping; /* by a cache */

/* What a handler tells of its reply, beside the body. */
typedef struct {
    verdict_tally verdicts;
    reply_medium medium;
    bool may_change;   /* another run could answer otherwise, for a reason that is no verdict */
    bool presses_fail; /* verify found so */
} reply_report;

typedef struct {
    unsigned status;
    const char *content_type;
    const char *body;
    size_t body_size;
    void *block;       /* to lo_free once the body is sent; NULL where the body is static */
    const char *allow; /* the Allow header, for 405 and OPTIONS; otherwise NULL */
    unsigned route;    /* below route_count() */
    reply_report report;
    reply_keeping keeping;
} reply;

/* What only a running service can answer. The router finds these routes and handles their wrong
 * methods and OPTIONS, like any other's. */
struct service_hooks {
    void (*readiness)(void *service, const request *in, reply *out);
    void (*metrics)(void *service, const request *in, reply *out);
    void *service;
};

#endif
