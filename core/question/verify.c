#include "base/board.h"
#include "base/context.h"
#include "question/shortest.h"
#include "search/objective.h"
#include "shape/cells.h"

/* The attempt as presses modulo states. */
static lo_status read_attempt(lo_context *ctx, const lo_model *model, const lo_attempt *attempt,
                              lo_board *presses)
{
    if (attempt->presses) {
        LO_TRY(lo_presses_check(ctx, model, attempt->presses));
        return lo_board_clone(ctx, presses, attempt->presses);
    }
    LO_TRY(lo_presses_make(ctx, model, 0, presses));
    for (size_t i = 0; i < attempt->moves.count; i++) {
        size_t row = (size_t)attempt->moves.pairs[i][0], col = (size_t)attempt->moves.pairs[i][1];
        if (row >= presses->rows || col >= presses->cols)
            return lo_bad_entry(ctx, "moves", i, "there is no such button; they count from 0");
        if (lo_mask_has(&model->locked, row, col))
            return lo_bad_entry(ctx, "moves", i,
                                "this is a hole or a locked button, and cannot be pressed");
        lo_board_raise(presses, row, col, 1);
    }
    return LO_OK;
}

/* The engine's own solution is often far lighter than a clumsy attempt, and costs little. */
static lo_status try_first_solution(lo_context *ctx, const lo_task *task, lo_board *presses)
{
    LO_TEMPORARY_BOARD(ctx, first);
    LO_TEMPORARY_BOARD(ctx, certificate);
    LO_TRY(lo_task_first_solution(ctx, task, &first, &certificate));
    if (!first.words)
        return LO_INTERNAL;
    if (lo_objective_compare(NULL, &first, presses) < 0)
        lo_board_swap(&first, presses);
    return LO_OK;
}

/* The attempt is worked on in out->shorter, which the caller empties unless it became shorter. */
static lo_status verify_task(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle,
                             const lo_attempt *attempt, bool skip_search, lo_verification *out)
{
    const lo_model *model = &task->model;
    lo_board *presses = &out->shorter;
    LO_TRY(lo_task_open(ctx, task, puzzle));
    LO_TRY(read_attempt(ctx, model, attempt, presses));
    LO_TRY(lo_task_aim(ctx, task, puzzle->start, puzzle->target));
    LO_TRY(lo_lights_make(ctx, model, puzzle->start, &out->result));
    LO_TRY(lo_play(ctx, model, presses, &out->result));
    uint64_t fewest = 0;
    LO_TRY(lo_try_presses(ctx, &task->aim, presses, &out->solves, &fewest));
    out->press_count = attempt->presses ? fewest : attempt->moves.count;
    if (!out->solves)
        return LO_OK;

    if (task->quiet.generators > 0)
        LO_TRY(try_first_solution(ctx, task, presses));
    LO_TRY(lo_shorten(ctx, task, (lo_effort){skip_search, out->press_count}, presses, &fewest,
                      &out->minimality));
    if (fewest < out->press_count)
        out->minimality =
            (lo_minimality){LO_NOT_MINIMAL, LO_PROOF_NONE, out->minimality.lower_bound};
    return LO_OK;
}

lo_status lo_verify(lo_context *ctx, const lo_puzzle *puzzle, const lo_attempt *attempt,
                    const lo_options *options, lo_verification *verification)
{
    *verification = (lo_verification){0};
    lo_task task;
    lo_status status = verify_task(ctx, &task, puzzle, attempt,
                                   lo_options_or_default(options)->skip_search, verification);
    lo_task_close(ctx, &task);
    if (status != LO_OK)
        lo_verification_clear(ctx, verification);
    else if (verification->minimality.verdict != LO_NOT_MINIMAL)
        lo_board_clear(ctx, &verification->shorter);
    return status;
}

void lo_verification_clear(lo_context *ctx, lo_verification *verification)
{
    lo_board_clear(ctx, &verification->result);
    lo_board_clear(ctx, &verification->shorter);
    *verification = (lo_verification){0};
}
