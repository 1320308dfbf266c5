#include "engine/distances/distances.h"

#include "base/context.h"
#include "base/count.h"
#include "engine/distances/group.h"

/* Where every state has one solution, these are the coefficients of (1 + … + z^(m−1))^buttons. */
static void count_press_sets(uint64_t *counts, unsigned states, uint64_t buttons)
{
    counts[0] = 1;
    for (size_t button = 1; button <= buttons; button++)
        for (size_t total = button * (states - 1); total > 0; total--)
            for (size_t presses = 1; presses < states && presses <= total; presses++)
                counts[total] += counts[total - presses];
}

static lo_status count_by_search(lo_context *ctx, const lo_system *system, uint64_t *counts)
{
    lo_group group = {0};
    lo_status status = lo_group_of_model(ctx, system->model, &group);
    if (status == LO_OK)
        status = lo_group_layers(ctx, &group, counts);
    lo_free(ctx, group.moves);
    return status;
}

/* A shape too large to wire, such as a long ring, has so few states only in the first two cases. */
lo_status lo_count_distances(lo_context *ctx, const lo_system *system, uint64_t **counts,
                             size_t *length)
{
    lo_status status = LO_OK;
    *length = 0;
    *counts = lo_alloc_zeroed(ctx, LO_MAX_DISTANCES, sizeof **counts);
    if (!*counts)
        return LO_NO_MEMORY;
    if (lo_count_value(&system->solutions_per_state) == 1)
        count_press_sets(*counts, system->model->states, system->buttons);
    else if (lo_count_value(&system->reachable_states) == 2)
        count_press_sets(*counts, 2, 1);
    else
        status = count_by_search(ctx, system, *counts);
    if (status != LO_OK) {
        lo_free(ctx, *counts);
        *counts = NULL;
        return status;
    }
    while ((*counts)[*length] > 0)
        ++*length;
    return LO_OK;
}
