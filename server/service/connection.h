/* One connection, and each request on it from its first line to its log entry. These are
 * libmicrohttpd's callbacks; each takes a `site` as its first argument. */
#ifndef SERVICE_CONNECTION_H
#define SERVICE_CONNECTION_H

#include "api/exchange.h"
#include "service/options.h"

#include <microhttpd.h>

/* What the connections of one I/O thread share. */
typedef struct {
    const options *settings;
    service_limits limits;
    const service_hooks *hooks;
    uint64_t max_connections;
    lo_cache *cache;
    int bell; /* an eventfd that wakes the thread */
} site;

void on_connection(void *shared, struct MHD_Connection *handle, void **state,
                   enum MHD_ConnectionNotificationCode event);
void *on_request_line(void *shared, const char *target, struct MHD_Connection *handle);
enum MHD_Result on_request(void *shared, struct MHD_Connection *handle, const char *path,
                           const char *method, const char *version, const char *bytes, size_t *size,
                           void **state);
void on_request_end(void *shared, struct MHD_Connection *handle, void **state,
                    enum MHD_RequestTerminationCode reason);

#endif
