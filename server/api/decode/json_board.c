#include "api/decode/json_board.h"

#include "api/base/base64.h"
#include "api/base/characters.h"
#include "api/decode/fields.h"
#include "api/decode/text/cells.h"
#include "api/decode/text/masks.h"
#include "api/decode/text/rows.h"
#include "api/decode/text/text_board.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_PATH = 32 };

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

static unsigned text_value(const board_draft *draft, span text)
{
    character_list symbols = draft->named->symbols;
    span rest = text;
    size_t symbol = span_size(text) ? position_in(symbols, take_character(&rest)) : symbols.count;
    unsigned value = 0;
    if (symbol < symbols.count && span_size(rest) == 0)
        return (unsigned)symbol;
    if (is_word(text, "on") || is_word(text, "off"))
        return is_word(text, "on");
    return word_value(text, &value) ? draft_value(draft, value) : NO_VALUE;
}

/* A number, a boolean, either in quotes, "on", "off" or one of the symbols. */
static unsigned cell_value(const api_call *call, const cJSON *item, const board_draft *draft)
{
    span text = {0};
    if (json_is(item, cJSON_True | cJSON_False))
        return json_is(item, cJSON_True);
    if (json_is(item, cJSON_Number))
        return draft_value(draft, item->valuedouble);
    bool is_text = json_text(call, item, &text);
    if (draft->named->has_blank && (is_text ? span_size(text) == 0 : json_is(item, cJSON_NULL)))
        return draft->named->blank;
    return is_text ? text_value(draft, text) : NO_VALUE;
}

static bool set_cell(api_call *call, const board_draft *draft, size_t row, size_t col,
                     unsigned value)
{
    if (value >= draft->states)
        return refuse_cell(call, draft, draft_cell(call, draft, row, col), value);
    if (col < draft->board->cols)
        lo_board_set(draft->board, row, col, value);
    return true;
}

static bool read_row(api_call *call, const cJSON *cells, const board_draft *draft, size_t row)
{
    if (!json_is_array(call, cells))
        return REFUSE_VALUE(call, draft_row(call, draft, row),
                            "expected a row: all are arrays of numbers, or all are strings");
    size_t col = 0;
    bool numerals = are_numerals(draft->named->symbols);
    for (const char *at = folded_text(call, cells); at && *at != ']'; at++)
        if (is_digit_at(at) &&
            !set_cell(call, draft, row, col++,
                      numerals ? draft_value(draft, *at - '0') : (unsigned)(*at - '0')))
            return false;
    for (const cJSON *item = cells->child; item; item = item->next)
        if (draft->ignored && json_is(item, cJSON_NULL))
            draft_ignore(draft, row, col++);
        else if (!set_cell(call, draft, row, col++, cell_value(call, item, draft)))
            return false;
    return col == draft->board->cols ||
           refuse_ragged(call, draft, row, col, draft->board->cols, "");
}

static bool read_number_rows(api_call *call, const cJSON *rows, const board_draft *draft)
{
    if (!draft_open(call, draft, json_length(rows), row_length(call, rows->child)))
        return false;
    size_t row = 0;
    for (const cJSON *cells = rows->child; cells; cells = cells->next)
        if (!read_row(call, cells, draft, row) || (++row % POLL_ROWS == 0 && !may_continue(call)))
            return false;
    return true;
}

/* One list of all the lights, row by row. */
static bool read_flat_list(api_call *call, const cJSON *list, const board_draft *draft)
{
    size_t count = json_length(list), at = 0;
    if (!draft->rows || !draft->cols)
        return REFUSE(call, call->shared ? PROBLEM_AMBIGUOUS_BOARD : PROBLEM_INVALID_VALUE,
                      draft_row(call, draft, 0),
                      "expected a row; a flat list of all the lights needs \"rows\" and \"cols\"");
    if (count % draft->cols || count / draft->cols != draft->rows)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(draft->field),
                      "a flat list of %zu values is not %" PRIu64 " rows of %" PRIu64, count,
                      draft->rows, draft->cols);
    if (!draft_open(call, draft, draft->rows, draft->cols))
        return false;
    for (const cJSON *item = list->child; item; item = item->next, at++) {
        size_t row = at / draft->board->cols, col = at % draft->board->cols;
        unsigned value = cell_value(call, item, draft);
        if (draft->ignored && json_is(item, cJSON_NULL))
            draft_ignore(draft, row, col);
        else if (value < draft->states)
            lo_board_set(draft->board, row, col, value);
        else
            return refuse_cell(call, draft, place_within(AT(draft->field), at), value);
    }
    return may_continue(call);
}

