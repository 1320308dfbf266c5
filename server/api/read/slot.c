#include "api/read/slot.h"

#include "api/base/characters.h"

#include <inttypes.h>

static bool size_agrees(api_call *call, const board_slot *slot, uint64_t rows, uint64_t cols)
{
    if (slot->rows && slot->rows != rows)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(slot->field),
                      "the puzzle has %" PRIu64 " rows, but this board has %" PRIu64, slot->rows,
                      rows);
    if (slot->cols && slot->cols != cols)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(slot->field),
                      "the puzzle needs %" PRIu64 " %s, but this board has %" PRIu64, slot->cols,
                      boards_are_flat(call) ? "values" : "columns", cols);
    return true;
}

bool slot_open(api_call *call, const board_slot *slot, uint64_t rows, uint64_t cols)
{
    lo_shape *shape = slot->shape;
    lo_layout layout;
    if (rows == 0 || cols == 0)
        return REFUSE_VALUE(call, AT(slot->field), "the board is empty");
    if (!size_agrees(call, slot, rows, cols))
        return false;
    if (shape) {
        shape->grid.rows = rows;
        shape->grid.cols = shape->ring.n = shape->graph.lights = cols;
        if (!succeeded(call, lo_shape_layout(call->ctx, shape, &layout)))
            return false;
    }
    return succeeded(call, lo_board_init(call->ctx, slot->board, rows, cols, slot->states));
}

static bool bytes_from_digits(uint8_t *values, span text, unsigned states)
{
    unsigned bound = states < 10 ? states : 10;
    bool all_below = true;
    for (size_t i = 0; i < span_size(text); i++) {
        values[i] = (uint8_t)(text.start[i] - '0');
        all_below &= values[i] < bound;
    }
    return all_below;
}

bool slot_take_digits(const board_slot *slot, size_t row, span text)
{
    const lo_board *board = slot->board;
    if (span_size(text) != board->cols)
        return false;
    if (board->states > 2)
        return bytes_from_digits(lo_board_bytes(board, row), text, board->states);
    return bits_from_digits(lo_board_row(board, row), text.start, board->cols) == board->cols;
}

bool refuse_ragged(api_call *call, const board_slot *slot, size_t row, size_t cells, size_t wanted)
{
    return REFUSE(call, PROBLEM_RAGGED_ROWS, slot_row(call, slot, row),
                  "this row has length %zu, but another has length %zu", cells, wanted);
}

bool refuse_cell(api_call *call, const board_slot *slot, size_t row, size_t col)
{
    return REFUSE_VALUE(call, slot_cell(call, slot, row, col),
                        "expected a whole number from 0 to %u, as \"states\" is %u",
                        slot->states - 1, slot->states);
}
