/* The reachable states as a product of cyclic groups, and the presses as steps in it. */
#ifndef LO_ENGINE_DISTANCES_GROUP_H
#define LO_ENGINE_DISTANCES_GROUP_H

#include "shape/model.h"

/* LO_MAX_DISTANCE_STATES is 2^25. A walk through a chain of subgroups, each of index 256 at most,
 * reaches any of so many states in fewer than 4 × 256 presses. */
enum { LO_MAX_AXES = 25, LO_MAX_DISTANCES = 1024 };

typedef struct {
    uint8_t along[LO_MAX_AXES];
} lo_move;

typedef struct {
    size_t axes;
    unsigned order[LO_MAX_AXES];
    lo_move *moves; /* the caller frees them, also after a failure */
    size_t move_count;
} lo_group;

lo_status lo_group_of_model(lo_context *ctx, const lo_model *model, lo_group *group);

/* Breadth-first search from zero. It reorders the moves. */
lo_status lo_group_layers(lo_context *ctx, lo_group *group, uint64_t counts[LO_MAX_DISTANCES]);

#endif
