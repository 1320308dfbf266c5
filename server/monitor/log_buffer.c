#include "monitor/log_buffer.h"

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

static void *keep_writing(void *buffer)
{
    log_buffer *b = buffer;
    for (bool last = false; !last;) {
        pthread_mutex_lock(&b->lock);
        if (!b->urgent && !b->closing)
            condition_wait(&b->wake, &b->lock, read_clock(CLOCK_MONOTONIC) + DELAY);
        const char *lines = b->halves[b->filling];
        size_t size = b->size;
        b->filling ^= 1;
        b->size = 0;
        b->urgent = false;
        last = b->closing;
        pthread_mutex_unlock(&b->lock);
        write_all(lines, size);
    }
    return NULL;
}

log_buffer *log_buffer_open(void)
{
    log_buffer *b = calloc(1, sizeof *b);
    if (!b)
        return NULL;
    pthread_mutex_init(&b->lock, NULL);
    condition_init(&b->wake);
    if (thread_start(&b->writer, keep_writing, b))
        return b;
    free(b);
    return NULL;
}

void log_buffer_close(log_buffer *b)
{
    pthread_mutex_lock(&b->lock);
    b->closing = true;
    pthread_mutex_unlock(&b->lock);
    pthread_cond_signal(&b->wake);
    struct timespec limit = to_timespec(read_clock(CLOCK_REALTIME) + LAST_WRITE);
    if (pthread_timedjoin_np(b->writer, NULL, &limit) == 0)
        free(b); /* a writer that is still blocked keeps it */
}

void log_buffer_append(log_buffer *b, const char *line, size_t size, bool urgent)
{
    pthread_mutex_lock(&b->lock);
    if (size <= sizeof *b->halves - b->size) {
        memcpy(b->halves[b->filling] + b->size, line, size);
        b->size += size;
    } else {
        b->dropped++;
    }
    bool wake = !b->urgent && (urgent || b->size >= URGENT_SIZE);
    b->urgent |= wake;
    pthread_mutex_unlock(&b->lock);
    if (wake)
        pthread_cond_signal(&b->wake);
}
