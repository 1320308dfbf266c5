#include "api/encode/boards.h"

#include "api/base/base64.h"
#include "api/base/characters.h"

static size_t packed_row_bytes(const lo_board *board)
{
    return (board->cols + 7) / 8;
}

uint64_t board_text_size(const api_call *call, const lo_board *board, board_format format)
{
    if (format == FORMAT_PACKED)
        return base64_length(board->rows * packed_row_bytes(board)) +
               strlen("{\"rows\":,\"cols\":,\"bits\":\"\"}") + decimal_length(board->rows) +
               decimal_length(board->cols);
    uint64_t cell = format == FORMAT_STRINGS ? 1 : decimal_length(board->states - 1) + 1;
    return board->rows * (board->cols * cell + 3) + !call->family->flat;
}

static const char *advice_on_size(const api_call *call, unsigned states, board_format format)
{
    if (format != FORMAT_PACKED && format_suits(FORMAT_PACKED, call->family, states))
        return "\"strings\" takes a byte a light, and \"packed\" a sixth of that";
    if (format == FORMAT_NUMBERS && format_suits(FORMAT_STRINGS, call->family, states))
        return "\"strings\" takes a byte a light";
    return "no format is denser, so ask for less, or have the server's --max-body raised";
}

bool room_for_boards(api_call *call, uint64_t size, unsigned states, board_format format)
{
    return reply_has_room(call, size, AT("format"), advice_on_size(call, states, format));
}

/* The last comma of a list gives way to its closing bracket. */
static char *close_list(char *end)
{
    end -= end[-1] == ',';
    *end++ = ']';
    return end;
}

static char *write_numbers(char *text, const lo_board *board, size_t row)
{
    *text++ = '[';
    if (board->states == 2) {
        bits_to_list(text, lo_board_row(board, row), board->cols);
        return close_list(text + 2 * board->cols);
    }
    for (size_t col = 0; col < board->cols; col++) {
        text = write_decimal(text, lo_board_bytes(board, row)[col]);
        *text++ = ',';
    }
    return close_list(text);
}

static char *write_digits(char *text, const lo_board *board, size_t row)
{
    *text++ = '"';
    if (board->states == 2)
        bits_to_digits(text, lo_board_row(board, row), board->cols);
    else
        for (size_t col = 0; col < board->cols; col++)
            text[col] = (char)('0' + lo_board_bytes(board, row)[col]);
    text[board->cols] = '"';
    return text + board->cols + 1;
}

static char *write_rows(char *text, const lo_board *board, board_format format, bool flat)
{
    if (!flat)
        *text++ = '[';
    for (size_t row = 0; row < board->rows; row++) {
        text = (format == FORMAT_STRINGS ? write_digits : write_numbers)(text, board, row);
        *text++ = ',';
    }
    return flat ? text - 1 : close_list(text);
}

static char *encode_mirrored(char *text, uint8_t *bytes, size_t count)
{
    mirror_bytes(bytes, count);
    return base64_encode(text, bytes, count);
}

/* Base64 takes three bytes at a time, across the ends of rows, so the rows are first gathered
 * into a buffer whose size is a multiple of three. */
static char *write_packed(char *text, const lo_board *board)
{
    uint8_t gathered[3 * 2048];
    size_t count = 0;
    text = write_decimal(stpcpy(text, "{\"rows\":"), board->rows);
    text = write_decimal(stpcpy(text, ",\"cols\":"), board->cols);
    text = stpcpy(text, ",\"bits\":\"");
    for (size_t row = 0; row < board->rows; row++)
        for (size_t done = 0, size = packed_row_bytes(board); done < size;) {
            size_t taken =
                size - done < sizeof gathered - count ? size - done : sizeof gathered - count;
            memcpy(gathered + count, lo_board_bytes(board, row) + done, taken);
            done += taken;
            count = (count + taken) % sizeof gathered;
            if (count == 0)
                text = encode_mirrored(text, gathered, sizeof gathered);
        }
    return stpcpy(encode_mirrored(text, gathered, count), "\"}");
}

/* Counts the size against the reply's room, and gives the place to write at, or NULL. */
static char *spend(api_call *call, uint64_t size)
{
    char *text = output_space(call->out, size + WRITER_SLACK);
    call->spent += size;
    assert(call->spent <= call->room);
    return allocated(call, text) ? text : NULL;
}

bool write_board(api_call *call, const lo_board *board, board_format format)
{
    if (!board->words) {
        put_text(call->out, "null");
        return true;
    }
    uint64_t size = board_text_size(call, board, format);
    char *text = room_for_boards(call, size, board->states, format) ? spend(call, size) : NULL;
    if (!text)
        return false;
    output_end(call->out, format == FORMAT_PACKED
                              ? write_packed(text, board)
                              : write_rows(text, board, format, call->family->flat));
    return true;
}

bool write_row(api_call *call, const lo_board *row, board_format format)
{
    if (!row->words)
        return write_board(call, row, format);
    format = format == FORMAT_PACKED ? FORMAT_STRINGS : format;
    uint64_t size = board_text_size(call, row, format);
    char *text = room_for_boards(call, size, row->states, format) ? spend(call, size) : NULL;
    if (text)
        output_end(call->out, write_rows(text, row, format, true));
    return text != NULL;
}

bool write_board_list(api_call *call, const lo_board_list *list, board_format format)
{
    enum { POLL_BOARDS = 1 << 10 };
    uint64_t size = list->count ? list->count * board_text_size(call, list->boards, format) : 0;
    if ((list->count && !room_for_boards(call, size, list->boards->states, format)) ||
        !allocated(call, output_space(call->out, size + list->count + 2 * WRITER_SLACK)))
        return false;
    put_text(call->out, "[");
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0)
            put_text(call->out, ",");
        if (!write_board(call, &list->boards[i], format) ||
            ((i + 1) % POLL_BOARDS == 0 && !may_continue(call)))
            return false;
    }
    put_text(call->out, "]");
    return true;
}
