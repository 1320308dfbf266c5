#include "api/decode/text/levels.h"

#include "api/decode/base/scan.h"
#include "api/decode/text/cells.h"
#include "api/decode/text/likeness.h"
#include "api/decode/text/lines.h"

/* A spreadsheet pads a title with empty cells. */
static span without_padding(span title)
{
    while (span_size(title) && title.end[-1] && strchr(",; \t", title.end[-1]))
        title.end--;
    return trimmed(title);
}

static void add_level(output *levels, const text_line *title, span text, bool in_doubt)
{
    level_text level = {title ? without_padding(title->text) : (span){0}, text,
                        in_doubt || (title && title->by_file), in_doubt};
    put_bytes(levels, (const char *)&level, sizeof level);
}

bool check_title(api_call *call, const level_text *level)
{
    const api_family *family = call->family;
    return !level->title_in_doubt ||
           REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT(field_names[family->start_field]),
                  "other levels seem to have titles, but this one has none, or one that could be "
                  "lights; add a title in words, or give \"%s\"",
                  field_names[family->flat ? family->cols.field : family->rows.field]);
}

/* ---- Typed boards ---- */

static const text_line *end_of_block(const text_line *line, const output *lines)
{
    const text_line *end = end_of(lines);
    if (line->kind == LINE_OPENS)
        while (line->kind != LINE_CLOSES)
            line++;
    if (line->kind >= LINE_CLOSES)
        return line + 1;
    do
        line++;
    while (line < end && (is_row(line) || line->kind == LINE_BROKEN ||
                          (line->kind == LINE_BORDER && !starts_new_table(line, lines))));
    return line;
}

/* A row of empty cells that would make a board square stays in it, to be reported there. */
static const text_line *end_of_board(const text_line *first, const output *lines,
                                     const board_draft *draft)
{
    const text_line *end = end_of_block(first, lines), *all = end_of(lines);
    if (end + 1 >= all || end->kind != LINE_EMPTY_CELLS || !is_row(end + 1) || !is_row(end - 1))
        return end;
    const text_line *further = end_of_block(end + 1, lines);
    return (size_t)(further - first) == sample_row(end[-1].text, draft).width ? further : end;
}

/* Empty rows part levels, but they stay with one that is alone among them, or with rows that they
 * make square, to be reported there. Those beside a title only space it. Returns the level's end,
 * or NULL, and moves `*first` back to its start. */
static const text_line *end_of_sheet(const text_line **first, const output *lines,
                                     const board_draft *draft)
{
    const text_line *begin = lines_in(lines), *all = end_of(lines);
    const text_line *top = *first, *bottom = *first, *block_end = end_of_block(*first, lines);
    while (top > begin && top[-1].kind == LINE_EMPTY_CELLS)
        top--;
    if (top > begin && top[-1].kind <= LINE_BORDER)
        return NULL;
    if (top > begin && top[-1].kind == LINE_TITLE)
        top = *first;
    const text_line *filled = bottom;
    for (; bottom < all && (bottom->kind == LINE_ROW || bottom->kind == LINE_EMPTY_CELLS); bottom++)
        filled = is_row(bottom) ? bottom + 1 : filled;
    if (bottom < all && bottom->kind == LINE_TITLE)
        bottom = filled;
    if (bottom < block_end || (top == *first && bottom == block_end))
        return NULL;
    size_t width = count_cells(sheet_cells_of((*first)->text, splitting_for(draft->named)));
    if (filled != block_end && (size_t)(bottom - top) != width)
        return NULL;
    *first = top;
    return bottom;
}

/* One slash could be a slip in a row, but not in every row. */
static bool are_one_liners(const text_line *line, const text_line *end, const board_draft *draft)
{
    while (line < end && line->kind == LINE_ROW && holds_rows(line->text, draft))
        line++;
    return line == end;
}

