#include "api/decode/text/labels.h"

#include "api/decode/text/likeness.h"

#include <ctype.h>

static void drop_first(text_rows *rows)
{
    rows->lines++;
    rows->count--;
}

/* ---- Size lines ---- */

typedef struct {
    size_t sides[2], count;
    bool like_a_row; /* its numbers are parted as cells are, and each could be a light */
    bool parted_as_cells;
} size_line;

static size_t take_side(span *text)
{
    size_t side = 0;
    for (; span_size(*text) && is_digit_at(text->start); text->start++) {
        side = side * 10 + (size_t)(*text->start - '0');
        if (side == 0 || side > LO_MAX_CLASSIC_SIDE)
            return 0;
    }
    return side;
}

/* "5", "5 6", "5,6,,,,", "5x6" or "5 × 6". Any other line has no sides. */
static size_line read_size_line(span line, unsigned states)
{
    size_line size = {.like_a_row = true, .parted_as_cells = true};
    for (line = trimmed(line); span_size(line);) {
        if (is_digit_at(line.start)) {
            if (size.count == 2 || !(size.sides[size.count] = take_side(&line)))
                return (size_line){0};
            size.like_a_row &= size.sides[size.count++] < states;
            continue;
        }
        uint32_t code = take_character(&line);
        if (size.count == 1 && (code == 'x' || code == 'X' || code == U'×'))
            size.like_a_row = size.parted_as_cells = false;
        else if (size.count == 0 || !(code == ' ' || (is_divider(code) && code != '|')))
            return (size_line){0};
    }
    return size.count == 2 || size.parted_as_cells ? size : (size_line){0};
}

bool take_size_line(api_call *call, text_rows *rows, const board_draft *draft, bool *taken)
{
    size_line size = read_size_line(rows->lines[0], draft->states);
    if (size.count == 0 || draft->rows == rows->count ||
        (size.sides[0] != rows->count - 1 && size.sides[size.count - 1] != rows->count - 1))
        return true;
    size_t height = rows->count - 1, width = sample_row(rows->lines[height], draft).width;
    size_t first = size.sides[0], second = size.sides[size.count - 1];
    /* Width × height is the rarer reading, and is not tried on what could be a row with a slip. */
    bool turned = first == width && second == height && !size.like_a_row &&
                  !(size.parted_as_cells && width == 2 && second < 2);
    *taken = ((first == height && second == width) || turned) && (size.count == 2 || width > 1);
    if (*taken && size.like_a_row && width == 2 && !draft->rows)
        return REFUSE_IN_TEXT(call, rows->origin, rows->lines[0].start, PROBLEM_AMBIGUOUS_BOARD,
                              AT(draft->field),
                              "this line could be the size or the first row; give \"rows\"");
    if (*taken)
        drop_first(rows);
    return true;
}

size_t sides_in_line(span line, size_t width)
{
    size_line size = read_size_line(line, 0);
    return size.count == 2 || size.sides[0] == width ? size.count : 0;
}

bool refuse_size_line(api_call *call, const text_rows *rows, const board_draft *draft)
{
    size_line size = read_size_line(rows->lines[0], draft->states);
    if (size.count < 2 || size.like_a_row || draft->rows == rows->count)
        return true;
    /* A slip such as 1x1 for 101 is left for the row reader to point at. */
    row_sample last = sample_row(rows->lines[rows->count - 1], draft);
    if (size.parted_as_cells ? last.width == 2
                             : !last.separator && span_size(trimmed(rows->lines[0])) == last.width)
        return true;
    return REFUSE_IN_TEXT(
        call, rows->origin, rows->lines[0].start, PROBLEM_INVALID_TEXT, AT(draft->field),
        "this line gives the size as %zu rows of %zu, but %zu rows follow, the last of %zu",
        size.sides[0], size.sides[1], rows->count - 1, last.width);
}

/* ---- Labels ---- */

