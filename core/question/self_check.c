#include "question/self_check.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "shape/cells.h"
#include "shape/rules.h"

lo_status lo_play(lo_context *ctx, const lo_model *model, const lo_board *presses, lo_board *lights)
{
    LO_TRY(model->table->spread(ctx, model, LO_BUTTONS_TO_LIGHTS, presses, lights));
    lo_mask_blank(&model->holes, lights);
    return LO_OK;
}

/* Subtracts the value of the first light from every light. */
static void level(lo_board *lights, const lo_board *ones)
{
    size_t bit = lo_words_first_bit(ones->words, lo_board_words(ones));
    if (bit == SIZE_MAX)
        return;
    unsigned value =
        lights->states == 2 ? lo_bit(lights->words, bit) : lo_board_bytes(lights, 0)[bit / 8];
    lo_board_add(lights, ones, lights->states - value);
}

lo_status lo_try_presses(lo_context *ctx, const lo_aim *aim, const lo_board *presses, bool *solves,
                         uint64_t *press_count)
{
    const lo_model *model = aim->model;
    if (model->structure == LO_CLASSIC && !aim->ones.words) {
        *solves = lo_classic_check(presses, aim->change, press_count);
        return LO_OK;
    }
    LO_TEMPORARY_BOARD(ctx, excess);
    LO_TRY(lo_lights_make(ctx, model, (lo_lights){0}, &excess));
    LO_TRY(lo_play(ctx, model, presses, &excess));
    lo_board_add(&excess, aim->change, model->states - 1);
    lo_mask_blank(&model->ignored, &excess);
    if (aim->ones.words)
        level(&excess, &aim->ones);
    *solves = lo_board_is_zero(&excess);
    *press_count = lo_board_sum(presses);
    return LO_OK;
}

lo_status lo_confirm_presses(lo_context *ctx, const lo_aim *aim, const lo_board *presses,
                             uint64_t *press_count)
{
    bool solves = false;
    LO_TRY(lo_try_presses(ctx, aim, presses, &solves, press_count));
    return solves && lo_presses_check(ctx, aim->model, presses) == LO_OK ? LO_OK : LO_INTERNAL;
}

lo_status lo_play_in_order(lo_context *ctx, const lo_model *model, lo_pair_list moves,
                           lo_board *lights, size_t *played)
{
    LO_TEMPORARY_BOARD(ctx, press);
    LO_TRY(lo_presses_make(ctx, model, 0, &press));
    size_t done = 0;
    for (*played = 0; *played < moves.count; ++*played) {
        size_t row = (size_t)moves.pairs[*played][0], col = (size_t)moves.pairs[*played][1];
        if (!lo_board_get(lights, row, col) || lo_mask_has(&model->locked, row, col))
            break;
        lo_board_set(&press, row, col, 1);
        LO_TRY(lo_play(ctx, model, &press, lights));
        lo_board_set(&press, row, col, 0);
        LO_TRY(lo_pace(ctx, &done, 8 * press.rows * press.cols));
    }
    return LO_OK;
}

/* No button may change the weighted sum of the lights, and the aim must. */
lo_status lo_confirm_certificate(lo_context *ctx, const lo_aim *aim, const lo_board *weights)
{
    const lo_model *model = aim->model;
    size_t row = 0, col = 0;
    if (lo_lights_check(ctx, model, NULL, (lo_lights){.board = weights}) != LO_OK ||
        lo_mask_find(&model->ignored, weights, &row, &col) ||
        lo_board_dot(weights, aim->change) == 0)
        return LO_INTERNAL;
    LO_TEMPORARY_BOARD(ctx, effects);
    LO_TRY(lo_presses_make(ctx, model, 0, &effects));
    LO_TRY(model->table->spread(ctx, model, LO_LIGHTS_TO_BUTTONS, weights, &effects));
    lo_mask_blank(&model->locked, &effects);
    return lo_board_is_zero(&effects) ? LO_OK : LO_INTERNAL;
}
