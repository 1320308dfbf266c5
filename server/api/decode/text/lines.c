/* Two passes. The first says what each line looks like by itself. The second goes upwards, and
 * holds each title or rule against the rows below it. */
#include "api/decode/text/lines.h"

#include "api/decode/text/labels.h"
#include "api/decode/text/likeness.h"
#include "api/decode/text/literal.h"
#include "api/decode/text/masks.h"
#include "api/decode/text/titles.h"

#include <ctype.h>

/* The most rows, each with a blank line or a border, and a heading. */
enum { MOST_LINES = 2 * LO_MAX_CLASSIC_SIDE + 100, POLL_BYTES = 1 << 16 };

static const char *find(span text, char mark)
{
    const char *found = memchr(text.start, mark, span_size(text));
    return found ? found : text.end;
}

/* Markdown's, or Python's triple quotes. */
static bool is_fence(span line)
{
    line = trimmed(line);
    if (span_size(line) >= 3 && starts_with((span){line.end - 3, line.end}, "\"\"\"")) {
        line = trimmed((span){line.start, line.end - 3});
        return span_size(line) == 0 || line.end[-1] == '=';
    }
    if (!starts_with(line, "```"))
        return false;
    for (line.start += 3; span_size(line) && isalpha((uint8_t)*line.start);)
        line.start++;
    /* The language may end as python3 or c++ does, but not in a row. */
    return !first_word(line).start || spans_equal(line, span_of("3")) ||
           spans_equal(line, span_of("++"));
}

/* Nearly all rows are digits and separators, and need none of the other tests. */
static bool is_plain_row(span line)
{
    uint8_t bits = 0; /* letters, brackets and all past ASCII have one of the top two */
    for (size_t i = 0, size = span_size(line) <= LONGEST_TITLE ? span_size(line) : 0; i < size; i++)
        bits |= (uint8_t)line.start[i];
    return span_size(line) > 0 && is_digit_at(line.start) && bits < 0x40;
}

static line_kind look_at(span line, const board_alphabet *named)
{
    span ahead = line;
    if (splitting_for(named) == SPLIT_VERBATIM && span_size(line) > 0 &&
        is_named(named, take_character(&ahead)) && !has_words(line, named))
        return LINE_ROW;
    if (!first_word(line).start)
        return !find_divider(line) ? LINE_BLANK : named->has_blank ? LINE_ROW : LINE_EMPTY_CELLS;
    if (is_fence(line))
        return LINE_FENCE;
    if (is_drawn_line(line, named))
        return LINE_RULE;
    if (named->masks)
        return is_comment(line) || is_title_of_masks(line) ? LINE_TITLE : LINE_ROW;
    return has_words(line, named) && !starts_with(line, "```") && !is_inset(line, named)
               ? LINE_TITLE
               : LINE_ROW;
}

/* A broken literal takes the rest of its paragraph, and every whole line that it had read. */
static const char *end_of_broken(span rest, const char *fault)
{
    const char *end = rest.start, *last = rest.end;
    for (span line; span_size(trimmed(line = take_line(&rest)));)
        end = line.end;
    while (fault > end && fault < last && *fault != '\n' && *fault != '\r')
        fault--;
    return fault > end ? fault : end;
}

typedef struct {
    api_call *call;
    const board_draft *draft;
    output *lines;
    size_t most_lines;
    bool brackets_are_cells;
} sorter;

/* As 0x and 0b do. This spares most lines a closer look. */
static bool starts_with_zero(span line)
{
    while (span_size(line) && ((uint8_t)*line.start <= '"' || *line.start == '\''))
        line.start++;
    return starts_with(line, "0");
}

/* A board that is one number may be assigned, as in "int level = 0x1F;". */
static bool add_numbers(const sorter *s, span line)
{
    const board_alphabet *named = s->draft->named;
    if (splitting_for(named) != SPLIT_LONE_WORD || named->has_blank || named->hole.count > 0)
        return false;
    if (take_bare_numbers(line, named->masks, s->lines))
        return true;
    const char *equals = is_one_mask(s->call, named) ? find(line, '=') : line.end;
    return equals < line.end && !is_comment(line) &&
           take_bare_numbers((span){equals + 1, line.end}, true, s->lines);
}

