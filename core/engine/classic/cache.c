#include "engine/classic/cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PLAN_SLOTS = 37, PLAN_PARTS = 4, PART_WORDS = 513 };

typedef struct {
    size_t rows, cols;
    size_t size[PLAN_PARTS];
    uint64_t words[PLAN_PARTS][PART_WORDS];
} plan_slot;

typedef struct {
    atomic_bool ready;
    lo_small_table table;
} small_slot;

struct lo_cache {
    pthread_mutex_t lock;
    plan_slot plans[PLAN_SLOTS];
    small_slot small[LO_SMALL_SIDE][LO_SMALL_SIDE];
};

_Static_assert(sizeof(lo_cache) < 1 << 20, "the public header promises under 1 MiB");

lo_cache *lo_cache_new(void)
{
    lo_cache *cache = calloc(1, sizeof *cache);
    if (cache && pthread_mutex_init(&cache->lock, NULL) != 0) {
        free(cache);
        return NULL;
    }
    return cache;
}

void lo_cache_free(lo_cache *cache)
{
    if (cache)
        pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static plan_slot *slot_for(lo_cache *cache, const lo_plan *plan)
{
    return &cache->plans[(plan->rows * 7 + plan->cols) % PLAN_SLOTS];
}

bool lo_cache_recall(lo_cache *cache, lo_plan *plan)
{
    lo_poly *parts[PLAN_PARTS] = {&plan->modulus, &plan->gcd, &plan->cofactor, &plan->quiet};
    const plan_slot *slot = slot_for(cache, plan);
    pthread_mutex_lock(&cache->lock);
    bool found = slot->rows == plan->rows && slot->cols == plan->cols;
    for (size_t i = 0; found && i < PLAN_PARTS; i++)
        lo_poly_set(parts[i], slot->words[i], slot->size[i]);
    pthread_mutex_unlock(&cache->lock);
    return found;
}

void lo_cache_remember(lo_cache *cache, const lo_plan *plan)
{
    if (plan->modulus.size > PART_WORDS)
        return;
    const lo_poly *parts[PLAN_PARTS] = {&plan->modulus, &plan->gcd, &plan->cofactor, &plan->quiet};
    plan_slot *slot = slot_for(cache, plan);
    pthread_mutex_lock(&cache->lock);
    slot->rows = plan->rows;
    slot->cols = plan->cols;
    for (size_t i = 0; i < PLAN_PARTS; i++) {
        slot->size[i] = parts[i]->size;
        memcpy(slot->words[i], parts[i]->words, parts[i]->size * sizeof(uint64_t));
    }
    pthread_mutex_unlock(&cache->lock);
}

const lo_small_table *lo_cache_small_table(lo_cache *cache, size_t rows, size_t cols)
{
    small_slot *slot = &cache->small[rows - 1][cols - 1];
    return atomic_load_explicit(&slot->ready, memory_order_acquire) ? &slot->table : NULL;
}

const lo_small_table *lo_cache_keep_small_table(lo_cache *cache, size_t rows, size_t cols,
                                                const lo_small_table *table)
{
    small_slot *slot = &cache->small[rows - 1][cols - 1];
    pthread_mutex_lock(&cache->lock);
    if (!atomic_load(&slot->ready)) {
        slot->table = *table;
        atomic_store(&slot->ready, true);
    }
    pthread_mutex_unlock(&cache->lock);
    return &slot->table;
}
