/* The HTTP server: I/O threads that accept connections and move their bytes. Each drives a
 * libmicrohttpd daemon of its own, and all share one listening socket. */
#ifndef SERVER_HTTP_HTTP_H
#define SERVER_HTTP_HTTP_H

#include "http/watchlist.h"
#include "monitor/log.h"
#include "monitor/metrics.h"
#include "scheduler/scheduler.h"

enum { MAX_IO_THREADS = 16 };

typedef struct {
    const char *host, *cors_origin;
    uint64_t port, max_connections, client_timeout_ms, io_threads;
} http_settings;

typedef struct http_server http_server;

typedef struct {
    _Alignas(CACHE_LINE) http_server *server;
    size_t index;
    pthread_t id;
    struct MHD_Daemon *daemon;
    int wake_fd;                 /* an eventfd */
    uint64_t last_request_id[2]; /* counts on from a random number */
} io_thread;

typedef enum { HTTP_ACCEPTING, HTTP_NOT_ACCEPTING, HTTP_STOPPED } http_stage;

struct http_server {
    /* Set by the caller. */
    http_settings settings;
    scheduler *scheduler;
    logger *log;
    metrics *metrics;

    int listener;
    _Atomic http_stage stage;
    size_t running;
    io_thread threads[MAX_IO_THREADS];
    watchlist connections;
};

/* Listens, and logs the URL. After a failure it has said why, and nothing is left running. */
bool http_start(http_server *server);

void http_stop_accepting(http_server *server);
void http_stop(http_server *server); /* only once the scheduler has no job left */

#endif
