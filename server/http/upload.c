#include "http/upload.h"

#include "api/call/problem.h"

#include <assert.h>
#include <string.h>

#define FIRST_CAPACITY (4 * KIB)
#define MOST_DROPPED (64 * MIB) /* beyond the size limit */

static void refuse_size(const upload *u, job *j)
{
    problem what = {.kind = PROBLEM_BODY_TOO_LARGE,
                    .has_limit = true,
                    .limit = j->in.limits->max_body,
                    .received = u->declared};
    job_drop_reply(j);
    problem_reply_with(&j->ctx, &what, &j->out);
}

/* Memory follows what has arrived, so that a mere promise of a large body holds none. Where the
 * length is known, the buffer grows sixteenfold up to it, which leaves little to copy. */
static size_t next_capacity(const upload *u, size_t max_body)
{
    size_t capacity = u->declared > u->received ? u->declared : u->received;
    if (!u->declared)
        return lesser(2 * u->received + FIRST_CAPACITY, max_body);
    while (capacity / 16 >= u->received && capacity > FIRST_CAPACITY)
        capacity /= 16;
    return capacity;
}

static bool grow(upload *u, job *j, size_t stored)
{
    size_t capacity = next_capacity(u, j->in.limits->max_body);
    assert(capacity >= u->received);
    char *bytes = lo_alloc(&j->ctx, capacity + 1, 1);
    if (!bytes)
        return false;
    if (stored)
        memcpy(bytes, u->bytes, stored);
    lo_free(&j->ctx, u->bytes);
    u->bytes = bytes;
    u->capacity = capacity;
    return true;
}

bool upload_begin(upload *u, job *j, uint64_t declared)
{
    size_t max_body = j->in.limits->max_body;
    *u = (upload){.declared = declared};
    j->account.uploading = true;
    if (declared > max_body)
        refuse_size(u, j);
    else if (!account_has_room(&j->account, declared))
        problem_reply(PROBLEM_MEMORY_FULL, &j->out);
    return declared <= max_body + MOST_DROPPED;
}

bool upload_append(upload *u, job *j, const char *bytes, size_t size)
{
    size_t max_body = j->in.limits->max_body;
    size_t stored = u->received;
    u->received += size;
    if (!u->declared && stored <= max_body && u->received > max_body)
        refuse_size(u, j);
    if (!j->out.status && u->received > u->capacity && !grow(u, j, stored))
        problem_reply(PROBLEM_MEMORY_FULL, &j->out);
    if (j->out.status)
        upload_clear(u, j);
    else
        memcpy(u->bytes + stored, bytes, size);
    return u->received <= max_body + MOST_DROPPED;
}

void upload_finish(upload *u, job *j)
{
    j->account.uploading = false;
    if (!u->bytes)
        return;
    u->bytes[u->received] = '\0';
    j->in.body = u->bytes;
    j->in.body_size = u->received;
}

void upload_clear(upload *u, job *j)
{
    lo_free(&j->ctx, u->bytes);
    u->bytes = NULL;
    u->capacity = 0;
}
