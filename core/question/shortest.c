#include "question/shortest.h"

#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "search/searcher.h"

/* Up to this many solutions, a proved answer must be the smallest of the shortest. */
enum { ALWAYS_SETTLE_TIES = 1 << 20 };

/* Closed forms are for two states, so a uniform target has at most two values to compare. */
static lo_status by_closed_form(lo_context *ctx, const lo_task *task, lo_board *presses)
{
    const lo_system *system = &task->system;
    LO_TRY(system->engine->shorten(ctx, system, presses));
    if (!task->raise.words)
        return LO_OK;
    LO_TEMPORARY_BOARD(ctx, other);
    LO_TRY(lo_board_clone(ctx, &other, presses));
    lo_board_add(&other, &task->raise, 1);
    LO_TRY(system->engine->shorten(ctx, system, &other));
    if (lo_objective_compare(lo_task_costs(task), &other, presses) < 0)
        lo_board_swap(&other, presses);
    return LO_OK;
}

/* The lights must rise by so much in all, and one press raises them only by so much. */
static uint64_t counting_bound(const lo_task *task)
{
    uint64_t widest = task->system.widest_press;
    if (task->uniform || widest == 0)
        return 0;
    size_t cells = task->model.layout.rows * task->model.layout.buttons_per_row;
    return (lo_board_sum(task->aim.change) + widest - 1) / widest *
           lo_tariff_of(lo_task_costs(task), cells).cheapest;
}

/* Meeting the counting bound proves the count, but picks no winner among ties. Generated levels
 * depend on when this holds, so stronger bounds belong in the search. */
static bool bound_settles(const lo_task *task, uint64_t bound, lo_price price)
{
    return price.presses == 0 || (!lo_task_costs(task) && price.presses == bound &&
                                  lo_count_value(&task->solutions) > ALWAYS_SETTLE_TIES);
}

static lo_status by_search(lo_context *ctx, const lo_task *task, uint64_t to_beat,
                           lo_board *presses, lo_search_outcome *outcome)
{
    lo_search_goal goal = {&task->quiet, counting_bound(task), to_beat, lo_task_costs(task)};
    outcome->settled = bound_settles(task, goal.lower_bound, lo_price_of(goal.costs, presses));
    if (outcome->settled)
        return LO_OK;
    return lo_search(ctx, &goal, presses, outcome);
}

lo_status lo_shorten(lo_context *ctx, const lo_task *task, lo_effort effort, lo_board *presses,
                     lo_price *price, lo_minimality *minimality)
{
    lo_proof proof = LO_PROOF_SEARCH;
    if (task->quiet.generators == 0)
        proof = LO_PROOF_UNIQUE;
    else if (task->system.engine->shorten)
        proof = LO_PROOF_CLOSED_FORM;

    lo_search_outcome outcome = {.settled = true};
    if (proof == LO_PROOF_CLOSED_FORM)
        LO_TRY(by_closed_form(ctx, task, presses));
    if (proof == LO_PROOF_SEARCH && !effort.skip_search)
        LO_TRY(by_search(ctx, task, effort.to_beat, presses, &outcome));
    LO_TRY(lo_confirm_presses(ctx, &task->aim, presses, &price->presses));
    price->cost =
        lo_task_costs(task) ? lo_price_of(lo_task_costs(task), presses).cost : price->presses;
    if (proof == LO_PROOF_SEARCH && effort.skip_search) {
        outcome.lower_bound = counting_bound(task);
        outcome.settled = bound_settles(task, outcome.lower_bound, *price);
    }

    if (outcome.lower_bound > price->cost)
        return LO_INTERNAL;
    if (outcome.settled || (effort.to_beat && outcome.lower_bound == price->cost))
        *minimality = (lo_minimality){LO_MINIMAL, proof, price->cost};
    else
        *minimality = (lo_minimality){LO_UNKNOWN, LO_PROOF_NONE, outcome.lower_bound};
    return LO_OK;
}
