/* Nearest puzzles, ties, lists, hardest puzzles, distances and packs, against trying everything. */
#include "oracle.h"

#include "base/count.h"
#include "engine/distances/distances.h"
#include "search/repair.h"

#include <string.h>

enum { MOST_PRESS_SETS = 1 << 14, LISTED = 50 };

static puzzle_model model;
static oracle truth;
static lo_random random_bits = {13};
static const uint8_t dark[MODEL_CELLS];

static const struct {
    unsigned states;
    size_t cells;
} sizes[] = {{2, 12}, {2, 12}, {2, 8}, {3, 6}, {4, 5}, {6, 3},
             {9, 2},  {5, 4},  {7, 3}, {8, 3}, {3, 7}};

static lo_puzzle draw(size_t round)
{
    model_draw(&model, &random_bits, sizes[round % COUNT_OF(sizes)].states,
               sizes[round % COUNT_OF(sizes)].cells);
    if (round % 2)
        model_add_rules(&model, &random_bits);
    model.shape.reversible = model.states > 2 && below(&random_bits, 2);
    lo_puzzle puzzle = {model.shape, .uniform = round % 5 == 0};
    oracle_solve(&truth, &model, puzzle.uniform ? NULL : dark, true);
    return puzzle;
}

static bool is_solvable(const uint8_t *lights)
{
    return truth.best[oracle_number(&model, lights)].cost != UINT64_MAX;
}

static bool is_solved(const uint8_t *lights)
{
    return is_solvable(lights) && truth.best[oracle_number(&model, lights)].presses == 0;
}

static uint64_t differences(const uint8_t *a, const uint8_t *b)
{
    uint64_t count = 0;
    for (size_t i = 0; i < model.lights; i++)
        count += a[i] != b[i];
    return count;
}

static uint64_t fewest_changes(const uint8_t *start)
{
    uint8_t lights[ORACLE_CELLS];
    uint64_t fewest = UINT64_MAX;
    for (size_t state = 0; state < truth.states; state++) {
        oracle_lights(&model, state, lights);
        if (is_solvable(lights) && differences(start, lights) < fewest)
            fewest = differences(start, lights);
    }
    return fewest;
}

static void check_nearest(const uint8_t *start, const lo_nearest *nearest, bool must_be_proved)
{
    uint8_t lights[ORACLE_CELLS], presses[ORACLE_CELLS], result[ORACLE_CELLS];
    uint64_t fewest = fewest_changes(start);
    require(nearest->minimality.lower_bound <= fewest);
    require(nearest->minimality.verdict == LO_MINIMAL ? nearest->wrong_lights == fewest
                                                      : !must_be_proved);
    model_read(&nearest->repaired, lights);
    model_read(&nearest->presses, presses);
    require(differences(start, lights) == nearest->wrong_lights);
    model_press(&model, presses, lights);
    require(is_solved(lights));
    model_read(&nearest->result, result);
    model_press(&model, presses, memcpy(lights, start, model.lights));
    require(differences(lights, result) == 0);
}

static int compare_prices(const void *a, const void *b)
{
    return lo_price_compare(*(const lo_price *)a, *(const lo_price *)b);
}

static size_t price_every_solution(const uint8_t *start, lo_price *prices)
{
    uint8_t presses[ORACLE_CELLS] = {0}, lights[ORACLE_CELLS];
    for (size_t count = 0, turned = 0;;) {
        model_press(&model, presses, memcpy(lights, start, model.lights));
        prices[count] = price_of_turns(&model, presses);
        count += is_solved(lights);
        for (turned = 0; turned < model.buttons &&
                         (model.unusable[turned] || ++presses[turned] == model.states);)
            presses[turned++] = 0;
        if (turned == model.buttons) {
            qsort(prices, count, sizeof *prices, compare_prices);
            return count;
        }
    }
}

