#include "service/watchlist.h"

#include <pthread.h>
#include <sys/socket.h>

static struct {
    pthread_mutex_t lock;
    watch *first;
    uint64_t open, timed_out, evicted; /* a connection that was cut is no longer open */
} list = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The I/O thread then finds the socket dead, and cleans up as if the client had left. */
static void cut(watch *w, uint64_t *counter)
{
    w->cut = true;
    shutdown(w->socket, SHUT_RDWR);
    list.open--;
    ++*counter;
}

/* By stage, and then the one nearest its deadline. The newer half of the connections rank after
 * older ones of the next stage, so that a newcomer has time to send its request. */
static watch *least_missed(void)
{
    watch *victim = NULL;
    uint64_t victim_rank = 0;
    uint64_t newer = 0;
    for (watch *w = list.first; w; w = w->next, newer++) {
        watch_stage stage = w->stage;
        if (w->cut || stage == WATCH_WORKING)
            continue;
        uint64_t rank = 2 * (uint64_t)stage + (newer < list.open / 2 ? 3 : 0);
        if (!victim || rank < victim_rank || (rank == victim_rank && w->due_ns < victim->due_ns)) {
            victim = w;
            victim_rank = rank;
        }
    }
    return victim;
}

void watchlist_add(watch *w, int socket, uint64_t due_ns, uint64_t most)
{
    pthread_mutex_lock(&list.lock);
    watch *victim = list.open >= most ? least_missed() : NULL;
    if (victim)
        cut(victim, &list.evicted);
    *w = (watch){.next = list.first, .link = &list.first, .socket = socket, .due_ns = due_ns};
    if (w->next)
        w->next->link = &w->next;
    list.first = w;
    list.open++;
    pthread_mutex_unlock(&list.lock);
}

void watchlist_remove(watch *w)
{
    pthread_mutex_lock(&list.lock);
    *w->link = w->next;
    if (w->next)
        w->next->link = w->link;
    list.open -= !w->cut;
    pthread_mutex_unlock(&list.lock);
}

/* libmicrohttpd misses an end of input that arrives together with the last bytes. Shutting down
 * the side that has already ended changes nothing, but raises the event again. */
static void probe_for_end(watch *w)
{
    w->due_when_probed_ns = w->due_ns;
    if (recv(w->socket, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
        shutdown(w->socket, SHUT_RD);
}

void watchlist_sweep(uint64_t now_ns)
{
    pthread_mutex_lock(&list.lock);
    for (watch *w = list.first; w; w = w->next)
        if (!w->cut && w->due_ns < now_ns)
            cut(w, &list.timed_out);
        else if (w->stage <= WATCH_RECEIVING && w->due_ns != w->due_when_probed_ns)
            probe_for_end(w);
    pthread_mutex_unlock(&list.lock);
}

watch_census watchlist_census(void)
{
    pthread_mutex_lock(&list.lock);
    watch_census census = {.open = list.open, .timed_out = list.timed_out, .evicted = list.evicted};
    for (const watch *w = list.first; w; w = w->next)
        census.in_flight += w->stage != WATCH_IDLE;
    pthread_mutex_unlock(&list.lock);
    return census;
}
