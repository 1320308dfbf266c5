/* Runs the jobs that are too long for an I/O thread. */
#ifndef SERVICE_POOL_H
#define SERVICE_POOL_H

#include "service/job.h"
#include "service/lanes.h"

typedef struct task {
    job *job;
    int socket; /* watched for the client's hanging up */
    /* Called on the job's thread. The task is not touched afterwards. */
    void (*done)(void *argument);
    void *argument;
    bool hung_up;

    /* The pool's own. */
    ticket ticket;
    lane lane;
    uint64_t slice_start_ns, express_ns, next_look_ns;
    bool greedy, overdue, stepped_back;
} task;

/* The phases of a shutdown, in order. */
typedef enum {
    POOL_OPEN,
    POOL_WRAPPING_UP, /* searches give their best so far */
    POOL_CLOSED       /* every job fails, and no more are taken */
} pool_phase;

/* Either `done` will be called, or it returns false: the pool is full or closed. */
bool pool_submit(task *t);

void pool_advance(pool_phase phase);
pool_phase pool_current_phase(void);
bool pool_is_idle(void); /* every `done` has returned */

#endif
