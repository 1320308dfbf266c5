#ifndef LO_ENGINE_DISTANCES_SUMS_H
#define LO_ENGINE_DISTANCES_SUMS_H

#include "engine/engine.h"

/* Entry d is a number of `size` limbs, as in base/big.h. The last entry is not zero. */
typedef struct {
    uint64_t *limbs; /* the caller frees them, also after a failure */
    size_t size, length;
} lo_distances;

enum { LO_MOST_SUMMED_GENERATORS = 6 };

/* Each counts without visiting any state: where every state has one solution, and where a two-state
 * system has few quiet patterns. */
lo_status lo_count_press_sets(lo_context *ctx, unsigned states, bool either_way, uint64_t buttons,
                              lo_distances *distances);
lo_status lo_sum_over_groups(lo_context *ctx, const lo_system *system, lo_distances *distances);

#endif
