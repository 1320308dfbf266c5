/* A job on a thread of its own. Whenever the core polls or allocates, the thread may have to wait
 * for its turn. */
#include "api/call/problem.h"
#include "scheduler/scheduler.h"

#include <poll.h>
#include <sys/resource.h>

#define LONG_JOB (250 * MILLISECOND) /* past this, its thread has a lower priority */
#define CLIENT_CHECK_INTERVAL (50 * MILLISECOND)

enum { LONG_JOB_NICENESS = 5 };

/* A search with no proof under way only polishes its answer, and will use all the time that it is
 * allowed. Its time counts this many times over, so that it soon gives way to work that can end. */
enum { POLISHING_WEIGHT = 16 };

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

/* Counts the time since the last poll, once for each worker that the job used. */
static void charge(job *j, uint64_t now)
{
    uint64_t work = (now - j->charged_until_ns) * (1 + j->helpers);
    j->turn_work_ns += work;
    j->had_ns += j->polishing ? POLISHING_WEIGHT * work : work;
    if (j->claim.overdue)
        j->had_overdue_ns += work;
    j->charged_until_ns = now;
    j->polishing = false;
}

/* A search whose time is up has only to hand over its best solution, so only the time that it has
 * had since then counts. That is how deadlines hold while every worker is busy. */
static claim renew_claim(job *j, uint64_t now)
{
    uint64_t deadline = j->ctx.search_deadline_ns;
    j->claim.overdue = j->scheduler->phase != PHASE_OPEN || (deadline && now >= deadline);
    j->claim.time_had_ns = j->claim.overdue ? j->had_overdue_ns : j->had_ns;
    return j->claim;
}

/* Returns with a worker, or without one if the job is about to fail in any case. */
static void await_turn(job *j, uint64_t now)
{
    job_queue *queue = &j->scheduler->queue;
    uint64_t ceiling = j->in.arrival_ns + j->in.limits->max_time_ms * MILLISECOND;
    while (j->ticket.workers == 0 && now < ceiling && !is_abandoned(j, now)) {
        uint64_t wake = lesser(now + CLIENT_CHECK_INTERVAL, ceiling);
        if (j->ctx.search_deadline_ns > now)
            wake = lesser(wake, j->ctx.search_deadline_ns);
        queue_wait(queue, &j->ticket, wake);
        now = lo_now_ns();
        bool was_overdue = j->claim.overdue;
        if (renew_claim(j, now).overdue != was_overdue)
            queue_claim(queue, &j->ticket, j->claim);
    }
    j->turn_began_ns = j->charged_until_ns = now;
    j->turn_work_ns = 0;
}

static void take_next_turn(job *j, uint64_t now)
{
    queue_end_turn(&j->scheduler->queue, &j->ticket, renew_claim(j, now), j->turn_work_ns);
    await_turn(j, now);
}

static bool is_much_memory(const job *j, size_t size)
{
    return size > j->scheduler->budget.total / 16;
}

static lo_signal poll_in_turn(void *self)
{
    job *j = self;
    uint64_t now = lo_now_ns();
    charge(j, now);
    if (now - j->turn_began_ns >= TURN || j->ticket.workers == 0) {
        j->claim.large &= is_much_memory(j, j->account.held);
        take_next_turn(j, now);
    }
    if (!j->priority_lowered && j->had_ns >= LONG_JOB) {
        /* So that the kernel runs small requests first. On Linux this affects only this thread. */
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + LONG_JOB_NICENESS);
        j->priority_lowered = true;
    }
    if (job_asks_for_progress(j) &&
        now - j->in.arrival_ns >= j->news.elapsed_ns + NEWS_INTERVAL_NS) {
        j->news.elapsed_ns = now - j->in.arrival_ns;
        j->listener(j->listener_argument, &j->news);
    }
    if (is_abandoned(j, now))
        return LO_ABANDON;
    return j->scheduler->phase == PHASE_OPEN ? LO_CONTINUE : LO_WRAP_UP;
}

/* When memory is getting short, few jobs at a time may grow large. Otherwise each of many would
 * hold a part of what it needs, and none could finish. */
static void *allocate_in_turn(void *self, size_t size)
{
    job *j = self;
    const memory_budget *budget = &j->scheduler->budget;
    if (!j->claim.large && is_much_memory(j, j->account.held + size) &&
        budget->used + size > budget->total / 4) {
        uint64_t now = lo_now_ns();
        charge(j, now);
        j->claim.large = true;
        take_next_turn(j, now);
    }
    return account_allocate(&j->account, size);
}

/* While the job waits in a poll, the core holds its helpers too. */
static unsigned lend_helpers(void *self, unsigned wanted)
{
    job *j = self;
    if (wanted != j->claim.helpers) {
        j->claim.helpers = wanted;
        queue_claim(&j->scheduler->queue, &j->ticket, j->claim);
    }
    unsigned workers = j->ticket.workers;
    j->helpers = workers > 0 ? workers - 1 : 0;
    return j->helpers;
}

static void *run_in_turn(void *self)
{
    job *j = self;
    scheduler *s = j->scheduler;
    j->ctx.spare_threads = lend_helpers;
    await_turn(j, lo_now_ns());
    job_run(j, poll_in_turn, allocate_in_turn);
    charge(j, lo_now_ns());
    queue_leave(&s->queue, &j->ticket, j->turn_work_ns);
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
        queue_leave(&s->queue, &j->ticket, 0);
    }
    s->unfinished--;
    return false;
}

void job_abandon(job *j)
{
    j->client_left = true;
    queue_wake(&j->scheduler->queue, &j->ticket);
}
