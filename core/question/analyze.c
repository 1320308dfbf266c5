#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "question/diagram.h"
#include "question/listing.h"
#include "question/lit_only.h"
#include "shape/cells.h"

static lo_status count_lit_only(lo_context *ctx, const lo_model *model, const lo_puzzle *puzzle,
                                bool distances, lo_analysis *analysis)
{
    size_t lights = model->lights + model->ignored.count - model->holes.count;
    lo_count_set_power_of_two(&analysis->total_states, lights);
    analysis->all_reachable = false;
    analysis->ring = (lo_ring_facts){0};
    if (!puzzle->uniform)
        LO_TRY(lo_lights_check(ctx, model, "target", puzzle->target));
    if (lights > LO_MAX_LIT_ONLY_ANALYSIS)
        return distances ? lo_too_large(ctx, "distances",
                                        "in lit-only play every state must be searched, and the "
                                        "shape has too many lights for that",
                                        LO_MAX_LIT_ONLY_ANALYSIS, lights)
                         : LO_OK;
    lo_game game;
    lo_status status = lo_game_init(ctx, &game, model, puzzle->target, puzzle->uniform);
    if (status == LO_OK)
        status = lo_game_distances(ctx, &game, &analysis->distances, &analysis->distance_count);
    lo_game_clear(ctx, &game);
    for (size_t i = 0; i < analysis->distance_count; i++)
        analysis->playable_states += analysis->distances[i];
    analysis->all_reachable = analysis->playable_states >> lights;
    return status;
}

static lo_status analyze_system(lo_context *ctx, const lo_system *system, const lo_puzzle *puzzle,
                                const lo_options *options, lo_analysis *analysis)
{
    analysis->rank = lo_system_rank(system);
    lo_count_multiply(&analysis->total_states, system->model->states, system->model->lights);
    analysis->reachable_states = system->reachable_states;
    analysis->solutions_per_state = system->solutions_per_state;
    analysis->all_reachable = lo_count_equal(&analysis->total_states, &analysis->reachable_states);
    analysis->ring = system->ring;

    if (puzzle->shape.lit_only) {
        LO_TRY(count_lit_only(ctx, system->model, puzzle, options->distances, analysis));
    } else if (options->distances) {
        if (lo_count_value(&system->reachable_states) > LO_MAX_DISTANCE_STATES)
            return lo_too_large(ctx, "distances",
                                "the shape has too many reachable states to count",
                                LO_MAX_DISTANCE_STATES, lo_count_value(&system->reachable_states));
        LO_TRY(lo_count_distances(ctx, system, &analysis->distances, &analysis->distance_count));
    }
    if (options->quiet_patterns)
        LO_TRY(lo_list_quiet_patterns(ctx, system, options, &analysis->quiet_patterns));
    return options->diagram ? lo_diagram_init(ctx, &analysis->diagram, system) : LO_OK;
}

lo_status lo_analyze_puzzle(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                            lo_analysis *analysis)
{
    options = lo_options_or_default(options);
    *analysis = (lo_analysis){0};
    lo_model model;
    lo_system system = {0};
    lo_status status =
        lo_model_init(ctx, &model, &puzzle->shape, !options->quiet_patterns && !options->diagram);
    if (status == LO_OK)
        status = lo_system_open(ctx, &system, &model);
    if (status == LO_OK)
        status = analyze_system(ctx, &system, puzzle, options, analysis);
    lo_system_close(ctx, &system);
    lo_model_clear(ctx, &model);
    if (status != LO_OK)
        lo_analysis_clear(ctx, analysis);
    return status;
}

lo_status lo_analyze(lo_context *ctx, const lo_shape *shape, const lo_options *options,
                     lo_analysis *analysis)
{
    return lo_analyze_puzzle(ctx, &(lo_puzzle){.shape = *shape}, options, analysis);
}

void lo_analysis_clear(lo_context *ctx, lo_analysis *analysis)
{
    lo_board_list_clear(ctx, &analysis->quiet_patterns);
    lo_free(ctx, analysis->distances);
    lo_diagram_clear(ctx, &analysis->diagram);
    *analysis = (lo_analysis){0};
}
