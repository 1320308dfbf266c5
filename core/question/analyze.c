#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "engine/ring/ring.h"
#include "question/listing.h"
#include "question/shape.h"

static lo_status analyze_system(lo_context *ctx, lo_system *system, const lo_options *options,
                                lo_analysis *analysis)
{
    LO_TRY(system->engine->open(ctx, system));
    analysis->rank = lo_system_rank(system);
    lo_count_multiply(&analysis->total_states, system->states, system->lights);
    analysis->reachable_states = system->reachable_states;
    analysis->solutions_per_state = system->solutions_per_state;
    analysis->all_reachable = lo_count_equal(&analysis->total_states, &analysis->reachable_states);
    if (system->engine == &lo_ring_engine)
        analysis->ring = lo_ring_describe(&system->shape->ring);

    if (options->distances && lo_count_value(&system->reachable_states) > LO_MAX_DISTANCE_STATES)
        return lo_too_large(ctx, "distances", "the shape has too many reachable states to count",
                            LO_MAX_DISTANCE_STATES, lo_count_value(&system->reachable_states));
    if (options->quiet_patterns)
        LO_TRY(lo_list_quiet_patterns(ctx, system, options, &analysis->quiet_patterns));
    if (options->distances)
        LO_TRY(lo_count_distances(ctx, system, &analysis->distances, &analysis->distance_count));
    return LO_OK;
}

lo_status lo_analyze(lo_context *ctx, const lo_shape *shape, const lo_options *options,
                     lo_analysis *analysis)
{
    options = lo_options_or_default(options);
    *analysis = (lo_analysis){0};
    lo_system system;
    LO_TRY(lo_system_init(ctx, &system, shape, !options->quiet_patterns));
    lo_status status = analyze_system(ctx, &system, options, analysis);
    system.engine->close(ctx, &system);
    if (status != LO_OK)
        lo_analysis_clear(ctx, analysis);
    return status;
}

void lo_analysis_clear(lo_context *ctx, lo_analysis *analysis)
{
    lo_board_list_clear(ctx, &analysis->quiet_patterns);
    lo_free(ctx, analysis->distances);
    *analysis = (lo_analysis){0};
}
