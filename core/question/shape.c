#include "question/shape.h"

#include "base/context.h"
#include "base/residues.h"

static const lo_engine *engine_for(const lo_shape *shape)
{
    if (lo_shape_is_classic(shape))
        return &lo_classic_engine;
    if (shape->family == LO_RING && lo_shape_states(shape) == 2)
        return &lo_ring_engine;
    return lo_shape_is_cylinder(shape) ? &lo_cylinder_engine : &lo_sparse_engine;
}

lo_status lo_system_init(lo_context *ctx, lo_system *system, const lo_shape *shape,
                         bool counts_only)
{
    *system = (lo_system){.engine = engine_for(shape),
                          .shape = shape,
                          .states = lo_shape_states(shape),
                          .counts_only = counts_only};
    LO_TRY(counts_only ? lo_shape_check_size(ctx, shape, true)
                       : lo_shape_layout(ctx, shape, &system->layout));
    return lo_shape_check_parts(ctx, shape);
}

lo_rank lo_system_rank(const lo_system *system)
{
    if (lo_least_prime(system->states) != system->states)
        return (lo_rank){.defined = false};
    uint64_t rank = system->reachable_states.factors ? system->reachable_states.exponent[0] : 0;
    return (lo_rank){true, rank, system->buttons - rank};
}
