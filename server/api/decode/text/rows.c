#include "api/decode/text/rows.h"

#include "api/decode/text/empties.h"
#include "api/decode/text/symbols.h"

#include <ctype.h>
#include <inttypes.h>

enum { POLL_CELLS = 1 << 15, POLL_DIGITS = 1 << 22, GLANCE = 64 };

typedef struct {
    api_call *call;
    const board_draft *draft;
    text_rows rows;
    splitting split;
    symbol_survey survey;
    size_t cells;
    size_t width, indent;                       /* of the first row */
    size_t odd_row, odd_width, rows_like_first; /* the first row of another width, if not 0 */
    size_t widest, narrowest, narrowest_row;
    bool has_gaps;     /* a space stands between symbols, and may have been meant as one */
    bool lone_numbers; /* every row so far could be one number of several digits */
} row_reading;

/* Rows of bare digits, all of one length, go straight to the kernels. */
static bool looks_like_digits(text_rows rows, const board_draft *draft)
{
    span first = rows.lines[0];
    for (size_t i = 0; i < GLANCE && i < span_size(first); i++)
        if (!is_digit_at(first.start + i))
            return false;
    return first.start < first.end && is_digit_at(first.end - 1) && !rows.cut_into &&
           !rows.listed &&
           draft->named->on.count + draft->named->symbols.count + draft->named->hole.count == 0 &&
           (draft->states <= 10 || !rows.origin) &&
           span_size(rows.lines[rows.count - 1]) == span_size(first);
}

static bool read_digits(api_call *call, text_rows rows, const board_draft *draft, bool *all_digits)
{
    size_t cols = span_size(rows.lines[0]), unpolled = 0;
    if (!draft_open(call, draft, rows.count, cols))
        return false;
    for (size_t row = 0; row < rows.count; row++) {
        if (!draft_take_digits(draft, row, rows.lines[row])) {
            lo_board_clear(call->ctx, draft->board);
            return true;
        }
        if ((unpolled += cols + GLANCE) >= POLL_DIGITS) {
            unpolled = 0;
            if (!may_continue(call))
                return false;
        }
    }
    *all_digits = true;
    return true;
}

static const char if_spaces_are_cells[] = "; if spaces are cells, list the space in \"symbols\"";

static place place_of(const row_reading *reading, size_t row, size_t col)
{
    return reading->rows.cut_into ? AT(reading->draft->field)
                                  : draft_cell(reading->call, reading->draft, row, col);
}

static bool refuse_text(const row_reading *reading, problem_kind kind, const cell *seen, size_t row,
                        size_t col, const char *complaint, const char *advice)
{
    place where = place_of(reading, row, col);
    if (row == 0 && reading->rows.origin && reading->rows.count > 1 && !*advice &&
        kind == PROBLEM_INVALID_TEXT)
        advice = "; if this line is a title, give \"rows\" or remove it";
    return REFUSE_IN_TEXT(reading->call, reading->rows.origin, seen->text.start, kind, where,
                          "\"%.*s\" %s%s", echo_size(seen->text), seen->text.start, complaint,
                          advice);
}

/* As next_cell; but a negative number becomes the light that it stands for, or one that is refused.
 */
static bool next_light(const row_reading *reading, cell_reader *reader, cell *seen)
{
    int64_t number = 0;
    if (!next_cell(reader, seen))
        return false;
    if (seen->kind == CELL_WORD && signed_value(seen, &number) && number < 0 &&
        reading->draft->states > 2)
        *seen = (cell){CELL_NUMBER, seen->text, draft_value(reading->draft, (double)number)};
    return true;
}

static bool check_cell(row_reading *reading, const cell *seen, size_t row, size_t col)
{
    const char *complaint = NULL;
    if (seen->kind == CELL_SYMBOL && seen->value < ' ')
        return REFUSE_IN_TEXT(reading->call, reading->rows.origin, seen->text.start,
                              PROBLEM_INVALID_TEXT, AT(reading->draft->field),
                              "there is a control character, U+%04X; save the board as UTF-8 text",
                              seen->value);
    if (seen->kind == CELL_EMPTY && !reading->draft->named->has_blank)
        return REFUSE_IN_TEXT(reading->call, reading->rows.origin, seen->text.start,
                              PROBLEM_INVALID_TEXT, place_of(reading, row, col),
                              "this cell is empty; fill it, or give its value as \"blank\"");
    if (seen->kind == CELL_WORD && !reading->draft->named->has_blank &&
        find_divider(reading->rows.lines[row]) == '|' && wide_cell(seen->text).kind == CELL_SYMBOL)
        complaint =
            "could be one cell or several; if it is one, give the value of an empty cell as "
            "\"blank\"";
    else if (seen->kind == CELL_WORD)
        complaint = "is not one number or one symbol";
    else if (seen->kind == CELL_AFTER_OTHER_SEPARATOR)
        complaint = "changes the separator in the middle of a row";
    if (complaint)
        return refuse_text(reading, PROBLEM_INVALID_TEXT, seen, row, col, complaint,
                           seen->kind == CELL_WORD && reading->has_gaps ? if_spaces_are_cells : "");
    survey_cell(&reading->survey, seen, row, col);
    return ++reading->cells % POLL_CELLS || may_continue(reading->call);
}

