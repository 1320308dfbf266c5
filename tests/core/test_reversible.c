/* Reversible buttons on boards too large for the oracle. A graph that has each button twice, once
 * for each way, has the same minimum, and is searched with the plain tariff. */
#include "oracle.h"

#include <string.h>

static puzzle_model model;
static lo_random random_bits = {71};

static lo_shape doubled_shape(void)
{
    static size_t first[2 * MODEL_CELLS + 1];
    static uint64_t reach[MODEL_LINKS];
    static int64_t steps[MODEL_LINKS], ignored[MODEL_CELLS][2];
    static uint32_t costs[2 * MODEL_CELLS];
    size_t links = 0, ignored_count = 0;
    for (size_t move = 0; move < 2 * model.buttons; first[++move] = links) {
        costs[move] = (uint32_t)price_of_press(&model, move / 2).cost;
        for (size_t light = 0; light < model.lights; light++)
            if (model.effect[move / 2][light]) {
                require(links < MODEL_LINKS);
                reach[links] = light;
                steps[links++] = (int64_t)model.step[move / 2][light] * (move % 2 ? -1 : 1);
            }
    }
    for (size_t light = 0; light < model.lights; light++)
        if (model.ignored[light] || model.hole[light])
            ignored[ignored_count++][1] = (int64_t)light;
    return (lo_shape){LO_GRAPH, model.states,
                      .graph = {model.lights, 2 * model.buttons, first, reach, .steps = steps},
                      .ignored = {(const int64_t(*)[2])ignored, ignored_count},
                      .costs = model.shape.costs ? costs : NULL};
}

/* The search's limit is counted in polls, not time. */
static lo_solution solve(lo_context *ctx, lo_shape shape, size_t rows, const uint8_t *start,
                         bool uniform)
{
    lo_board board;
    lo_solution answer;
    require_ok(lo_board_init(ctx, &board, rows, model.lights / rows, model.states));
    for (size_t i = 0; i < model.lights; i++)
        lo_board_set(&board, i / board.cols, i % board.cols, start[i]);
    rigged_context *rigged = ctx->user;
    rigged->signal_from = rigged->polls + 150;
    require_ok(lo_solve(ctx, &(lo_puzzle){shape, .start.board = &board, .uniform = uniform}, NULL,
                        &answer));
    require(answer.solvable);
    lo_board_clear(ctx, &board);
    return answer;
}

/* Says whether both were proved. */
static bool compare_with_doubled(size_t scrambled, bool uniform)
{
    rigged_context rigged = {.signal = LO_WRAP_UP};
    lo_context *ctx = rig(&rigged);
    uint8_t start[MODEL_CELLS] = {0}, turns[MODEL_CELLS];
    model.shape.reversible = true;
    for (size_t i = 0; i < scrambled; i++)
        model_move(&model, below(&random_bits, model.buttons), below(&random_bits, 2) ? 1 : -1,
                   start);
    lo_solution own = solve(ctx, model.shape, model.rows, start, uniform);
    lo_solution other = solve(ctx, doubled_shape(), 1, start, uniform);
    model_read(&own.presses, turns);
    lo_price price = price_of_turns(&model, turns);
    require(price.cost == own.cost && price.presses == own.press_count);
    require(own.minimality.lower_bound <= other.cost && other.minimality.lower_bound <= own.cost);
    bool proved = own.minimality.verdict == LO_MINIMAL && other.minimality.verdict == LO_MINIMAL;
    require(!proved || own.cost == other.cost);
    lo_solution_clear(ctx, &own);
    lo_solution_clear(ctx, &other);
    require(ctx->memory_used == 0);
    return proved;
}

static void random_shapes_agree_with_doubled_buttons(void **state)
{
    size_t proved = 0;
    (void)state;
    for (size_t round = 0; round < 120; round++) {
        model_draw(&model, &random_bits, 3 + (unsigned)round % 6, round % 4 ? 20 : 60);
        if (round % 5 < 2)
            model_add_rules(&model, &random_bits);
        proved += compare_with_doubled(round % 4 ? 40 : 5, round % 7 == 0);
    }
    require(proved >= 60);
}

/* These have a closed form, or many quiet patterns. */
static void large_shapes_agree_with_doubled_buttons(void **state)
{
    static const lo_shape shapes[] = {{LO_RING, 5, .ring = {60, .k = 4}},
                                      {LO_RING, 6, .ring = {90, .k = 3}},
                                      {LO_GRID, 3, .grid = {12, 12, .wrap = LO_WRAP_TORUS}},
                                      {LO_GRID, 4, .grid = {9, .cols = 9}},
                                      {LO_GRID, 5, .grid = {10, 10, .wrap = LO_WRAP_TORUS}},
                                      {LO_GRID, 3, .grid = {8, 8, .pattern = LO_SQUARE}}};
    size_t proved = 0;
    (void)state;
    for (size_t round = 0; round < 2 * COUNT_OF(shapes); round++) {
        model.shape = shapes[round / 2];
        model_wire(&model);
        proved += compare_with_doubled(round % 2 ? 300 : 4, false);
    }
    require(proved >= 4);
}

/* Each state of a plain 3×3 board with three colours has one solution, and each button needs 0, 1
 * or 1 presses. So the census is the coefficients of (1 + 2z)^9. */
static void the_census_counts_the_shorter_way_round(void **state)
{
    static const uint64_t census[] = {1, 18, 144, 672, 2016, 4032, 5376, 4608, 2304, 512};
    lo_context ctx = {0};
    lo_analysis analysis;
    (void)state;
    require_ok(lo_analyze(&ctx, &(lo_shape){LO_GRID, 3, .grid = {3, .cols = 3}, .reversible = true},
                          &(lo_options){.distances = true, .hardest = true}, &analysis));
    require(analysis.distance_count == COUNT_OF(census) &&
            memcmp(analysis.distances, census, sizeof census) == 0);
    require(analysis.hardest.press_count == 9 && analysis.upper_bound == 9);
    lo_analysis_clear(&ctx, &analysis);
}

static void three_dials_take_four_presses_instead_of_fourteen(void **state)
{
    static const size_t first[] = {0, 2, 4, 5};
    static const uint64_t reach[] = {0, 1, 1, 2, 2};
    static const uint8_t start[MODEL_CELLS] = {1, 3, 1};
    lo_context *ctx = rig(&(rigged_context){0});
    (void)state;
    model.shape = (lo_shape){LO_GRAPH, 8, .graph = {3, 3, first, .reach = reach}};
    model_wire(&model);
    for (int reversible = 0; reversible < 2; reversible++) {
        model.shape.reversible = reversible;
        lo_solution answer = solve(ctx, model.shape, 1, start, false);
        require(answer.press_count == (reversible ? 4 : 14));
        lo_solution_clear(ctx, &answer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_shapes_agree_with_doubled_buttons),
        cmocka_unit_test(large_shapes_agree_with_doubled_buttons),
        cmocka_unit_test(the_census_counts_the_shorter_way_round),
        cmocka_unit_test(three_dials_take_four_presses_instead_of_fourteen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