static void check_ranking(const uint8_t *start, const lo_solution *answer, bool must_be_proved)
{
    static lo_price prices[4 * MOST_PRESS_SETS + 1];
    size_t count = price_every_solution(start, prices), ties = 1;
    while (ties < count && lo_price_compare(prices[ties], prices[0]) == 0)
        ties++;
    const char *counted = answer->shortest_solutions.decimal;
    require(counted ? strtoull(counted, NULL, 10) == ties : !must_be_proved);
    require(answer->all_solutions_proved || !must_be_proved);
    const lo_board *list = answer->all_solutions.boards;
    require(lo_board_compare(list, &answer->presses) == 0);
    for (size_t i = 0; i < answer->all_solutions.count; i++) {
        uint8_t turns[ORACLE_CELLS];
        model_read(&list[i], turns);
        require(!answer->all_solutions_proved ||
                lo_price_compare(price_of_turns(&model, turns), prices[i]) == 0);
        for (size_t other = 0; other < i; other++)
            require(lo_board_compare(&list[other], &list[i]) != 0);
    }
}

static lo_status ask_about(lo_context *ctx, lo_puzzle puzzle, const uint8_t *start, size_t listed,
                           bool must_be_proved)
{
    lo_context plain = {0};
    lo_board board = model_board(&plain, &model, start, model.lights);
    lo_options options = {
        .max_solutions = listed, .nearest = true, .count_shortest = true, .explain = true};
    lo_solution answer;
    puzzle.start.board = &board;
    lo_status status = lo_solve(ctx, &puzzle, &options, &answer);
    require(status != LO_OK ||
            (answer.solvable == is_solvable(start) && answer.solvable == !answer.nearest));
    if (answer.nearest)
        check_nearest(start, answer.nearest, must_be_proved);
    if (answer.solvable)
        check_ranking(start, &answer, must_be_proved);
    lo_solution_clear(ctx, &answer);
    lo_board_clear(&plain, &board);
    return status;
}

static lo_status ask_hardest(lo_context *ctx, const lo_puzzle *puzzle, bool must_be_exact)
{
    lo_analysis analysis;
    uint8_t start[ORACLE_CELLS];
    uint64_t most = 0;
    lo_status status = lo_analyze_puzzle(
        ctx, puzzle, &(lo_options){.hardest = true, .distances = true, .explain = true}, &analysis);
    if (status != LO_OK)
        return status;
    for (size_t state = 0; state < truth.states; state++)
        most = truth.best[state].presses > most ? truth.best[state].presses : most;
    model_read(&analysis.hardest.start, start);
    require(is_solvable(start) && analysis.upper_bound >= most);
    require(truth.best[oracle_number(&model, start)].presses == analysis.hardest.press_count);
    require(!must_be_exact ||
            (analysis.hardest.press_count == most && analysis.upper_bound == most));
    lo_analysis_clear(ctx, &analysis);
    return LO_OK;
}

static void answers_agree_with_trying_everything(void **state)
{
    lo_context ctx = {0};
    uint8_t start[ORACLE_CELLS], presses[ORACLE_CELLS];
    (void)state;
    for (size_t round = 0; round < 660; round++) {
        lo_puzzle puzzle = draw(round);
        model_random_lights(&model, &random_bits, start);
        require_ok(ask_about(&ctx, puzzle, start, 1 + round % LISTED, true));
        model_random_presses(&model, &random_bits, presses);
        model_press(&model, presses, memset(start, 0, sizeof start));
        require_ok(ask_about(&ctx, puzzle, start, 2 + round % 7, true));
        bool two_state_counts = model.states == 2 && !model.shape.costs;
        if (two_state_counts || round % 6 == 0)
            require_ok(ask_hardest(&ctx, &puzzle,
                                   two_state_counts && model.buttons - model.lights / 2 <= 8));
        require(ctx.memory_used == 0);
    }
}

/* The model's matrix as links. */
static lo_links model_links(void)
{
    static uint32_t first[MODEL_CELLS + 1], reach[MODEL_LINKS];
    static uint8_t steps[MODEL_LINKS];
    uint32_t count = 0;
    for (size_t button = 0; button < model.buttons; first[++button] = count)
        for (uint32_t light = 0; light < model.lights && !model.unusable[button]; light++) {
            reach[count] = light;
            steps[count++] = model.effect[button][light];
        }
    return (lo_links){first, reach, steps};
}