static bool read_row_strings(api_call *call, const cJSON *rows, const board_draft *draft)
{
    size_t count = json_length(rows), row = 0;
    span *lines = arena_alloc(&call->memory, count * sizeof *lines);
    if (!allocated(call, lines))
        return false;
    for (const cJSON *line = rows->child; line; line = line->next, row++)
        if (!json_text(call, line, &lines[row]))
            return REFUSE_VALUE(
                call, draft_row(call, draft, row),
                "expected a row: an array of numbers, or a string such as \"0110\", "
                "and the same for every row");
    text_rows typed = {.lines = lines, .count = count};
    return read_text_rows(call, typed, draft) || suggest_masks_for(call, typed, draft);
}

static bool write_as_text(api_call *call, const cJSON *mask, place where, span *text)
{
    enum { ROOM = sizeof "9007199254740991" };
    uint64_t value = 0;
    if (json_text(call, mask, text))
        return true;
    if (!json_is(mask, cJSON_Number))
        return REFUSE_VALUE(
            call, where,
            "expected a mask: a number, or a string such as \"0x1F\"; for a list of "
            "boards, send \"many\"");
    if (mask->valuedouble > (double)LARGEST_EXACT_INTEGER)
        return REFUSE_VALUE(
            call, where, "a JSON number this large may have lost its last bits; put it in quotes");
    char *digits = arena_alloc(&call->memory, ROOM);
    if (!allocated(call, digits) || !read_count(call, mask, where, 0, &value))
        return false;
    *text = (span){digits, digits + snprintf(digits, ROOM, "%" PRIu64, value)};
    return true;
}

static bool read_json_masks(api_call *call, const cJSON *node, const board_draft *draft)
{
    place where = AT(draft->field);
    if (is_one_mask(call, draft->named) && !json_is_array(call, node)) {
        span number = {0};
        return write_as_text(call, node, where, &number) &&
               read_masks(call, (text_rows){.lines = &number, .count = 1}, draft);
    }
    if (!read_array(call, &node, where, "masks, one for each row"))
        return false;
    text_rows numbers = {arena_alloc(&call->memory, json_length(node) * sizeof(span)), .count = 0};
    if (!allocated(call, numbers.lines))
        return false;
    for (const cJSON *item = node->child; item; item = item->next, numbers.count++)
        if (!write_as_text(call, item, place_within(where, numbers.count),
                           &numbers.lines[numbers.count]) ||
            (numbers.count % POLL_ROWS == 0 && !may_continue(call)))
            return false;
    return read_masks(call, numbers, draft);
}

/* A reply's presses can be sent back beside a board of masks, since no mask looks like them. */
static bool is_as_in_reply(const api_call *call, const cJSON *node, const board_draft *draft)
{
    if (draft->shape)
        return false;
    if (call->family->flat)
        return json_is_array(call, node) && row_length(call, node) > 1;
    return json_is(node, cJSON_Object) || (node->child && json_is_array(call, node->child));
}

static bool has_number_past_one(const cJSON *node)
{
    const cJSON *item = node->child ? node->child : node;
    while (item && item->valuedouble <= 1)
        item = node->child ? item->next : NULL;
    return item != NULL;
}

static place member_place(char path[LONGEST_PATH], const board_draft *draft, field_id member)
{
    stpcpy(stpcpy(stpcpy(path, draft->field), "/"), field_names[member]);
    return AT(path);
}

static bool read_side(api_call *call, const field_values *members, const board_draft *draft,
                      field_id member, uint64_t *side)
{
    char path[LONGEST_PATH];
    return read_count(call, members->node[member], member_place(path, draft, member), 1, side);
}

/* The decoded rows lie end to end at the start of the board. This moves each to its own place,
 * from the last to the first, so that none is overwritten. */
