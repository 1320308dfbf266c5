/* The API as a function from a request to a reply. */
#ifndef SERVER_API_ROUTER_H
#define SERVER_API_ROUTER_H

#include "api/call/exchange.h"

struct api_family;

/* Once, before any thread starts. */
void router_init(void);

/* Always gives a complete reply, even with no memory at all, and leaves nothing allocated but
 * out->block. HEAD is answered as GET, and OPTIONS with 204. It changes nothing outside the reply,
 * so a request whose poll said LO_ABANDON (a 503) can simply be run again. */
void router_handle(const request *in, reply *out);

/* A bounded set of labels: one for each route, and one for all unknown paths. */
unsigned route_count(void);
const char *route_label(unsigned route);
unsigned route_of(const char *target);
bool route_takes_body(unsigned route);
bool route_is_question(unsigned route);                        /* one of those under /v1/ */
const struct api_family *route_family_of_many(unsigned route); /* NULL if it takes no `many` */

#endif
