/* Every allocation failing in turn, and every cancellation point, on shapes that between them reach
 * each part of the sparse engine, the count of distances and the search with more states. */
#include "puzzles.h"

#include <string.h>

static puzzle_model model;
static uint8_t solvable[MODEL_CELLS], any[MODEL_CELLS];
static bool small; /* enough to search and to count distances */

static lo_status solve_for(lo_context *ctx, const uint8_t *change)
{
    lo_context plain = {0};
    lo_board target = model_board(&plain, &model, change, model.lights);
    lo_puzzle puzzle = {.shape = model.shape, .target.board = &target};
    lo_solution answer;
    lo_options options = {.skip_search = !small, .max_solutions = 2};
    lo_status status = lo_solve(ctx, &puzzle, &options, &answer);
    if (status == LO_OK && answer.solvable)
        require_presses_make(&model, &answer.presses, change);
    else if (status == LO_OK)
        require_certificate(&model, &answer.certificate, change);
    lo_solution_clear(ctx, &answer);
    lo_board_clear(&plain, &target);
    return status;
}

static lo_status ask_everything(lo_context *ctx)
{
    lo_analysis analysis = {0};
    lo_status status = solve_for(ctx, solvable);
    if (status == LO_OK)
        status = solve_for(ctx, any);
    if (status == LO_OK && small)
        status = lo_analyze(ctx, &model.shape,
                            &(lo_options){.quiet_patterns = true, .distances = true}, &analysis);
    lo_analysis_clear(ctx, &analysis);
    require(ctx->memory_used == 0);
    return status;
}

static void fail_at_every_point(lo_random *random, bool is_small)
{
    uint8_t presses[MODEL_CELLS];
    small = is_small;
    model_random_presses(&model, random, presses);
    model_random_lights(&model, random, any);
    model_press(&model, presses, memset(solvable, 0, sizeof solvable));

    rigged_context whole = {0};
    require_ok(ask_everything(rig(&whole)));
    for (size_t cue = 1; cue <= whole.allocations; cue++) {
        lo_status status = ask_everything(rig(&(rigged_context){.fail_allocation = cue}));
        require(status == LO_NO_MEMORY || status == LO_OK);
    }
    for (size_t cue = 1; cue <= whole.polls; cue++)
        require(ask_everything(rig(&(rigged_context){.signal_from = cue, .signal = LO_ABANDON})) ==
                LO_CANCELLED);
}

static void small_puzzles_fail_cleanly(void **state)
{
    static const unsigned states[] = {2, 3, 4, 6, 12};
    lo_random random = {29};
    (void)state;
    for (size_t round = 0; round < 8 * COUNT_OF(states); round++) {
        unsigned modulus = states[round % COUNT_OF(states)];
        model_draw(&model, &random, modulus, modulus > 4 ? 4 : 7);
        fail_at_every_point(&random, true);
    }
}

static void larger_puzzles_fail_cleanly(void **state)
{
    static const int64_t holes[][2] = {{1, 1}, {3, 4}, {3, 5}, {7, 2}};
    const lo_shape shapes[] = {
        {LO_GRID, 2, .grid = {15, 30, .wrap = LO_WRAP_TORUS}},
        {LO_GRID, 2, .grid = {129, 5, .wrap = LO_WRAP_VERTICAL}},
        {LO_GRID, 12,
         .grid = {20, 20, LO_WRAP_TORUS, LO_SQUARE, .holes = {holes, COUNT_OF(holes)}}},
        {LO_GRID, 2, .grid = {2, 150, .pattern = LO_ROW_COLUMN}},
        {LO_RING, 4, .ring = {240, .k = 160}},
    };
    lo_random random = {31};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        model.shape = shapes[i];
        model_wire(&model);
        fail_at_every_point(&random, false);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(small_puzzles_fail_cleanly),
                                       cmocka_unit_test(larger_puzzles_fail_cleanly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