static void spread_rows(const lo_board *board, size_t row_bytes)
{
    size_t padding = board->stride * sizeof *board->words - row_bytes;
    for (size_t row = board->rows; padding > 0 && row-- > 0;) {
        memmove(lo_board_bytes(board, row), lo_board_bytes(board, 0) + row * row_bytes, row_bytes);
        memset(lo_board_bytes(board, row) + row_bytes, 0, padding);
    }
}

static bool decode_bits(api_call *call, span bits, place where, const lo_board *board)
{
    size_t row_bytes = (board->cols + 7) / 8, bytes = board->rows * row_bytes;
    for (size_t i = 0; i < 2 && bits.end > bits.start && bits.end[-1] == '='; i++)
        bits.end--;
    if (span_size(bits) != (bytes * 4 + 2) / 3)
        return REFUSE_VALUE(call, where,
                            "expected %zu bytes, with each row padded to whole bytes: that is %zu "
                            "characters of base64 before any \"=\", not %zu",
                            bytes, (bytes * 4 + 2) / 3, span_size(bits));
    size_t decoded = base64_decode(lo_board_bytes(board, 0), bits.start, span_size(bits));
    if (decoded < span_size(bits))
        return REFUSE_VALUE(call, where, "the character at index %zu is not standard base64",
                            decoded);
    mirror_bytes(lo_board_bytes(board, 0), bytes);
    spread_rows(board, row_bytes);
    for (size_t row = 0; board->cols % 8 && row < board->rows; row++)
        if (lo_board_bytes(board, row)[row_bytes - 1] >> board->cols % 8)
            return REFUSE_VALUE(call, where,
                                "row %zu has a bit set past its last column; a row starts at the "
                                "highest bit of a new byte",
                                row);
    return may_continue(call);
}

static bool read_packed_board(api_call *call, const cJSON *node, const board_draft *draft)
{
    static const field_id needed[] = {FIELD_ROWS, FIELD_COLS, FIELD_BITS};
    char path[LONGEST_PATH];
    field_values members;
    if (!read_members(call, node, draft->field, ONLY(ROWS) | ONLY(COLS) | ONLY(BITS), &members))
        return false;
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        if (!members.node[needed[i]])
            return REFUSE(call, PROBLEM_MISSING_FIELD, member_place(path, draft, needed[i]),
                          "a packed board needs \"rows\", \"cols\" and \"bits\"");
    if (draft->states > 2)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(draft->field),
                      "a packed board has only two states");
    uint64_t rows = 0, cols = 0;
    span bits = {0};
    place where = member_place(path, draft, FIELD_BITS);
    if (!json_text(call, members.node[FIELD_BITS], &bits))
        return REFUSE_VALUE(call, where, "expected a string of base64");
    return read_side(call, &members, draft, FIELD_ROWS, &rows) &&
           read_side(call, &members, draft, FIELD_COLS, &cols) &&
           draft_open(call, draft, rows, cols) && decode_bits(call, bits, where, draft->board);
}

bool read_board(api_call *call, const cJSON *node, const board_draft *draft)
{
    span text = {0};
    if (json_text(call, node, &text))
        return read_text_board(call, text, IN_STRING, draft);
    if (draft->named->masks && !is_as_in_reply(call, node, draft))
        return read_json_masks(call, node, draft);
    if (call->family->flat) {
        if (!json_is_array(call, node))
            return REFUSE_VALUE(call, AT(draft->field),
                                "expected an array of numbers, or a string such as \"0110\"") ||
                   (has_number_past_one(node) && suggest_masks(call, draft));
        return draft_open(call, draft, 1, row_length(call, node)) && read_row(call, node, draft, 0);
    }
    if (json_is(node, cJSON_Object))
        return read_packed_board(call, node, draft);
    if (!read_array(call, &node, AT(draft->field), "rows, or a packed board"))
        return node && has_number_past_one(node) && suggest_masks(call, draft);
    if (node->child && json_is_array(call, node->child))
        return read_number_rows(call, node, draft);
    if (node->child && json_is(node->child, cJSON_Number | cJSON_True | cJSON_False | cJSON_NULL))
        return read_flat_list(call, node, draft) ||
               (has_number_past_one(node) && suggest_masks(call, draft));
    return read_row_strings(call, node, draft);
}
