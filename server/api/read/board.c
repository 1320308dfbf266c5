#include "api/read/board.h"

#include "api/text/board.h"

enum { POLL_ROWS = 1 << 12 };

static size_t row_length(const api_call *call, const cJSON *row)
{
    const char *at = folded_text(call, row);
    if (!at)
        return json_length(row);
    size_t length = 0;
    for (; *at != ']'; at++)
        length += is_digit_at(at);
    return length;
}

/* A number, a boolean, or either in quotes. Anything else gives a value that no board takes. */
static unsigned cell_value(const api_call *call, const cJSON *item)
{
    span text = {0};
    unsigned value = LO_MAX_STATES;
    double number = item->valuedouble;
    if (json_is(item, cJSON_True | cJSON_False))
        return json_is(item, cJSON_True);
    if (json_is(item, cJSON_Number) && number >= 0 && number < value && number == (unsigned)number)
        return (unsigned)number;
    return json_text(call, item, &text) && word_value(text, &value) ? value : LO_MAX_STATES;
}

static bool set_cell(api_call *call, const board_slot *slot, size_t row, size_t col, unsigned value)
{
    if (value >= slot->states)
        return refuse_cell(call, slot, row, col);
    if (col < slot->board->cols)
        lo_board_set(slot->board, row, col, value);
    return true;
}

static bool read_row(api_call *call, const cJSON *cells, const board_slot *slot, size_t row)
{
    if (!json_is_array(call, cells))
        return REFUSE_VALUE(call, slot_row(call, slot, row),
                            "expected a row: all are arrays of numbers, or all are strings");
    size_t col = 0;
    for (const char *at = folded_text(call, cells); at && *at != ']'; at++)
        if (is_digit_at(at) && !set_cell(call, slot, row, col++, (unsigned)(*at - '0')))
            return false;
    for (const cJSON *item = cells->child; item; item = item->next)
        if (!set_cell(call, slot, row, col++, cell_value(call, item)))
            return false;
    return col == slot->board->cols || refuse_ragged(call, slot, row, col, slot->board->cols);
}

static bool read_matrix(api_call *call, const cJSON *rows, const board_slot *slot)
{
    if (!slot_open(call, slot, json_length(rows), row_length(call, rows->child)))
        return false;
    size_t row = 0;
    for (const cJSON *cells = rows->child; cells; cells = cells->next)
        if (!read_row(call, cells, slot, row) || (++row % POLL_ROWS == 0 && !may_continue(call)))
            return false;
    return true;
}

static bool read_row_strings(api_call *call, const cJSON *rows, const board_slot *slot)
{
    size_t count = json_length(rows), row = 0;
    span *lines = arena_alloc(&call->memory, count * sizeof *lines);
    if (!allocated(call, lines))
        return false;
    for (const cJSON *line = rows->child; line; line = line->next, row++)
        if (!json_text(call, line, &lines[row]))
            return REFUSE_VALUE(
                call, slot_row(call, slot, row),
                "expected a row: an array of numbers, or a string such as \"0110\", "
                "and the same for every row");
    return read_text_rows(call, (text_rows){.lines = lines, .count = count}, slot);
}

bool read_board(api_call *call, const cJSON *node, const board_slot *slot)
{
    span text = {0};
    if (json_text(call, node, &text))
        return read_text_board(call, text, false, slot);
    if (boards_are_flat(call)) {
        if (!json_is_array(call, node))
            return REFUSE_VALUE(call, AT(slot->field),
                                "expected an array of numbers, or a string such as \"0110\"");
        return slot_open(call, slot, 1, row_length(call, node)) && read_row(call, node, slot, 0);
    }
    if (json_is(node, cJSON_Object))
        return read_packed_board(call, node, slot);
    if (!read_array(call, &node, AT(slot->field), "rows, or a packed board"))
        return false;
    if (node->child && json_is_array(call, node->child))
        return read_matrix(call, node, slot);
    return read_row_strings(call, node, slot);
}
