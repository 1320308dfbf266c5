#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "engine/classic/small.h"
#include "question/listing.h"
#include "question/shape.h"
#include "question/shortest.h"

/* The commonest request of all: turn a small classic board off. Opening a task would take several
 * times longer than solving it. */
static bool is_small_and_plain(const lo_puzzle *puzzle, const lo_options *options)
{
    const lo_board *start = puzzle->start.board;
    return lo_shape_is_classic(&puzzle->shape) && start && start->states == 2 &&
           start->stride == 1 && start->rows == puzzle->shape.grid.rows &&
           start->cols == puzzle->shape.grid.cols && start->rows - 1 < LO_SMALL_SIDE &&
           start->cols - 1 < LO_SMALL_SIDE && !puzzle->uniform && !puzzle->target.board &&
           puzzle->target.value == 0 && !options->skip_search && options->max_solutions == 0;
}

/* False leaves the board to the engine, which has the certificates. */
static bool solve_small(lo_context *ctx, const lo_board *start, lo_solution *solution)
{
    const lo_small_table *table = lo_small_table_for(ctx, start->rows, start->cols);
    uint64_t *presses = table ? lo_alloc(ctx, start->rows, sizeof *presses) : NULL;
    uint64_t press_count = 0;
    if (!presses || !lo_small_solve(table, start->rows, start->words, presses, &press_count)) {
        lo_free(ctx, presses);
        return false;
    }
    uint64_t nullity = table->nullity;
    uint64_t rank = start->rows * start->cols - nullity;
    solution->solvable = true;
    solution->presses = (lo_board){start->rows, start->cols, 2, 1, presses};
    solution->press_count = press_count;
    solution->minimality =
        (lo_minimality){LO_MINIMAL, nullity ? LO_PROOF_SEARCH : LO_PROOF_UNIQUE, press_count};
    solution->certificate = (lo_board){0};
    solution->rank = (lo_rank){true, rank, nullity};
    lo_count_set_power_of_two(&solution->solutions, nullity);
    lo_count_set_power_of_two(&solution->reachable_states, rank);
    solution->all_solutions = (lo_board_list){0};
    return true;
}

static lo_status solve_task(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle,
                            const lo_options *options, lo_solution *solution)
{
    LO_TRY(lo_task_open(ctx, task, puzzle));
    LO_TRY(lo_task_aim(ctx, task, puzzle->start, puzzle->target));
    LO_TRY(lo_task_first_solution(ctx, task, &solution->presses, &solution->certificate));
    solution->solvable = solution->presses.words != NULL;
    solution->rank = lo_system_rank(&task->system);
    solution->reachable_states = task->system.reachable_states;
    solution->solutions = solution->solvable ? task->solutions : (lo_count){.zero = true};
    if (!solution->solvable)
        return LO_OK;

    size_t listed = 0;
    LO_TRY(lo_solutions_to_list(ctx, task, options, &listed));
    LO_TRY(lo_shorten(ctx, task, (lo_effort){.skip_search = options->skip_search},
                      &solution->presses, &solution->press_count, &solution->minimality));
    if (listed == 0)
        return LO_OK;
    return lo_list_solutions(ctx, task, &solution->presses, listed, &solution->all_solutions);
}

lo_status lo_solve(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                   lo_solution *solution)
{
    options = lo_options_or_default(options);
    if (ctx->cache && is_small_and_plain(puzzle, options) &&
        solve_small(ctx, puzzle->start.board, solution))
        return LO_OK;

    *solution = (lo_solution){0};
    lo_task task;
    lo_status status = solve_task(ctx, &task, puzzle, options, solution);
    lo_task_close(ctx, &task);
    if (status != LO_OK)
        lo_solution_clear(ctx, solution);
    return status;
}

void lo_solution_clear(lo_context *ctx, lo_solution *solution)
{
    solution->solvable = false;
    lo_board_clear(ctx, &solution->presses);
    if (solution->certificate.words)
        lo_board_clear(ctx, &solution->certificate);
    if (solution->all_solutions.boards)
        lo_board_list_clear(ctx, &solution->all_solutions);
}
