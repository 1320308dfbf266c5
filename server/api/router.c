#include "api/router.h"

#include "api/decode/json.h"
#include "api/embedded.h"
#include "api/family/family.h"
#include "api/handlers/handlers.h"

#define ASSETS_PREFIX "/assets/"

enum { GET = 1, POST = 2 };

typedef struct api_route api_route;
struct api_route {
    const char *path;
    size_t path_size;
    void (*serve)(const api_route *found, const request *in, reply *out);
    api_handler *handler; /* for serve_call */
    const api_family *family;
    unsigned methods;
    bool batchable;
};

static const char *query_of(const char *target)
{
    const char *mark = strchrnul(target, '?');
    return mark + (*mark == '?');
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

static void serve_file(const api_route *found, const request *in, reply *out)
{
    const char *target = in->target;
    const char *name = found->path_size == 1 ? "index.html" : target + 1;
    if (strncmp(target, ASSETS_PREFIX, strlen(ASSETS_PREFIX)) == 0)
        name = target + strlen(ASSETS_PREFIX);
    size_t size = strcspn(name, "?");
    for (const embedded_file *file = embedded_files; file->name; file++)
        if (strlen(file->name) == size && memcmp(file->name, name, size) == 0) {
            succeed(out, content_type_of(file->name), file->bytes, file->size);
            out->keeping = KEEP_AND_ASK;
            return;
        }
    problem_reply(PROBLEM_NOT_FOUND, out);
}

static void serve_call(const api_route *found, const request *in, reply *out)
{
    static const char *const types[] = {[MEDIUM_JSON] = "application/json",
                                        [MEDIUM_TEXT] = "text/plain; charset=utf-8",
                                        [MEDIUM_SVG] = "image/svg+xml"};
    output text = {.ctx = in->ctx};
    api_call call;
    call_begin(&call, in, &text, &out->report, in->arrival_ns,
               in->arrival_ns + in->limits->max_time_ms * NS_PER_MS);
    call.family = found->family;
    call.query = query_of(in->target);
    if (!call_end(&call, found->handler(&call))) {
        output_clear(&text);
        problem_reply_with(in->ctx, &call.problem, out);
        return;
    }
    if (text.size > 0)
        text.bytes[text.size++] = '\n'; /* an output always has a byte to spare */
    succeed(out, types[out->report.medium], text.bytes ? text.bytes : "", text.size);
    out->block = text.bytes;
    if (*in->method != 'P' && !out->report.may_change && out->report.verdicts.unknown == 0)
        out->keeping = KEEP_LONG;
}

static void serve_health(const api_route *found, const request *in, reply *out)
{
    static const char healthy[] = "{\"status\":\"ok\"}\n";
    (void)found, (void)in;
    succeed(out, "application/json", healthy, strlen(healthy));
}

static void serve_hook(const api_route *found, const request *in, reply *out)
{
    if (!in->hooks)
        problem_reply(PROBLEM_UNAVAILABLE, out);
    else if (strcmp(found->path, "/readyz") == 0)
        in->hooks->readiness(in->hooks->service, in, out);
    else
        in->hooks->metrics(in->hooks->service, in, out);
}

static api_handler handle_batch;

#define PATH(text) .path = (text), .path_size = sizeof(text) - 1
#define PUZZLE(text, verbs, of, function)                                                          \
    {                                                                                              \
        PATH(text), .methods = (verbs), .serve = serve_call, .handler = (function),                \
                    .family = (of), .batchable = true                                              \
    }

static const api_route routes[] = {
    PUZZLE("/v1/grid/solve", GET | POST, &grid_family, handle_solve),
    PUZZLE("/v1/grid/verify", POST, &grid_family, handle_verify),
    PUZZLE("/v1/grid/analyze", GET | POST, &grid_family, handle_analyze),
    PUZZLE("/v1/grid/generate", GET | POST, &grid_family, handle_generate),
    PUZZLE("/v1/grid/table", GET, &grid_family, handle_grid_table),
    PUZZLE("/v1/ring/solve", GET | POST, &ring_family, handle_solve),
    PUZZLE("/v1/ring/verify", POST, &ring_family, handle_verify),
    PUZZLE("/v1/ring/analyze", GET | POST, &ring_family, handle_analyze),
    PUZZLE("/v1/ring/generate", GET | POST, &ring_family, handle_generate),
    PUZZLE("/v1/ring/table", GET, &ring_family, handle_ring_table),
    PUZZLE("/v1/graph/solve", POST, &graph_family, handle_solve),
    PUZZLE("/v1/graph/verify", POST, &graph_family, handle_verify),
    PUZZLE("/v1/graph/analyze", POST, &graph_family, handle_analyze),
    PUZZLE("/v1/graph/generate", POST, &graph_family, handle_generate),
    {PATH("/v1/judge/poj1222"), .methods = POST, .serve = serve_call, .handler = handle_judge,
     .family = &grid_family},
    {PATH("/v1/batch"), .methods = POST, .serve = serve_call, .handler = handle_batch},
    {PATH("/v1/merge"), .methods = POST, .serve = serve_call, .handler = handle_merge},
    {PATH("/v1/info"), .methods = GET, .serve = serve_call, .handler = handle_info,
     .batchable = true},
    {PATH("/healthz"), .methods = GET, .serve = serve_health},
    {PATH("/readyz"), .methods = GET, .serve = serve_hook},
    {PATH("/metrics"), .methods = GET, .serve = serve_hook},
    {PATH("/openapi.yaml"), .methods = GET, .serve = serve_file},
    {PATH("/openapi.json"), .methods = GET, .serve = serve_file},
    {PATH("/"), .methods = GET, .serve = serve_file},
    {PATH(ASSETS_PREFIX "{name}"), .methods = GET, .serve = serve_file},
    {PATH("unknown")}, /* with no methods; it stands for every other path */
};

enum { COUNT = sizeof routes / sizeof *routes, ASSETS = COUNT - 2, UNKNOWN = COUNT - 1 };

unsigned route_count(void)
{
    return COUNT;
}

const char *route_label(unsigned route)
{
    assert(route < COUNT);
    return routes[route].path;
}

unsigned route_of(const char *target)
{
    size_t size = (size_t)(strchrnul(target, '?') - target);
    for (unsigned i = 0; i < ASSETS; i++)
        if (routes[i].path_size == size && memcmp(routes[i].path, target, size) == 0)
            return i;
    return strncmp(target, ASSETS_PREFIX, strlen(ASSETS_PREFIX)) == 0 ? ASSETS : UNKNOWN;
}

bool route_takes_body(unsigned route)
{
    return routes[route].methods & POST;
}

bool route_is_question(unsigned route)
{
    return routes[route].handler != NULL;
}

const api_family *route_family_of_many(unsigned route)
{
    return routes[route].batchable && route_takes_body(route) ? routes[route].family : NULL;
}

static api_handler *route_entry(api_call *call, const char *path)
{
    const api_route *found = &routes[route_of(path)];
    call->query = query_of(path);
    call->family = found->family;
    if (!found->methods)
        record_problem(call, PROBLEM_NOT_FOUND, AT("path"), "there is no such route");
    else if (!found->batchable)
        record_problem(call, PROBLEM_NOT_BATCHABLE, AT("path"),
                       "a batch takes the grid, ring and graph routes, and does not nest");
    return found->batchable ? found->handler : NULL;
}

static bool handle_batch(api_call *call)
{
    return answer_batch(call, route_entry);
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

void router_init(void)
{
    json_init();
}

void router_handle(const request *in, reply *out)
{
    *out = (reply){.body = "", .route = route_of(in->target)};
    const api_route *found = &routes[out->route];
    if (found->methods & method_of(in->method))
        found->serve(found, in, out);
    else
        serve_other_method(found, in->method, out);
    /* A cache would store the reply under the URL alone, and give it to those who sent no body. */
    if (in->body_size > 0)
        out->keeping = KEEP_NEVER;
}
