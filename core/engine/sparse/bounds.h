/* Keeping the sparse engine within its limits and its caller's deadline. */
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

/* Passes a checkpoint once in so many units of work, each a nanosecond or two. */
static inline lo_status lo_pace(lo_context *ctx, size_t *done, size_t work)
{
    *done += work;
    if (*done < 200000)
        return LO_OK;
    *done = 0;
    return lo_checkpoint(ctx);
}

#endif
