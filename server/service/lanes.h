/* Who may compute. Every admitted job has a thread, which sleeps unless it holds a place in one of
 * two lanes, each as wide as the number of workers:
 *
 * - a worker is kept until the job ends, and goes to the job that has waited longest;
 * - an express place is lent for one short slice, to whichever job has had the least time so far.
 *
 * So a cheap job finishes while long ones occupy every worker, with no need to know its cost. */
#ifndef SERVICE_LANES_H
#define SERVICE_LANES_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { LANE_NONE, LANE_EXPRESS, LANE_WORKER } lane;

/* Guarded by the lanes' lock. */
typedef struct ticket {
    struct ticket *next;
    pthread_cond_t called;
    lane lane;
    uint64_t express_rank;
} ticket;

#define NOT_EXPRESS UINT64_MAX

typedef struct {
    unsigned waiting, express, working;
} lane_census;

void lanes_init(unsigned workers, unsigned max_queue);

bool lanes_enter(ticket *t); /* false if the queue is full */
void lanes_leave(ticket *t);

/* Waits for a place, until the given time at most. Lower ranks go first in the express lane. With
 * `yield`, an express place that the ticket holds is given up first. */
lane lanes_wait(ticket *t, uint64_t express_rank, bool yield, uint64_t until_ns);

lane_census lanes_census(void);

#endif