/* With `guesses` it starts from the repair that changes every light that is on. */
static void check_repair_search(const uint8_t *start, bool uniform, bool guesses)
{
    lo_context ctx = {0};
    uint8_t change[ORACLE_CELLS], heeded[ORACLE_CELLS], lights[ORACLE_CELLS];
    for (size_t i = 0; i < model.lights; i++) {
        heeded[i] = !model.hole[i] && !model.ignored[i];
        change[i] = (uint8_t)(heeded[i] * (model.states - start[i]) % model.states);
    }
    lo_board boards[] = {model_board(&ctx, &model, change, model.lights),
                         model_board(&ctx, &model, heeded, model.lights)};
    lo_links links = model_links();
    lo_repair repair = {model_board(&ctx, &model, change, model.lights),
                        guesses ? lo_board_count(&boards[0]) : UINT64_MAX, .lower_bound = 1};
    lo_unsolvable puzzle = {&boards[0], &boards[1], &links, model.buttons, uniform};
    require_ok(lo_search_repair(&ctx, &puzzle, UINT64_MAX, &repair));
    require(repair.count == fewest_changes(start) && repair.lower_bound == repair.count);
    model_read(&repair.wrong, lights);
    for (size_t i = 0; i < model.lights; i++)
        lights[i] = (uint8_t)((lights[i] + start[i]) % model.states);
    require(is_solvable(lights) && differences(start, lights) == repair.count);
    lo_board_clear(&ctx, &boards[0]);
    lo_board_clear(&ctx, &boards[1]);
    lo_board_clear(&ctx, &repair.wrong);
    require(ctx.memory_used == 0);
}

static void the_search_for_a_repair_agrees_with_trying_everything(void **state)
{
    static const unsigned states[] = {2, 3, 4, 6, 8, 12}, cells[] = {11, 7, 6, 5, 4, 3};
    uint8_t start[ORACLE_CELLS];
    (void)state;
    for (size_t round = 0; round < 600; round++) {
        bool uniform = round % 5 == 0;
        model_draw(&model, &random_bits, states[round % 6], cells[round % 6]);
        model_add_rules(&model, &random_bits);
        oracle_solve(&truth, &model, uniform ? NULL : dark, true);
        for (size_t tries = 0; tries < 4; tries++) {
            model_random_lights(&model, &random_bits, start);
            if (!is_solvable(start))
                check_repair_search(start, uniform, tries % 2);
        }
    }
}

/* A solvable board with some lights then changed. Its locked buttons give it too many certificates
 * for a table. `fewest` is 0 until a run has proved it. */
static lo_status repair_spoilt_board(lo_context *ctx, size_t changed, uint64_t *fewest)
{
    enum { SIDE = 7, STATES = 12, LOCKED = 16 };
    lo_context plain = {0};
    lo_random random = {changed};
    uint8_t presses[MODEL_CELLS], start[MODEL_CELLS] = {0};
    for (int64_t i = 0; i < LOCKED; i++)
        memcpy(model.locked[i], (int64_t[]){3 * i / SIDE, 3 * i % SIDE}, sizeof model.locked[i]);
    lo_pair_list locked = {(const int64_t(*)[2])model.locked, LOCKED};
    model.shape = (lo_shape){LO_GRID, STATES, .grid = {SIDE, SIDE, .locked = locked}};
    model_wire(&model);
    model_random_presses(&model, &random, presses);
    model_press(&model, presses, start);
    for (size_t i = 0; i < changed; i++)
        start[11 * i] = (uint8_t)((start[11 * i] + 1 + i) % STATES);
    lo_board board = model_board(&plain, &model, start, model.lights);
    lo_puzzle puzzle = {model.shape, .start.board = &board, .uniform = changed % 2};
    lo_solution answer;
    lo_status status = lo_solve(ctx, &puzzle, &(lo_options){.nearest = true}, &answer);
    if (status == LO_OK) {
        const lo_nearest *nearest = answer.nearest;
        *fewest = *fewest ? *fewest : nearest->wrong_lights;
        require(nearest->minimality.lower_bound <= *fewest && nearest->wrong_lights >= *fewest);
        require(nearest->minimality.verdict != LO_MINIMAL || nearest->wrong_lights == *fewest);
    }
    lo_solution_clear(ctx, &answer);
    lo_board_clear(&plain, &board);
    require(ctx->memory_used == 0);
    return status;
}

