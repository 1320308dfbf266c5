/* The one table of routes. */
#ifndef SERVER_API_ROUTES_H
#define SERVER_API_ROUTES_H

#include "api/call/call.h"

enum { GET = 1, POST = 2 };

typedef enum {
    SERVES_JSON,
    SERVES_TEXT,
    SERVES_FILE,
    SERVES_HEALTH,
    SERVES_READINESS,
    SERVES_METRICS
} route_kind;

typedef struct {
    const char *path;
    size_t path_size;
    unsigned methods;
    route_kind kind;
    api_handler *handler; /* for JSON and text */
    const api_family *family;
    bool batchable;
} api_route;

/* The last has no methods, and stands for every unknown path. */
extern const api_route routes[];
extern const unsigned routes_count;

#define ASSETS_PREFIX "/assets/"

/* Also finds the target's query string, which is empty if it has none. */
const api_route *find_route(const char *target, const char **query);

#endif
