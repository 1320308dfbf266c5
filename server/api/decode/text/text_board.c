#include "api/decode/text/text_board.h"

#include "api/decode/text/empties.h"
#include "api/decode/text/labels.h"
#include "api/decode/text/likeness.h"
#include "api/decode/text/lines.h"
#include "api/decode/text/literal.h"
#include "api/decode/text/masks.h"

/* What stands between a board's rows. A block is rows with nothing between them. */
typedef struct {
    size_t blocks, first_height, height; /* the last is of the block in hand */
    bool uneven, tall;                   /* heights differ; some block has two rows */
    bool headed, ruled;                  /* a title or the like, or a rule, parts two blocks */
    const char *second;                  /* where the second block starts */
    empty_rows empties;
} parting;

static void end_block(parting *p)
{
    if (p->height == 0)
        return;
    if (p->blocks++ == 0)
        p->first_height = p->height;
    p->uneven |= p->height != p->first_height;
    p->tall |= p->height > 1;
    p->height = 0;
}

/* Looks from the first row on. Empty cells just under a title only space it from the board. */
static parting find_partings(const output *lines, const char *first_row)
{
    parting p = {0};
    bool headed = false, ruled = false, under_title = false;
    size_t rows = 0;
    for (const text_line *line = lines_in(lines); line < end_of(lines); line++) {
        if (is_row(line) && line->text.end >= first_row) {
            p.second = p.blocks == 1 && p.height == 0 ? line->text.start : p.second;
            p.headed |= headed;
            p.ruled |= ruled;
            p.empties.inner = p.empties.count;
            p.height++;
            rows++;
        } else if (line->kind != LINE_BORDER || starts_new_table(line, lines)) {
            end_block(&p);
            under_title |= line->kind == LINE_TITLE || is_row(line);
            headed |= rows > 0 && (line->kind >= LINE_FENCE || line->kind == LINE_BORDER);
            ruled |= rows > 0 && line->kind == LINE_RULE;
        }
        if (line->kind == LINE_EMPTY_CELLS && (rows > 0 || !under_title) &&
            p.empties.count++ == 0) {
            p.empties.first = line->text.start;
            p.empties.first_row = rows;
        }
    }
    end_block(&p);
    return p;
}

/* For rows whose number the request has not confirmed. Blank lines alone may stand between blocks
 * of one row each, or between unequal parts of a square. */
static bool check_partings(api_call *call, const text_rows *rows, const parting *p, bool square,
                           const board_draft *draft)
{
    bool several = p->blocks > 1 && (p->headed || (p->tall && (p->ruled || !p->uneven || !square)));
    return !several ||
           REFUSE_IN_TEXT(
               call, rows->origin, p->second, PROBLEM_AMBIGUOUS_BOARD, AT(draft->field),
               "this could be the second of %zu boards; send \"many\" to answer each, or "
               "give \"rows\" to read them as one",
               p->blocks);
}

/* Prose, and bytes that are no text, get the errors that name them. */
static bool ends_in_cells(span text)
{
    span word = {0}, last = {0};
    if (memchr(text.start, 0, span_size(text)))
        return false;
    while (next_word(&text, &word))
        last = word;
    return span_size(last) > 0 &&
           (!has_words(last, &(board_alphabet){0}) || is_digit_at(last.end - 1));
}

/* `curl -d` joins the rows of a grid, and the states in a file of many rings or graphs. */
static bool check_line_ends(api_call *call, const output *lines, text_source source,
                            const board_draft *draft)
{
    const api_family *family = call->family;
    const text_line *line = lines_in(lines);
    bool unsized =
        family->flat ? call->shared && !draft->cols && line->kind == LINE_ROW : !draft->rows;
    return source != IN_UNENDED_BODY || !unsized || count_lines(lines) > 1 ||
           !ends_in_cells(line->text) ||
           REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT(draft->field),
                  "the board is one row with no line end, as curl -d leaves any file; send a "
                  "file with --data-binary, or give \"%s\"",
                  field_names[family->flat ? family->cols.field : family->rows.field]);
}

