#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "question/listing.h"

static lo_status analyze_system(lo_context *ctx, const lo_system *system, const lo_options *options,
                                lo_analysis *analysis)
{
    analysis->rank = lo_system_rank(system);
    lo_count_multiply(&analysis->total_states, system->model->states, system->model->lights);
    analysis->reachable_states = system->reachable_states;
    analysis->solutions_per_state = system->solutions_per_state;
    analysis->all_reachable = lo_count_equal(&analysis->total_states, &analysis->reachable_states);
    analysis->ring = system->ring;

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
    lo_model model;
    lo_system system = {0};
    lo_status status = lo_model_init(ctx, &model, shape, !options->quiet_patterns);
    if (status == LO_OK)
        status = lo_system_open(ctx, &system, &model);
    if (status == LO_OK)
        status = analyze_system(ctx, &system, options, analysis);
    lo_system_close(ctx, &system);
    lo_model_clear(ctx, &model);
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
