/* The headers that the service reads and writes. */
#ifndef SERVER_HTTP_HEADERS_H
#define SERVER_HTTP_HEADERS_H

#include "api/exchange.h"

#include <microhttpd.h>

/* The strings belong to the connection, and are NULL where a header is absent. */
typedef struct {
    const char *content_type, *origin, *request_id;
    const char *preflight_method, *preflight_headers;
    uint64_t content_length;
    bool has_length, chunked, expects_continue;
    bool bad_framing; /* a proxy might disagree on where the body ends */
} request_headers;

request_headers headers_read(struct MHD_Connection *connection);

enum { REQUEST_ID_SIZE = 129 };

/* The client's X-Request-Id where it is safe to repeat, or else the counter's next value. */
void headers_request_id(const request_headers *asked, uint64_t counter[2],
                        char id[REQUEST_ID_SIZE]);

typedef struct {
    const request_headers *asked;
    const char *cors_setting, *request_id;
    bool closing;
} reply_headers;

/* False without memory. */
bool headers_write(struct MHD_Response *response, const reply *out, const reply_headers *with);

#endif
