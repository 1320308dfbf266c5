/* Who may compute. Every job in the queue has a thread, which sleeps until it is granted one of two
 * things. There are as many of each as --workers says.
 *
 * - A worker is kept until the job ends, and goes to the job that has waited longest.
 * - A time slice is short, and goes to the waiting job that has run least.
 *
 * So a cheap job finishes while long ones occupy every worker, with no need to know its cost. */
#ifndef SERVER_SCHEDULER_QUEUE_H
#define SERVER_SCHEDULER_QUEUE_H

#include "os/threads.h"

typedef enum { GRANT_NOTHING, GRANT_SLICE, GRANT_WORKER, GRANT_KINDS } grant;

#define WANTS_NO_SLICE UINT64_MAX

/* A job's place in the queue, guarded by the queue's lock. */
typedef struct ticket {
    struct ticket *next, *previous; /* first, as insque requires */
    pthread_cond_t granted;
    grant holds;
    uint64_t slice_rank; /* the lowest gets the next slice */
} ticket;

typedef struct {
    pthread_mutex_t lock;
    ticket ends; /* closes the ring of tickets, which are in order of arrival */
    unsigned workers, max_waiting;
    unsigned holding[GRANT_KINDS]; /* how many tickets hold each */
    unsigned lent; /* idle workers that are helping a search, until a job needs them */
} job_queue;

void queue_init(job_queue *q, unsigned workers, unsigned max_waiting);
bool queue_enter(job_queue *q, ticket *t); /* false if it is full */
void queue_leave(job_queue *q, ticket *t);

/* Waits for a grant, until the given time at most. With `end_slice`, a slice that the ticket holds
 * is given up first. */
grant queue_wait(job_queue *q, ticket *t, uint64_t slice_rank, bool end_slice, uint64_t until_ns);

/* Takes back the workers that a job had borrowed, and lends it those that are idle, up to `wanted`.
 */
unsigned queue_lend(job_queue *q, unsigned borrowed, unsigned wanted);

typedef struct {
    unsigned waiting, working; /* without a worker, and with one */
} queue_counts;

queue_counts queue_count(job_queue *q);

#endif
