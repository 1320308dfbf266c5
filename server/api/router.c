#include "api/router.h"

#include "api/decode/json.h"
#include "api/embedded.h"
#include "api/routes.h"

void router_init(void)
{
    json_init();
}

unsigned route_count(void)
{
    return routes_count;
}

const char *route_label(unsigned route)
{
    assert(route < routes_count);
    return routes[route].path;
}

unsigned route_of(const char *target)
{
    const char *query = NULL;
    return (unsigned)(find_route(target, &query) - routes);
}

static void succeed(reply *out, const char *content_type, const void *body, size_t size)
{
    out->status = 200;
    out->content_type = content_type;
    out->body = body;
    out->body_size = size;
}

static const char *content_type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".json", "application/json"},
        {".yaml", "application/yaml"},
    };
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof types / sizeof *types; i++)
        if (strcmp(extension, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

static void serve_file(const api_route *found, const char *target, reply *out)
{
    const char *name = found->path_size == 1 ? "index.html" : target + 1;
    if (strncmp(target, ASSETS_PREFIX, strlen(ASSETS_PREFIX)) == 0)
        name = target + strlen(ASSETS_PREFIX);
    size_t size = strcspn(name, "?");
    for (const embedded_file *file = embedded_files; file->name; file++)
        if (strlen(file->name) == size && memcmp(file->name, name, size) == 0) {
            succeed(out, content_type_of(file->name), file->bytes, file->size);
            return;
        }
    problem_reply(PROBLEM_NOT_FOUND, out);
}

static void serve_call(const api_route *found, const char *query, const request *in, reply *out)
{
    output text = {.ctx = in->ctx};
    api_call call;
    call_begin(&call, in, &text, &out->verdicts, in->arrival_ns,
               in->arrival_ns + in->limits->max_time_ms * NS_PER_MS);
    call.family = found->family;
    call.query = query;
    if (!call_end(&call, found->handler(&call))) {
        output_clear(&text);
        problem_reply_with(in->ctx, &call.problem, out);
        return;
    }
    if (text.size > 0)
        text.bytes[text.size++] = '\n'; /* an output always has a byte to spare */
    succeed(out, found->kind == SERVES_TEXT ? "text/plain; charset=utf-8" : "application/json",
            text.bytes ? text.bytes : "", text.size);
    out->block = text.bytes;
}

static unsigned method_of(const char *name)
{
    if (strcmp(name, "POST") == 0)
        return POST;
    return strcmp(name, "GET") == 0 || strcmp(name, "HEAD") == 0 ? GET : 0;
}

static void serve_other_method(const api_route *found, const char *method, reply *out)
{
    static const char *const allowed[] = {
        [GET] = "GET, HEAD, OPTIONS",
        [POST] = "POST, OPTIONS",
        [GET | POST] = "GET, HEAD, POST, OPTIONS",
    };
    out->allow = allowed[found->methods];
    if (!found->methods)
        problem_reply(PROBLEM_NOT_FOUND, out);
    else if (strcmp(method, "OPTIONS") == 0)
        out->status = 204;
    else
        problem_reply(PROBLEM_METHOD_NOT_ALLOWED, out);
}

void router_handle(const request *in, reply *out)
{
    static const char healthy[] = "{\"status\":\"ok\"}\n";
    const char *query = NULL;
    const api_route *found = find_route(in->target, &query);
    *out = (reply){.body = "", .route = (unsigned)(found - routes)};
    if (!(found->methods & method_of(in->method)))
        serve_other_method(found, in->method, out);
    else if (found->handler)
        serve_call(found, query, in, out);
    else if (found->kind == SERVES_FILE)
        serve_file(found, in->target, out);
    else if (found->kind == SERVES_HEALTH)
        succeed(out, "application/json", healthy, strlen(healthy));
    else if (!in->hooks)
        problem_reply(PROBLEM_UNAVAILABLE, out);
    else if (found->kind == SERVES_READINESS)
        in->hooks->readiness(in->hooks->service, in, out);
    else
        in->hooks->metrics(in->hooks->service, in, out);
}
