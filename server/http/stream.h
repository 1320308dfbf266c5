/* A reply that is sent while its job still runs: lines of progress, and then the job's own reply in
 * a last line. Only the newest progress is kept, so the job never waits for its reader. */
#ifndef SERVER_HTTP_STREAM_H
#define SERVER_HTTP_STREAM_H

#include "api/base/span.h"
#include "scheduler/scheduler.h"

#include <microhttpd.h>

typedef struct {
    struct MHD_Connection *handle;
    int wake_fd;
    job *job;

    /* Shared with the job's thread. */
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool wants_news, running, suspended, has_news;

    request_news news;
    bool last;
    char line[192];
    span parts[3]; /* still to be sent */
} stream;

/* Suspends the connection and submits the job. The connection goes on once there is a reply, or
 * news if that is wanted. */
void stream_submit(stream *s, int client_socket, bool wants_news);
bool stream_is_running(stream *s);

/* Each line is read when the client can take it. A reply to HEAD has no body. */
struct MHD_Response *stream_response(stream *s, bool has_body);

/* Stops the job if it still runs, and waits for that. */
void stream_close(stream *s);

#endif