/* With `rows` and `cols`, a line that holds every light is a board. */
static bool are_flat_lists(const text_line *line, const text_line *end, const board_draft *draft)
{
    while (line < end && !is_row(line))
        line++;
    return line < end && draft->rows > 1 && draft->cols && !draft->named->masks &&
           sample_row(line->text, draft).width == draft->rows * draft->cols;
}

/* Whether so many lights make a grid of at least 3×3; for the second, a square one. */
static bool make_grid(size_t lights, bool square)
{
    for (size_t rows = 3; rows * rows <= lights; rows++)
        if (square ? rows * rows == lights : lights % rows == 0)
            return true;
    return false;
}

/* Many levels were promised, so a lone list of long lists, or bare long rows, could be a level in
 * each. */
static bool check_lone_list(api_call *call, span text, const output *lines,
                            const board_draft *draft)
{
    size_t rows = 0;
    bool listed = false, bare = true;
    const text_line *first = NULL, *last = NULL;
    for (const text_line *line = lines_in(lines); line < end_of(lines); line++) {
        listed |= line->kind == LINE_LIST || line->kind == LINE_OPENS;
        bare &= line->kind == LINE_ROW || line->kind == LINE_BLANK;
        last = is_row(line) ? line : last;
        first = first ? first : last;
        rows += is_row(line);
    }
    bare = bare && rows > 1 && has_line_end(trimmed(text)) &&
           could_share_board(first->text, last->text, draft);
    size_t width = (listed || bare) && last ? sample_row(last->text, draft).width : 0;
    if (call->family->flat || draft->cols == width || !make_grid(width, rows == width))
        return true;
    return REFUSE_IN_TEXT(call, text.start, last->text.start, PROBLEM_AMBIGUOUS_BOARD,
                          AT(draft->field),
                          "this could be one board of %zu by %zu, or a level in each row; give "
                          "the size of a level as \"rows\" and \"cols\"",
                          rows, width);
}

/* Where most levels have a blank line or the like between them, words squeezed between two rows
 * are more likely a slip in a level than the title of the next. They stay in it, as its error. */
static void keep_stray_words(const output *lines)
{
    text_line *first = lines_in(lines), *end = end_of(lines);
    const text_line *above = NULL;
    size_t tight = 0, loose = 0;
    for (const text_line *line = first; line < end; line++) {
        if (!is_row(line))
            continue;
        if (above && above + 1 < line && above[1].kind != LINE_BORDER)
            *(above[1].kind == LINE_TITLE ? &tight : &loose) += 1;
        above = line;
    }
    for (size_t i = 1; tight <= loose && i + 1 < count_lines(lines); i++)
        if (first[i].kind == LINE_TITLE && first[i - 1].kind == LINE_ROW &&
            first[i + 1].kind == LINE_ROW)
            first[i].kind = LINE_ROW;
}

/* Two or more lines of words that title nothing stand where a level should. */
static const text_line *end_of_wordy_level(const text_line *line, const text_line *end)
{
    const text_line *last = line, *next;
    while (last < end && last->kind == LINE_TITLE)
        last++;
    for (next = last; next < end && next->kind == LINE_BLANK;)
        next++;
    return last > line + 1 && next < end && next->kind == LINE_TITLE ? last : NULL;
}

