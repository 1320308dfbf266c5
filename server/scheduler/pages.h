/* Where requests' memory comes from. Small allocations go to malloc. A large one gets a mapping of
 * its own, since malloc keeps what other threads free. A freed mapping is a spare for a second
 * before it is unmapped, since fresh pages cost more than most of what is done with them. */
#ifndef SERVER_SCHEDULER_PAGES_H
#define SERVER_SCHEDULER_PAGES_H

#include "os/threads.h"

enum { MAX_SPARES = 32 };

typedef struct {
    char *start;
    size_t length;
    uint64_t freed_ns;
} mapping;

typedef struct {
    pthread_mutex_t lock;
    mapping spares[MAX_SPARES]; /* the oldest first */
    size_t count, bytes;
} page_cache;

/* Both leave at most `room` bytes of spares. */
void *pages_allocate(page_cache *cache, size_t size, size_t room);
void pages_release(page_cache *cache, void *memory, size_t size, size_t room);

/* Unmaps the oldest spares until the rest fit in `room` and none was freed before that time. */
void pages_trim(page_cache *cache, size_t room, uint64_t freed_before_ns);

#endif