static bool survey_row(row_reading *reading, size_t row)
{
    span line = reading->rows.lines[row];
    if (!reading->rows.origin && !reading->call->family->flat && has_line_end(trimmed(line)))
        return REFUSE(reading->call, PROBLEM_INVALID_TEXT,
                      draft_row(reading->call, reading->draft, row),
                      "this row holds several lines; give a string a row, or the whole board as "
                      "one string outside any array");
    cell_reader reader = row_cells(line, reading->split, reading->draft->named);
    reading->has_gaps |= !reader.divider && span_size(reader.rest) &&
                         !isalnum((uint8_t)*reader.rest.start) &&
                         (reader.first_separator == ' ' || *line.start == ' ');
    size_t col = 0;
    unsigned value = 0;
    for (cell seen; next_light(reading, &reader, &seen); col++)
        if (!check_cell(reading, &seen, row, col))
            return false;
    if (row == 0) {
        reading->width = col;
        reading->indent = reader.indent;
    }
    if (reader.indent != reading->indent) {
        size_t later = reader.indent > reading->indent ? row : 0;
        return REFUSE_IN_TEXT(reading->call, reading->rows.origin, reading->rows.lines[later].start,
                              PROBLEM_INVALID_TEXT, draft_row(reading->call, reading->draft, later),
                              "this row starts in a later column than another; fill its empty "
                              "cells, or give their value as \"blank\"");
    }
    if (row == 0 || col < reading->narrowest) {
        reading->narrowest = col;
        reading->narrowest_row = row;
    }
    reading->widest = col > reading->widest ? col : reading->widest;
    reading->rows_like_first += col == reading->width;
    if (col != reading->width && !reading->odd_row) {
        reading->odd_row = row;
        reading->odd_width = col;
    }
    reading->lone_numbers &=
        reader.splits && word_value(trimmed(line), &value) && value < reading->draft->states;
    return true;
}

static bool check_symbols(row_reading *reading)
{
    const symbol_use *mark =
        reading->draft->ignored ? survey_take_wildcards(&reading->survey) : NULL;
    if (mark)
        return refuse_text(reading, PROBLEM_AMBIGUOUS_BOARD, &mark->first, mark->row, mark->col,
                           "could mean lit, or ignored",
                           "; for the one set \"on\" to it, and for the other write 0 for off");
    bool ambiguous = false;
    const symbol_use *fault = survey_fault(&reading->survey, &ambiguous);
    if (!fault)
        return true;
    const char *complaint = "does not belong with the other cells of this board", *advice = "";
    if (ambiguous)
        complaint = "could mean lit or unlit; set \"on\" to the character that means lit";
    else if (reading->draft->named->symbols.count > 0)
        complaint = fault->first.value == '+'
                        ? "is not in \"symbols\"; in a query string write it as %2B"
                        : "is not in \"symbols\"";
    else if (reading->survey.distinct > 2)
        advice = "; for colours, list the characters for 0, 1, 2 and so on in \"symbols\"";
    if (ambiguous && reading->draft->ignored)
        advice = ", or \"symbols\" to those for off and on, so that ? can mean ignored";
    return refuse_text(reading, ambiguous ? PROBLEM_AMBIGUOUS_BOARD : PROBLEM_INVALID_TEXT,
                       &fault->first, fault->row, fault->col, complaint,
                       ambiguous && reading->has_gaps ? if_spaces_are_cells : advice);
}

