#include "base/board.h"

#include "base/bits.h"
#include "base/context.h"

#include <assert.h>
#include <string.h>

lo_status lo_board_reserve(lo_context *ctx, lo_board *board, uint64_t rows, uint64_t cols,
                           unsigned states)
{
    size_t per_word = states > 2 ? 8 : 64;
    uint64_t stride = cols / per_word + (cols % per_word != 0);
    uint64_t words = 0;
    size_t cells = 0;
    /* Cells are numbered in a size_t, and those that pad a row too. */
    if (__builtin_mul_overflow(rows, stride, &words) ||
        __builtin_mul_overflow(words, per_word, &cells))
        words = UINT64_MAX;
    uint64_t *block = lo_alloc(ctx, words, sizeof *block);
    if (!block) {
        *board = (lo_board){0};
        return LO_NO_MEMORY;
    }
    *board = (lo_board){(size_t)rows, (size_t)cols, states > 2 ? states : 2, (size_t)stride, block};
    return LO_OK;
}

lo_status lo_board_init(lo_context *ctx, lo_board *board, uint64_t rows, uint64_t cols,
                        unsigned states)
{
    LO_TRY(lo_board_reserve(ctx, board, rows, cols, states));
    lo_board_fill(board, 0);
    return LO_OK;
}

lo_status lo_board_clone(lo_context *ctx, lo_board *copy, const lo_board *board)
{
    LO_TRY(lo_board_reserve(ctx, copy, board->rows, board->cols, board->states));
    lo_board_copy(copy, board);
    return LO_OK;
}

void lo_board_clear(lo_context *ctx, lo_board *board)
{
    lo_free(ctx, board->words);
    *board = (lo_board){0};
}

void lo_board_list_clear(lo_context *ctx, lo_board_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        lo_board_clear(ctx, &list->boards[i]);
    lo_free(ctx, list->boards);
    *list = (lo_board_list){0};
}

lo_status lo_board_transpose(lo_context *ctx, lo_board *turned, const lo_board *board)
{
    LO_TRY(lo_board_reserve(ctx, turned, board->cols, board->rows, 2));
    for (size_t top = 0; top < board->rows; top += 64)
        for (size_t left = 0; left < board->cols; left += 64) {
            uint64_t block[64] = {0};
            for (size_t i = 0; i < 64 && top + i < board->rows; i++)
                block[i] = lo_board_row(board, top + i)[left / 64];
            lo_transpose_64(block);
            for (size_t i = 0; i < 64 && left + i < board->cols; i++)
                lo_board_row(turned, left + i)[top / 64] = block[i];
        }
    return LO_OK;
}

lo_status lo_board_turn(lo_context *ctx, lo_board *board)
{
    LO_TEMPORARY_BOARD(ctx, other);
    LO_TRY(lo_board_transpose(ctx, &other, board));
    lo_board_swap(board, &other);
    return LO_OK;
}

static inline bool are_alike(const lo_board *a, const lo_board *b)
{
    return a->rows == b->rows && a->cols == b->cols && a->states == b->states;
}

void lo_board_copy(lo_board *into, const lo_board *from)
{
    assert(are_alike(into, from));
    memcpy(into->words, from->words, lo_board_words(from) * sizeof(uint64_t));
}

void lo_board_fill(lo_board *board, unsigned value)
{
    bool lit_bits = value && board->states == 2;
    memset(board->words, lit_bits ? 0xFF : 0, lo_board_words(board) * sizeof(uint64_t));
    for (size_t row = 0; value && board->cols && row < board->rows; row++) {
        if (lit_bits)
            lo_board_row(board, row)[board->stride - 1] = lo_last_word_mask(board->cols);
        else
            memset(lo_board_bytes(board, row), (int)value, board->cols);
    }
}

void lo_board_swap(lo_board *a, lo_board *b)
{
    lo_board held = *a;
    *a = *b;
    *b = held;
}

void lo_board_add(lo_board *into, const lo_board *from, unsigned factor)
{
    assert(are_alike(into, from));
    if (into->states == 2) {
        if (factor % 2)
            lo_words_xor(into->words, from->words, lo_board_words(from));
        return;
    }
    uint8_t *sum = lo_board_bytes(into, 0);
    const uint8_t *term = lo_board_bytes(from, 0);
    for (size_t i = 0, bytes = lo_board_words(from) * 8; i < bytes; i++)
        sum[i] = (uint8_t)((sum[i] + factor * term[i]) % into->states);
}

uint64_t lo_board_sum(const lo_board *board)
{
    if (board->states == 2)
        return lo_words_weight(board->words, lo_board_words(board));
    uint64_t sum = 0;
    const uint8_t *cells = lo_board_bytes(board, 0);
    for (size_t i = 0, bytes = lo_board_words(board) * 8; i < bytes; i++)
        sum += cells[i];
    return sum;
}

unsigned lo_board_dot(const lo_board *a, const lo_board *b)
{
    assert(are_alike(a, b));
    uint64_t sum = 0;
    if (a->states == 2) {
        for (size_t i = 0; i < lo_board_words(a); i++)
            sum ^= a->words[i] & b->words[i];
        return lo_popcount(sum) % 2;
    }
    for (size_t i = 0; i < lo_board_words(a) * 8; i++)
        sum += (uint64_t)lo_board_bytes(a, 0)[i] * lo_board_bytes(b, 0)[i];
    return (unsigned)(sum % a->states);
}

bool lo_board_is_zero(const lo_board *board)
{
    return lo_words_first_bit(board->words, lo_board_words(board)) == SIZE_MAX;
}

int lo_board_compare(const lo_board *a, const lo_board *b)
{
    if (a->states > 2)
        return memcmp(a->words, b->words, lo_board_words(a) * sizeof(uint64_t));
    for (size_t i = 0; i < lo_board_words(a); i++) {
        uint64_t difference = a->words[i] ^ b->words[i];
        if (difference)
            return (a->words[i] >> lo_lowest_bit(difference)) & 1U ? 1 : -1;
    }
    return 0;
}

uint64_t lo_board_count(const lo_board *board)
{
    uint64_t count = board->states == 2 ? lo_board_sum(board) : 0;
    for (size_t i = 0; board->states > 2 && i < 8 * lo_board_words(board); i++)
        count += lo_board_bytes(board, 0)[i] != 0;
    return count;
}
