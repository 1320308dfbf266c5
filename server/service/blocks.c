#include "service/blocks.h"

#include "service/units.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define LEAST_MAPPED (128 * KIB)
#define GRAIN (64 * KIB) /* a multiple of every page size */
#define HUGE_PAGE (2 * MIB)
#define KEEP_FOR SECOND

enum { MAX_SPARES = 32 };

typedef struct {
    char *start;
    size_t length;
    uint64_t since_ns;
} mapping;

static struct {
    pthread_mutex_t lock;
    mapping oldest_first[MAX_SPARES];
    size_t count, bytes;
} spares = {.lock = PTHREAD_MUTEX_INITIALIZER};

static size_t mapped_length(size_t size)
{
    return (size + GRAIN - 1) / GRAIN * GRAIN;
}

static mapping remove_spare(size_t index)
{
    mapping *spare = &spares.oldest_first[index];
    mapping removed = *spare;
    memmove(spare, spare + 1, (--spares.count - index) * sizeof *spare);
    spares.bytes -= removed.length;
    return removed;
}

/* Unmapping is slow, and so is done outside the lock. */
static void drop_spares(size_t room, uint64_t older_than_ns)
{
    for (;;) {
        pthread_mutex_lock(&spares.lock);
        bool excess = spares.count && (spares.bytes > room || spares.count == MAX_SPARES ||
                                       spares.oldest_first[0].since_ns < older_than_ns);
        mapping dropped = excess ? remove_spare(0) : (mapping){0};
        pthread_mutex_unlock(&spares.lock);
        if (!excess)
            return;
        munmap(dropped.start, dropped.length);
    }
}

/* The tightest fit, cut to size, unless that would waste more than a fifth of it. */
static void *take_spare(size_t length)
{
    size_t best = MAX_SPARES;
    size_t best_length = length + length / 4;
    pthread_mutex_lock(&spares.lock);
    for (size_t i = 0; i < spares.count; i++)
        if (spares.oldest_first[i].length >= length && spares.oldest_first[i].length <= best_length)
            best_length = spares.oldest_first[best = i].length;
    mapping taken = best < MAX_SPARES ? remove_spare(best) : (mapping){0};
    pthread_mutex_unlock(&spares.lock);
    if (taken.length > length)
        munmap(taken.start + length, taken.length - length);
    return taken.start;
}

static void *map_fresh(size_t length)
{
    void *start = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    if (length >= HUGE_PAGE)
        madvise(start, length, MADV_HUGEPAGE);
    return start;
}

void *block_allocate(size_t size, size_t room)
{
    if (size < LEAST_MAPPED)
        return malloc(size);
    void *block = take_spare(mapped_length(size));
    drop_spares(room, 0);
    return block ? block : map_fresh(mapped_length(size));
}

void block_release(void *block, size_t size, size_t room)
{
    if (size < LEAST_MAPPED) {
        free(block);
        return;
    }
    mapping spare = {block, mapped_length(size), read_clock(CLOCK_MONOTONIC)};
    pthread_mutex_lock(&spares.lock);
    bool kept = spare.length <= room && spares.count < MAX_SPARES;
    if (kept) {
        spares.oldest_first[spares.count++] = spare;
        spares.bytes += spare.length;
    }
    pthread_mutex_unlock(&spares.lock);
    if (kept)
        drop_spares(room, 0);
    else
        munmap(spare.start, spare.length);
}

void blocks_trim(uint64_t now_ns)
{
    drop_spares(SIZE_MAX, now_ns > KEEP_FOR ? now_ns - KEEP_FOR : 0);
}