/* Words in a line or a column, as far as they have been seen. */
typedef struct {
    size_t count, foreign; /* foreign ones cannot be cells */
    bool breaks_count;     /* they do not go 0, 1, 2 or A, B, C or c1, c2, c3 */
    bool repeats;
    span stem, last;
    uint64_t number;
} label_run;

static void add_label(label_run *run, span word, const board_draft *draft)
{
    span stem = word;
    while (span_size(stem) && is_digit_at(stem.end - 1))
        stem.end--;
    uint64_t number = 0;
    for (const char *digit = stem.end; digit < word.end; digit++)
        number = number * 10 + (uint64_t)(*digit - '0');
    if (span_size(word) == 1 && isalpha((uint8_t)*word.start)) {
        stem.end = stem.start;
        number = (uint64_t)(tolower((uint8_t)*word.start) - 'a');
    }
    run->breaks_count |= run->count == 0
                             ? number > 1 || span_size(stem) == span_size(word)
                             : number != run->number + 1 || !spans_equal(stem, run->stem);
    cell whole = word_cell(word);
    run->repeats |= run->count > 0 && spans_equal(word, run->last);
    run->foreign += whole.kind == CELL_WORD ||
                    (whole.kind == CELL_NUMBER && whole.value >= draft->states) ||
                    (whole.kind == CELL_SYMBOL && isalpha((uint8_t)*word.start) &&
                     !is_named(draft->named, whole.value));
    run->stem = stem;
    run->last = word;
    run->number = number;
    run->count++;
}

static bool are_labels(const label_run *run)
{
    return !run->breaks_count || (run->foreign == run->count && !run->repeats);
}

static label_run labels_in(span line, const board_draft *draft)
{
    label_run run = {0};
    for (span word;
         are_labels(&run) && run.count <= LO_MAX_CLASSIC_SIDE && next_word(&line, &word);)
        add_label(&run, word, draft);
    return run;
}

static size_t count_row(span row, const board_alphabet *named)
{
    return named->has_blank ? count_cells(sheet_cells_of(row, SPLIT_NEVER)) : count_words(row);
}

/* Whether a line starts one cell further right than a row, and ends with it. */
static bool has_empty_corner(span line, span row, const board_alphabet *named)
{
    cell_reader above = cells_of(line, SPLIT_NEVER), below = cells_of(row, SPLIT_NEVER);
    bool further_right = above.indent == below.indent + 1 || starts_with(line, "\"\",") ||
                         (below.first_separator == ' ' && above.indent == below.indent &&
                          above.rest.start - line.start > below.rest.start - row.start);
    return further_right && count_words(line) + 1 == count_row(row, named);
}

/* A name for the rows' labels, as in "id,a,b", is a word before labels that count without it. */
static bool has_named_corner(span line, span row, const board_draft *draft)
{
    span words = line, name;
    if (!next_word(&words, &name) || word_cell(name).kind != CELL_WORD || is_value_word(name))
        return false;
    label_run rest = labels_in(words, draft);
    return !rest.breaks_count && rest.count > 1 && labels_in(line, draft).breaks_count &&
           rest.count + 1 == count_row(row, draft->named);
}

bool has_corner(span line, span row, const board_draft *draft)
{
    return !is_all_digits(row) &&
           (has_empty_corner(line, row, draft->named) || has_named_corner(line, row, draft));
}

/* Markdown draws a rule under its first row alone, whether that holds labels or lights. */
static bool only_first_is_ruled_off(const text_rows *rows)
{
    const span *line = rows->lines;
    return memchr(line[0].end, '-', (size_t)(line[1].start - line[0].end)) &&
           (rows->count == 2 || !memchr(line[1].end, '-', (size_t)(line[2].start - line[1].end)));
}

/* Where cells may be empty, the divider after the label goes too, unless it can frame the rest. */
static span without_label(span row, const board_alphabet *named)
{
    cell_reader reader = row_cells(row, SPLIT_NEVER, named);
    if (reader.divider && reader.rest.end == row.end && next_cell(&reader, &(cell){0}))
        return reader.rest;
    next_word(&row, &(span){0});
    return row;
}

