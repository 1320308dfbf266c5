/* What an lo_cache holds. It never grows: each size has one place, and a newcomer takes it over. */
#ifndef LO_ENGINE_CLASSIC_CACHE_H
#define LO_ENGINE_CLASSIC_CACHE_H

#include "engine/classic/plan.h"
#include "engine/classic/small.h"

/* Fills in the polynomials of a plan whose size and workspace are set. */
bool lo_cache_recall(lo_cache *cache, lo_plan *plan);
void lo_cache_remember(lo_cache *cache, const lo_plan *plan);

/* Small tables are written once and then read without a lock. NULL until then. */
const lo_small_table *lo_cache_small_table(lo_cache *cache, size_t rows, size_t cols);
const lo_small_table *lo_cache_keep_small_table(lo_cache *cache, size_t rows, size_t cols,
                                                const lo_small_table *table);

#endif
