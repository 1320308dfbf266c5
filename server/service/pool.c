#include "service/pool.h"

#include "service/threads.h"

#include <poll.h>
#include <stdatomic.h>
#include <sys/resource.h>

#define SLICE (4 * MILLISECOND)
#define EXPRESS_TIME (250 * MILLISECOND) /* a job that has had this much waits for a worker */
#define LOOK_EVERY (50 * MILLISECOND)

enum { LONG_JOB_NICENESS = 5 };

static _Atomic pool_phase current_phase;
static atomic_uint unfinished;

void pool_advance(pool_phase phase)
{
    current_phase = phase;
}

pool_phase pool_current_phase(void)
{
    return current_phase;
}

bool pool_is_idle(void)
{
    return unfinished == 0;
}

/* libmicrohttpd does not watch a suspended connection, so the job looks for itself. */
static bool is_abandoned(task *t, uint64_t now)
{
    if (!t->hung_up && now >= t->next_look_ns) {
        struct pollfd client = {.fd = t->socket, .events = POLLRDHUP};
        t->hung_up = poll(&client, 1, 0) > 0;
        t->next_look_ns = now + LOOK_EVERY;
    }
    return t->hung_up || current_phase == POOL_CLOSED;
}

/* A search whose time is up has only to hand over its best solution, so it starts afresh in the
 * express lane, and stays there. That is how deadlines hold while every worker is busy. */
static uint64_t express_rank(task *t, uint64_t now)
{
    uint64_t search_deadline = t->job->ctx.search_deadline_ns;
    bool overdue = current_phase != POOL_OPEN || (search_deadline && now >= search_deadline);
    if (overdue && !t->overdue)
        t->express_ns = 0;
    t->overdue = overdue;
    return overdue || (!t->greedy && t->express_ns < EXPRESS_TIME) ? t->express_ns : NOT_EXPRESS;
}

/* Returns with a place in a lane, or without one if the job is about to fail in any case. */
static void await_turn(task *t, uint64_t now)
{
    const request *in = &t->job->in;
    uint64_t ceiling = in->arrival_ns + in->limits->max_time_ms * MILLISECOND;
    if (t->lane == LANE_EXPRESS)
        t->express_ns += now - t->slice_start_ns;
    bool yield = true;
    while (now < ceiling && !is_abandoned(t, now)) {
        uint64_t rank = express_rank(t, now);
        uint64_t wake = lesser(now + LOOK_EVERY, ceiling);
        if (in->ctx->search_deadline_ns > now)
            wake = lesser(wake, in->ctx->search_deadline_ns);
        t->lane = lanes_wait(&t->ticket, rank, yield, wake);
        now = lo_now_ns();
        yield = false;
        if (t->lane != LANE_NONE)
            break;
    }
    t->slice_start_ns = now;
}

/* Otherwise a small request may wait out a whole time slice of the kernel's. On Linux a priority
 * belongs to one thread, and this one ends with its job. */
static void step_back(task *t)
{
    t->stepped_back = true;
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + LONG_JOB_NICENESS);
}

static lo_signal task_poll(void *self)
{
    task *t = self;
    uint64_t now = lo_now_ns();
    if (t->lane != LANE_WORKER && now - t->slice_start_ns >= SLICE)
        await_turn(t, now);
    else if (!t->stepped_back && now - t->slice_start_ns >= EXPRESS_TIME)
        step_back(t);
    if (is_abandoned(t, now))
        return LO_ABANDON;
    return current_phase == POOL_OPEN ? LO_CONTINUE : LO_WRAP_UP;
}

/* Large tables wait for a worker, so that queued jobs do not sit on memory that running ones need.
 */
static bool task_permits(void *self, size_t holding)
{
    task *t = self;
    if (t->lane != LANE_WORKER && !t->greedy && holding > budget_total() / 16) {
        t->greedy = true;
        await_turn(t, lo_now_ns());
    }
    return true;
}

static void *run_task(void *argument)
{
    task *t = argument;
    await_turn(t, lo_now_ns());
    job_run(t->job, &(supervisor){task_poll, task_permits, t});
    lanes_leave(&t->ticket);
    t->done(t->argument);
    unfinished--;
    return NULL;
}

bool pool_submit(task *t)
{
    /* Counted before the phase is read, so that a closed pool, once idle, stays idle. */
    unfinished++;
    t->next_look_ns = t->job->in.arrival_ns + LOOK_EVERY;
    if (current_phase != POOL_CLOSED && lanes_enter(&t->ticket)) {
        if (thread_start(NULL, run_task, t))
            return true;
        lanes_leave(&t->ticket);
    }
    unfinished--;
    return false;
}