static bool read_grid(api_call *call, const output *lines, text_rows rows, text_source source,
                      const board_draft *draft)
{
    bool one_line = rows.count == 1 && source != IN_STRING;
    rows.cut_into = one_line && draft->rows > 1 ? draft->rows : 0;
    if (rows.count > 1 && !take_size_line(call, &rows, draft, &rows.sized))
        return false;
    if (rows.count > 1 && !rows.sized && !rows.listed &&
        splitting_for(draft->named) != SPLIT_VERBATIM && !take_labels(call, &rows, draft))
        return false;
    if (!check_padded_head(call, &rows, draft))
        return false;
    parting p = {0};
    if (count_lines(lines) > rows.count || space_is_a_cell(draft->named))
        p = find_partings(lines, rows.lines[0].start);
    rows.parted = p.blocks > 1;
    rows.empties = p.empties;
    bool confirmed = rows.sized || draft->rows == rows.count || rows.cut_into;
    /* Only reading the rows shows whether they are square, and what their empty cells could be. */
    bool waits = confirmed || (p.empties.count && !p.headed);
    return (waits || check_partings(call, &rows, &p, true, draft)) &&
           (rows.sized || rows.count == 1 || refuse_size_line(call, &rows, draft)) &&
           read_text_rows(call, rows, draft) &&
           (confirmed ||
            check_partings(call, &rows, &p, draft->board->rows == draft->board->cols, draft));
}

/* A long state may be wrapped, but so are the lines of a file of many. */
static bool read_state(api_call *call, text_rows rows, const board_draft *draft)
{
    if (rows.count > 1 && !draft->cols)
        return REFUSE_IN_TEXT(call, rows.origin, rows.lines[1].start, PROBLEM_AMBIGUOUS_BOARD,
                              AT(draft->field),
                              "each of these %zu lines could be a puzzle; send \"many\" to answer "
                              "each, or give \"%s\" to read them as one",
                              rows.count, field_names[call->family->cols.field]);
    rows.cut_into = rows.count > 1;
    return read_text_rows(call, rows, draft);
}

static bool read_mask_lines(api_call *call, const output *lines, text_rows rows, text_source source,
                            const board_draft *draft)
{
    if (is_one_mask(call, draft->named) || draft->rows)
        return read_masks(call, rows, draft);
    parting p = find_partings(lines, rows.lines[0].start);
    p.headed |= p.empties.inner > 0; /* an empty cell may have been meant for 0 */
    return check_line_ends(call, lines, source, draft) && read_masks(call, rows, draft) &&
           check_partings(call, &rows, &p, rows.count == draft->cols, draft);
}

static bool read_lines(api_call *call, span text, const output *lines, text_source source,
                       const board_draft *draft)
{
    text_rows rows = {arena_alloc(&call->memory, count_lines(lines) * sizeof(span)),
                      .origin = text.start};
    if (!allocated(call, rows.lines))
        return false;
    size_t kept = 0; /* up to the last real row */
    for (const text_line *line = lines_in(lines); line < end_of(lines); line++) {
        if (line->kind == LINE_BROKEN)
            return REFUSE_IN_TEXT(call, text.start, line->text.start + line->fault,
                                  PROBLEM_INVALID_TEXT, AT(draft->field),
                                  "a list from source code must be only brackets, values and "
                                  "comments, fill any size that it declares, and have no code "
                                  "around it that could change it%s",
                                  source == IN_UNENDED_BODY &&
                                          line->text.start + line->fault == text.end &&
                                          strpbrk(text.start, "#%/")
                                      ? "; curl -d strips the line ends that comments need, and "
                                        "--data-binary does not"
                                      : "");
        /* Where a space is a cell, an editor may have trimmed a row down to nothing. */
        if (is_row(line) || (line->kind == LINE_BLANK && kept > 0 && space_is_a_cell(draft->named)))
            rows.lines[rows.count++] = line->text;
        kept = is_row(line) ? rows.count : kept;
        rows.listed |= line->kind == LINE_LIST;
    }
    rows.count = kept;
    if (rows.count == 0)
        return read_text_rows(call, rows, draft);
    if (draft->named->masks)
        return read_mask_lines(call, lines, rows, source, draft);
    return (check_line_ends(call, lines, source, draft) &&
            (call->family->flat ? read_state(call, rows, draft)
                                : read_grid(call, lines, rows, source, draft))) ||
           suggest_masks_for(call, rows, draft);
}