static void add_boards(const api_call *call, const output *lines, const board_draft *draft,
                       bool continued, output *levels)
{
    const text_line *line = lines_in(lines), *end = end_of(lines);
    bool flat = call->family->flat || is_one_mask(call, draft->named);
    if (!flat)
        keep_stray_words(lines);
    const text_line *one_liners = flat ? end : line; /* up to here, each line is a puzzle */
    for (const text_line *title = NULL; line < end;) {
        if (is_row(line) || line->kind == LINE_BROKEN ||
            (!flat && (line->kind == LINE_OPENS || line->kind == LINE_BORDER))) {
            const text_line *next = line < one_liners ? line + 1 : end_of_board(line, lines, draft);
            if (line >= one_liners &&
                (are_one_liners(line, next, draft) || are_flat_lists(line, next, draft))) {
                one_liners = next;
                next = line + 1;
            }
            const text_line *sheet_end =
                line < one_liners ? NULL : end_of_sheet(&line, lines, draft);
            next = sheet_end ? sheet_end : next;
            if (next > line + 1 || is_row(line) || line->kind == LINE_BROKEN) {
                add_level(levels, title, (span){line->text.start, next[-1].text.end},
                          line->in_doubt);
                title = NULL;
            }
            line = next;
        } else if ((levels->size || continued) &&
                   (line == lines_in(lines) || line[-1].kind != LINE_TITLE) &&
                   end_of_wordy_level(line, end)) {
            const text_line *next = end_of_wordy_level(line, end);
            add_level(levels, line, (span){line[1].text.start, next[-1].text.end}, false);
            line = next;
        } else {
            title = line->kind == LINE_TITLE ? line : title;
            line++;
        }
    }
}

/* ---- JSON ---- */

static bool is_request(span value)
{
    return starts_with(value, "{") &&
           starts_with(trimmed((span){value.start + 1, value.end}), "\"");
}

/* A string is a whole board, and not a row, if it has more than one row in it. */
static bool is_board_string(span value)
{
    return starts_with(value, "\"") && value.end[-1] == '"' &&
           (memchr(value.start, '/', span_size(value)) ||
            memchr(value.start, '|', span_size(value)) ||
            memmem(value.start, span_size(value), "\\n", 2));
}

/* A title such as "On/Off" looks like a board in a string, but rows follow it. */
static bool starts_lines_of_strings(span text)
{
    if (!is_board_string(take_line(&text)))
        return false;
    span second = trimmed(text);
    second = take_line(&second);
    return span_size(second) == 0 || starts_with(second, "[") || starts_with(second, "{") ||
           is_board_string(trimmed(second));
}

/* An array that holds boards only as lists is also a literal, and is left to that reader. */
static bool add_json_values(api_call *call, span text, bool in_lines, output *levels, bool *is_json)
{
    for (size_t count = 1; span_size(text); count++) {
        span value = take_json_value(&text, in_lines);
        *is_json |=
            is_request(value) || spans_equal(value, span_of("{}")) || is_board_string(value);
        if (span_size(value))
            add_level(levels, NULL, value, false);
        if (!in_lines && !starts_with(text, ",")) {
            *is_json &= spans_equal(text, span_of("]"));
            break;
        }
        text.start += span_size(text) > 0;
        if (count % 1024 == 0 && !may_continue(call))
            return false;
    }
    return true;
}

bool find_levels(api_call *call, level_source source, const board_draft *draft, output *levels)
{
    span text = source.text, json = trimmed(text);
    bool is_json = spans_equal(json, span_of("[]"));
    if (starts_with(json, "[") &&
        !add_json_values(call, (span){json.start + 1, json.end}, false, levels, &is_json))
        return false;
    if (!is_json && (starts_with(json, "[") || is_request(json) || starts_with(json, "{}") ||
                     starts_lines_of_strings(json))) {
        levels->size = 0;
        if (!add_json_values(call, json, true, levels, &is_json))
            return false;
    }
    if (!is_json) {
        output lines = {.ctx = call->ctx};
        bool sorted = sort_lines(call, text, draft, true, &lines);
        levels->size = 0;
        if (sorted)
            add_boards(call, &lines, draft, source.has_before, levels);
        bool is_whole = !source.has_before && !source.has_after;
        if (sorted && is_whole && levels->size == sizeof(level_text) && !draft->named->masks)
            sorted = check_lone_list(call, text, &lines, draft);
        output_clear(&lines);
        if (!sorted)
            return false;
    }
    return succeeded(call, levels->failed ? LO_NO_MEMORY : LO_OK);
}