static void a_repair_past_the_table_may_fail_or_stop(void **state)
{
    (void)state;
    for (size_t changed = 3; changed <= 4; changed++) {
        rigged_context whole = {0};
        uint64_t fewest = 0;
        require_ok(repair_spoilt_board(rig(&whole), changed, &fewest));
        require(fewest == changed);
        for (size_t cue = 1; cue <= whole.allocations; cue++) {
            lo_context *ctx = rig(&(rigged_context){.fail_allocation = cue});
            lo_status status = repair_spoilt_board(ctx, changed, &fewest);
            require(status == LO_NO_MEMORY || status == LO_OK);
        }
        for (size_t cue = 1; cue <= whole.polls; cue++) {
            lo_context *ctx = rig(&(rigged_context){.signal_from = cue, .signal = LO_ABANDON});
            require(repair_spoilt_board(ctx, changed, &fewest) == LO_CANCELLED);
            ctx = rig(&(rigged_context){.signal_from = cue, .signal = LO_WRAP_UP});
            require_ok(repair_spoilt_board(ctx, changed, &fewest));
        }
    }
}

/* Random graphs whose quiet patterns leave many groups odd. */
static void draw_code(size_t lights, size_t nullity)
{
    model.shape = (lo_shape){
        LO_GRAPH, 2, .graph = {lights, lights + nullity, model.first, .reach = model.reach}};
    for (size_t button = 0, at = 0; button < lights + nullity; model.first[++button] = at)
        for (size_t light = 0; light < lights; light++)
            if (button < lights ? light == button : lo_random_below(&random_bits, 2))
                model.reach[at++] = light;
    model.first[0] = 0;
}

static void sums_and_hardest_agree_with_visiting_every_state(void **state)
{
    lo_context ctx = {0};
    (void)state;
    for (size_t round = 0; round < 60; round++) {
        lo_model checked;
        lo_system system;
        lo_distances visited = {0}, summed = {0};
        lo_analysis analysis;
        draw_code(4 + round % 15, 1 + round % 6);
        require_ok(lo_model_init(&ctx, &checked, &model.shape, false));
        require_ok(lo_system_open(&ctx, &system, &checked));
        require_ok(lo_count_distances(&ctx, &system, &visited));
        require_ok(lo_sum_over_groups(&ctx, &system, &summed));
        require(summed.length == visited.length &&
                memcmp(summed.limbs, visited.limbs, 8 * summed.length) == 0);
        require_ok(lo_analyze(&ctx, &model.shape, &(lo_options){.hardest = true}, &analysis));
        require(analysis.hardest.press_count == visited.length - 1 &&
                analysis.upper_bound == visited.length - 1);
        lo_analysis_clear(&ctx, &analysis);
        lo_free(&ctx, visited.limbs);
        lo_free(&ctx, summed.limbs);
        lo_system_close(&ctx, &system);
        lo_model_clear(&ctx, &checked);
    }
}

/* With 2^12 solutions on enough cells for the transform to collect them. */
static void the_transform_lists_what_a_whole_list_starts_with(void **state)
{
    lo_context ctx = {0};
    (void)state;
    for (size_t round = 0; round < 12; round++) {
        lo_solution some, all;
        draw_code(30, 12);
        for (size_t i = 0; i < 42; i++)
            model.costs[i] = (uint32_t)lo_random_below(&random_bits, 3);
        model.shape.costs = round % 2 ? model.costs : NULL;
        lo_puzzle puzzle = {model.shape, .start.value = 1};
        require_ok(lo_solve(&ctx, &puzzle, &(lo_options){.max_solutions = 1 << 12}, &all));
        require_ok(lo_solve(&ctx, &puzzle,
                            &(lo_options){.max_solutions = 9 << round / 2, .count_shortest = true},
                            &some));
        uint64_t ties = 0;
        for (size_t i = 0; i < all.all_solutions.count; i++) {
            lo_price price = price_by_costs(model.shape.costs, &all.all_solutions.boards[i]);
            ties += price.cost == all.cost && price.presses == all.press_count;
            require(i >= some.all_solutions.count ||
                    lo_price_compare(price, price_by_costs(model.shape.costs,
                                                           &some.all_solutions.boards[i])) == 0);
        }
        require(some.all_solutions_proved &&
                strtoull(some.shortest_solutions.decimal, NULL, 10) == ties);
        lo_solution_clear(&ctx, &some);
        lo_solution_clear(&ctx, &all);
    }
}

