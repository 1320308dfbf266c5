/* Lines on their way to stderr. A thread of their own writes them, so that a request costs no
 * system call, and a blocked stderr loses lines instead of blocking requests. */
#ifndef SERVER_MONITOR_LOG_BUFFER_H
#define SERVER_MONITOR_LOG_BUFFER_H

#include "os/threads.h"

/* Requests fill one half while the writer empties the other. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t writer;
    size_t filling, size; /* which half, and how full it is */
    bool urgent, closing;
    _Atomic uint64_t dropped;
    char halves[2][MIB];
} log_buffer;

log_buffer *log_buffer_open(void);    /* NULL without memory or a thread */
void log_buffer_close(log_buffer *b); /* writes what is left, unless stderr stays blocked */

/* An urgent line is written without the usual delay. */
void log_buffer_append(log_buffer *b, const char *line, size_t size, bool urgent);

#endif
