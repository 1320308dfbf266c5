/* Collects a request's body within the size limit and the memory budget. A body that is refused
 * becomes the job's reply, and the rest of it is read and dropped: a client that is still sending
 * would otherwise see a broken pipe in place of the reason. */
#ifndef SERVER_HTTP_UPLOAD_H
#define SERVER_HTTP_UPLOAD_H

#include "scheduler/scheduler.h"

typedef struct {
    uint64_t declared; /* Content-Length; 0 for a chunked body */
    uint64_t received;
    char *bytes;
    size_t capacity;
} upload;

/* Each returns false if the body is refused and too long even to drop. */
bool upload_begin(upload *u, job *j, uint64_t declared);
bool upload_append(upload *u, job *j, const char *bytes, size_t size);

void upload_finish(upload *u, job *j); /* makes it the request's body */
void upload_clear(upload *u, job *j);

#endif
