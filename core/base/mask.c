#include "base/mask.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

lo_status lo_mask_mark(lo_context *ctx, lo_mask *mask, uint64_t rows, uint64_t cols,
                       unsigned states, size_t row, size_t col)
{
    if (!mask->cells.words)
        LO_TRY(lo_board_init(ctx, &mask->cells, rows, cols, states));
    mask->count += !lo_mask_has(mask, row, col);
    lo_board_set(&mask->cells, row, col, UINT8_MAX);
    return LO_OK;
}

void lo_mask_blank(const lo_mask *mask, lo_board *board)
{
    for (size_t i = 0, words = lo_board_words(&mask->cells); i < words; i++)
        board->words[i] &= ~mask->cells.words[i];
}

bool lo_mask_find(const lo_mask *mask, const lo_board *board, size_t *row, size_t *col)
{
    for (size_t i = 0; i < lo_board_words(&mask->cells); i++) {
        uint64_t common = board->words[i] & mask->cells.words[i];
        if (common) {
            *row = i / board->stride;
            *col = (i % board->stride * 64 + lo_lowest_bit(common)) / (board->states > 2 ? 8 : 1);
            return true;
        }
    }
    return false;
}
