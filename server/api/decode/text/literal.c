#include "api/decode/text/literal.h"

#include "api/decode/text/masks.h"

#include <ctype.h>

enum { DEEPEST = 4, FURTHEST_OPENER = 1000 };

typedef struct {
    span rest;
    bool flat, masks;
    bool has_numbers; /* that are rows */
    output *lines;
    size_t rows, rows_closed; /* the second counts those of the boards that have ended */
    const char *fault;
} parser;

static const char openers[] = "[{(", closers[] = "]})", quotes[] = "\"'`";

static bool is_one_of(span text, const char *marks)
{
    return text.start < text.end && *text.start && strchr(marks, *text.start);
}

static bool is_name(char byte)
{
    return isalnum((uint8_t)byte) || byte == '_';
}

static bool starts_comment(span text)
{
    return is_one_of(text, "#%") || starts_with(text, "//") || starts_with(text, "/*");
}

/* Without a letter or a digit it could be a row of symbols. */
bool is_comment(span line)
{
    line = trimmed(line);
    for (const char *at = line.start; starts_comment(line) && at < line.end; at++)
        if (isalnum((uint8_t)*at))
            return true;
    return false;
}

/* Leaves the end of its line, if it runs to that. */
static void skip_comment(span *text)
{
    if (starts_with(*text, "/*")) {
        const char *close = memmem(text->start + 2, span_size(*text) - 2, "*/", 2);
        text->start = close ? close + 2 : text->end;
        return;
    }
    while (text->start < text->end && !is_one_of(*text, "\r\n"))
        text->start++;
}

/* Skips comments, and any of these marks. */
static void skip(span *text, const char *marks)
{
    while (is_one_of(*text, marks) || starts_comment(*text))
        if (starts_comment(*text))
            skip_comment(text);
        else
            text->start++;
}

/* A string ends on its own line. */
static bool take_string(span *text, span *inside)
{
    span ahead = {text->start + 1, text->end};
    while (ahead.start < ahead.end && *ahead.start != *text->start && !is_one_of(ahead, "\r\n"))
        ahead.start++;
    if (!is_one_of(ahead, quotes))
        return false;
    *inside = (span){text->start + 1, ahead.start};
    text->start = ahead.start + 1;
    return true;
}

static bool add_row(parser *p, line_kind kind, span row)
{
    if (kind == LINE_ROW || first_word(row).start) {
        add_line(p->lines, kind, row);
        p->rows++;
    }
    return p->rows - p->rows_closed <= LO_MAX_CLASSIC_SIDE;
}

/* Values, up to a closing bracket. In the outermost list, a semicolon or a line ends a row. */
static bool take_values(parser *p, bool outermost)
{
    span *rest = &p->rest, inside;
    const char *row = rest->start, *row_ends = outermost && !p->flat ? ";\r\n" : "";
    while (rest->start < rest->end && !is_one_of(*rest, "[]{}()")) {
        if (is_one_of(*rest, quotes)) {
            if (!take_string(rest, &inside))
                return false;
        } else if (is_one_of(*rest, row_ends) || starts_comment(*rest)) {
            if (!add_row(p, LINE_LIST, (span){row, rest->start}))
                return false;
            skip(rest, " \t;\r\n");
            row = rest->start;
            if (!*row_ends)
                return true;
        } else {
            rest->start++;
        }
    }
    return add_row(p, LINE_LIST, (span){row, rest->start});
}

/* Whether a list starts with a cell: a bare value, or one character in quotes. */
static bool starts_with_value(span rest)
{
    span word = {rest.start, rest.start};
    if (is_one_of(rest, quotes))
        return take_string(&rest, &word) && span_size(word) > 0 &&
               (take_character(&word), span_size(word) == 0);
    while (word.end < rest.end && is_name(*word.end))
        word.end++;
    return is_one_of(rest, "0123456789-") || is_value_word(word);
}

static bool starts_with_number_row(const parser *p, span rest)
{
    rest.start += is_one_of(rest, quotes);
    return has_base_prefix(rest) || (p->masks && is_one_of(rest, "0123456789"));
}

