#include "service/io_threads.h"

#include "service/threads.h"

#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define CONNECTION_MEMORY (32 * KIB) /* cleared for each request, so more is slower */

/* Files besides open connections: the process's, each thread's, and connections being closed. */
enum { OTHER_FILES = 16, FILES_PER_THREAD = 3, CLOSING_PER_THREAD = 16 };

typedef enum { ACCEPTING, NOT_ACCEPTING, STOPPED } io_stage;

typedef struct {
    struct MHD_Daemon *daemon;
    pthread_t thread;
    site site;
} io_thread;

static io_thread threads[MAX_IO_THREADS];
static unsigned running;
static _Atomic io_stage stage;

/* libmicrohttpd's own loops will not do. With poll, every idle connection slows every request, and
 * a burst of new ones is accepted one a round. With epoll, when exactly 128 events are ready it
 * waits for more before it handles them. MHD_run never waits, so the waiting is done here. */
static void *run_daemon(void *argument)
{
    const io_thread *self = argument;
    int events = MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd watched[] = {{.fd = events, .events = POLLIN},
                               {.fd = self->site.bell, .events = POLLIN}};
    for (io_stage seen = ACCEPTING; seen != STOPPED;) {
        MHD_UNSIGNED_LONG_LONG wait_ms = INT_MAX;
        MHD_get_timeout(self->daemon, &wait_ms);
        if (wait_ms && poll(watched, 2, (int)lesser(wait_ms, INT_MAX)) > 0 && watched[1].revents)
            eventfd_read(self->site.bell, &(eventfd_t){0});
        if (seen != stage) {
            seen = stage;
            MHD_quiesce_daemon(self->daemon);
        }
        MHD_run(self->daemon);
    }
    return NULL;
}

static void close_daemon(const io_thread *t)
{
    if (t->daemon) {
        MHD_quiesce_daemon(t->daemon); /* or it would close the shared socket */
        MHD_stop_daemon(t->daemon);
    }
    if (t->site.bell >= 0)
        close(t->site.bell);
}

/* The daemon's connection limit lies beyond ours, since clients would wait there in silence. */
static bool start_thread(io_thread *t, int listener)
{
    site *shared = &t->site;
    t->site.bell = eventfd(0, EFD_CLOEXEC);
    /* clang-format off */
    t->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, shared,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, shared,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, shared,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, shared,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)shared->max_connections + CLOSING_PER_THREAD,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY,
        MHD_OPTION_END);
    /* clang-format on */
    if (t->site.bell >= 0 && t->daemon && thread_start(&t->thread, run_daemon, t))
        return true;
    close_daemon(t);
    return false;
}

bool io_threads_start(const site *shared, int listener)
{
    uint64_t count = shared->settings->io_threads;
    uint64_t reserved = OTHER_FILES + count * (FILES_PER_THREAD + CLOSING_PER_THREAD);
    uint64_t files = machine_claim_files(shared->settings->max_connections + reserved);
    for (; running < count; running++) {
        threads[running].site = *shared;
        threads[running].site.max_connections = files > reserved ? files - reserved : 1;
        if (!start_thread(&threads[running], listener)) {
            io_threads_stop();
            return false;
        }
    }
    return true;
}

static void advance(io_stage next)
{
    stage = next;
    for (unsigned i = 0; i < running; i++)
        eventfd_write(threads[i].site.bell, 1);
}

void io_threads_stop_accepting(void)
{
    advance(NOT_ACCEPTING);
}

void io_threads_stop(void)
{
    advance(STOPPED);
    for (unsigned i = 0; i < running; i++) {
        pthread_join(threads[i].thread, NULL);
        close_daemon(&threads[i]);
    }
}
