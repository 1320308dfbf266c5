#include "http/stream.h"

#include <stdio.h>
#include <sys/eventfd.h>

/* Without news, the job has ended. The connection may be gone as soon as the lock is let go. */
static void hear(void *self, const request_news *news)
{
    stream *s = self;
    if (news && !s->wants_news)
        return;
    int wake_fd = s->wake_fd;
    pthread_mutex_lock(&s->lock);
    s->running = s->has_news = news != NULL;
    if (news)
        s->news = *news;
    if (s->suspended)
        MHD_resume_connection(s->handle);
    s->suspended = false;
    pthread_cond_signal(&s->ended);
    pthread_mutex_unlock(&s->lock);
    eventfd_write(wake_fd, 1);
}

void stream_submit(stream *s, int client_socket, bool wants_news)
{
    s->wants_news = wants_news;
    s->running = s->suspended = true;
    MHD_suspend_connection(s->handle); /* first, since the job may end at any moment */
    if (!job_submit(s->job, client_socket, hear, s))
        hear(s, NULL);
}

bool stream_is_running(stream *s)
{
    pthread_mutex_lock(&s->lock);
    bool running = s->running;
    pthread_mutex_unlock(&s->lock);
    return running;
}

static void take_news(stream *s)
{
    char news[NEWS_SIZE];
    news_write(news, &s->news);
    snprintf(s->line, sizeof s->line, "{\"progress\":%s}\n", news);
    s->parts[2] = span_of(s->line);
    s->has_news = false;
}

static void take_reply(stream *s)
{
    const reply *out = &s->job->out;
    snprintf(s->line, sizeof s->line, "{\"status\":%u,\"body\":", out->status);
    s->parts[0] = span_of(s->line);
    s->parts[1] = trimmed((span){out->body, out->body + out->body_size});
    s->parts[2] = span_of("}\n");
    s->last = true;
}

static ssize_t read_more(void *self, uint64_t position, char *bytes, size_t most)
{
    stream *s = self;
    (void)position;
    if (span_size(s->parts[2]) == 0 && s->last)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (span_size(s->parts[2]) == 0) {
        pthread_mutex_lock(&s->lock);
        s->suspended = s->running && !s->has_news;
        if (s->suspended)
            MHD_suspend_connection(s->handle);
        else if (s->running)
            take_news(s);
        else
            take_reply(s);
        pthread_mutex_unlock(&s->lock);
    }
    size_t size = 0;
    for (span *part = s->parts; part < s->parts + 3; part++) {
        size_t some = lesser(span_size(*part), most - size);
        if (some > 0) {
            memcpy(bytes + size, part->start, some);
            part->start += some;
        }
        size += some;
    }
    return (ssize_t)size;
}

struct MHD_Response *stream_response(stream *s, bool has_body)
{
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 16 * KIB, read_more, s, NULL);
    /* libmicrohttpd 0.9.75 sends the closing chunk even after HEAD, where a client takes it for the
     * next reply. With this option there are no chunks, and the connection closes instead. */
    if (response && !has_body)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return response;
}

void stream_close(stream *s)
{
    pthread_mutex_lock(&s->lock);
    if (s->running)
        job_abandon(s->job);
    while (s->running)
        pthread_cond_wait(&s->ended, &s->lock);
    pthread_mutex_unlock(&s->lock);
    s->last = false;
    memset(s->parts, 0, sizeof s->parts);
}
