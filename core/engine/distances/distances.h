/* How many states need each number of presses. */
#ifndef LO_ENGINE_DISTANCES_DISTANCES_H
#define LO_ENGINE_DISTANCES_DISTANCES_H

#include "engine/engine.h"

/* Entry d of *counts, which the caller frees, is how many states need exactly d presses.
 * The system may be of any engine, with up to LO_MAX_DISTANCE_STATES reachable. */
lo_status lo_count_distances(lo_context *ctx, const lo_system *system, uint64_t **counts,
                             size_t *length);

#endif
