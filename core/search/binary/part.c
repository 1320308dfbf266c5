#include "search/binary/part.h"

#include "base/board.h"

#include <string.h>

enum { EXTRA_ROWS = 5 };

size_t lo_part_size(size_t dimension, size_t cells)
{
    return (dimension + EXTRA_ROWS) * (lo_words_for(cells) + 1) * sizeof(uint64_t);
}

/* One block holds the pointers to the rows, and then the rows. */
static lo_status init(lo_progress *progress, lo_part *part, size_t dimension, size_t cells)
{
    size_t words = lo_words_for(cells);
    size_t bytes = lo_part_size(dimension, cells);
    *part = (lo_part){.cells = cells, .words = words, .dimension = dimension};
    uint64_t *block = lo_alloc(progress->ctx, bytes, 1);
    if (!block)
        return LO_NO_MEMORY;
    part->rows = (uint64_t **)block;
    LO_TRY(lo_progress_zero(progress, block, bytes));
    uint64_t *next = block + dimension;
    for (size_t i = 0; i < dimension; i++, next += words)
        part->rows[i] = next;
    part->presses = next;
    part->odd_row = next + words;
    part->odd_col = next + 2 * words;
    part->spare[0] = next + 3 * words;
    part->spare[1] = next + 4 * words;
    return LO_OK;
}

void lo_part_clear(lo_context *ctx, lo_part *part)
{
    lo_free(ctx, part->rows);
    *part = (lo_part){0};
}

/* Lays rows of the board end to end. */
static lo_status pack(lo_progress *progress, uint64_t *into, const lo_board *board,
                      size_t first_row, size_t row_count)
{
    for (size_t row = 0; row < row_count; row++) {
        lo_bits_xor(into, row * board->cols, lo_board_row(board, first_row + row), 0, board->cols);
        LO_TRY(lo_spend(progress, 4 + board->cols / 16));
    }
    return LO_OK;
}

static lo_status label(lo_progress *progress, lo_part *part, size_t cols, size_t first_row)
{
    uint64_t *ones = part->spare[0];
    uint64_t *stripes = part->spare[1];
    memset(ones, 0xFF, lo_words_for(cols) * sizeof *ones);
    memset(stripes, 0xAA, lo_words_for(cols) * sizeof *stripes);
    for (size_t cell = 0, row = first_row; cell < part->cells; cell += cols, row++) {
        if (row % 2)
            lo_bits_xor(part->odd_row, cell, ones, 0, cols);
        lo_bits_xor(part->odd_col, cell, stripes, 0, cols);
        LO_TRY(lo_spend(progress, 6 + cols / 10));
    }
    return LO_OK;
}

static lo_status load_generators(lo_progress *progress, lo_part *part, lo_board *pattern,
                                 uint8_t *digits, size_t first_row, size_t row_count)
{
    LO_TRY(lo_progress_zero(progress, pattern->words, lo_board_words(pattern) * sizeof(uint64_t)));
    for (size_t i = 0; i < part->dimension; i++) {
        digits[i] = 1;
        LO_TRY(lo_progress_add(progress, digits, pattern));
        digits[i] = 0;
        LO_TRY(pack(progress, part->rows[i], pattern, first_row, row_count));
        LO_TRY(lo_progress_zero(progress, lo_board_row(pattern, first_row),
                                row_count * pattern->stride * sizeof(uint64_t)));
    }
    return LO_OK;
}

lo_status lo_part_load(lo_progress *progress, lo_part *part, const lo_board *presses,
                       size_t first_row, size_t row_count)
{
    lo_context *ctx = progress->ctx;
    LO_TRY(init(progress, part, progress->goal->quiet->generators, row_count * presses->cols));
    LO_TRY(label(progress, part, presses->cols, first_row));
    LO_TRY(pack(progress, part->presses, presses, first_row, row_count));

    lo_board pattern;
    LO_TRY(lo_board_reserve(ctx, &pattern, presses->rows, presses->cols, 2));
    uint8_t *digits = lo_alloc_zeroed(ctx, part->dimension, 1);
    lo_status status = LO_NO_MEMORY;
    if (digits)
        status = load_generators(progress, part, &pattern, digits, first_row, row_count);
    lo_free(ctx, digits);
    lo_board_clear(ctx, &pattern);
    return status;
}

void lo_part_store(const lo_part *part, lo_board *presses)
{
    lo_board_fill(presses, 0);
    for (size_t row = 0; row < presses->rows; row++)
        lo_bits_xor(lo_board_row(presses, row), 0, part->presses, row * presses->cols,
                    presses->cols);
}

/* Takes the lowest run of ones out of a word, and returns its length. */
static unsigned take_run(uint64_t *word, unsigned *start)
{
    uint64_t rest = *word & (*word + (*word & (0 - *word)));
    unsigned end = lo_highest_bit(*word ^ rest) + 1;
    *start = lo_lowest_bit(*word);
    *word = rest;
    return end - *start;
}

static lo_status squeeze(lo_progress *progress, uint64_t *into, const uint64_t *from,
                         const uint64_t *mask, size_t words)
{
    size_t filled = 0;
    for (size_t i = 0; i < words; i++)
        for (uint64_t left = mask[i]; left;) {
            unsigned start = 0;
            unsigned length = take_run(&left, &start);
            lo_bits_xor(into, filled, from + i, start, length);
            filled += length;
            LO_TRY(lo_spend(progress, 8));
        }
    return lo_spend(progress, words);
}

lo_status lo_part_extract(lo_progress *progress, lo_part *part, const lo_part *whole,
                          const uint64_t *mask)
{
    LO_TRY(init(progress, part, whole->dimension, lo_words_weight(mask, whole->words)));
    for (size_t i = 0; i < whole->dimension; i++)
        LO_TRY(squeeze(progress, part->rows[i], whole->rows[i], mask, whole->words));
    LO_TRY(squeeze(progress, part->odd_row, whole->odd_row, mask, whole->words));
    LO_TRY(squeeze(progress, part->odd_col, whole->odd_col, mask, whole->words));
    return squeeze(progress, part->presses, whole->presses, mask, whole->words);
}

void lo_part_deposit(const lo_part *part, lo_part *whole, const uint64_t *mask)
{
    size_t taken = 0;
    for (size_t i = 0; i < whole->words; i++) {
        whole->presses[i] &= ~mask[i];
        for (uint64_t left = mask[i]; left;) {
            unsigned start = 0;
            unsigned length = take_run(&left, &start);
            whole->presses[i] |= lo_bits_read(part->presses, taken, length) << start;
            taken += length;
        }
    }
}
