#include "api/decode/text/empties.h"

#include "api/decode/text/likeness.h"

/* The empty cells at both ends of a row. A comma after a row of digits, or a tab before one that
 * commas divide, is no cell. */
static size_t count_margin(span row, const board_draft *draft)
{
    splitting split = splitting_for(draft->named);
    cell_reader sheet = sheet_cells_of(row, split), filled = cells_of(row, split);
    if (!sheet.divider || filled.splits ||
        (filled.first_separator && filled.first_separator != sheet.divider))
        return 0;
    size_t all = count_cells(sheet), used = count_cells(filled);
    return all > used ? all - used : 0;
}

/* Empty rows after the last may or may not be meant. */
static bool would_be_square(const lo_board *board, size_t margin, const empty_rows *empties)
{
    const size_t widths[] = {board->cols, board->cols + margin};
    const size_t heights[] = {board->rows, board->rows + empties->inner,
                              board->rows + empties->count};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++)
        for (size_t j = 0; j < sizeof heights / sizeof *heights; j++)
            if (widths[i] == heights[j])
                return board->rows != board->cols;
    return false;
}

static bool find_off_light(api_call *call, const lo_board *board, bool *found)
{
    for (size_t row = 0; row < board->rows && !*found; row++) {
        for (size_t col = 0; col < board->cols && !*found; col++)
            *found = lo_board_get(board, row, col) == 0;
        if (!may_continue(call))
            return false;
    }
    return true;
}

bool check_empty_cells(api_call *call, const text_rows *rows, const board_draft *draft)
{
    if (draft->named->has_blank || rows->sized)
        return true;
    bool flat = call->family->flat, has_off = false;
    size_t margin =
        draft->cols || rows->listed || rows->cut_into ? 0 : count_margin(rows->lines[0], draft);
    empty_rows empties = draft->rows ? (empty_rows){0} : rows->empties;
    if (margin + empties.count == 0)
        return true;
    bool square = !flat && would_be_square(draft->board, margin, &empties);
    if (!square && !find_off_light(call, draft->board, &has_off))
        return false;
    return has_off ||
           REFUSE_IN_TEXT(call, rows->origin, empties.count ? empties.first : rows->lines[0].start,
                          PROBLEM_AMBIGUOUS_BOARD, draft_row(call, draft, empties.first_row),
                          "the empty cells could be lights, since %s; give their value as "
                          "\"blank\", or leave them out with %s\"%s\"",
                          square ? "they would make the board square" : "no other cell is off",
                          flat ? "" : "\"rows\" and ", field_names[call->family->cols.field]);
}

bool check_padded_head(api_call *call, const text_rows *rows, const board_draft *draft)
{
    span head = rows->lines[0], last = rows->lines[rows->count - 1];
    return draft->named->has_blank || rows->listed || rows->sized || count_words(head) != 1 ||
           count_words(last) < 2 || !is_padded_row(head, last, draft) ||
           REFUSE_IN_TEXT(call, rows->origin, head.start, PROBLEM_AMBIGUOUS_BOARD,
                          draft_row(call, draft, 0),
                          "this line could be a title, or a row with empty cells; give their value "
                          "as \"blank\", or leave the line out with \"rows\"");
}

bool check_short_row(api_call *call, const text_rows *rows, size_t row, const board_draft *draft)
{
    if (draft->named->has_blank || rows->listed || !count_margin(rows->lines[row], draft))
        return true;
    splitting split = splitting_for(draft->named);
    size_t width = count_cells(sheet_cells_of(rows->lines[row], split));
    for (size_t other = 0; other < rows->count; other++) {
        if (count_cells(sheet_cells_of(rows->lines[other], split)) != width)
            return true;
        if (!may_continue(call))
            return false;
    }
    return REFUSE_IN_TEXT(call, rows->origin, rows->lines[row].start, PROBLEM_RAGGED_ROWS,
                          draft_row(call, draft, row),
                          "this row ends in empty cells; fill them, or give their value as "
                          "\"blank\"");
}

bool check_size_without_empties(api_call *call, const text_rows *rows, size_t width,
                                const board_draft *draft)
{
    if (draft->named->has_blank || rows->listed || rows->cut_into)
        return true;
    bool too_narrow =
        draft->cols > width && draft->cols <= width + count_margin(rows->lines[0], draft);
    bool too_low = draft->rows > rows->count && draft->rows <= rows->count + rows->empties.count;
    return !(too_narrow || too_low) ||
           REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(draft->field),
                  "the board has the size given only with its empty cells; give their value as "
                  "\"blank\"");
}
