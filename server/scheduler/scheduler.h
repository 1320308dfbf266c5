/* Decides where and when each request runs: briefly on the caller's thread (job.c), or else on a
 * thread of its own, in turn with the others (worker.c). */
#ifndef SERVER_SCHEDULER_SCHEDULER_H
#define SERVER_SCHEDULER_SCHEDULER_H

#include "api/call/exchange.h"
#include "api/call/news.h"
#include "scheduler/budget.h"
#include "scheduler/queue.h"

/* The phases of a shutdown, in order. */
typedef enum {
    PHASE_OPEN,
    PHASE_WRAPPING_UP, /* searches give their best so far */
    PHASE_CLOSED       /* every job fails, and no more are taken */
} scheduler_phase;

typedef struct {
    memory_budget budget;
    job_queue queue;
    _Atomic scheduler_phase phase;
    atomic_uint unfinished; /* submitted jobs whose listener has yet to hear of their end */
    service_limits limits;
    service_hooks hooks;
    lo_cache *cache;
} scheduler;

typedef void job_listener(void *argument, const request_news *news);

/* A request, with its reply and the memory that it holds. */
typedef struct {
    scheduler *scheduler;
    request in;
    reply out; /* its status is 0 until there is one */
    lo_context ctx;
    account account;

    /* While it is tried inline. */
    uint64_t inline_until_cpu_ns;
    bool outgrew_inline;

    /* Once it is submitted. */
    ticket ticket;
    claim claim;                     /* this thread's copy of the ticket's, which needs no lock */
    uint64_t had_ns, had_overdue_ns; /* the time that it is charged, in all and when overdue */
    uint64_t charged_until_ns, turn_began_ns, turn_work_ns, next_client_check_ns;
    unsigned helpers; /* the workers that its search uses beside its own */
    bool polishing;   /* since the last poll it searched with no proof under way */
    bool priority_lowered;
    atomic_bool client_left;
    request_news news;
    int client_socket;
    job_listener *listener;
    void *listener_argument;
} job;

void job_init(job *j, scheduler *s);
void job_drop_reply(job *j);

/* Whether the request said progress=true. That is known once it has been read. */
bool job_asks_for_progress(const job *j);

/* Runs the request with this poll and allocator, which get the job as their argument. */
void job_run(job *j, lo_signal (*poll)(void *), void *(*allocate)(void *, size_t));

/* Answers the request here and now, unless it proves to need more than a fraction of a millisecond
 * or a little memory. Then it returns false, and the job has no reply. */
bool job_try_inline(job *j);

/* Queues the job, or returns false if the queue is full or closed. The job stops early if the
 * socket's peer hangs up. Its thread tells the listener of any progress that was asked for, and at
 * the end, NULL. It does not touch the job again. */
bool job_submit(job *j, int client_socket, job_listener *listener, void *argument);

/* From another thread: stops a submitted job soon, as a hang-up does. */
void job_abandon(job *j);

#endif