/* Equal lines of digits that are all lights, with nothing else in the text. */
typedef struct {
    size_t rows, cols, stride; /* the last includes a line end */
} bare_block;

/* Most boards are bare. None of their lines can be a title, a size or labels, so they need no
 * sorting. Any other text, and a single line, gives no rows. */
static bare_block measure_bare(span text, const board_draft *draft)
{
    const board_alphabet *named = draft->named;
    span rest = text, first = take_line(&rest);
    bare_block block = {0, span_size(first), (size_t)(rest.start - text.start)};
    if (block.cols == 0 || span_size(rest) == 0 || draft->states > 10 || named->masks ||
        named->on.count + named->symbols.count + named->hole.count > 0)
        return block;
    for (; span_size(text) >= block.cols; block.rows++) {
        uint8_t highest = 0;
        for (size_t i = 0; i < block.cols; i++) {
            uint8_t digit = (uint8_t)(text.start[i] - '0');
            highest = digit > highest ? digit : highest;
        }
        if (highest >= draft->states)
            return (bare_block){0};
        text.start += block.cols;
        for (const char *ending = first.end; ending < rest.start && span_size(text); ending++)
            if (*text.start++ != *ending)
                return (bare_block){0};
    }
    return span_size(text) == 0 ? block : (bare_block){0};
}

static bool read_bare(api_call *call, const char *text, bare_block block, const board_draft *draft)
{
    if (!draft_open(call, draft, block.rows, block.cols))
        return false;
    for (size_t row = 0; row < block.rows; row++, text += block.stride)
        draft_take_digits(draft, row, (span){text, text + block.cols});
    return block.rows < POLL_ROWS || may_continue(call);
}

bool read_text_board(api_call *call, span text, text_source source, const board_draft *draft)
{
    bare_block block = call->family->flat ? (bare_block){0} : measure_bare(text, draft);
    if (block.rows > 0)
        return read_bare(call, text.start, block, draft);
    if (call->family->flat && source == IN_STRING && !draft->named->masks &&
        !memchr(text.start, '[', span_size(text))) {
        text_rows state = {.lines = &text, .count = 1};
        return read_text_rows(call, state, draft) || suggest_masks_for(call, state, draft);
    }
    output lines = {.ctx = call->ctx};
    bool read = sort_lines(call, text, draft, false, &lines) &&
                read_lines(call, text, &lines, source, draft);
    output_clear(&lines);
    return read;
}

bool starts_with_literal(api_call *call, span text, bool masks)
{
    output lines = {.ctx = call->ctx};
    span rest = text = trimmed(text);
    literal_found found =
        take_literal(take_line(&rest), text.end, call->family->flat, masks, &lines);
    bool taken = found.outcome == LITERAL_TAKEN;
    /* One list alone is more likely JSON gone wrong than a grid of one row. */
    size_t rows = 0;
    for (size_t i = 0; taken && i < count_lines(&lines); i++)
        rows += is_row(&lines_in(&lines)[i]);
    output_clear(&lines);
    bool of_numbers =
        taken && (masks || has_base_prefix(trimmed((span){text.start + 1, text.end})));
    return taken && (of_numbers || rows > 1 || found.end < text.end || starts_with(text, "[[") ||
                     (call->family->flat && !starts_with(text, "{\"")));
}