/* Adds the line, or a literal that starts in it, and returns where that ends. */
static const char *add_next(const sorter *s, span line, const char *end)
{
    bool masks = s->draft->named->masks;
    if (!masks && is_plain_row(line)) {
        add_line(s->lines, LINE_ROW, line);
        return line.end;
    }
    if ((masks || starts_with_zero(line)) && add_numbers(s, line))
        return line.end;
    literal_found found = s->brackets_are_cells || span_size(line) == 0
                              ? (literal_found){.outcome = NO_LITERAL}
                              : take_literal(line, end, s->call->family->flat, masks, s->lines);
    if (found.outcome == LITERAL_TAKEN)
        return found.end;
    if (found.outcome == LITERAL_BROKEN) {
        const char *last = end_of_broken((span){line.start, end}, found.end);
        const char *fault = found.fault < last ? found.fault : last;
        text_line broken = {
            {line.start, last}, LINE_BROKEN, .fault = (uint32_t)(fault - line.start)};
        put_bytes(s->lines, (const char *)&broken, sizeof broken);
        return broken.text.end;
    }
    line_kind kind = look_at(line, s->draft->named);
    size_t count = count_lines(s->lines);
    bool repeats = kind == LINE_BLANK && (count == 0 || lines_in(s->lines)[count - 1].kind == kind);
    if (!repeats || (count > 0 && space_is_a_cell(s->draft->named)))
        add_line(s->lines, kind, line);
    return line.end;
}

/* Lines end at the mark or at a carriage return. */
static bool add_lines(const sorter *s, span text, char mark)
{
    const char *next_mark = find(text, mark), *polled = text.start;
    while (text.start < text.end) {
        if (next_mark < text.start)
            next_mark = find(text, mark);
        span line = {text.start, find((span){text.start, next_mark}, '\r')};
        text.start = add_next(s, line, mark == '\n' ? text.end : line.end);
        if (starts_with(text, "\r\n"))
            text.start++;
        if (span_size(text) && (*text.start == mark || *text.start == '\r'))
            text.start++;
        if (count_lines(s->lines) > s->most_lines)
            return REFUSE_OVER(s->call, LO_MAX_CLASSIC_SIDE, 0, PROBLEM_PUZZLE_TOO_LARGE, NOWHERE,
                               "the text has too many rows");
        if (text.start - polled >= POLL_BYTES && !(polled = text.start, may_continue(s->call)))
            return false;
    }
    return succeeded(s->call, s->lines->failed ? LO_NO_MEMORY : LO_OK);
}

/* Whether each piece between bars is more than one cell. */
static bool bars_part_rows(span line, unsigned states)
{
    size_t pieces = 0;
    while (span_size(line)) {
        const char *bar = find(line, '|');
        span inside = trimmed((span){line.start, bar});
        line.start = bar + (bar < line.end);
        if (span_size(inside) == 0)
            continue;
        span rest = inside, word;
        if (next_word(&rest, &word) && span_size(rest) == 0 && word.end < inside.end)
            inside = word; /* without its quotes */
        cell whole = word_cell(inside);
        if (whole.kind == CELL_SYMBOL || span_size(inside) == 1 ||
            (whole.kind == CELL_NUMBER && whole.value < states))
            return false;
        pieces++;
    }
    return pieces > 1;
}

/* A board on one line may have its rows parted by slashes or bars. */
static bool split_lone_line(const sorter *s)
{
    const text_line *only = NULL;
    for (size_t i = 0; i < count_lines(s->lines); i++) {
        const text_line *line = &lines_in(s->lines)[i];
        if (line->kind == LINE_BLANK || line->kind == LINE_FENCE || line->kind == LINE_EMPTY_CELLS)
            continue;
        if (only ||
            !(line->kind == LINE_ROW || line->kind == LINE_TITLE || line->kind == LINE_RULE))
            return true;
        only = line;
    }
    if (!only || s->call->family->flat)
        return true;
    span line = only->text;
    char mark = find(line, '/') < line.end ? '/' : '|';
    bool is_table = s->draft->named->has_blank && starts_with(trimmed(line), "|");
    if (is_named(s->draft->named, (uint32_t)mark) ||
        (mark == '|' && (is_table || !bars_part_rows(line, s->draft->states))))
        return true;
    s->lines->size = 0;
    return add_lines(s, line, mark);
}

/* The last row of the board below a line, looked at only if need be. */
typedef struct {
    const text_line *row;
    row_sample sample; /* its draft is NULL until then */
    bool is_literal;
    const text_line *top; /* its first row, until a title is found above that */
} board_below;

static line_kind settle(const text_line *line, board_below *below, const board_draft *draft,
                        bool many)
{
    if (below->is_literal && (line->kind == LINE_TITLE || is_comment(line->text)))
        return LINE_TITLE;
    if (line->kind == LINE_ROW || !below->row)
        return LINE_ROW;
    if (!below->sample.draft)
        below->sample = sample_row(below->row->text, draft);
    /* Only the line just above a row can hold labels, so no row is read again for each title. */
    if (line->kind == LINE_TITLE && below->top && has_corner(line->text, below->top->text, draft))
        return LINE_ROW;
    if (line->kind == LINE_TITLE)
        return (many && is_caption(line->text, &below->sample)) ||
                       is_far_from_rows(line->text, &below->sample)
                   ? LINE_TITLE
                   : LINE_ROW;
    if (!is_rule(line->text, &below->sample))
        return LINE_ROW;
    return is_border(line->text) ? LINE_BORDER : LINE_RULE;
}

