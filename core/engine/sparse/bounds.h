/* The fault for a shape that is past the sparse engine's limits. */
#ifndef LO_ENGINE_SPARSE_BOUNDS_H
#define LO_ENGINE_SPARSE_BOUNDS_H

#include "base/context.h"

static inline lo_status lo_too_entangled(lo_context *ctx, uint64_t limit, uint64_t received)
{
    return lo_too_large(ctx, NULL,
                        "the presses tie too many distant lights together to solve in time and "
                        "memory; use a smaller board, shorter offsets or fewer holes",
                        limit, received);
}

#endif
