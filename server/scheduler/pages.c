#include "scheduler/pages.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define LEAST_MAPPED (128 * KIB)
#define GRAIN (64 * KIB) /* a multiple of every page size */
#define HUGE_PAGE (2 * MIB)

static size_t mapped_length(size_t size)
{
    return (size + GRAIN - 1) / GRAIN * GRAIN;
}

static mapping remove_spare(page_cache *cache, size_t index)
{
    assert(index < cache->count);
    mapping *spare = &cache->spares[index];
    mapping removed = *spare;
    memmove(spare, spare + 1, (--cache->count - index) * sizeof *spare);
    cache->bytes -= removed.length;
    return removed;
}

/* Unmapping is slow, and so is done outside the lock. */
void pages_trim(page_cache *cache, size_t room, uint64_t freed_before_ns)
{
    pthread_mutex_lock(&cache->lock);
    while (cache->count && (cache->bytes > room || cache->count == MAX_SPARES ||
                            cache->spares[0].freed_ns < freed_before_ns)) {
        mapping oldest = remove_spare(cache, 0);
        pthread_mutex_unlock(&cache->lock);
        munmap(oldest.start, oldest.length);
        pthread_mutex_lock(&cache->lock);
    }
    pthread_mutex_unlock(&cache->lock);
}

/* The tightest fit, cut to size, unless that would waste more than a fifth of it. */
static void *take_spare(page_cache *cache, size_t length)
{
    size_t best = MAX_SPARES;
    size_t best_length = length + length / 4;
    pthread_mutex_lock(&cache->lock);
    for (size_t i = 0; i < cache->count; i++)
        if (cache->spares[i].length >= length && cache->spares[i].length <= best_length)
            best_length = cache->spares[best = i].length;
    mapping taken = best < MAX_SPARES ? remove_spare(cache, best) : (mapping){0};
    pthread_mutex_unlock(&cache->lock);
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

void *pages_allocate(page_cache *cache, size_t size, size_t room)
{
    if (size < LEAST_MAPPED)
        return malloc(size);
    void *memory = take_spare(cache, mapped_length(size));
    pages_trim(cache, room, 0);
    return memory ? memory : map_fresh(mapped_length(size));
}

void pages_release(page_cache *cache, void *memory, size_t size, size_t room)
{
    if (size < LEAST_MAPPED) {
        free(memory);
        return;
    }
    mapping spare = {memory, mapped_length(size), read_clock(CLOCK_MONOTONIC)};
    pthread_mutex_lock(&cache->lock);
    bool kept = spare.length <= room && cache->count < MAX_SPARES;
    if (kept) {
        cache->spares[cache->count++] = spare;
        cache->bytes += spare.length;
    }
    pthread_mutex_unlock(&cache->lock);
    if (kept)
        pages_trim(cache, room, 0);
    else
        munmap(spare.start, spare.length);
}