static bool check_widths(const row_reading *reading)
{
    api_call *call = reading->call;
    if (reading->lone_numbers)
        return REFUSE_IN_TEXT(call, reading->rows.origin, reading->rows.lines[0].start,
                              PROBLEM_AMBIGUOUS_BOARD, AT(reading->draft->field),
                              "with more than ten states each row could be one number, or a digit "
                              "a light; separate the cells, or give \"cols\"");
    if (!reading->odd_row || reading->rows.cut_into || space_is_a_cell(reading->draft->named))
        return true;
    if (!check_short_row(call, &reading->rows, reading->narrowest_row, reading->draft))
        return false;
    bool first_is_odd = reading->rows_like_first == 1 && reading->rows.count > 2;
    size_t row = first_is_odd ? 0 : reading->odd_row;
    refuse_ragged(call, reading->draft, row, first_is_odd ? reading->width : reading->odd_width,
                  first_is_odd ? reading->odd_width : reading->width,
                  reading->rows.parted ? "; if these are several boards, send \"many\""
                  : reading->has_gaps  ? if_spaces_are_cells
                                       : "");
    record_position(call, reading->rows.origin, reading->rows.lines[row].start);
    return false;
}

/* Short rows are padded with spaces, where those are cells. */
static bool open_board(row_reading *reading)
{
    const board_draft *draft = reading->draft;
    uint64_t rows = reading->rows.count, cols = reading->widest;
    if (reading->rows.cut_into) {
        rows = reading->rows.cut_into;
        cols = reading->cells / rows;
        if (reading->cells % rows)
            return REFUSE(reading->call, PROBLEM_CONFLICTING_FIELDS, AT(draft->field),
                          "one line of %zu cells cannot be cut into %" PRIu64 " rows",
                          reading->cells, rows);
    } else if (space_is_a_cell(draft->named) && draft->cols > cols) {
        cols = draft->cols;
    }
    uint64_t padding = is_in(draft->named->hole, ' ') ? rows * cols - reading->cells : 0;
    return draft_open_with_holes(reading->call, draft, rows, cols, reading->survey.holes + padding);
}

static bool put_cell(const row_reading *reading, const cell *seen, size_t row, size_t col)
{
    const board_draft *draft = reading->draft;
    unsigned value = cell_meaning(&reading->survey, seen);
    if (value >= draft->states) {
        refuse_cell(reading->call, draft, draft_cell(reading->call, draft, row, col), value);
        record_position(reading->call, reading->rows.origin, seen->text.start);
        return false;
    }
    lo_board_set(draft->board, row, col, value);
    if (is_hole(&reading->survey, seen))
        draft_add_hole(draft, row, col);
    if (is_wildcard(&reading->survey, seen))
        draft_ignore(draft, row, col);
    return true;
}

static bool fill_board(const row_reading *reading)
{
    const cell space = {CELL_SYMBOL, .value = ' '};
    size_t row = 0, col = 0, filled = 0;
    for (size_t line = 0; line < reading->rows.count; line++) {
        cell_reader reader =
            row_cells(reading->rows.lines[line], reading->split, reading->draft->named);
        for (cell seen; next_light(reading, &reader, &seen) ||
                        (seen = space, row == line && !reading->rows.cut_into);) {
            if (!put_cell(reading, &seen, row, col))
                return false;
            if (++col == reading->draft->board->cols) {
                col = 0;
                row++;
            }
            if (++filled % POLL_CELLS == 0 && !may_continue(reading->call))
                return false;
        }
    }
    return true;
}

static splitting splitting_of(text_rows rows, const board_draft *draft)
{
    splitting usual = splitting_for(draft->named);
    if (rows.listed || (draft->states > 10 && draft->cols == 1 && usual != SPLIT_VERBATIM))
        return SPLIT_NEVER;
    /* A file that has lost its line ends has run the cells on both sides of each together. */
    bool run_together = rows.cut_into && draft->states <= 10 && usual != SPLIT_VERBATIM &&
                        count_words(rows.lines[0]) != rows.cut_into * draft->cols;
    return run_together ? SPLIT_ALWAYS : usual;
}

bool read_text_rows(api_call *call, text_rows rows, const board_draft *draft)
{
    bool all_digits = false;
    if (rows.count == 0)
        return draft_open(call, draft, 0, 0);
    if (looks_like_digits(rows, draft) && !read_digits(call, rows, draft, &all_digits))
        return false;
    if (all_digits)
        return rows.empties.count == 0 || check_empty_cells(call, &rows, draft);
    row_reading reading = {.call = call,
                           .draft = draft,
                           .rows = rows,
                           .split = splitting_of(rows, draft),
                           .survey = survey_begin(draft->named),
                           .lone_numbers = rows.origin && draft->states > 10 && !draft->cols &&
                                           !draft->named->symbols.count};
    for (size_t row = 0; row < rows.count; row++)
        if (!survey_row(&reading, row))
            return false;
    return check_symbols(&reading) && check_widths(&reading) &&
           check_size_without_empties(call, &rows, reading.widest, draft) && open_board(&reading) &&
           fill_board(&reading) && check_empty_cells(call, &rows, draft);
}
