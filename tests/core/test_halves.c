/* The method of halves against trying every solution, on shapes with and without bands. */
#include "puzzles.h"

#include "base/count.h"
#include "question/task.h"
#include "search/driver/split.h"
#include "search/halves/plan.h"

static puzzle_model model;
static lo_random random_bits = {14};
static size_t sweeps;

static lo_ending sweep_each(lo_searcher *searcher, const lo_components *components, void *banding)
{
    LO_WORKSPACE(searcher->ctx, lo_halves, plan, 1);
    for (lo_component *c = components->list; c < components->list + components->count; c++) {
        lo_searcher inner = *searcher;
        lo_component_read(c, searcher->board, c->best.words);
        inner.tariff = c->tariff;
        inner.found = (lo_search_outcome){.price = price_by_costs(c->tariff.costs, &c->best)};
        inner.poll_interval = 4000;
        lo_ending ending = lo_halves_plan(plan, &inner, c, *(lo_banding *)banding);
        if (ending == LO_FINISHED)
            ending = plan->work < 1e18 ? lo_halves_sweep(plan, UINT64_MAX) : LO_NO_USE;
        lo_halves_clear(plan);
        require(lo_price_compare(inner.found.price, price_by_costs(c->tariff.costs, &c->best)) ==
                0);
        lo_component_write(c, c->best.words, searcher->board);
        LO_TRY(ending);
    }
    return LO_FINISHED;
}

static lo_ending halve(lo_context *ctx, const lo_task *task, lo_banding banding,
                       const lo_board *first, const lo_board *best)
{
    lo_context plain = {0};
    lo_board presses;
    require_ok(lo_board_clone(&plain, &presses, first));
    lo_search_goal goal = {&task->quiet, .costs = model.shape.costs};
    lo_searcher searcher = lo_searcher_begin(ctx, &goal, &presses);
    lo_ending ending = lo_with_components(&searcher, sweep_each, &banding);
    require_ok(lo_confirm_presses(&plain, &task->aim, &presses, &(uint64_t){0}));
    require(ending != LO_FINISHED || lo_board_compare(&presses, best) == 0);
    require(ctx->memory_used == 0);
    lo_board_clear(&plain, &presses);
    return ending;
}

static void draw_shape(size_t round)
{
    static const unsigned states[] = {2, 2, 2, 3, 4, 6};
    unsigned q = states[round % COUNT_OF(states)];
    uint64_t most = q == 2 ? 7 : q == 3 ? 4 : 3;
    model.shape = (lo_shape){LO_GRID, q,
                             .grid = {2 + lo_random_below(&random_bits, most),
                                      .cols = 3 + lo_random_below(&random_bits, most)}};
    model.shape.grid.pattern = lo_random_below(&random_bits, 2) ? LO_ROW_COLUMN : LO_SQUARE;
    model.shape.grid.wrap = (lo_wrap)lo_random_below(&random_bits, 4);
    model_wire(&model);
    if (round % 5 == 0)
        model_add_rules(&model, &random_bits);
    for (size_t i = 0; i < model.buttons; i++)
        model.costs[i] = (uint32_t)lo_random_below(&random_bits, round % 7 ? 3 : LO_MAX_PRESS_COST);
    model.shape.costs = round % 4 == 1 ? model.costs : NULL;
}

static void agrees_with_trying_everything(void **state)
{
    lo_context ctx = {0};
    (void)state;
    sweeps = 0;
    for (size_t round = 0; round < 900; round++) {
        uint8_t scramble[MODEL_CELLS], lights[MODEL_CELLS] = {0};
        draw_shape(round);
        model_random_presses(&model, &random_bits, scramble);
        model_press(&model, scramble, lights);
        lo_board target = model_board(&ctx, &model, lights, model.lights);
        lo_board first = model_board(&ctx, &model, scramble, model.buttons);
        lo_puzzle puzzle = {model.shape, .target.board = &target};
        lo_task task;
        lo_solution truth = {0};
        require_ok(lo_task_open(&ctx, &task, &puzzle));
        require_ok(lo_task_aim(&ctx, &task, puzzle.start, puzzle.target));
        /* With so few solutions, the search does not use this method. */
        if (task.quiet.generators > 1 && lo_count_value(&task.solutions) <= LO_FEW_SOLUTIONS)
            require_ok(lo_solve(&ctx, &puzzle, NULL, &truth));
        for (lo_banding banding = 0; truth.solvable && banding < LO_BANDINGS; banding++) {
            rigged_context whole = {0};
            if (halve(rig(&whole), &task, banding, &first, &truth.presses) != LO_FINISHED ||
                ++sweeps % 50)
                continue;
            for (size_t cue = 1; cue <= whole.allocations; cue++)
                require(halve(rig(&(rigged_context){.fail_allocation = cue}), &task, banding,
                              &first, &truth.presses) == LO_NO_ROOM);
            for (size_t cue = 1; cue <= whole.polls; cue++)
                require(halve(rig(&(rigged_context){.signal_from = cue, .signal = LO_WRAP_UP}),
                              &task, banding, &first, &truth.presses) == LO_OUT_OF_TIME);
        }
        lo_solution_clear(&ctx, &truth);
        lo_task_close(&ctx, &task);
        lo_board_clear(&ctx, &target);
        lo_board_clear(&ctx, &first);
    }
    require(sweeps > 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_trying_everything)};
    return run_on_every_cpu(tests);
}
