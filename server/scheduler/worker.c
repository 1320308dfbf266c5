/* A job on a thread of its own. Whenever the core polls or allocates, the thread may have to wait
 * for its turn. */
#include "api/call/problem.h"
#include "scheduler/scheduler.h"

#include <poll.h>
#include <sys/resource.h>

#define SLICE (4 * MILLISECOND)
#define LONG_JOB (250 * MILLISECOND) /* past this it gets no more slices, or a lower priority */
#define NEWS_INTERVAL (250 * MILLISECOND)
#define CLIENT_CHECK_INTERVAL (50 * MILLISECOND)

enum { LONG_JOB_NICENESS = 5 };

/* Nobody else watches the socket while its job runs. */
static bool is_abandoned(job *j, uint64_t now)
{
    if (!j->client_left && now >= j->next_client_check_ns) {
        struct pollfd client = {.fd = j->client_socket, .events = POLLRDHUP};
        if (poll(&client, 1, 0) > 0)
            j->client_left = true;
        j->next_client_check_ns = now + CLIENT_CHECK_INTERVAL;
    }
    return j->client_left || j->scheduler->phase == PHASE_CLOSED;
}

/* A search whose time is up has only to hand over its best solution, so it ranks as a new job, and
 * gets slices until it is done. That is how deadlines hold while every worker is busy. */
static uint64_t slice_rank(job *j, uint64_t now)
{
    uint64_t deadline = j->ctx.search_deadline_ns;
    bool overdue = j->scheduler->phase != PHASE_OPEN || (deadline && now >= deadline);
    if (overdue && !j->overdue)
        j->time_in_slices_ns = 0;
    j->overdue = overdue;
    bool may_be_cheap = !j->needs_worker && j->time_in_slices_ns < LONG_JOB;
    return overdue || may_be_cheap ? j->time_in_slices_ns : WANTS_NO_SLICE;
}

/* Returns with a slice or a worker, or with neither if the job is about to fail in any case. */
static void await_turn(job *j, uint64_t now)
{
    uint64_t ceiling = j->in.arrival_ns + j->in.limits->max_time_ms * MILLISECOND;
    if (j->holds == GRANT_SLICE)
        j->time_in_slices_ns += now - j->granted_ns;
    for (bool first = true; now < ceiling && !is_abandoned(j, now); first = false) {
        uint64_t wake = lesser(now + CLIENT_CHECK_INTERVAL, ceiling);
        if (j->ctx.search_deadline_ns > now)
            wake = lesser(wake, j->ctx.search_deadline_ns);
        j->holds = queue_wait(&j->scheduler->queue, &j->ticket, slice_rank(j, now), first, wake);
        now = lo_now_ns();
        if (j->holds != GRANT_NOTHING)
            break;
    }
    j->granted_ns = now;
}

static lo_signal poll_in_turn(void *self)
{
    job *j = self;
    uint64_t now = lo_now_ns();
    if (j->holds != GRANT_WORKER && now - j->granted_ns >= SLICE) {
        await_turn(j, now);
    } else if (!j->priority_lowered && now - j->granted_ns >= LONG_JOB) {
        /* So that the kernel runs small requests first. On Linux this affects only this thread. */
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + LONG_JOB_NICENESS);
        j->priority_lowered = true;
    }
    if (j->ctx.progress && now - j->in.arrival_ns >= j->news.elapsed_ns + NEWS_INTERVAL) {
        j->news.elapsed_ns = now - j->in.arrival_ns;
        j->listener(j->listener_argument, &j->news);
    }
    if (is_abandoned(j, now))
        return LO_ABANDON;
    return j->scheduler->phase == PHASE_OPEN ? LO_CONTINUE : LO_WRAP_UP;
}

/* Large tables wait for a worker, so that waiting jobs do not hold what running ones need. */
static void *allocate_in_turn(void *self, size_t size)
{
    job *j = self;
    bool large = j->account.held + size > j->scheduler->budget.total / 16;
    if (large && j->holds != GRANT_WORKER && !j->needs_worker) {
        j->needs_worker = true;
        await_turn(j, lo_now_ns());
    }
    return account_allocate(&j->account, size);
}

static void *run_in_turn(void *self)
{
    job *j = self;
    scheduler *s = j->scheduler;
    await_turn(j, lo_now_ns());
    job_run(j, poll_in_turn, allocate_in_turn);
    queue_leave(&s->queue, &j->ticket);
    if (s->phase != PHASE_OPEN && j->out.status == problem_status(PROBLEM_SHUTTING_DOWN)) {
        lo_free(&j->ctx, j->out.block);
        problem_reply(PROBLEM_SHUTTING_DOWN, &j->out);
    }
    j->listener(j->listener_argument, NULL);
    s->unfinished--;
    return NULL;
}

bool job_submit(job *j, int client_socket, job_listener *listener, void *argument)
{
    scheduler *s = j->scheduler;
    j->client_socket = client_socket;
    j->listener = listener;
    j->listener_argument = argument;
    j->next_client_check_ns = j->in.arrival_ns + CLIENT_CHECK_INTERVAL;
    /* Counted before the phase is read, so that a closed scheduler, once idle, stays idle. */
    s->unfinished++;
    if (s->phase != PHASE_CLOSED && queue_enter(&s->queue, &j->ticket)) {
        if (thread_start(NULL, run_in_turn, j))
            return true;
        queue_leave(&s->queue, &j->ticket);
    }
    s->unfinished--;
    return false;
}
