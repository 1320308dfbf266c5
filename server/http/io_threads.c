#include "http/address.h"
#include "http/connection.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

/* Files besides open connections: the process's, each thread's, and connections being closed. */
enum { OTHER_FILES = 16, FILES_PER_THREAD = 3, CLOSING_PER_THREAD = 16 };

/* libmicrohttpd's own loops will not do. With poll, every idle connection slows every request, and
 * a burst of new ones is accepted one a round. With epoll, when exactly 128 events are ready it
 * waits for more before it handles them. MHD_run never waits, so the waiting is done here. */
static void *run_daemon(void *argument)
{
    const io_thread *self = argument;
    int events = MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd watched[] = {{.fd = events, .events = POLLIN},
                               {.fd = self->wake_fd, .events = POLLIN}};
    for (http_stage seen = HTTP_ACCEPTING; seen != HTTP_STOPPED;) {
        MHD_UNSIGNED_LONG_LONG wait_ms = INT_MAX;
        MHD_get_timeout(self->daemon, &wait_ms);
        if (wait_ms && poll(watched, 2, (int)lesser(wait_ms, INT_MAX)) > 0 && watched[1].revents)
            eventfd_read(self->wake_fd, &(eventfd_t){0});
        if (seen != self->server->stage) {
            seen = self->server->stage;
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
    if (t->wake_fd >= 0)
        close(t->wake_fd);
}

/* The daemon's connection limit lies beyond ours, since clients would wait there in silence. */
static bool start_thread(http_server *server, size_t index)
{
    io_thread *t = &server->threads[index];
    *t = (io_thread){.server = server, .index = index, .wake_fd = eventfd(0, EFD_CLOEXEC)};
    t->daemon = start_daemon(t, (unsigned)server->connections.most + CLOSING_PER_THREAD);
    if (t->wake_fd >= 0 && t->daemon &&
        getentropy(t->last_request_id, sizeof t->last_request_id) == 0 &&
        thread_start(&t->id, run_daemon, t))
        return true;
    close_daemon(t);
    return false;
}

/* Raises the limit on open files as far as needed or allowed; returns how many connections fit. */
static uint64_t claim_files(const http_settings *wanted)
{
    uint64_t reserved = OTHER_FILES + wanted->io_threads * (FILES_PER_THREAD + CLOSING_PER_THREAD);
    uint64_t needed = wanted->max_connections + reserved;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= needed)
        return wanted->max_connections;
    struct rlimit raised = {lesser(needed, files.rlim_max), files.rlim_max};
    uint64_t allowed = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
    return allowed > reserved ? allowed - reserved : 1;
}

bool http_start(http_server *server)
{
    assert(server->settings.io_threads <= MAX_IO_THREADS);
    char url[URL_SIZE];
    address local = address_of(server->settings.host, (uint16_t)server->settings.port);
    server->listener = address_listen(&local);
    const char *reason = strerror(errno);
    address_url(&local, url);
    if (server->listener < 0)
        return complain("cannot listen on %s: %s", url, reason);
    server->connections =
        (watchlist){.lock = PTHREAD_MUTEX_INITIALIZER, .most = claim_files(&server->settings)};
    for (; server->running < server->settings.io_threads; server->running++)
        if (!start_thread(server, server->running)) {
            http_stop(server);
            return complain("cannot start the HTTP threads");
        }
    char greeting[URL_SIZE + 64];
    snprintf(greeting, sizeof greeting, "lightsout " LO_VERSION " listening on %s", url);
    log_notice(server->log, greeting);
    return true;
}

static void enter_stage(http_server *server, http_stage next)
{
    server->stage = next;
    for (size_t i = 0; i < server->running; i++)
        eventfd_write(server->threads[i].wake_fd, 1);
}

void http_stop_accepting(http_server *server)
{
    enter_stage(server, HTTP_NOT_ACCEPTING);
    shutdown(server->listener, SHUT_RDWR);
}

void http_stop(http_server *server)
{
    enter_stage(server, HTTP_STOPPED);
    for (size_t i = 0; i < server->running; i++) {
        pthread_join(server->threads[i].id, NULL);
        close_daemon(&server->threads[i]);
    }
    close(server->listener);
}
