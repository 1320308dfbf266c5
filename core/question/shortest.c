#include "question/shortest.h"

#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "question/effects.h"
#include "search/searcher.h"
#include "shape/wiring.h"

enum { LEAST_PEELED = 2000 /* cells */ };

/* How far the lights must go in all, at the best value of a uniform target. */
static uint64_t least_travel(const lo_task *task)
{
    const lo_board *change = task->aim.change;
    unsigned states = change->states;
    if (!task->uniform)
        return lo_board_price(&(lo_tariff){.turn_presses = task->tariff.turn_presses}, change)
            .presses;
    uint64_t with[LO_MAX_STATES] = {0}, least = UINT64_MAX;
    for (size_t i = 0; states > 2 && i < 8 * lo_board_words(change); i++)
        with[lo_board_bytes(change, 0)[i]]++;
    with[1] = states == 2 ? lo_board_sum(change) : with[1];
    with[0] = task->model.lights - lo_board_count(change);
    for (unsigned value = 0; value < states; value++) {
        uint64_t travel = 0;
        for (unsigned rise = 0; rise < states; rise++)
            travel += with[rise] * lo_turn_presses(&task->tariff, (rise + value) % states);
        least = lo_least(least, travel);
    }
    return least;
}

/* One press moves the lights only by so much. */
static uint64_t counting_bound(const lo_task *task)
{
    uint64_t widest = task->system.widest_press;
    return widest ? (least_travel(task) + widest - 1) / widest * task->tariff.cheapest : 0;
}

/* Among very many solutions, a seed keeps presses that meet the counting bound, even if others tie
 * with them. Stored seeds depend on when this holds, so stronger bounds belong in the search. */
static bool seed_keeps(const lo_task *task, uint64_t bound, lo_price price)
{
    return lo_tariff_is_plain(&task->tariff) && !task->uniform && price.presses == bound &&
           lo_count_value(&task->solutions) > 1 << 20;
}

/* At least as many as there are pairs of a button and a light that it reaches. */
static uint64_t most_links(const lo_task *task)
{
    return task->model.buttons * task->system.widest_press;
}

/* A few presses on a large board hardly overlap, so the wrong lights show where they were. */
static lo_status try_peeling(lo_context *ctx, const lo_task *task, bool unhurried,
                             lo_board *presses)
{
    const lo_model *model = &task->model;
    uint64_t cells = presses->rows * presses->cols;
    if (cells < LEAST_PEELED || cells > LO_MAX_GRID_CELLS || most_links(task) > LO_MAX_LINKS ||
        lo_count_value(&task->solutions) < (uint64_t)1 << 24)
        return LO_OK;
    uint64_t wrong = lo_board_count(task->aim.change);
    if (wrong > model->lights / 6 || lo_board_count(presses) <= wrong)
        return LO_OK;
    LO_TEMPORARY_BOARD(ctx, peeled);
    lo_ending ending = lo_peel(ctx, model, task->aim.change, unhurried, &peeled);
    if (ending == LO_FINISHED && lo_objective_compare(&task->tariff, &peeled, presses) < 0)
        lo_board_swap(&peeled, presses);
    return lo_status_with_best(ending);
}

static lo_status load_wires(lo_context *ctx, lo_wires *wires)
{
    lo_status status = lo_model_heeded_effects(ctx, wires->owner, NULL, &wires->lights_of);
    if (status != LO_OK)
        lo_links_clear(ctx, &wires->lights_of);
    return status;
}

static lo_ending search(lo_context *ctx, const lo_task *task, lo_search_goal goal,
                        lo_board *presses, lo_search_outcome *outcome)
{
    const lo_model *model = &task->model;
    lo_wires wires = {(size_t)model->lights, most_links(task), task->raise.words != NULL,
                      .load = load_wires, .owner = model};
    goal.wires = wires.links <= LO_MAX_LINKS && model->lights <= LO_MAX_GRID_CELLS ? &wires : NULL;
    lo_ending ending = lo_search(ctx, &goal, presses, outcome);
    lo_links_clear(ctx, &wires.lights_of);
    return ending;
}

/* Where a seed keeps its presses as they are, the effort becomes one that skips the search. */
static lo_status improve(lo_context *ctx, const lo_task *task, lo_effort *effort, lo_proof proof,
                         lo_board *presses, lo_search_outcome *outcome)
{
    const lo_engine *engine = task->system.engine;
    lo_search_goal goal = lo_task_goal(task);
    goal.to_beat = effort->to_beat;
    goal.ties_may_stay_open = !effort->for_seed && !effort->must_settle;
    goal.unhurried = effort->unhurried || effort->must_settle;
    goal.reports = true;
    goal.part = effort->part;
    if (proof == LO_PROOF_SEARCH) {
        lo_price price = lo_board_price(&task->tariff, presses);
        outcome->lower_bound = goal.lower_bound = counting_bound(task);
        outcome->settled = price.presses == 0;
        if (effort->for_seed && seed_keeps(task, goal.lower_bound, price))
            *effort = (lo_effort){.skip_search = true};
        if (outcome->settled || effort->skip_search)
            return LO_OK;
    }
    outcome->settled = true;
    if (engine->shorten)
        return engine->shorten(ctx, &task->system, task->uniform, presses);
    LO_TRY(try_peeling(ctx, task, effort->unhurried, presses));
    lo_ending ending = search(ctx, task, goal, presses, outcome);
    return (effort->must_settle || (effort->for_seed && effort->unhurried)) && !outcome->settled
               ? lo_status_without_answer(ctx, ending)
               : lo_status_with_best(ending);
}

lo_proof lo_proof_for(const lo_task *task)
{
    if (task->quiet.generators == 0)
        return LO_PROOF_UNIQUE;
    return task->system.engine->has_closed_form ? LO_PROOF_CLOSED_FORM : LO_PROOF_SEARCH;
}

lo_status lo_shorten(lo_context *ctx, const lo_task *task, lo_effort effort, lo_board *presses,
                     lo_price *price, lo_minimality *minimality)
{
    lo_proof proof = lo_proof_for(task);
    lo_search_outcome outcome = {.settled = true};
    if (proof != LO_PROOF_UNIQUE)
        LO_TRY(improve(ctx, task, &effort, proof, presses, &outcome));
    LO_TRY(lo_confirm_presses(ctx, &task->aim, presses, &price->presses));
    price->cost = task->tariff.costs ? lo_board_price(&task->tariff, presses).cost : price->presses;
    if (outcome.lower_bound > price->cost)
        return LO_INTERNAL;
    if (outcome.in_part) {
        *effort.part_is_settled = outcome.settled;
        outcome.settled = false;
    }
    if (outcome.settled || (outcome.lower_bound == price->cost && !effort.for_seed))
        *minimality =
            (lo_minimality){LO_MINIMAL, proof, price->cost, !outcome.settled && !effort.to_beat};
    else
        *minimality =
            (lo_minimality){LO_UNKNOWN, LO_PROOF_NONE, .lower_bound = outcome.lower_bound};
    return LO_OK;
}
