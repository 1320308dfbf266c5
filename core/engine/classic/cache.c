#include "engine/classic/cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PLAN_ENTRIES = 37, PLAN_POLYS = 4, POLY_WORDS = 513 };

typedef struct {
    size_t rows, cols;
    size_t size[PLAN_POLYS];
    uint64_t words[PLAN_POLYS][POLY_WORDS];
} plan_entry;

typedef struct {
    atomic_bool ready;
    lo_small_table table;
} small_entry;

struct lo_cache {
    pthread_mutex_t lock;
    plan_entry plans[PLAN_ENTRIES];
    small_entry small[LO_SMALL_SIDE][LO_SMALL_SIDE];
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

static plan_entry *entry_for(lo_cache *cache, const lo_plan *plan)
{
    return &cache->plans[(plan->rows * 7 + plan->cols) % PLAN_ENTRIES];
}

static bool recall(lo_cache *cache, lo_plan *plan)
{
    lo_poly *polys[PLAN_POLYS] = {&plan->modulus, &plan->gcd, &plan->cofactor, &plan->quiet};
    const plan_entry *entry = entry_for(cache, plan);
    pthread_mutex_lock(&cache->lock);
    bool found = entry->rows == plan->rows && entry->cols == plan->cols;
    for (size_t i = 0; found && i < PLAN_POLYS; i++)
        lo_poly_set(polys[i], entry->words[i], entry->size[i]);
    pthread_mutex_unlock(&cache->lock);
    return found;
}

static void remember(lo_cache *cache, const lo_plan *plan)
{
    if (plan->modulus.size > POLY_WORDS)
        return;
    const lo_poly *polys[PLAN_POLYS] = {&plan->modulus, &plan->gcd, &plan->cofactor, &plan->quiet};
    plan_entry *entry = entry_for(cache, plan);
    pthread_mutex_lock(&cache->lock);
    entry->rows = plan->rows;
    entry->cols = plan->cols;
    for (size_t i = 0; i < PLAN_POLYS; i++) {
        entry->size[i] = polys[i]->size;
        memcpy(entry->words[i], polys[i]->words, polys[i]->size * sizeof(uint64_t));
    }
    pthread_mutex_unlock(&cache->lock);
}

lo_status lo_cached_plan(lo_context *ctx, lo_plan *plan, size_t rows, size_t cols)
{
    LO_TRY(lo_plan_init(ctx, plan, rows, cols));
    if (ctx->cache && recall(ctx->cache, plan))
        return LO_OK;
    LO_TRY(lo_plan_derive(ctx, plan));
    if (ctx->cache)
        remember(ctx->cache, plan);
    return LO_OK;
}

/* Kept out of line, so that finding a table costs no stack for making one. */
__attribute__((noinline)) static bool fill_small_entry(lo_context *ctx, small_entry *entry,
                                                       size_t rows, size_t cols)
{
    lo_plan plan;
    lo_small_table table = {0};
    bool made = lo_cached_plan(ctx, &plan, rows, cols) == LO_OK &&
                lo_small_tabulate(ctx, &plan, &table) == LO_OK;
    lo_free(ctx, plan.workspace);
    pthread_mutex_lock(&ctx->cache->lock);
    if (made && !atomic_load(&entry->ready)) {
        entry->table = table;
        atomic_store(&entry->ready, true);
    }
    pthread_mutex_unlock(&ctx->cache->lock);
    return made;
}

/* A table never changes once it is ready, so it is read without the lock. */
const lo_small_table *lo_cached_small_table(lo_context *ctx, size_t rows, size_t cols)
{
    small_entry *entry = &ctx->cache->small[rows - 1][cols - 1];
    bool ready = atomic_load_explicit(&entry->ready, memory_order_acquire);
    return ready || fill_small_entry(ctx, entry, rows, cols) ? &entry->table : NULL;
}
