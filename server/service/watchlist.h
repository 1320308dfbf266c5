/* Every open connection, with the time by which its client must next have done its part.
 * libmicrohttpd counts only silence, which a trickling client never keeps, and at its connection
 * limit it leaves newcomers waiting. */
#ifndef SERVICE_WATCHLIST_H
#define SERVICE_WATCHLIST_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* In the order in which they are given up to make room. */
typedef enum { WATCH_IDLE, WATCH_RECEIVING, WATCH_SENDING, WATCH_WORKING } watch_stage;

typedef struct watch {
    struct watch *next, **link;
    int socket;
    _Atomic watch_stage stage;
    _Atomic uint64_t due_ns;
    uint64_t due_when_probed_ns;
    atomic_bool cut; /* the socket was shut down from here */
} watch;

#define NEVER UINT64_MAX

/* If that makes more than `most`, another connection is cut. Remove it before closing the socket.
 */
void watchlist_add(watch *w, int socket, uint64_t due_ns, uint64_t most);
void watchlist_remove(watch *w);

static inline void watch_expect(watch *w, watch_stage stage, uint64_t due_ns)
{
    atomic_store_explicit(&w->due_ns, due_ns, memory_order_relaxed);
    atomic_store_explicit(&w->stage, stage, memory_order_relaxed);
}

/* Cuts the connections that are overdue. Call it several times a second. */
void watchlist_sweep(uint64_t now_ns);

typedef struct {
    uint64_t open, in_flight, timed_out, evicted;
} watch_census;

watch_census watchlist_census(void);

#endif
