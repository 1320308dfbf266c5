/* A set of cells. It is laid out like the boards that it applies to, with every bit of a marked
 * cell set, so the same word operations serve any number of states. A zeroed mask is empty. */
#ifndef LO_BASE_MASK_H
#define LO_BASE_MASK_H

#include "lightsout.h"

typedef struct {
    lo_board cells; /* words is NULL until a cell is marked */
    uint64_t count;
} lo_mask;

/* Marks one cell of a board of this size and states. */
lo_status lo_mask_mark(lo_context *ctx, lo_mask *mask, uint64_t rows, uint64_t cols,
                       unsigned states, size_t row, size_t col);

static inline bool lo_mask_has(const lo_mask *mask, size_t row, size_t col)
{
    return mask->cells.words && lo_board_get(&mask->cells, row, col);
}

/* Sets the marked cells of a board to 0. */
void lo_mask_blank(const lo_mask *mask, lo_board *board);

/* Finds the first marked cell at which the board is not 0. */
bool lo_mask_find(const lo_mask *mask, const lo_board *board, size_t *row, size_t *col);

#endif
