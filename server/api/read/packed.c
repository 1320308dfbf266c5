#include "api/read/board.h"

#include "api/base/base64.h"
#include "api/base/characters.h"
#include "api/read/fields.h"

#include <inttypes.h>

enum { LONGEST_PATH = 32 };

static place member_place(char path[LONGEST_PATH], const board_slot *slot, field_id member)
{
    stpcpy(stpcpy(stpcpy(path, slot->field), "/"), field_names[member]);
    return AT(path);
}

static bool read_side(api_call *call, const field_values *members, const board_slot *slot,
                      field_id member, uint64_t *side)
{
    char path[LONGEST_PATH];
    return read_count(call, members->node[member], member_place(path, slot, member), 1, side);
}

/* Rows of whole bytes lie end to end at the start of the board; the last is moved out first. */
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

bool read_packed_board(api_call *call, const cJSON *node, const board_slot *slot)
{
    static const field_id needed[] = {FIELD_ROWS, FIELD_COLS, FIELD_BITS};
    char path[LONGEST_PATH];
    field_values members;
    if (!read_members(call, node, slot->field, ONLY(ROWS) | ONLY(COLS) | ONLY(BITS), &members))
        return false;
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        if (!members.node[needed[i]])
            return REFUSE(call, PROBLEM_MISSING_FIELD, member_place(path, slot, needed[i]),
                          "a packed board needs \"rows\", \"cols\" and \"bits\"");
    if (slot->states > 2)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(slot->field),
                      "a packed board has only two states");
    uint64_t rows = 0, cols = 0;
    span bits = {0};
    place where = member_place(path, slot, FIELD_BITS);
    if (!json_text(call, members.node[FIELD_BITS], &bits))
        return REFUSE_VALUE(call, where, "expected a string of base64");
    return read_side(call, &members, slot, FIELD_ROWS, &rows) &&
           read_side(call, &members, slot, FIELD_COLS, &cols) &&
           slot_open(call, slot, rows, cols) && decode_bits(call, bits, where, slot->board);
}