/* Two commas after a number would leave a row out. */
static bool take_number_row(parser *p)
{
    span number = {p->rest.start, p->rest.start};
    if (!is_one_of(p->rest, quotes)) {
        while (is_one_of(p->rest, "'.") || (span_size(p->rest) && is_name(*p->rest.start)))
            number.end = ++p->rest.start;
    } else if (!take_string(&p->rest, &number)) {
        return false;
    }
    span ahead = p->rest;
    skip(&ahead, " \t\r\n");
    ahead.start += is_one_of(ahead, ",");
    skip(&ahead, " \t\r\n");
    p->has_numbers = true;
    return add_row(p, LINE_ROW, number) && !(is_one_of(ahead, ",") && first_word(ahead).start);
}

static bool take_list(parser *p, unsigned depth);

/* Lists, row strings or numbers that are rows, up to a closing bracket. */
static bool take_items(parser *p, unsigned depth)
{
    for (span inside; !is_one_of(p->rest, closers); skip(&p->rest, " \t\r\n,;")) {
        bool taken = is_one_of(p->rest, openers) ? take_list(p, depth + 1)
                     : starts_with_number_row(p, p->rest)
                         ? take_number_row(p)
                         : is_one_of(p->rest, quotes) && take_string(&p->rest, &inside) &&
                               add_row(p, LINE_ROW, inside);
        if (!taken)
            return false;
    }
    return true;
}

/* A list of rows is a board, and so has lines that open and close it. A list of boards only parts
 * them, and the brackets of a lone row are like a table's borders. */
static bool take_list(parser *p, unsigned depth)
{
    const char *opener = p->rest.start;
    span inside = {opener + 1, p->rest.end};
    skip(&inside, " \t\r\n");
    bool of_values = !starts_with_number_row(p, inside) && starts_with_value(inside);
    if (depth == DEEPEST || (depth == 0 && of_values && *opener == '('))
        return false;
    size_t first = count_lines(p->lines), rows_before = p->rows;
    if (depth == 0 || !of_values)
        add_line(p->lines, LINE_BORDER, (span){opener, opener});
    p->rest = inside;
    if (!(of_values ? take_values(p, depth == 0) : take_items(p, depth)) || p->lines->failed ||
        p->rows == rows_before || span_size(p->rest) == 0 ||
        *p->rest.start != closers[strchr(openers, *opener) - openers])
        return false;
    span closed = {p->rest.start + 1, p->rest.start + 1};
    p->rest.start++;
    text_line *lines = lines_in(p->lines);
    if (lines[count_lines(p->lines) - 1].kind == LINE_CLOSES) {
        lines[first].kind = LINE_BLANK;
    } else if (!of_values || p->rows > rows_before + 1) {
        lines[first].kind = LINE_OPENS;
        add_line(p->lines, LINE_CLOSES, closed);
        p->rows_closed = p->rows;
    } else if (depth == 0) {
        add_line(p->lines, LINE_BORDER, closed);
    }
    return true;
}

/* What may follow a literal and cannot change it: the end of a call, with its
 * dtype, and of the statement. Anything else, such as .T, could. */
static bool take_ending(span *rest)
{
    for (span ahead = *rest;; *rest = ahead) {
        skip(&ahead, " \t\r\n,");
        if (starts_with(ahead, "as const"))
            ahead.start += strlen("as const");
        else if (is_one_of(ahead, ");"))
            ahead.start++;
        else if (starts_with(ahead, "dtype"))
            while (ahead.start < ahead.end && !is_one_of(ahead, ",)\r\n"))
                ahead.start++;
        else
            break;
    }
    skip(rest, " \t,");
    return rest->start == rest->end || is_one_of(*rest, "\r\n\x1A");
}

/* The first bracket that does not belong to a call or a declaration, as in f(…) or int b[3][3]. */
static const char *find_opener(span line)
{
    for (const char *at = line.start; at < line.end && at < line.start + FURTHEST_OPENER; at++) {
        if (*at == '{')
            return at;
        if ((*at == '[' || *at == '(') && (at == line.start || !(is_name(at[-1]) || at[-1] == ']')))
            return at;
    }
    return NULL;
}

static bool only_builds(span name)
{
    static const char *const builders[] = {"array", "asarray",   "matrix", "Matrix", "tensor",
                                           "list",  "DataFrame", "freeze", "logical"};
    for (size_t i = 0; i < sizeof builders / sizeof *builders; i++)
        if (spans_equal(name, span_of(builders[i])))
            return true;
    return false;
}

/* Looks back from a literal to its = or : for what could change it: an operator, or a call that
 * does more than build an array. */
