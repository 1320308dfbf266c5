#include "api/decode/text/text_board.h"

#include <ctype.h>
#include <strings.h>

/* No board has more rows than this leaves once a heading is taken off. */
enum { MOST_LINES = LO_MAX_CLASSIC_SIDE + 100, POLL_LINES = 1 << 12 };

static const char *find(span text, char mark)
{
    const char *found = memchr(text.start, mark, span_size(text));
    return found ? found : text.end;
}

/* A spreadsheet saves an empty row as separators alone, and Markdown puts fences round a board. */
static bool is_blank(span line)
{
    span word;
    if (line.start < line.end && is_digit_at(line.start))
        return false;
    return !next_word(&line, &word) ||
           (span_size(word) >= 3 && memcmp(word.start, "```", 3) == 0 &&
            (span_size(word) == 3 || isalpha((uint8_t)word.start[3])) && !next_word(&line, &word));
}

/* Lines end at the mark or at a carriage return. Blank ones are left out. */
static bool split_lines(api_call *call, span text, char mark, output *lines)
{
    const char *next_mark = find(text, mark);
    for (size_t seen = 1; text.start < text.end; seen++) {
        if (next_mark < text.start)
            next_mark = find(text, mark);
        span line = {text.start, find((span){text.start, next_mark}, '\r')};
        text.start = line.end + (line.end < text.end);
        if (!is_blank(line))
            put_bytes(lines, (const char *)&line, sizeof line);
        if (lines->size / sizeof line > MOST_LINES)
            return REFUSE_OVER(call, LO_MAX_CLASSIC_SIDE, 0, PROBLEM_PUZZLE_TOO_LARGE, NOWHERE,
                               "the board has too many rows");
        if (seen % POLL_LINES == 0 && !may_continue(call))
            return false;
    }
    return succeeded(call, lines->failed ? LO_NO_MEMORY : LO_OK);
}

/* `curl -d @file` sends this type, and strips the file's line ends. */
static bool may_have_lost_line_ends(const api_call *call, span text)
{
    static const char form[] = "application/x-www-form-urlencoded";
    const char *type = call->in->content_type;
    return type && strncasecmp(type, form, strlen(form)) == 0 && find(text, '\n') == text.end &&
           find(text, '\r') == text.end;
}

static bool read_lines(api_call *call, span text, bool is_body, const board_draft *draft,
                       output *lines)
{
    if (!split_lines(call, text, '\n', lines))
        return false;
    if (lines->size == sizeof(span) && find(text, '/') != text.end) {
        span only = *(const span *)lines->bytes;
        lines->size = 0;
        if (!split_lines(call, only, '/', lines))
            return false;
    }
    text_rows rows = {(const span *)lines->bytes, lines->size / sizeof(span), text.start, false};
    if (rows.count == 1 && !draft->rows && is_body && may_have_lost_line_ends(call, text))
        return REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT(draft->field),
                      "the board is one line, as curl -d leaves any file; send it with "
                      "--data-binary, or give \"rows\" in the query string");
    rows.joined = rows.count == 1 && draft->rows > 1 && is_body;
    return skip_heading(call, &rows, draft) && read_text_rows(call, rows, draft);
}

bool read_text_board(api_call *call, span text, bool is_body, const board_draft *draft)
{
    if (call->family->flat)
        return read_text_rows(call, (text_rows){.lines = &text, .count = 1}, draft);
    output lines = {.ctx = call->ctx};
    bool read = read_lines(call, text, is_body, draft, &lines);
    output_clear(&lines);
    return read;
}
