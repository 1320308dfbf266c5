#include "http/watchlist.h"

#include <assert.h>
#include <search.h>
#include <sys/socket.h>

/* The I/O thread then finds the socket dead, and cleans up as if the client had left. */
static void cut(watchlist *list, watch *w, _Atomic uint64_t *counter)
{
    assert(!w->cut && list->open > 0);
    w->cut = true;
    list->open--;
    ++*counter;
    shutdown(w->socket, SHUT_RDWR);
}

/* Chooses by stage, and then the one nearest its deadline. The newer half of the connections rank
 * after older ones of the next stage, so that a newcomer has time to send its request. */
static void evict_one(watchlist *list)
{
    watch *victim = NULL;
    uint64_t victim_rank = 0;
    uint64_t newer = 0;
    for (watch *w = list->head.next; w; w = w->next, newer++) {
        watch_stage stage = w->stage;
        if (w->cut || stage == WATCH_WORKING)
            continue;
        uint64_t rank = 2 * (uint64_t)stage + (newer < list->open / 2 ? 3 : 0);
        if (!victim || rank < victim_rank || (rank == victim_rank && w->due_ns < victim->due_ns)) {
            victim = w;
            victim_rank = rank;
        }
    }
    if (victim)
        cut(list, victim, &list->evicted);
}

void watchlist_add(watchlist *list, watch *w, int socket, uint64_t due_ns)
{
    *w = (watch){.socket = socket, .due_ns = due_ns};
    pthread_mutex_lock(&list->lock);
    if (list->open >= list->most)
        evict_one(list);
    insque(w, &list->head);
    list->open++;
    pthread_mutex_unlock(&list->lock);
}

void watchlist_remove(watchlist *list, watch *w)
{
    pthread_mutex_lock(&list->lock);
    remque(w);
    list->open -= !w->cut;
    pthread_mutex_unlock(&list->lock);
}

/* libmicrohttpd misses an end of input that arrives together with the last bytes. Shutting down
 * the side that has already ended changes nothing, but raises the event again. */
static void probe_for_end(watch *w)
{
    w->due_when_probed_ns = w->due_ns;
    if (recv(w->socket, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
        shutdown(w->socket, SHUT_RD);
}

void watchlist_sweep(watchlist *list, uint64_t now_ns)
{
    pthread_mutex_lock(&list->lock);
    for (watch *w = list->head.next; w; w = w->next)
        if (!w->cut && w->due_ns < now_ns)
            cut(list, w, &list->timed_out);
        else if (w->stage <= WATCH_RECEIVING && w->due_ns != w->due_when_probed_ns)
            probe_for_end(w);
    pthread_mutex_unlock(&list->lock);
}

uint64_t watchlist_in_flight(watchlist *list)
{
    uint64_t count = 0;
    pthread_mutex_lock(&list->lock);
    for (const watch *w = list->head.next; w; w = w->next)
        count += w->stage != WATCH_IDLE;
    pthread_mutex_unlock(&list->lock);
    return count;
}
