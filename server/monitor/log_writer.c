/* The buffer of log lines, and the thread that empties it. */
#include "monitor/log.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define URGENT_SIZE (64 * KIB)
#define DELAY (50 * MILLISECOND)
#define LAST_WRITE (500 * MILLISECOND)

static void write_all(const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(STDERR_FILENO, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return;
        }
    }
}

static void *keep_writing(void *self)
{
    logger *log = self;
    for (bool last = false; !last;) {
        pthread_mutex_lock(&log->lock);
        if (!log->urgent && !log->closing)
            condition_wait(&log->wake, &log->lock, read_clock(CLOCK_MONOTONIC) + DELAY);
        const char *lines = log->halves[log->filling];
        size_t size = log->size;
        log->filling ^= 1;
        log->size = 0;
        log->urgent = false;
        last = log->closing;
        pthread_mutex_unlock(&log->lock);
        write_all(lines, size);
    }
    return NULL;
}

logger *log_open(log_format format)
{
    logger *log = calloc(1, sizeof *log);
    if (!log)
        return NULL;
    log->format = format;
    pthread_mutex_init(&log->lock, NULL);
    condition_init(&log->wake);
    if (thread_start(&log->writer, keep_writing, log))
        return log;
    free(log);
    return NULL;
}

void log_close(logger *log)
{
    pthread_mutex_lock(&log->lock);
    log->closing = true;
    pthread_mutex_unlock(&log->lock);
    pthread_cond_signal(&log->wake);
    struct timespec limit = to_timespec(read_clock(CLOCK_REALTIME) + LAST_WRITE);
    if (pthread_timedjoin_np(log->writer, NULL, &limit) == 0)
        free(log); /* a writer that is still blocked keeps it */
}

void log_append(logger *log, const char *line, size_t size, bool urgent)
{
    pthread_mutex_lock(&log->lock);
    if (size <= sizeof *log->halves - log->size) {
        memcpy(log->halves[log->filling] + log->size, line, size);
        log->size += size;
    } else {
        log->dropped++;
    }
    bool wake = !log->urgent && (urgent || log->size >= URGENT_SIZE);
    log->urgent |= wake;
    pthread_mutex_unlock(&log->lock);
    if (wake)
        pthread_cond_signal(&log->wake);
}
