#include "service/lanes.h"

#include "service/threads.h"

static struct {
    pthread_mutex_t lock;
    ticket *first; /* in order of arrival */
    unsigned width, capacity, admitted;
    unsigned in_lane[3];
} lanes = {.lock = PTHREAD_MUTEX_INITIALIZER};

void lanes_init(unsigned workers, unsigned max_queue)
{
    lanes.width = workers;
    lanes.capacity = workers + max_queue;
}

static void move(ticket *t, lane to)
{
    lanes.in_lane[t->lane]--;
    lanes.in_lane[to]++;
    t->lane = to;
    if (to != LANE_NONE)
        pthread_cond_signal(&t->called);
}

static ticket *next_for_express(void)
{
    ticket *best = NULL;
    for (ticket *t = lanes.first; t; t = t->next)
        if (t->lane == LANE_NONE && t->express_rank < (best ? best->express_rank : NOT_EXPRESS))
            best = t;
    return best;
}

static void fill_lanes(void)
{
    for (ticket *t = lanes.first; t && lanes.in_lane[LANE_WORKER] < lanes.width; t = t->next)
        if (t->lane != LANE_WORKER)
            move(t, LANE_WORKER);
    for (ticket *t; lanes.in_lane[LANE_EXPRESS] < lanes.width && (t = next_for_express());)
        move(t, LANE_EXPRESS);
}

/* The pointer that leads to this ticket; for NULL, the end of the list. */
static ticket **link_to(const ticket *t)
{
    ticket **link = &lanes.first;
    while (*link != t)
        link = &(*link)->next;
    return link;
}

bool lanes_enter(ticket *t)
{
    pthread_mutex_lock(&lanes.lock);
    bool admitted = lanes.admitted < lanes.capacity;
    if (admitted) {
        *t = (ticket){.lane = LANE_NONE};
        condition_init(&t->called);
        *link_to(NULL) = t;
        lanes.admitted++;
        lanes.in_lane[LANE_NONE]++;
    }
    pthread_mutex_unlock(&lanes.lock);
    return admitted;
}

void lanes_leave(ticket *t)
{
    pthread_mutex_lock(&lanes.lock);
    *link_to(t) = t->next;
    lanes.admitted--;
    lanes.in_lane[t->lane]--;
    pthread_cond_destroy(&t->called);
    fill_lanes();
    pthread_mutex_unlock(&lanes.lock);
}

lane lanes_wait(ticket *t, uint64_t express_rank, bool yield, uint64_t until_ns)
{
    pthread_mutex_lock(&lanes.lock);
    t->express_rank = express_rank;
    if (yield && t->lane == LANE_EXPRESS)
        move(t, LANE_NONE);
    fill_lanes();
    if (t->lane == LANE_NONE)
        condition_wait(&t->called, &lanes.lock, until_ns);
    lane held = t->lane;
    pthread_mutex_unlock(&lanes.lock);
    return held;
}

lane_census lanes_census(void)
{
    pthread_mutex_lock(&lanes.lock);
    lane_census census = {.waiting = lanes.in_lane[LANE_NONE],
                          .express = lanes.in_lane[LANE_EXPRESS],
                          .working = lanes.in_lane[LANE_WORKER]};
    pthread_mutex_unlock(&lanes.lock);
    return census;
}
