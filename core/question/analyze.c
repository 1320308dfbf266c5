#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "engine/distances/distances.h"
#include "question/chase.h"
#include "question/diagram.h"
#include "question/explain.h"
#include "question/hardest.h"
#include "question/listing.h"
#include "shape/cells.h"
#include "shape/chasing.h"

/* Writing the digits takes far longer than counting did. This may count one too few in each entry.
 */
static lo_status check_digits(lo_context *ctx, const lo_distances *counts, size_t most)
{
    uint64_t digits = 0;
    for (size_t d = 0; d < counts->length; d++) {
        const uint64_t *entry = counts->limbs + d * counts->size;
        size_t top = counts->size - 1;
        while (top > 0 && entry[top] == 0)
            top--;
        digits += 1 + (64 * (uint64_t)top + lo_highest_bit(entry[top] | 1)) * 30102 / 100000;
    }
    return most == 0 || digits <= most
               ? LO_OK
               : lo_too_large(ctx, "max_distance_digits", "the counts have too many digits", most,
                              digits);
}

/* One block holds the pointers to the decimal entries, and then those. It uses the counts up. */
static lo_status write_distances(lo_context *ctx, const lo_distances *counts, lo_analysis *analysis)
{
    size_t length = counts->length, size = counts->size, done = 0;
    analysis->distances = lo_alloc(ctx, length, sizeof(uint64_t));
    analysis->exact_distances =
        lo_alloc(ctx, length, sizeof(char *) + size * LO_DIGITS_PER_LIMB + 1);
    if (!analysis->distances || !analysis->exact_distances)
        return LO_NO_MEMORY;
    analysis->distance_count = length;
    char *text = (char *)(analysis->exact_distances + length);
    for (size_t d = 0; d < length; d++) {
        uint64_t *entry = counts->limbs + d * size;
        analysis->distances[d] =
            lo_words_first_bit(entry + 1, size - 1) == SIZE_MAX ? *entry : UINT64_MAX;
        analysis->exact_distances[d] = text;
        text += lo_big_write(entry, size, text) + 1;
        LO_TRY(lo_pace(ctx, &done, 4 * size * size));
    }
    return LO_OK;
}

static lo_status count_layers(lo_context *ctx, const lo_chart *chart, lo_distances *counts)
{
    if (!(counts->limbs = lo_alloc(ctx, chart->count, sizeof *counts->limbs)))
        return LO_NO_MEMORY;
    for (; counts->length < chart->count; counts->length++)
        counts->limbs[counts->length] = chart->layers[counts->length].states;
    return LO_OK;
}

static lo_status chart_distances(lo_context *ctx, const lo_model *model, const lo_puzzle *puzzle,
                                 lo_distances *counts)
{
    lo_game game;
    lo_chart chart = {0};
    lo_status status = lo_game_init(ctx, &game, model, puzzle->target, puzzle->uniform);
    if (status == LO_OK)
        status = lo_chart_whole(ctx, &chart, &game, false);
    if (status == LO_OK)
        status = count_layers(ctx, &chart, counts);
    lo_chart_clear(ctx, &chart);
    lo_game_clear(ctx, &game);
    return status;
}

static lo_status count_playable(lo_context *ctx, const lo_model *model, const lo_puzzle *puzzle,
                                const lo_options *options, lo_distances *counts,
                                lo_analysis *analysis)
{
    analysis->total_states = lo_game_states(model);
    analysis->all_reachable = false;
    analysis->ring = (lo_ring_facts){0};
    if (!puzzle->uniform)
        LO_TRY(lo_lights_check(ctx, model, "target", puzzle->target));
    if (options->distances || options->hardest)
        LO_TRY(lo_check_chart_size(ctx, options->distances ? "distances" : "hardest", model));
    if (lo_count_value(&analysis->total_states) > LO_MAX_CHARTED_STATES)
        return LO_OK;
    LO_TRY(chart_distances(ctx, model, puzzle, counts));
    uint64_t playable = 0;
    for (size_t i = 0; i < counts->length; i++)
        playable += counts->limbs[i];
    analysis->all_reachable = playable == lo_count_value(&analysis->total_states);
    lo_product factored = {0};
    LO_FREE_AT_END(ctx, factored.factors);
    LO_TRY(lo_product_multiply(ctx, &factored, playable, 1));
    return lo_product_write(ctx, &factored, &analysis->playable_states);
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

    lo_distances counts = {.size = 1};
    LO_FREE_AT_END(ctx, counts.limbs);
    if (lo_order_matters(&puzzle->shape))
        LO_TRY(count_playable(ctx, system->model, puzzle, options, &counts, analysis));
    else if (options->distances)
        LO_TRY(lo_count_distances(ctx, system, &counts));
    if (options->distances) {
        LO_TRY(check_digits(ctx, &counts, options->max_distance_digits));
        LO_TRY(write_distances(ctx, &counts, analysis));
    }
    if (options->quiet_patterns)
        LO_TRY(lo_list_quiet_patterns(ctx, system, options, &analysis->quiet_patterns));
    if (options->diagram)
        LO_TRY(lo_diagram_init(ctx, &analysis->diagram, system));
    if (options->chase) {
        LO_TRY(lo_check_chasable(ctx, puzzle));
        LO_TRY(lo_tabulate_chases(ctx, system->model, analysis));
    }
    if (options->hardest)
        LO_TRY(lo_find_hardest(ctx, puzzle, &analysis->hardest, &analysis->upper_bound));
    return options->explain ? lo_explain_analysis(ctx, system->model, puzzle->uniform, analysis)
                            : LO_OK;
}

/* Counts need no board, and may be asked of a far larger shape. So may its distances, if it has
 * few. */
static bool needs_boards(lo_context *ctx, const lo_shape *shape, const lo_options *options)
{
    lo_layout layout;
    return options->quiet_patterns || options->diagram ||
           (options->distances && lo_shape_layout(ctx, shape, &layout) == LO_OK &&
            layout.rows * layout.buttons_per_row <= LO_MAX_GRID_CELLS);
}

lo_status lo_analyze_puzzle(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                            lo_analysis *analysis)
{
    options = lo_options_or_default(options);
    *analysis = (lo_analysis){0};
    lo_model model;
    lo_system system = {0};
    lo_status status =
        lo_model_init(ctx, &model, &puzzle->shape, !needs_boards(ctx, &puzzle->shape, options));
    if (model.structure == LO_COLOUR_RUNS && options->quiet_patterns)
        model.structure = LO_GENERAL; /* for the generators that have always been listed */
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
    lo_board_list_clear(ctx, &analysis->left_overs);
    lo_board_list_clear(ctx, &analysis->top_rows);
    lo_free(ctx, analysis->distances);
    lo_free(ctx, analysis->exact_distances);
    lo_free(ctx, analysis->playable_states.power);
    lo_free(ctx, analysis->explanation);
    lo_level_clear(ctx, &analysis->hardest);
    lo_diagram_clear(ctx, &analysis->diagram);
    *analysis = (lo_analysis){0};
}
