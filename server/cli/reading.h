/* Lets the command line use the API's readers on a text, with no request and no reply. */
#ifndef SERVER_CLI_READING_H
#define SERVER_CLI_READING_H

#include "api/call/call.h"
#include "os/units.h"

typedef struct {
    lo_context ctx;
    local_caller local;
    request in;
    output no_reply;
    reply_report no_report;
    api_call call;
} text_reading;

/* A NUL must follow the bytes. Give the call to call_end. */
static inline api_call *reading_begin(text_reading *r, span bytes, const service_limits *limits)
{
    *r = (text_reading){.ctx.memory_limit = limits->max_memory,
                        .in = {.body = bytes.start,
                               .body_size = span_size(bytes),
                               .limits = limits,
                               .ctx = &r->ctx,
                               .local = &r->local}};
    call_begin(&r->call, &r->in, &r->no_reply, &r->no_report, 0, NEVER);
    return &r->call;
}

#endif
