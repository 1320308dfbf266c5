#include "api/routes.h"

#include "api/family/family.h"
#include "api/handlers/handlers.h"

#define PATH(text) .path = (text), .path_size = sizeof(text) - 1
#define PUZZLE(text, verbs, of, function)                                                          \
    {                                                                                              \
        PATH(text), .methods = (verbs), .handler = (function), .family = (of), .batchable = true   \
    }

static api_handler *route_entry(api_call *call, const char *path)
{
    const api_route *found = find_route(path, &call->query);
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

const api_route routes[] = {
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
    {PATH("/v1/judge/poj1222"), .methods = POST, .kind = SERVES_TEXT, .handler = handle_judge,
     .family = &grid_family},
    {PATH("/v1/batch"), .methods = POST, .handler = handle_batch},
    {PATH("/v1/info"), .methods = GET, .handler = handle_info, .batchable = true},
    {PATH("/healthz"), .methods = GET, .kind = SERVES_HEALTH},
    {PATH("/readyz"), .methods = GET, .kind = SERVES_READINESS},
    {PATH("/metrics"), .methods = GET, .kind = SERVES_METRICS},
    {PATH("/openapi.yaml"), .methods = GET, .kind = SERVES_FILE},
    {PATH("/openapi.json"), .methods = GET, .kind = SERVES_FILE},
    {PATH("/"), .methods = GET, .kind = SERVES_FILE},
    {PATH(ASSETS_PREFIX "{name}"), .methods = GET, .kind = SERVES_FILE},
    {PATH("unknown")},
};

enum { COUNT = sizeof routes / sizeof *routes, ASSETS = COUNT - 2, UNKNOWN = COUNT - 1 };

const unsigned routes_count = COUNT;

const api_route *find_route(const char *target, const char **query)
{
    const char *end = strchrnul(target, '?');
    size_t size = (size_t)(end - target);
    *query = end + (*end == '?');
    for (const api_route *each = routes; each < routes + ASSETS; each++)
        if (each->path_size == size && memcmp(each->path, target, size) == 0)
            return each;
    return &routes[strncmp(target, ASSETS_PREFIX, strlen(ASSETS_PREFIX)) == 0 ? ASSETS : UNKNOWN];
}
