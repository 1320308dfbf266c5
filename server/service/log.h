/* Everything written to stderr. */
#ifndef SERVICE_LOG_H
#define SERVICE_LOG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { LOG_TEXT, LOG_JSON, LOG_OFF } log_format;

typedef struct {
    const char *client, *request_id, *method, *target;
    unsigned status;
    size_t bytes_in, bytes_out;
    uint64_t duration_ns;
} access_entry;

void log_use_format(log_format format);

/* These two go through the log buffer. */
void log_access(const access_entry *entry);
void log_notice(const char *message); /* even with LOG_OFF; the text must need no escaping */

/* For failures to start: prints one line at once, and returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
