#include "shape/cells.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

static lo_status bad_cell(lo_context *ctx, const lo_model *model, const char *field, size_t row,
                          size_t col, const char *message)
{
    return model->table->axes == 1 ? lo_bad_entry(ctx, field, col, message)
                                   : lo_bad_member(ctx, field, row, col, message);
}

static const char not_below_states[] = "every value must be below states";

static lo_status check_board(lo_context *ctx, const lo_model *model, const char *field,
                             const lo_board *board, size_t cols)
{
    size_t stride = model->states > 2 ? (cols + 7) / 8 : lo_words_for(cols);
    if (board->rows != model->layout.rows || board->cols != cols ||
        board->states != model->states || board->stride != stride)
        return lo_bad_field(ctx, field, "this board must have the puzzle's size and states");
    for (size_t row = 0; model->states > 2 && row < board->rows; row++)
        for (size_t col = 0; col < cols; col++)
            if (lo_board_get(board, row, col) >= model->states)
                return bad_cell(ctx, model, field, row, col, not_below_states);
    return LO_OK;
}

lo_status lo_lights_check(lo_context *ctx, const lo_model *model, const char *field,
                          lo_lights lights)
{
    if (!lights.board)
        return lights.value < model->states ? LO_OK : lo_bad_field(ctx, field, not_below_states);
    LO_TRY(check_board(ctx, model, field, lights.board, model->layout.lights_per_row));
    size_t row = 0, col = 0;
    if (lo_mask_find(&model->holes, lights.board, &row, &col))
        return bad_cell(ctx, model, field, row, col,
                        "this cell is a hole and has no light; make it 0");
    return LO_OK;
}

lo_status lo_presses_check(lo_context *ctx, const lo_model *model, const lo_board *presses)
{
    LO_TRY(check_board(ctx, model, "presses", presses, model->layout.buttons_per_row));
    size_t row = 0, col = 0;
    if (lo_mask_find(&model->holes, presses, &row, &col))
        return bad_cell(ctx, model, "presses", row, col,
                        "this cell is a hole and cannot be pressed");
    if (lo_mask_find(&model->locked, presses, &row, &col))
        return bad_cell(ctx, model, "presses", row, col, model->table->when_locked);
    return LO_OK;
}

static lo_status fill(lo_context *ctx, const lo_model *model, size_t cols, unsigned value,
                      const lo_mask *but, lo_board *board)
{
    LO_TRY(lo_board_reserve(ctx, board, model->layout.rows, cols, model->states));
    lo_board_fill(board, value);
    lo_mask_blank(but, board);
    return LO_OK;
}

lo_status lo_lights_make(lo_context *ctx, const lo_model *model, lo_lights lights, lo_board *board)
{
    if (lights.board)
        return lo_board_clone(ctx, board, lights.board);
    return fill(ctx, model, model->layout.lights_per_row, lights.value, &model->holes, board);
}

lo_status lo_presses_make(lo_context *ctx, const lo_model *model, unsigned value, lo_board *presses)
{
    return fill(ctx, model, model->layout.buttons_per_row, value, &model->locked, presses);
}
