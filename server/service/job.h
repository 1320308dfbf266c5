/* A request with the memory that it holds, and its first, brief try on the I/O thread. */
#ifndef SERVICE_JOB_H
#define SERVICE_JOB_H

#include "api/exchange.h"
#include "service/budget.h"

typedef struct job job;

/* Whoever runs a job is consulted at its cancellation points, and before its allocations. */
typedef struct {
    lo_signal (*poll)(void *self);
    bool (*permits)(void *self, size_t holding); /* may it hold this many bytes in all? */
    void *self;
} supervisor;

struct job {
    request in;
    reply out; /* its status is 0 until there is one */
    lo_context ctx;
    account account;
    const supervisor *supervisor; /* NULL unless it is running */
};

void job_init(job *j, const service_limits *limits, lo_cache *cache);
void job_run(job *j, const supervisor *runner);
void job_drop_reply(job *j);

/* Answers the request here and now, unless it proves to need more than a fraction of a millisecond
 * or a little memory. Then it returns false, and the job is as it was. */
bool job_try_briefly(job *j);

#endif