static lo_status ask_the_rest(lo_context *ctx)
{
    lo_pack pack;
    lo_analysis analysis = {0};
    lo_solution answer = {0};
    lo_order order = {"pack", true, 1, 5, .symmetry = LO_MIRROR};
    lo_status status = lo_generate_pack(ctx, &(lo_puzzle){.shape.grid = {.rows = 5, .cols = 5}},
                                        &order, 4, NULL, &pack);
    if (status == LO_OK)
        status = lo_analyze(ctx, &(lo_shape){LO_RING, .ring = {30, .k = 3}},
                            &(lo_options){.distances = true}, &analysis);
    /* 40 lights, of which 4 buttons reach too few for the syndromes to fit. */
    static const size_t first[] = {0, 3, 6, 9, 12};
    static const uint64_t reach[] = {0, 1, 2, 2, 3, 4, 4, 5, 0, 1, 3, 5};
    lo_puzzle few_buttons = {{LO_GRAPH, 2, .graph = {40, 4, first, .reach = reach}},
                             .start.value = 1};
    if (status == LO_OK)
        status = lo_solve(ctx, &few_buttons, &(lo_options){.nearest = true}, &answer);
    require(status != LO_OK ||
            (answer.nearest->minimality.lower_bound <= 36 && answer.nearest->wrong_lights >= 36));
    lo_solution_clear(ctx, &answer);
    lo_analysis_clear(ctx, &analysis);
    lo_pack_clear(ctx, &pack);
    return status;
}

static lo_status ask_all(lo_context *ctx, const lo_puzzle *puzzle, const uint8_t *start)
{
    lo_status status = puzzle ? ask_about(ctx, *puzzle, start, 3, false) : ask_the_rest(ctx);
    if (puzzle && status == LO_OK && model.states == 2 && !model.shape.costs)
        status = ask_hardest(ctx, puzzle, false);
    require(ctx->memory_used == 0);
    return status;
}

static void anything_may_fail_or_stop(void **state)
{
    uint8_t start[ORACLE_CELLS];
    (void)state;
    for (size_t round = 0; round <= 28; round++) {
        lo_puzzle drawn = draw(2 + round % 3 + COUNT_OF(sizes) * round);
        const lo_puzzle *puzzle = round < 28 ? &drawn : NULL;
        model_random_lights(&model, &random_bits, start);
        rigged_context whole = {0};
        require_ok(ask_all(rig(&whole), puzzle, start));
        for (size_t cue = 1; cue <= whole.allocations; cue += 1 + cue / 300) {
            lo_status status =
                ask_all(rig(&(rigged_context){.fail_allocation = cue}), puzzle, start);
            require(status == LO_NO_MEMORY || status == LO_OK);
        }
        for (size_t cue = 1; cue <= whole.polls; cue += 1 + cue / 100) {
            require(ask_all(rig(&(rigged_context){.signal_from = cue, .signal = LO_ABANDON}),
                            puzzle, start) == LO_CANCELLED);
            lo_status status = ask_all(
                rig(&(rigged_context){.signal_from = cue, .signal = LO_WRAP_UP}), puzzle, start);
            require(status == LO_OK || (status == LO_CANCELLED && !puzzle));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_agree_with_trying_everything),
        cmocka_unit_test(the_search_for_a_repair_agrees_with_trying_everything),
        cmocka_unit_test(a_repair_past_the_table_may_fail_or_stop),
        cmocka_unit_test(sums_and_hardest_agree_with_visiting_every_state),
        cmocka_unit_test(the_transform_lists_what_a_whole_list_starts_with),
        cmocka_unit_test(anything_may_fail_or_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
