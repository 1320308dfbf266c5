/* X-Request-Id: the client's where it is safe to repeat, or else a new one. */
#ifndef SERVICE_REQUEST_ID_H
#define SERVICE_REQUEST_ID_H

enum { REQUEST_ID_SIZE = 129 };

void request_id_choose(char id[REQUEST_ID_SIZE], const char *offered); /* offered may be NULL */

#endif
