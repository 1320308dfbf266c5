#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "question/chase.h"
#include "question/explain.h"
#include "question/in_order.h"
#include "question/listing.h"
#include "question/merge.h"
#include "question/nearest.h"
#include "question/shortcut.h"
#include "shape/chasing.h"

static lo_status put_in_order(lo_context *ctx, const lo_task *task, const lo_puzzle *puzzle,
                              lo_effort effort, lo_solution *solution)
{
    lo_played played = {0};
    lo_status status = lo_play_puzzle(ctx, task, puzzle, effort, NULL, &solution->presses, &played);
    solution->solvable = played.solvable;
    solution->only_order_lacks = !played.solvable && !played.counts_fail;
    solution->moves = played.line.moves;
    solution->turns = played.line.turns;
    solution->press_count = played.price.presses;
    solution->cost = played.price.cost;
    solution->minimality = played.minimality;
    if (!played.solvable) {
        lo_board_clear(ctx, &solution->presses);
        solution->solutions = (lo_count){.zero = true};
    }
    return status;
}

static lo_status check_options(lo_context *ctx, const lo_shape *shape, const lo_options *options)
{
    const char *asked = options->max_solutions    ? "max_solutions"
                        : options->count_shortest ? "count_shortest"
                        : options->nearest        ? "nearest"
                                                  : NULL;
    lo_part part = options->part;
    LO_TRY(lo_check_size(ctx, "part", lo_most(part.count, 1), LO_MAX_PARTS,
                         "there are too many parts"));
    if (part.index > part.count || (part.count > 0 && part.index == 0))
        return lo_bad_field(ctx, "part", "parts count from 1, up to their number");
    return lo_order_matters(shape) && asked
               ? lo_bad_field(ctx, asked, "this can be asked only where \"play\" is \"free\"")
               : LO_OK;
}

static lo_status improve(lo_context *ctx, const lo_task *task, const lo_options *options,
                         lo_parts parts, lo_solution *solution)
{
    size_t listed = 0;
    lo_price price;
    LO_TRY(lo_solutions_to_list(ctx, task, options, &listed));
    /* Lists and counts start from the proved minimum, which no share gives. */
    bool is_shared = listed == 0 && !options->count_shortest;
    lo_effort effort = {options->skip_search, .part = is_shared ? options->part : (lo_part){0},
                        .part_is_settled = &solution->part_is_settled};
    LO_TRY(
        parts.list
            ? lo_merge_presses(ctx, task, parts, &solution->presses, &price, &solution->minimality)
            : lo_shorten(ctx, task, effort, &solution->presses, &price, &solution->minimality));
    solution->press_count = price.presses;
    solution->cost = price.cost;
    solution->part_ties_open = solution->minimality.ties_open && !solution->part_is_settled;
    if (options->count_shortest)
        LO_TRY(lo_count_shortest(ctx, task, options->skip_search, solution));
    return listed > 0 ? lo_list_solutions(ctx, task, listed, options->skip_search, solution)
                      : LO_OK;
}

static lo_status solve_task(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle,
                            const lo_options *options, lo_parts parts, lo_solution *solution)
{
    LO_TRY(lo_task_open(ctx, task, puzzle));
    LO_TRY(check_options(ctx, &puzzle->shape, options));
    LO_TRY(lo_task_aim(ctx, task, puzzle->start, puzzle->target));
    if (options->chase) { /* first, since the search for the presses may take all the time */
        LO_TRY(lo_check_chasable(ctx, puzzle));
        LO_TRY(lo_find_chase(ctx, task, puzzle, options->skip_search, &solution->chase));
    }
    LO_TRY(lo_task_first_solution(ctx, task, &solution->presses, &solution->certificate));
    solution->solvable = solution->presses.words != NULL;
    solution->rank = lo_system_rank(&task->system);
    solution->reachable_states = task->system.reachable_states;
    solution->solutions = solution->solvable ? task->solutions : (lo_count){.zero = true};
    solution->all_solutions_proved = !solution->solvable || options->max_solutions == 0;
    if (solution->solvable)
        LO_TRY(lo_order_matters(&puzzle->shape)
                   ? put_in_order(ctx, task, puzzle,
                                  (lo_effort){.skip_search = options->skip_search}, solution)
                   : improve(ctx, task, options, parts, solution));
    if (solution->solvable)
        lo_require_parts(parts, &solution->minimality);
    if (!solution->solvable && options->count_shortest)
        LO_TRY(lo_product_write(ctx, NULL, &solution->shortest_solutions));
    if (options->explain)
        LO_TRY(lo_explain_solution(ctx, task, options, solution));
    if (!solution->solvable && options->nearest)
        LO_TRY(lo_find_nearest(ctx, task, puzzle, options->skip_search, &solution->nearest));
    return LO_OK;
}

/* Kept out of line, so that the shortcut does not pay for the task's stack. */
__attribute__((noinline)) static lo_status solve(lo_context *ctx, const lo_puzzle *puzzle,
                                                 const lo_options *options, lo_parts parts,
                                                 lo_solution *solution)
{
    lo_task task;
    *solution = (lo_solution){0};
    lo_status status = solve_task(ctx, &task, puzzle, options, parts, solution);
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
    return solve(ctx, puzzle, lo_options_or_default(options), (lo_parts){0}, solution);
}

lo_status lo_merge(lo_context *ctx, const lo_puzzle *puzzle, const lo_solution *parts, size_t count,
                   const lo_options *options, lo_solution *solution)
{
    *solution = (lo_solution){0};
    LO_TRY(lo_check_size(ctx, "parts", count, LO_MAX_PARTS, "there are too many parts"));
    return solve(ctx, puzzle, lo_options_or_default(options), (lo_parts){parts, count}, solution);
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
    if (!solution->moves.pairs && !solution->shortest_solutions.power && !solution->nearest &&
        !solution->explanation && !solution->chase)
        return;
    lo_chase_clear(ctx, &solution->chase);
    lo_moves_clear(ctx, &solution->moves, &solution->turns);
    lo_free(ctx, solution->shortest_solutions.power);
    lo_nearest_clear(ctx, &solution->nearest);
    lo_free(ctx, solution->explanation);
    solution->shortest_solutions = (lo_written_count){0};
    solution->explanation = NULL;
}
