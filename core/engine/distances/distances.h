/* How many states need each number of presses. */
#ifndef LO_ENGINE_DISTANCES_DISTANCES_H
#define LO_ENGINE_DISTANCES_DISTANCES_H

#include "engine/engine.h"

/* Entry d is a number of `size` limbs, as in base/big.h. The last entry is not zero. */
typedef struct {
    uint64_t *limbs; /* the caller frees them, also after a failure */
    size_t size, length;
} lo_distances;

/* For a system of any engine. LO_TOO_LARGE comes before any long work. */
lo_status lo_count_distances(lo_context *ctx, const lo_system *system, lo_distances *distances);

#endif
