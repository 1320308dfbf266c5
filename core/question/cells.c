#include "question/cells.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "engine/ring/ring.h"

static lo_status bad_cell(lo_context *ctx, const lo_system *system, const char *field, size_t row,
                          size_t col, const char *message)
{
    bool flat = system->shape->family != LO_GRID;
    return lo_invalid(ctx, (lo_fault){.field = field,
                                      .depth = flat ? 1 : 2,
                                      .index = {flat ? col : row, flat ? 0 : col},
                                      .message = message});
}

static const char not_below_states[] = "every value must be below states";

static lo_status check_board(lo_context *ctx, const lo_system *system, const char *field,
                             const lo_board *board, size_t cols)
{
    size_t stride = system->states > 2 ? (cols + 7) / 8 : lo_words_for(cols);
    if (board->rows != system->layout.rows || board->cols != cols ||
        board->states != system->states || board->stride != stride)
        return lo_invalid(
            ctx, (lo_fault){.field = field,
                            .message = "this board must have the puzzle's size and states"});
    for (size_t row = 0; system->states > 2 && row < board->rows; row++)
        for (size_t col = 0; col < cols; col++)
            if (lo_board_get(board, row, col) >= system->states)
                return bad_cell(ctx, system, field, row, col, not_below_states);
    return LO_OK;
}

static lo_status check_zero_at(lo_context *ctx, const lo_system *system, const char *field,
                               const lo_board *board, lo_pair_list cells, const char *message)
{
    for (size_t i = 0; i < cells.count; i++) {
        size_t row = (size_t)cells.pairs[i][0], col = (size_t)cells.pairs[i][1];
        if (lo_board_get(board, row, col))
            return bad_cell(ctx, system, field, row, col, message);
    }
    return LO_OK;
}

lo_status lo_lights_check(lo_context *ctx, const lo_system *system, const char *field,
                          lo_lights lights)
{
    if (!lights.board && lights.value >= system->states)
        return lo_invalid(ctx, (lo_fault){.field = field, .message = not_below_states});
    if (!lights.board)
        return LO_OK;
    LO_TRY(check_board(ctx, system, field, lights.board, system->layout.lights_per_row));
    if (system->shape->family != LO_GRID)
        return LO_OK;
    return check_zero_at(ctx, system, field, lights.board, system->shape->grid.holes,
                         "this cell is a hole and has no light; make it 0");
}

/* The k − 1 buttons of a line that would overhang: `lead` at the start, the rest at the end. */
static size_t overhanging_button(const lo_ring *line, size_t index)
{
    return index < lo_ring_lead(line) ? index : index + (line->n - line->k + 1);
}

static size_t overhanging_buttons(const lo_shape *shape)
{
    return shape->family == LO_RING && shape->ring.line ? shape->ring.k - 1 : 0;
}

lo_status lo_presses_check(lo_context *ctx, const lo_system *system, const lo_board *presses)
{
    const lo_shape *shape = system->shape;
    LO_TRY(check_board(ctx, system, "presses", presses, system->layout.buttons_per_row));
    for (size_t i = 0; i < overhanging_buttons(shape); i++) {
        size_t button = overhanging_button(&shape->ring, i);
        if (lo_board_get(presses, 0, button))
            return bad_cell(ctx, system, "presses", 0, button,
                            "this button's run would overhang the line, so it cannot be pressed");
    }
    if (shape->family != LO_GRID)
        return LO_OK;
    LO_TRY(check_zero_at(ctx, system, "presses", presses, shape->grid.holes,
                         "this cell is a hole and cannot be pressed"));
    return check_zero_at(ctx, system, "presses", presses, shape->grid.locked,
                         "this button is locked and cannot be pressed");
}

lo_status lo_lights_make(lo_context *ctx, const lo_system *system, lo_lights lights,
                         lo_board *board)
{
    if (lights.board)
        return lo_board_clone(ctx, board, lights.board);
    LO_TRY(lo_board_reserve(ctx, board, system->layout.rows, system->layout.lights_per_row,
                            system->states));
    lo_board_fill(board, lights.value);
    if (system->shape->family == LO_GRID)
        lo_board_blank(board, system->shape->grid.holes);
    return LO_OK;
}

lo_status lo_presses_make(lo_context *ctx, const lo_system *system, lo_board *presses)
{
    return lo_board_init(ctx, presses, system->layout.rows, system->layout.buttons_per_row,
                         system->states);
}

lo_status lo_buttons_make(lo_context *ctx, const lo_system *system, lo_board *buttons)
{
    const lo_shape *shape = system->shape;
    LO_TRY(lo_presses_make(ctx, system, buttons));
    lo_board_fill(buttons, 1);
    for (size_t i = 0; i < overhanging_buttons(shape); i++)
        lo_board_set(buttons, 0, overhanging_button(&shape->ring, i), 0);
    if (shape->family == LO_GRID) {
        lo_board_blank(buttons, shape->grid.holes);
        lo_board_blank(buttons, shape->grid.locked);
    }
    return LO_OK;
}
