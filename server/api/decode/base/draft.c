#include "api/decode/base/draft.h"

#include "api/base/characters.h"

#include <inttypes.h>

static bool size_agrees(api_call *call, const board_draft *draft, uint64_t rows, uint64_t cols)
{
    if (draft->rows && draft->rows != rows)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(draft->field),
                      "the puzzle has %" PRIu64 " rows, but this board has %" PRIu64, draft->rows,
                      rows);
    if (draft->cols && draft->cols != cols)
        return REFUSE(
            call, PROBLEM_CONFLICTING_FIELDS, AT(draft->field),
            "the puzzle needs %" PRIu64 " %s, but this board has %" PRIu64 "%s", draft->cols,
            call->family->flat ? "values" : "columns", cols,
            call->naming.source == NAMES_FROM_WIRING
                ? "; check the spelling of the names in the wiring, or list them in \"lights\""
                : "");
    return true;
}

bool draft_open(api_call *call, const board_draft *draft, uint64_t rows, uint64_t cols)
{
    lo_shape *shape = draft->shape;
    lo_layout layout;
    if (rows == 0 || cols == 0)
        return REFUSE_VALUE(call, AT(draft->field), "the board is empty");
    if (!size_agrees(call, draft, rows, cols))
        return false;
    if (shape) {
        if (!call->family->flat)
            *side_in(shape, call->family->rows) = rows;
        *side_in(shape, call->family->cols) = cols;
        if (!succeeded(call, lo_shape_layout(call->ctx, shape, &layout)))
            return false;
    }
    return succeeded(call, lo_board_init(call->ctx, draft->board, rows, cols, draft->states));
}

bool draft_open_with_holes(api_call *call, const board_draft *draft, uint64_t rows, uint64_t cols,
                           uint64_t holes)
{
    if (holes == 0 || !draft->holes)
        return draft_open(call, draft, rows, cols);
    /* A board with holes has a lower limit, so it is known to have some before it is opened. */
    lo_pair_list listed = *draft->holes;
    draft->holes->count++;
    bool opened = draft_open(call, draft, rows, cols);
    *draft->holes = listed;
    int64_t(*pairs)[2] =
        opened ? arena_alloc(&call->memory, (listed.count + holes) * sizeof *pairs) : NULL;
    if (!opened || !allocated(call, pairs))
        return false;
    if (listed.count > 0)
        memcpy(pairs, listed.pairs, listed.count * sizeof *pairs);
    draft->holes->pairs = (const int64_t(*)[2])pairs;
    return true;
}

void draft_add_hole(const board_draft *draft, size_t row, size_t col)
{
    if (!draft->holes)
        return;
    int64_t *pair = (int64_t *)draft->holes->pairs[draft->holes->count++];
    pair[0] = (int64_t)row;
    pair[1] = (int64_t)col;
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

bool draft_take_digits(const board_draft *draft, size_t row, span text)
{
    const lo_board *board = draft->board;
    assert(row < board->rows);
    if (span_size(text) != board->cols)
        return false;
    if (board->states > 2)
        return bytes_from_digits(lo_board_bytes(board, row), text, board->states);
    return bits_from_digits(lo_board_row(board, row), text.start, board->cols) == board->cols;
}

bool refuse_ragged(api_call *call, const board_draft *draft, size_t row, size_t cells,
                   size_t wanted, const char *advice)
{
    return REFUSE(call, PROBLEM_RAGGED_ROWS, draft_row(call, draft, row),
                  "this row has length %zu, but another has length %zu%s", cells, wanted, advice);
}

unsigned draft_value(const board_draft *draft, double number)
{
    character_list symbols = draft->named->symbols;
    if (!(number > -LO_MAX_STATES && number <= LO_MAX_STATES) || number != (int)number)
        return NO_VALUE;
    int whole = (int)number;
    if (are_numerals(symbols)) {
        size_t at = position_in(symbols, (uint32_t)('0' + whole));
        return at < symbols.count ? (unsigned)at : NO_VALUE;
    }
    if (whole >= 0)
        return (unsigned)whole;
    if (!draft->negatives)
        return NEGATIVE_VALUE;
    return (unsigned)-whole < draft->states ? draft->states - (unsigned)-whole : NO_VALUE;
}

bool refuse_cell(api_call *call, const board_draft *draft, place where, unsigned value)
{
    bool of_lights = strcmp(draft->field, "presses") != 0;
    const char *advice = "";
    if (are_numerals(draft->named->symbols))
        return REFUSE_VALUE(call, where, "expected one of the digits in \"symbols\"");
    if (value == NEGATIVE_VALUE)
        advice = "; a negative number needs \"reversible\", and lights that wrap";
    else if (value == draft->states && of_lights)
        advice =
            "; if the values start at 1, subtract 1, or list them in \"symbols\", as in \"1234\"";
    return REFUSE_VALUE(call, where, "expected a whole number from %d to %u, as \"states\" is %u%s",
                        draft->negatives ? 1 - (int)draft->states : 0, draft->states - 1,
                        draft->states, advice);
}