/* With few labels that could all be lights, the corner may as well be a light that was left out. */
static bool take_both_edges(api_call *call, text_rows *rows, const board_draft *draft,
                            const label_run *top)
{
    enum { TOO_MANY_FOR_CHANCE = 6 };
    label_run side = {0};
    span heading = rows->lines[0];
    for (size_t row = 1; row < rows->count && are_labels(&side); row++) {
        span word = first_word(rows->lines[row]);
        if (word.start)
            add_label(&side, word, draft);
        else /* a row of empty cells has no label */
            side.breaks_count = side.repeats = true;
        if (row % POLL_ROWS == 0 && !may_continue(call))
            return false;
    }
    if (!are_labels(top) || !are_labels(&side)) {
        row_sample sample = sample_row(rows->lines[rows->count - 1], draft);
        if (has_words(heading, draft->named) && is_far_from_rows(heading, &sample))
            drop_first(rows); /* no corner after all */
        return true;
    }
    if (top->foreign + side.foreign == 0 && draft->named->has_blank && draft->rows == rows->count)
        return true;
    if (top->foreign + side.foreign == 0 && top->count + side.count < TOO_MANY_FOR_CHANCE &&
        draft->rows != side.count)
        return REFUSE_IN_TEXT(
            call, rows->origin, heading.start, PROBLEM_AMBIGUOUS_BOARD, AT(draft->field),
            "this line could be labels, or a row that lacks its first cell; write "
            "that cell, or give \"rows\"");
    drop_first(rows);
    for (size_t row = 0; row < rows->count; row++)
        rows->lines[row] = without_label(rows->lines[row], draft->named);
    rows->listed = true;
    return true;
}

/* Markdown needs a heading, so a table without one starts with empty cells. */
static bool take_empty_heading(api_call *call, text_rows *rows, const board_draft *draft)
{
    if (draft->rows == rows->count - 1)
        drop_first(rows);
    return draft->rows ||
           REFUSE_IN_TEXT(call, rows->origin, rows->lines[0].start, PROBLEM_AMBIGUOUS_BOARD,
                          AT(draft->field),
                          "this line could be an empty heading or the first row; give \"rows\"");
}

bool take_labels(api_call *call, text_rows *rows, const board_draft *draft)
{
    span line = rows->lines[0], last = rows->lines[rows->count - 1];
    if (span_size(line) <= LONGEST_TITLE && is_all_digits(line))
        return true;
    if (count_words(line) == 0 && rows->origin && only_first_is_ruled_off(rows))
        return take_empty_heading(call, rows, draft);
    bool corner = has_corner(line, last, draft);
    if (corner && !has_empty_corner(line, last, draft->named))
        next_word(&line, &(span){0});
    label_run top = labels_in(line, draft);
    if (corner)
        return take_both_edges(call, rows, draft, &top);
    if (top.breaks_count || top.count < 2 || draft->rows == rows->count)
        return true;
    row_sample sample = sample_row(last, draft);
    if (top.count != sample.width)
        return true;
    /* One slip could have made one foreign label, and of two letters one could be a symbol. */
    if (top.foreign >= (sample.has_numbers ? 2 : 3) || draft->rows == rows->count - 1) {
        drop_first(rows);
        return true;
    }
    if (top.foreign == 0 && is_digit_at(top.last.start) && only_first_is_ruled_off(rows))
        return REFUSE_IN_TEXT(call, rows->origin, rows->lines[0].start, PROBLEM_AMBIGUOUS_BOARD,
                              AT(draft->field),
                              "this line could be labels or the first row; give \"rows\"");
    return top.foreign == 0 || !is_digit_at(top.last.start) ||
           REFUSE_IN_TEXT(call, rows->origin, top.last.start, PROBLEM_INVALID_VALUE,
                          draft_cell(call, draft, 0, top.count - 1),
                          "expected a whole number from 0 to %u; if this line holds the columns' "
                          "labels, give \"rows\"",
                          draft->states - 1);
}
