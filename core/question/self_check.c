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

static uint64_t count_presses(const lo_model *model, const lo_board *presses)
{
    if (!model->shape->reversible || model->states == 2)
        return lo_board_sum(presses);
    const uint8_t *turns = lo_board_bytes(presses, 0);
    uint64_t count = 0;
    for (size_t i = 0; i < 8 * lo_board_words(presses); i++) {
        uint8_t back = (uint8_t)(model->states - turns[i]); /* in bytes, the loop is vectorised */
        count += turns[i] < back ? turns[i] : back;
    }
    return count;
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
    *press_count = count_presses(model, presses);
    return LO_OK;
}

lo_status lo_confirm_presses(lo_context *ctx, const lo_aim *aim, const lo_board *presses,
                             uint64_t *press_count)
{
    bool solves = false;
    LO_TRY(lo_try_presses(ctx, aim, presses, &solves, press_count));
    return solves && lo_presses_check(ctx, aim->model, presses) == LO_OK ? LO_OK : LO_INTERNAL;
}

/* What one press of a button adds to each light, as whole numbers. */
static lo_status find_steps(lo_context *ctx, const lo_model *model, size_t row, size_t col,
                            int64_t *steps)
{
    LO_TEMPORARY_BOARD(ctx, press);
    LO_TEMPORARY_BOARD(ctx, effect);
    LO_TRY(lo_presses_make(ctx, model, 0, &press));
    LO_TRY(lo_lights_make(ctx, model, (lo_lights){0}, &effect));
    lo_board_set(&press, row, col, 1);
    LO_TRY(lo_play(ctx, model, &press, &effect));
    for (size_t r = 0; r < effect.rows; r++)
        for (size_t c = 0; c < effect.cols; c++)
            steps[r * effect.cols + c] = lo_board_get(&effect, r, c);
    return model->table->give_steps
               ? model->table->give_steps(ctx, model, row * press.cols + col, steps)
               : LO_OK;
}

static bool passes_a_stop(const lo_model *model, const lo_board *lights, const int64_t *steps,
                          int turn)
{
    int64_t top = model->states - 1;
    for (size_t row = 0; row < lights->rows; row++)
        for (size_t col = 0; col < lights->cols; col++, steps++) {
            int64_t value = lo_board_get(lights, row, col);
            int64_t room = (*steps > 0) == (turn > 0) ? top - value : value;
            if ((*steps > room || *steps < -room) && !lo_mask_has(&model->holes, row, col))
                return true;
        }
    return false;
}

static void add_steps(const lo_model *model, lo_board *lights, const int64_t *steps, int turn)
{
    int64_t states = model->states;
    for (size_t row = 0; row < lights->rows; row++)
        for (size_t col = 0; col < lights->cols; col++, steps++)
            if (*steps != 0 && !lo_mask_has(&model->holes, row, col))
                lo_board_raise(lights, row, col, (unsigned)(*steps % states * turn + states));
}

lo_status lo_play_in_order(lo_context *ctx, const lo_model *model, const lo_attempt *attempt,
                           lo_board *lights, size_t *played)
{
    const int64_t(*moves)[2] = attempt->moves.pairs;
    size_t cells = lights->rows * lights->cols, done = 0;
    LO_TEMPORARY(ctx, int64_t, steps, cells);
    for (*played = 0; *played < attempt->moves.count; ++*played) {
        size_t row = (size_t)moves[*played][0], col = (size_t)moves[*played][1];
        int turn = lo_turn_of(attempt, *played);
        if (lo_mask_has(&model->locked, row, col) || (turn < 0 && !model->shape->reversible))
            break;
        if (*played == 0 || memcmp(moves[*played], moves[*played - 1], sizeof *moves) != 0)
            LO_TRY(find_steps(ctx, model, row, col, steps));
        if (model->shape->stops ? passes_a_stop(model, lights, steps, turn)
                                : !lo_board_get(lights, row, col))
            break;
        add_steps(model, lights, steps, turn);
        LO_TRY(lo_pace(ctx, &done, 8 * cells));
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