static bool is_signs(span line)
{
    while (span_size(line) && *line.start && strchr("+-| \t", *line.start))
        line.start++;
    return span_size(line) == 0;
}

/* Every row of a board of signs may look like a rule. Its title needs one known for a row. */
static void find_last_row_of_signs(output *lines)
{
    text_line *first = lines_in(lines), *end = end_of(lines), *line = end;
    while (line > first && line[-1].kind < LINE_OPENS && !is_row(line - 1))
        line--;
    bool follows_board = line > first;
    if (follows_board && !is_signs(line[-1].text))
        return;
    text_line *last = NULL;
    for (bool titled = false; line < end && !(follows_board && line->kind == LINE_FENCE); line++) {
        titled |= line->kind == LINE_TITLE;
        last = titled && line->kind == LINE_RULE && is_signs(line->text) ? line : last;
    }
    if (last)
        last->kind = LINE_ROW;
}

/* "end", "EOF" or "# end of file". */
static bool is_closing_line(span line)
{
    bool closes = false;
    for (span word; next_word(&line, &word);) {
        if (word_cell(word).kind == CELL_NUMBER)
            return false;
        while (span_size(word) && ispunct((uint8_t)*word.start))
            word.start++;
        while (span_size(word) && ispunct((uint8_t)word.end[-1]))
            word.end--;
        closes |= is_word(word, "end") || is_word(word, "eof");
    }
    return closes;
}

/* Words after the last row are a mistake in the board, unless they or a fence close it, or they are
 * a comment on a literal. Those are dropped. Returns the last row, if there is one. */
static const text_line *settle_afterword(output *lines)
{
    text_line *first = lines_in(lines), *end = end_of(lines), *line = end;
    while (line > first && line[-1].kind != LINE_CLOSES && line[-1].kind != LINE_BROKEN &&
           !(is_row(line - 1) && !is_comment(line[-1].text)))
        line--;
    const text_line *last = line;
    while (last > first && !is_row(last - 1))
        last--;
    bool after_literal = line > first && line[-1].kind == LINE_CLOSES;
    for (bool fenced = false; line < end; line++) {
        fenced |= line->kind == LINE_FENCE && last > first;
        bool closes = line->kind == LINE_TITLE && last > first && is_closing_line(line->text);
        if (fenced || closes || (after_literal && is_comment(line->text)))
            line->kind = LINE_BLANK;
        else if (line->kind == LINE_TITLE)
            line->kind = after_literal ? LINE_BROKEN : LINE_ROW;
    }
    return last > first ? last - 1 : NULL;
}

bool sort_lines(api_call *call, span text, const board_draft *draft, bool many, output *lines)
{
    /* The command line takes any number of levels. */
    sorter s = {call, draft, lines, many && call->in->local ? SIZE_MAX : MOST_LINES, false};
    for (const char *bracket = "[{("; *bracket; bracket++)
        s.brackets_are_cells |= is_named(draft->named, (uint32_t)*bracket);
    if (!add_lines(&s, text, '\n') || !split_lone_line(&s))
        return false;
    if (count_lines(lines) == 0) { /* so that no reader need expect an empty list */
        add_line(lines, LINE_BLANK, text);
        return succeeded(call, lines->failed ? LO_NO_MEMORY : LO_OK);
    }
    if (draft->named->masks) { /* a number is always a row, and nothing else is like one */
        settle_afterword(lines);
        return true;
    }
    find_last_row_of_signs(lines);
    board_below below = {.row = settle_afterword(lines)};
    bool parted = false;
    for (size_t i = count_lines(lines); i-- > 0;) {
        text_line *line = &lines_in(lines)[i];
        bool was_row = is_row(line);
        if (line->kind == LINE_ROW || line->kind == LINE_TITLE || line->kind == LINE_RULE)
            line->kind = settle(line, &below, draft, many);
        if (was_row && is_row(line) && parted)
            below = (board_below){.row = line};
        if (is_row(line) || line->kind == LINE_TITLE)
            below.top = is_row(line) ? line : NULL;
        if (is_row(line) || line->kind >= LINE_OPENS)
            below.is_literal = line->kind == LINE_OPENS || line->kind == LINE_BROKEN;
        parted = is_row(line) ? false : parted || (many && line->kind != LINE_BORDER);
        if ((i + 1) % POLL_ROWS == 0 && !may_continue(call))
            return false;
    }
    return decide_titles(call, lines, draft, many);
}
