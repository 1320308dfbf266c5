#include "scheduler/queue.h"

#include <assert.h>
#include <search.h>

void queue_init(job_queue *q, unsigned workers, unsigned max_waiting)
{
    *q = (job_queue){.lock = PTHREAD_MUTEX_INITIALIZER,
                     .ends = {.next = &q->ends, .previous = &q->ends},
                     .workers = workers,
                     .max_waiting = max_waiting};
}

static void give(job_queue *q, ticket *t, grant what)
{
    assert(t->holds != GRANT_WORKER && q->holding[t->holds] > 0);
    q->holding[t->holds]--;
    q->holding[what]++;
    t->holds = what;
    if (what != GRANT_NOTHING)
        pthread_cond_signal(&t->granted);
}

static ticket *next_for_slice(job_queue *q)
{
    ticket *best = NULL;
    for (ticket *t = q->ends.next; t != &q->ends; t = t->next)
        if (t->holds == GRANT_NOTHING && t->slice_rank < (best ? best->slice_rank : WANTS_NO_SLICE))
            best = t;
    return best;
}

static void give_what_is_free(job_queue *q)
{
    for (ticket *t = q->ends.next; t != &q->ends && q->holding[GRANT_WORKER] < q->workers;
         t = t->next)
        if (t->holds != GRANT_WORKER)
            give(q, t, GRANT_WORKER);
    for (ticket *t; q->holding[GRANT_SLICE] < q->workers && (t = next_for_slice(q));)
        give(q, t, GRANT_SLICE);
}

bool queue_enter(job_queue *q, ticket *t)
{
    pthread_mutex_lock(&q->lock);
    unsigned jobs = q->holding[GRANT_NOTHING] + q->holding[GRANT_SLICE] + q->holding[GRANT_WORKER];
    bool admitted = jobs < q->workers + q->max_waiting;
    if (admitted) {
        *t = (ticket){.holds = GRANT_NOTHING};
        condition_init(&t->granted);
        insque(t, q->ends.previous);
        q->holding[GRANT_NOTHING]++;
    }
    pthread_mutex_unlock(&q->lock);
    return admitted;
}

void queue_leave(job_queue *q, ticket *t)
{
    pthread_mutex_lock(&q->lock);
    remque(t);
    q->holding[t->holds]--;
    pthread_cond_destroy(&t->granted);
    give_what_is_free(q);
    pthread_mutex_unlock(&q->lock);
}

grant queue_wait(job_queue *q, ticket *t, uint64_t slice_rank, bool end_slice, uint64_t until_ns)
{
    pthread_mutex_lock(&q->lock);
    t->slice_rank = slice_rank;
    if (end_slice && t->holds == GRANT_SLICE)
        give(q, t, GRANT_NOTHING);
    give_what_is_free(q);
    if (t->holds == GRANT_NOTHING)
        condition_wait(&t->granted, &q->lock, until_ns);
    grant held = t->holds;
    pthread_mutex_unlock(&q->lock);
    return held;
}

unsigned queue_lend(job_queue *q, unsigned borrowed, unsigned wanted)
{
    pthread_mutex_lock(&q->lock);
    q->lent -= borrowed;
    unsigned busy = q->holding[GRANT_WORKER] + q->lent,
             idle = busy < q->workers ? q->workers - busy : 0;
    borrowed = idle < wanted ? idle : wanted;
    q->lent += borrowed;
    pthread_mutex_unlock(&q->lock);
    return borrowed;
}

queue_counts queue_count(job_queue *q)
{
    pthread_mutex_lock(&q->lock);
    queue_counts counts = {.waiting = q->holding[GRANT_NOTHING] + q->holding[GRANT_SLICE],
                           .working = q->holding[GRANT_WORKER]};
    pthread_mutex_unlock(&q->lock);
    return counts;
}
