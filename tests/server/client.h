/* Calls the router without a socket, for the tests, the fuzzers and the benchmark. */
#ifndef TESTS_SERVER_CLIENT_H
#define TESTS_SERVER_CLIENT_H

#include "api/router.h"

extern service_limits test_limits; /* the server's defaults, until changed */

/* From "METHOD TARGET BODY", which is cut up in place. A NUL must follow it. */
request request_from_line(lo_context *ctx, char *line, size_t size);

request post_request(lo_context *ctx, const char *target, const char *body, size_t size);

/* The request arrives now. Give the reply's block to lo_free. */
reply answer(request in);

bool reply_holds(const reply *out, const char *text);

#endif
