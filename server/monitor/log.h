/* Everything written to stderr. Lines wait in a buffer for a thread that writes them, so that a
 * request costs no system call, and a blocked stderr loses lines instead of blocking requests. */
#ifndef SERVER_MONITOR_LOG_H
#define SERVER_MONITOR_LOG_H

#include "os/threads.h"

typedef enum { LOG_TEXT, LOG_JSON, LOG_OFF } log_format;

typedef struct {
    log_format format;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t writer;
    size_t filling, size; /* which half requests fill while the writer empties the other */
    bool urgent, closing;
    _Atomic uint64_t dropped;
    char halves[2][MIB];
} logger;

logger *log_open(log_format format); /* NULL without memory or a thread */
void log_close(logger *log);         /* writes what is left, unless stderr stays blocked */
void log_append(logger *log, const char *line, size_t size, bool urgent); /* urgent: no delay */

typedef struct {
    const char *client, *request_id; /* these two must need no escaping */
    const char *method, *target;
    unsigned status;
    size_t bytes_in, bytes_out;
    uint64_t duration_ns;
} access_entry;

void log_access(logger *log, const access_entry *entry);
void log_notice(logger *log, const char *message); /* even with LOG_OFF; not escaped */

/* For failures to start: prints one line at once, and returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
