#include "engine/distances/distances.h"

#include "base/context.h"
#include "base/count.h"
#include "engine/distances/group.h"
#include "engine/distances/sums.h"

static lo_status visit_states(lo_context *ctx, const lo_model *model, lo_distances *distances)
{
    lo_group group = {0};
    LO_FREE_AT_END(ctx, group.moves);
    *distances = (lo_distances){lo_alloc_zeroed(ctx, LO_MAX_DISTANCES, sizeof(uint64_t)), 1, 0};
    if (!distances->limbs)
        return LO_NO_MEMORY;
    LO_TRY(lo_group_of_model(ctx, model, &group));
    LO_TRY(lo_group_layers(ctx, &group, distances->limbs));
    while (distances->limbs[distances->length] > 0)
        distances->length++;
    return LO_OK;
}

/* A shape too large to wire, such as a long ring, has few states only in the first two cases. */
lo_status lo_count_distances(lo_context *ctx, const lo_system *system, lo_distances *distances)
{
    const lo_model *model = system->model;
    uint64_t reachable = lo_count_value(&system->reachable_states);
    if (lo_count_value(&system->solutions_per_state) == 1)
        return lo_count_press_sets(ctx, model->states, model->shape->reversible, model->buttons,
                                   distances);
    if (reachable == 2)
        return lo_count_press_sets(ctx, 2, false, 1, distances);
    if (reachable <= LO_MAX_DISTANCE_STATES)
        return visit_states(ctx, model, distances);
    if (model->states == 2 && system->quiet.generators <= LO_MOST_SUMMED_GENERATORS)
        return lo_sum_over_groups(ctx, system, distances);
    return lo_too_large(
        ctx, "distances",
        "the shape has too many reachable states to visit, and too many solutions for "
        "each to count them otherwise",
        LO_MAX_DISTANCE_STATES, reachable);
}
