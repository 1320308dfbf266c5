/* Arithmetic on whole boards. Two boards in one call have the same size and states. */
#ifndef LO_BASE_BOARD_H
#define LO_BASE_BOARD_H

#include "lightsout.h"

static inline size_t lo_board_words(const lo_board *board)
{
    return board->rows * board->stride;
}

/* Adds to one cell, modulo states. */
static inline void lo_board_raise(lo_board *board, size_t row, size_t col, unsigned amount)
{
    lo_board_set(board, row, col, (lo_board_get(board, row, col) + amount) % board->states);
}

/* As lo_board_init, for a caller that will write every word. */
lo_status lo_board_reserve(lo_context *ctx, lo_board *board, uint64_t rows, uint64_t cols,
                           unsigned states);
lo_status lo_board_clone(lo_context *ctx, lo_board *copy, const lo_board *board);

/* Two states only: rows become columns, in a new board or in place. */
lo_status lo_board_transpose(lo_context *ctx, lo_board *turned, const lo_board *board);
lo_status lo_board_turn(lo_context *ctx, lo_board *board);

void lo_board_copy(lo_board *into, const lo_board *from);
void lo_board_fill(lo_board *board, unsigned value);
void lo_board_swap(lo_board *a, lo_board *b);

/* into += factor × from, modulo states. A factor of states − 1 subtracts. */
void lo_board_add(lo_board *into, const lo_board *from, unsigned factor);

uint64_t lo_board_sum(const lo_board *board);                /* of presses: the press count */
uint64_t lo_board_count(const lo_board *board);              /* of the cells that are not 0 */
unsigned lo_board_dot(const lo_board *a, const lo_board *b); /* modulo states */
bool lo_board_is_zero(const lo_board *board);

/* Lexicographic, read row by row: negative, zero or positive. */
int lo_board_compare(const lo_board *a, const lo_board *b);

void lo_board_list_clear(lo_context *ctx, lo_board_list *list);

#endif
