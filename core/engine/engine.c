#include "engine/engine.h"

#include "base/count.h"
#include "base/residues.h"

static const lo_engine *const engines[] = {[LO_GENERAL] = &lo_sparse_engine,
                                           [LO_CLASSIC] = &lo_classic_engine,
                                           [LO_CYLINDER] = &lo_cylinder_engine,
                                           [LO_RUNS] = &lo_ring_engine,
                                           [LO_COLOUR_RUNS] = &lo_colour_ring_engine};

lo_status lo_system_open(lo_context *ctx, lo_system *system, const lo_model *model)
{
    *system = (lo_system){.engine = engines[model->structure], .model = model};
    return system->engine->open(ctx, system);
}

void lo_system_close(lo_context *ctx, lo_system *system)
{
    if (system->data && system->engine->close)
        system->engine->close(ctx, system->data);
    lo_free(ctx, system->data);
    system->data = NULL;
}

lo_rank lo_system_rank(const lo_system *system)
{
    if (lo_least_prime(system->model->states) != system->model->states)
        return (lo_rank){.defined = false};
    uint64_t rank = system->reachable_states.factors ? system->reachable_states.exponent[0] : 0;
    return (lo_rank){true, rank, system->model->buttons - rank};
}

void lo_system_count_binary(lo_system *system, uint64_t nullity)
{
    lo_count_set_power_of_two(&system->solutions_per_state, nullity);
    lo_count_set_power_of_two(&system->reachable_states, system->model->buttons - nullity);
}
