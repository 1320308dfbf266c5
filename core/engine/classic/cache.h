/* What an lo_cache holds. It never grows: each size has one place, and a newcomer takes it over. */
#ifndef LO_ENGINE_CLASSIC_CACHE_H
#define LO_ENGINE_CLASSIC_CACHE_H

#include "engine/classic/plan.h"
#include "engine/classic/small.h"

/* From the context's cache if it has one. Free its workspace even if this fails. */
lo_status lo_cached_plan(lo_context *ctx, lo_plan *plan, size_t rows, size_t cols);

/* From the context's cache, which must exist. NULL if the table cannot be made now. */
const lo_small_table *lo_cached_small_table(lo_context *ctx, size_t rows, size_t cols);

#endif
