/* Everything written to stderr. */
#ifndef SERVER_MONITOR_LOG_H
#define SERVER_MONITOR_LOG_H

#include "monitor/log_buffer.h"

typedef enum { LOG_TEXT, LOG_JSON, LOG_OFF } log_format;

typedef struct {
    log_format format;
    log_buffer *buffer;
} logger;

typedef struct {
    const char *client, *request_id; /* these two must need no escaping */
    const char *method, *target;
    unsigned status;
    size_t bytes_in, bytes_out;
    uint64_t duration_ns;
} access_entry;

void log_access(const logger *log, const access_entry *entry);
void log_notice(const logger *log, const char *message); /* even with LOG_OFF; not escaped */

/* For failures to start: prints one line at once, and returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
