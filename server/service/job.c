#include "service/job.h"

#include "api/router.h"
#include "service/units.h"

#define BRIEF_BODY (16 * KIB)
#define BRIEF_MEMORY (256 * KIB)
#define BRIEF_TIME (150 * MICROSECOND)
#define RESTING_ALLOWANCE (8 * KIB)

static void *allocate(void *user, size_t size)
{
    job *j = user;
    if (j->supervisor && !j->supervisor->permits(j->supervisor->self, j->account.held + size))
        return NULL;
    return account_allocate(&j->account, size);
}

static void release(void *user, void *block, size_t size)
{
    account_release(&((job *)user)->account, block, size);
}

static lo_signal poll_supervisor(void *user)
{
    const supervisor *runner = ((job *)user)->supervisor;
    return runner ? runner->poll(runner->self) : LO_CONTINUE;
}

void job_init(job *j, const service_limits *limits, lo_cache *cache)
{
    *j = (job){.in = {.body = "", .limits = limits, .ctx = &j->ctx},
               .ctx = {.allocate = allocate,
                       .release = release,
                       .poll = poll_supervisor,
                       .user = j,
                       .memory_limit = budget_request_limit(),
                       .cache = cache},
               .account = {.allowance = RESTING_ALLOWANCE}};
}

void job_run(job *j, const supervisor *runner)
{
    j->supervisor = runner;
    router_handle(&j->in, &j->out);
    j->supervisor = NULL;
    j->ctx.deadline_ns = j->ctx.search_deadline_ns = 0;
}

void job_drop_reply(job *j)
{
    lo_free(&j->ctx, j->out.block);
    j->out = (reply){0};
}

typedef struct {
    uint64_t until_ns, until_cpu_ns;
    bool outgrown;
} brief_try;

/* The thread may just have been preempted, so it is CPU time that decides. That clock costs a
 * system call, and is started only once the cheap one has run out. */
static lo_signal brief_poll(void *self)
{
    brief_try *attempt = self;
    if (!attempt->outgrown && lo_now_ns() > attempt->until_ns) {
        uint64_t cpu_ns = read_clock(CLOCK_THREAD_CPUTIME_ID);
        if (!attempt->until_cpu_ns)
            attempt->until_cpu_ns = cpu_ns + BRIEF_TIME;
        attempt->outgrown = cpu_ns > attempt->until_cpu_ns;
    }
    return attempt->outgrown ? LO_ABANDON : LO_CONTINUE;
}

static bool brief_permits(void *self, size_t holding)
{
    brief_try *attempt = self;
    attempt->outgrown |= holding > BRIEF_MEMORY;
    return !attempt->outgrown;
}

bool job_try_briefly(job *j)
{
    if (j->in.body_size > BRIEF_BODY)
        return false;
    brief_try attempt = {.until_ns = j->in.arrival_ns + BRIEF_TIME};
    account_set_allowance(&j->account, BRIEF_MEMORY);
    job_run(j, &(supervisor){brief_poll, brief_permits, &attempt});
    if (!attempt.outgrown && account_set_allowance(&j->account, RESTING_ALLOWANCE))
        return true;
    job_drop_reply(j);
    account_set_allowance(&j->account, RESTING_ALLOWANCE);
    return false;
}
