/* Every open connection, with the time by which its client must next send or read. libmicrohttpd
 * times out only silence, so a trickling client could stay for ever, and at its connection limit
 * it leaves newcomers waiting. */
#ifndef SERVER_HTTP_WATCHLIST_H
#define SERVER_HTTP_WATCHLIST_H

#include "os/threads.h"

#include <stdatomic.h>

/* In the order in which they are closed to make room. A working one never is. */
typedef enum { WATCH_IDLE, WATCH_RECEIVING, WATCH_SENDING, WATCH_WORKING } watch_stage;

typedef struct watch {
    struct watch *next, *previous; /* first, as insque requires */
    int socket;
    _Atomic watch_stage stage;
    _Atomic uint64_t due_ns;
    uint64_t due_when_probed_ns;
    atomic_bool cut; /* the socket was shut down from here */
} watch;

typedef struct {
    pthread_mutex_t lock;
    watch head; /* the newest follows it */
    uint64_t most;
    _Atomic uint64_t open, timed_out, evicted; /* a connection that was cut is no longer open */
} watchlist;

/* If the list is full, another connection is cut. Remove a watch before closing its socket. */
void watchlist_add(watchlist *list, watch *w, int socket, uint64_t due_ns);
void watchlist_remove(watchlist *list, watch *w);

static inline void watch_expect(watch *w, watch_stage stage, uint64_t due_ns)
{
    atomic_store_explicit(&w->due_ns, due_ns, memory_order_relaxed);
    atomic_store_explicit(&w->stage, stage, memory_order_relaxed);
}

/* Cuts the connections that are overdue. Call it several times a second. */
void watchlist_sweep(watchlist *list, uint64_t now_ns);

uint64_t watchlist_in_flight(watchlist *list); /* requests begun and not finished */

#endif
