/* How many states need each number of presses. */
#ifndef LO_ENGINE_DISTANCES_DISTANCES_H
#define LO_ENGINE_DISTANCES_DISTANCES_H

#include "engine/distances/sums.h"

/* For a system of any engine. LO_TOO_LARGE comes before any long work. */
lo_status lo_count_distances(lo_context *ctx, const lo_system *system, lo_distances *distances);

#endif