static const char *find_change(span code)
{
    for (const char *at = code.end; at > code.start && at[-1] != '=' && at[-1] != ':';) {
        at--;
        span name = {at, at};
        while (*at == '(' && name.start > code.start && is_name(name.start[-1]))
            name.start--;
        if (is_one_of((span){at, code.end}, "~!-+*^%&@") || (span_size(name) && !only_builds(name)))
            return name.start;
    }
    return NULL;
}

/* C fills with zeros what an initialiser leaves out, so the last row is held against the sizes in
 * "b[3][3] =". */
static const char *find_wrong_size(span code, const parser *p)
{
    const char *first = memchr(code.start, '[', span_size(code));
    uint64_t sides = 0, cells = 1, last = 0;
    for (const char *at = first; at && *at == '['; sides++) {
        for (last = 0, at++; is_digit_at(at); at++)
            last = last * 10 + (uint64_t)(*at - '0');
        cells *= last;
        at += *at == ']';
    }
    if (p->has_numbers)
        return (cells && cells != p->rows) || (last && p->rows % last) ? first : NULL;
    const text_line *row = end_of(p->lines) - 1;
    while (!is_row(row))
        row--;
    uint64_t width = row->kind == LINE_LIST ? count_words(row->text) : last;
    return sides > 1 && last && (last != width || (cells && cells != p->rows * width)) ? first
                                                                                       : NULL;
}

static literal_outcome try_from(span line, const char *from, parser *p)
{
    const char *opener = find_opener((span){from, line.end});
    if (!opener)
        return NO_LITERAL;
    size_t size = p->lines->size;
    p->rest.start = opener;
    p->rows = p->rows_closed = 0;
    p->has_numbers = false;
    bool closed = take_list(p, 0), nested = is_one_of((span){opener + 1, line.end}, openers);
    /* One list among other words, as in "Level 1 [10]", is no grid. */
    span code = {line.start, opener};
    bool is_slight = p->has_numbers ? (p->rows < 2 || *opener == '(') &&
                                          !memchr(code.start, '=', span_size(code))
                                    : p->rows < 2 && !p->flat;
    bool is_aside = is_slight && !nested && opener != trimmed(line).start;
    bool whole = closed && !is_aside && take_ending(&p->rest);
    const char *doubt = whole ? find_change(code) : NULL;
    if (whole && !doubt && *opener == '{')
        doubt = find_wrong_size(code, p);
    if (whole && !doubt)
        return LITERAL_TAKEN;
    p->lines->size = size;
    p->fault = doubt ? doubt : p->rest.start;
    bool surely_meant = whole || p->rest.start > line.end || p->rows > 1 || (nested && p->rows > 0);
    return surely_meant ? LITERAL_BROKEN : NO_LITERAL;
}

bool take_bare_numbers(span line, bool masks, output *lines)
{
    parser p = {.rest = trimmed(line), .masks = masks, .lines = lines};
    if (!starts_with_number_row(&p, p.rest))
        return false;
    size_t first = count_lines(lines);
    add_line(lines, LINE_OPENS, (span){p.rest.start, p.rest.start});
    while (starts_with_number_row(&p, p.rest) && take_number_row(&p))
        skip(&p.rest, " \t,;\x1A");
    bool taken = span_size(p.rest) == 0 && !lines->failed;
    if (taken && p.rows > 1) {
        add_line(lines, LINE_CLOSES, (span){line.end, line.end});
        return true;
    }
    if (taken) /* a lone number is one row of the board around it */
        lines_in(lines)[first] = lines_in(lines)[first + 1];
    lines->size = (first + taken) * sizeof(text_line);
    return taken;
}

literal_found take_literal(span line, const char *end, bool flat, bool masks, output *lines)
{
    span code = trimmed(line), below = {line.end, end};
    if (starts_comment(code))
        return (literal_found){.outcome = NO_LITERAL};
    /* A call may have its list on the next line. */
    if (span_size(code) > 1 && code.end[-1] == '(' && is_name(code.end[-2])) {
        take_line(&below);
        line.end = take_line(&below).end;
    }
    parser p = {.rest.end = end, .flat = flat, .masks = masks, .lines = lines};
    literal_outcome outcome = try_from(line, line.start, &p);
    const char *equals = memchr(line.start, '=', span_size(line));
    if (outcome == NO_LITERAL && equals)
        outcome = try_from(line, equals + 1, &p);
    return (literal_found){outcome, p.rest.start, p.fault};
}
