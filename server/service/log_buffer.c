#include "service/log_buffer.h"

#include "service/threads.h"
#include "service/units.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#define CAPACITY MIB
#define WAKE_AT (CAPACITY / 16)
#define DELAY (50 * MILLISECOND)
#define LAST_WRITE (500 * MILLISECOND)

/* Requests fill one half while the writer empties the other. */
static char halves[2][CAPACITY];

static struct {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t writer;
    unsigned filling;
    size_t size;
    bool urgent, stopping;
    uint64_t dropped;
} buffer = {.lock = PTHREAD_MUTEX_INITIALIZER};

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

static void *keep_writing(void *unused)
{
    for (bool last = false; !last;) {
        pthread_mutex_lock(&buffer.lock);
        if (!buffer.urgent && !buffer.stopping)
            condition_wait(&buffer.wake, &buffer.lock, read_clock(CLOCK_MONOTONIC) + DELAY);
        const char *lines = halves[buffer.filling];
        size_t size = buffer.size;
        buffer.filling ^= 1;
        buffer.size = 0;
        buffer.urgent = false;
        last = buffer.stopping;
        pthread_mutex_unlock(&buffer.lock);
        write_all(lines, size);
    }
    return unused;
}

static void wake_writer(bool *reason)
{
    pthread_mutex_lock(&buffer.lock);
    *reason = true;
    pthread_mutex_unlock(&buffer.lock);
    pthread_cond_signal(&buffer.wake);
}

bool log_buffer_start(void)
{
    condition_init(&buffer.wake);
    return thread_start(&buffer.writer, keep_writing, NULL);
}

void log_buffer_stop(void)
{
    wake_writer(&buffer.stopping);
    struct timespec limit = to_timespec(read_clock(CLOCK_REALTIME) + LAST_WRITE);
    pthread_timedjoin_np(buffer.writer, NULL, &limit);
}

void log_buffer_hurry(void)
{
    wake_writer(&buffer.urgent);
}

void log_buffer_append(const char *line, size_t size)
{
    pthread_mutex_lock(&buffer.lock);
    if (size <= CAPACITY - buffer.size) {
        memcpy(halves[buffer.filling] + buffer.size, line, size);
        buffer.size += size;
    } else {
        buffer.dropped++;
    }
    bool filling_up = buffer.size >= WAKE_AT && !buffer.urgent;
    pthread_mutex_unlock(&buffer.lock);
    if (filling_up)
        log_buffer_hurry();
}

uint64_t log_buffer_dropped(void)
{
    pthread_mutex_lock(&buffer.lock);
    uint64_t dropped = buffer.dropped;
    pthread_mutex_unlock(&buffer.lock);
    return dropped;
}
