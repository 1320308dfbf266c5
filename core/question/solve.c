#include "base/board.h"
#include "base/context.h"
#include "question/listing.h"
#include "question/lit_only.h"
#include "question/shortcut.h"

static lo_status put_in_order(lo_context *ctx, const lo_task *task, const lo_puzzle *puzzle,
                              lo_effort effort, lo_solution *solution)
{
    lo_played played = {0};
    lo_status status = lo_play_puzzle(ctx, task, puzzle, effort, NULL, &solution->presses, &played);
    solution->solvable = played.solvable;
    solution->moves = played.moves;
    solution->press_count = played.price.presses;
    solution->cost = played.price.cost;
    solution->minimality = played.minimality;
    if (!played.solvable) {
        lo_board_clear(ctx, &solution->presses);
        solution->solutions = (lo_count){.zero = true};
    }
    return status;
}

static lo_status solve_task(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle,
                            const lo_options *options, lo_solution *solution)
{
    LO_TRY(lo_task_open(ctx, task, puzzle));
    if (puzzle->shape.lit_only && options->max_solutions)
        return lo_bad_field(ctx, "max_solutions", "solutions are not listed in lit-only \"play\"");
    LO_TRY(lo_task_aim(ctx, task, puzzle->start, puzzle->target));
    LO_TRY(lo_task_first_solution(ctx, task, &solution->presses, &solution->certificate));
    solution->solvable = solution->presses.words != NULL;
    solution->rank = lo_system_rank(&task->system);
    solution->reachable_states = task->system.reachable_states;
    solution->solutions = solution->solvable ? task->solutions : (lo_count){.zero = true};
    if (!solution->solvable)
        return LO_OK;

    lo_effort effort = {.skip_search = options->skip_search};
    if (puzzle->shape.lit_only)
        return put_in_order(ctx, task, puzzle, effort, solution);
    size_t listed = 0;
    lo_price price;
    LO_TRY(lo_solutions_to_list(ctx, task, options, &listed));
    LO_TRY(lo_shorten(ctx, task, effort, &solution->presses, &price, &solution->minimality));
    solution->press_count = price.presses;
    solution->cost = price.cost;
    if (listed == 0)
        return LO_OK;
    return lo_list_solutions(ctx, task, &solution->presses, listed, &solution->all_solutions);
}

/* Kept out of line, so that the shortcut does not pay for the task's stack. */
__attribute__((noinline)) static lo_status solve(lo_context *ctx, const lo_puzzle *puzzle,
                                                 const lo_options *options, lo_solution *solution)
{
    lo_task task;
    *solution = (lo_solution){0};
    lo_status status = solve_task(ctx, &task, puzzle, options, solution);
    lo_task_close(ctx, &task);
    if (status != LO_OK) {
        lo_solution_clear(ctx, solution);
        *solution = (lo_solution){0};
    }
    return status;
}

lo_status lo_solve(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                   lo_solution *solution)
{
    if (lo_solve_by_shortcut(ctx, puzzle, options, solution))
        return LO_OK;
    return solve(ctx, puzzle, lo_options_or_default(options), solution);
}

void lo_solution_clear(lo_context *ctx, lo_solution *solution)
{
    solution->solvable = false;
    lo_free(ctx, solution->presses.words);
    solution->presses = (lo_board){0};
    if (solution->certificate.words)
        lo_board_clear(ctx, &solution->certificate);
    if (solution->all_solutions.boards)
        lo_board_list_clear(ctx, &solution->all_solutions);
    if (solution->moves.pairs)
        lo_moves_clear(ctx, &solution->moves);
}
