#include "client.h"

#include <string.h>

service_limits test_limits = {
    .max_body = 64 << 20, .max_memory = 1 << 30, .max_time_ms = 30000, .workers = 1};

static char *cut_word(char *text)
{
    char *end = text + strcspn(text, " \n");
    if (*end)
        *end++ = '\0';
    return end;
}

request request_from_line(lo_context *ctx, char *line, size_t size)
{
    char *target = cut_word(line), *body = cut_word(target);
    size -= (size_t)(body - line);
    if (size > 0 && body[size - 1] == '\n')
        body[--size] = '\0';
    request in = post_request(ctx, target, body, size);
    in.method = line;
    return in;
}

request post_request(lo_context *ctx, const char *target, const char *body, size_t size)
{
    return (request){.method = "POST",
                     .target = target,
                     .body = body,
                     .body_size = size,
                     .limits = &test_limits,
                     .ctx = ctx};
}

reply answer(request in)
{
    reply out;
    in.arrival_ns = lo_now_ns();
    router_handle(&in, &out);
    return out;
}

bool reply_holds(const reply *out, const char *text)
{
    return memmem(out->body, out->body_size, text, strlen(text)) != NULL;
}
