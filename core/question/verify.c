#include "base/board.h"
#include "base/context.h"
#include "question/in_order.h"
#include "shape/cells.h"

static lo_status check_move(lo_context *ctx, const lo_model *model, const lo_attempt *attempt,
                            size_t i)
{
    uint64_t row = (uint64_t)attempt->moves.pairs[i][0], col = (uint64_t)attempt->moves.pairs[i][1];
    int turn = lo_turn_of(attempt, i);
    if (row >= model->layout.rows || col >= model->layout.buttons_per_row)
        return lo_misnumbered(ctx, lo_bad_entry(ctx, "moves", i, "there is no such button"));
    if (lo_mask_has(&model->locked, (size_t)row, (size_t)col))
        return lo_bad_entry(ctx, "moves", i,
                            "this is a hole or a locked button, and cannot be pressed");
    if (turn != 1 && turn != -1)
        return lo_bad_entry(ctx, "turns", i, "a turn is 1, or -1 for backwards");
    if (turn == -1 && !model->shape->reversible)
        return lo_bad_entry(ctx, "turns", i, "a button works backwards only with \"reversible\"");
    return LO_OK;
}

/* The attempt as presses modulo states, and its price with every repeat. */
static lo_status read_attempt(lo_context *ctx, const lo_task *task, const lo_attempt *attempt,
                              lo_board *presses, lo_price *price)
{
    const lo_model *model = &task->model;
    if (attempt->presses && lo_order_matters(model->shape))
        return lo_bad_field(ctx, "presses", "in this \"play\" the order matters; give \"moves\"");
    if (attempt->presses) {
        LO_TRY(lo_presses_check(ctx, model, attempt->presses));
        *price = lo_board_price(&task->tariff, attempt->presses);
        return lo_board_clone(ctx, presses, attempt->presses);
    }
    LO_TRY(lo_presses_make(ctx, model, 0, presses));
    for (size_t i = 0; i < attempt->moves.count; i++) {
        size_t row = (size_t)attempt->moves.pairs[i][0], col = (size_t)attempt->moves.pairs[i][1];
        LO_TRY(check_move(ctx, model, attempt, i));
        lo_board_raise(presses, row, col, lo_turn_of(attempt, i) > 0 ? 1 : model->states - 1);
        *price = lo_price_plus(*price, lo_turn_price(&task->tariff, row * presses->cols + col, 1));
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
    if (lo_objective_compare(&task->tariff, &first, presses) < 0)
        lo_board_swap(&first, presses);
    return LO_OK;
}

/* The attempt is worked on in out->shorter, which the caller empties unless it became shorter. */
static lo_status verify_task(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle,
                             const lo_attempt *attempt, bool skip_search, lo_verification *out)
{
    const lo_model *model = &task->model;
    lo_board *presses = &out->shorter;
    lo_price price = {0};
    LO_TRY(lo_task_open(ctx, task, puzzle));
    LO_TRY(read_attempt(ctx, task, attempt, presses, &price));
    out->press_count = price.presses;
    out->cost = price.cost;
    LO_TRY(lo_task_aim(ctx, task, puzzle->start, puzzle->target));
    LO_TRY(lo_lights_make(ctx, model, puzzle->start, &out->result));
    bool in_order = lo_order_matters(&puzzle->shape);
    size_t legal = attempt->moves.count;
    LO_TRY(in_order ? lo_play_in_order(ctx, model, attempt, &out->result, &legal)
                    : lo_play(ctx, model, presses, &out->result));
    out->illegal = legal < attempt->moves.count;
    out->illegal_move = out->illegal ? legal : 0;
    if (!out->illegal)
        LO_TRY(lo_try_presses(ctx, &task->aim, presses, &out->solves, &(uint64_t){0}));
    if (!out->solves)
        return LO_OK;

    if (task->quiet.generators > 0)
        LO_TRY(try_first_solution(ctx, task, presses));
    lo_effort effort = {skip_search || price.cost == 0, .to_beat = price.cost};
    lo_played best = {0};
    lo_status status = in_order
                           ? lo_play_puzzle(ctx, task, puzzle, effort, attempt, presses, &best)
                           : lo_shorten(ctx, task, effort, presses, &best.price, &best.minimality);
    out->shorter_moves = best.line.moves;
    out->shorter_turns = best.line.turns;
    out->minimality = best.minimality;
    out->minimality.ties_open = false;
    if (best.price.cost < price.cost)
        out->minimality = (lo_minimality){LO_NOT_MINIMAL, LO_PROOF_NONE,
                                          .lower_bound = best.minimality.lower_bound};
    else if (price.cost == 0 && best.minimality.verdict != LO_MINIMAL)
        out->minimality = (lo_minimality){LO_MINIMAL, LO_PROOF_SEARCH, .lower_bound = 0};
    return status;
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
    if (verification->minimality.verdict != LO_NOT_MINIMAL) {
        lo_board_clear(ctx, &verification->shorter);
        lo_moves_clear(ctx, &verification->shorter_moves, &verification->shorter_turns);
    }
    return status;
}

void lo_verification_clear(lo_context *ctx, lo_verification *verification)
{
    lo_board_clear(ctx, &verification->result);
    lo_board_clear(ctx, &verification->shorter);
    lo_moves_clear(ctx, &verification->shorter_moves, &verification->shorter_turns);
    *verification = (lo_verification){0};
}
