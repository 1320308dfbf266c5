#include "question/hardest.h"

#include "base/board.h"
#include "base/count.h"
#include "engine/distances/distances.h"
#include "search/hardest/hardest.h"
#include "shape/cells.h"

enum { MOST_AVERAGED = 1 << 26 /* cells × generators */, MOST_VISITED = 1 << 22 /* states */ };

/* The most presses that a button can average, times the states, if its turns run evenly through the
 * values so far apart. */
static uint64_t most_on_average(const lo_model *model, unsigned step)
{
    uint64_t most = 0;
    for (unsigned first = 0; first < step; first++) {
        uint64_t sum = 0;
        for (unsigned turn = first; turn < model->states; turn += step)
            sum += lo_presses_for(model, turn);
        most = lo_most(most, sum * step);
    }
    return most;
}

/* The shortest solution is no longer than the average one. Over the solutions, a button's turns run
 * evenly through the values some step apart. */
static lo_status bound_by_average(lo_context *ctx, const lo_task *task, uint64_t *bound)
{
    const lo_model *model = &task->model;
    size_t cols = model->layout.buttons_per_row, cells = model->layout.rows * cols;
    if ((uint64_t)cells * task->quiet.generators > MOST_AVERAGED)
        return LO_OK;
    LO_TEMPORARY(ctx, uint8_t, steps, cells + task->quiet.generators); /* 0 stands for the states */
    uint8_t *digits = steps + cells;
    for (size_t i = 0; i < task->quiet.generators; digits[i++] = 0) {
        LO_TEMPORARY_BOARD(ctx, pattern);
        digits[i] = 1;
        LO_TRY(lo_checkpoint(ctx));
        LO_TRY(lo_presses_make(ctx, model, 0, &pattern));
        LO_TRY(task->quiet.add(ctx, &task->quiet, digits, &pattern));
        for (size_t row = 0, cell = 0; row < pattern.rows; row++)
            for (size_t col = 0; col < cols; col++, cell++)
                if (steps[cell] != 1 && lo_board_get(&pattern, row, col))
                    steps[cell] = (uint8_t)lo_gcd(steps[cell] ? steps[cell] : model->states,
                                                  lo_board_get(&pattern, row, col));
    }
    uint64_t with_step[LO_MAX_STATES] = {0}, sum = 0;
    for (size_t cell = 0; cell < cells; cell++)
        with_step[steps[cell]]++;
    with_step[0] -= model->locked.count;
    for (unsigned step = 1; step < model->states; step++)
        sum += with_step[step] * most_on_average(model, step);
    *bound = lo_least(*bound, with_step[0] * lo_furthest_turn(model) + sum / model->states);
    return LO_OK;
}

static lo_status bound_by_counting(lo_context *ctx, const lo_task *task, uint64_t *bound)
{
    LO_TRY(bound_by_average(ctx, task, bound));
    if (task->model.states == 2 || lo_count_value(&task->system.reachable_states) > MOST_VISITED)
        return LO_OK;
    lo_distances counts = {0};
    LO_FREE_AT_END(ctx, counts.limbs);
    LO_TRY(lo_count_distances(ctx, &task->system, &counts));
    *bound = lo_least(*bound, counts.length - 1);
    return LO_OK;
}

/* Makes the level that these presses solve. They must be a best solution, or quick to shorten. */
static lo_status prove(lo_context *ctx, lo_maker *maker, const lo_board *presses, bool are_best)
{
    lo_level *level = maker->level;
    lo_effort effort = {are_best, .for_seed = maker->effort.unhurried, .unhurried = true};
    lo_price price;
    lo_board_copy(&level->presses, presses);
    LO_TRY(lo_maker_set_start(ctx, maker, presses));
    LO_TRY(lo_shorten(ctx, &maker->task, effort, &level->presses, &price, &level->minimality));
    level->press_count = price.presses;
    level->cost = price.cost;
    if (are_best && level->minimality.verdict != LO_MINIMAL)
        level->minimality = (lo_minimality){LO_MINIMAL, LO_PROOF_SEARCH, .lower_bound = price.cost};
    return LO_OK;
}

lo_status lo_make_hardest(lo_context *ctx, lo_maker *maker, uint64_t enough, uint64_t *upper_bound)
{
    const lo_task *task = &maker->task;
    LO_TEMPORARY_BOARD(ctx, presses);
    LO_TRY(lo_presses_make(ctx, &task->model, lo_furthest_turn(&task->model), &presses));
    *upper_bound = lo_maker_ceiling(maker);
    maker->effort.for_seed = true;
    if (task->quiet.generators == 0)
        return prove(ctx, maker, &presses, true);
    if (!task->tariff.costs)
        LO_TRY(bound_by_counting(ctx, task, upper_bound));

    if (task->model.states == 2 && !task->tariff.costs) {
        lo_hardest_goal goal = {enough, lo_random_next(&maker->random), *upper_bound};
        lo_ending ending = lo_search_hardest(ctx, &task->quiet, &goal, &presses);
        /* The bound and a seed's level must not depend on how much memory is free. So running out
         * of it is a failure, unless the basis is too large for any machine's budget. */
        bool is_huge =
            (uint64_t)presses.rows * presses.cols * task->quiet.generators > MOST_AVERAGED;
        bool may_climb = ending == LO_NO_USE || (ending == LO_NO_ROOM && is_huge) ||
                         (ending == LO_OUT_OF_TIME && !maker->effort.unhurried);
        LO_TRY(may_climb ? LO_OK : lo_status_without_answer(ctx, ending));
        *upper_bound = lo_least(*upper_bound, goal.upper_bound);
        LO_TRY(may_climb ? LO_OK : prove(ctx, maker, &presses, false));
        if (!may_climb && maker->level->minimality.verdict == LO_MINIMAL)
            return LO_OK;
    }
    lo_random random = maker->random;
    lo_ascent ascent = {.wanted = lo_least(enough, *upper_bound)};
    lo_board_fill(&presses, 0);
    maker->random = (lo_random){0};
    lo_status status = lo_climb_freely(ctx, maker, 1, &presses, &ascent);
    maker->random = random;
    LO_TRY(status);
    LO_TRY(lo_checkpoint(ctx));
    return prove(ctx, maker, &presses, true);
}

static lo_status find(lo_context *ctx, lo_maker *maker, lo_level *level, uint64_t *upper_bound)
{
    const lo_model *model = &maker->task.model;
    LO_TRY(lo_check_size(ctx, "hardest", model->layout.rows * model->layout.buttons_per_row,
                         LO_MAX_GRID_CELLS,
                         "the shape has too many buttons to look for its hardest puzzle"));
    LO_TRY(lo_maker_begin(ctx, maker, NULL, level));
    if (lo_order_matters(model->shape))
        return lo_make_by_chart(ctx, maker, UINT64_MAX, UINT64_MAX, upper_bound);
    LO_TRY(lo_make_hardest(ctx, maker, UINT64_MAX, upper_bound));
    return level->press_count <= *upper_bound ? LO_OK : LO_INTERNAL;
}

lo_status lo_find_hardest(lo_context *ctx, const lo_puzzle *puzzle, lo_level *level,
                          uint64_t *upper_bound)
{
    lo_maker maker;
    lo_status status = lo_maker_open(ctx, &maker, puzzle);
    if (status == LO_OK)
        status = find(ctx, &maker, level, upper_bound);
    lo_maker_close(ctx, &maker);
    return status;
}
