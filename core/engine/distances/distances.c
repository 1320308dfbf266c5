#include "engine/engine.h"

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

/* A shape too large to wire, such as a long ring, has so few states only in the first two cases. */
lo_status lo_count_distances(lo_context *ctx, const lo_system *system, uint64_t **counts,
                             size_t *length)
{
    LO_TEMPORARY(ctx, uint64_t, layers, LO_MAX_DISTANCES);
    lo_group group = {0};
    LO_FREE_AT_END(ctx, group.moves);
    if (lo_count_value(&system->solutions_per_state) == 1) {
        count_press_sets(layers, system->model->states, system->model->buttons);
    } else if (lo_count_value(&system->reachable_states) == 2) {
        count_press_sets(layers, 2, 1);
    } else {
        LO_TRY(lo_group_of_model(ctx, system->model, &group));
        LO_TRY(lo_group_layers(ctx, &group, layers));
    }
    for (*length = 0; layers[*length] > 0;)
        ++*length;
    *counts = layers;
    layers = NULL;
    return LO_OK;
}
