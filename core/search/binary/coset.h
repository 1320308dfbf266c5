/* The solutions on some cells of a two-state board: one of them, plus any sum of rows of bits. */
#ifndef LO_SEARCH_BINARY_COSET_H
#define LO_SEARCH_BINARY_COSET_H

#include "search/binary/linear.h"
#include "search/component.h"

typedef struct {
    size_t cells, words;
    size_t dimension;
    uint64_t **rows;
    uint64_t *presses;
    const uint32_t *costs;       /* of the cells, or NULL */
    uint64_t *odd_row, *odd_col; /* the cells in odd rows of the board, and in odd columns */
    uint64_t *spare[2];          /* for whichever method is running */
} lo_bit_coset;

/* About how many bytes a coset takes. */
uint64_t lo_bit_coset_size(size_t dimension, size_t cells);

/* How many a coset of the whole board may take, and whether a two-state board needs more. */
size_t lo_coset_allowance(const lo_context *ctx);
bool lo_board_is_large(const lo_searcher *searcher);

/* Each of these two makes a coset whose `rows` the caller frees, also after a failure.
 * of_strip: some rows of the board, with the generators of the quiet space in order.
 * of_component: its presses are the component's own best. */
lo_ending lo_bit_coset_of_strip(lo_searcher *searcher, lo_bit_coset *coset, size_t first_row,
                                size_t row_count);
lo_ending lo_bit_coset_of_component(lo_searcher *searcher, lo_bit_coset *coset,
                                    const lo_component *component);

/* ---- Operations on the rows. None changes the space that they span. ---- */

/* The work of adding one row to another, or of counting a sum's presses. */
static inline uint64_t lo_row_work(const lo_bit_coset *coset)
{
    return 4 + coset->words / 3;
}

/* The work of pivoting on every row. */
static inline uint64_t lo_elimination_work(const lo_bit_coset *coset)
{
    return (uint64_t)coset->dimension * coset->dimension * (4 + lo_row_work(coset) / 2);
}

static inline void lo_rows_swap(lo_bit_coset *coset, size_t a, size_t b)
{
    uint64_t *held = coset->rows[a];
    coset->rows[a] = coset->rows[b];
    coset->rows[b] = held;
}

/* Adds to a solution the rows that the bits of `digits` pick. */
static inline void lo_rows_add(const lo_bit_coset *coset, lo_digits digits, uint64_t *solution)
{
    for (; digits; digits &= digits - 1)
        lo_words_xor(solution, coset->rows[lo_lowest_digit(digits)], coset->words);
}

/* A random cell of the row that is not to be avoided, or SIZE_MAX. NULL avoids nothing. */
size_t lo_rows_pick(lo_searcher *searcher, const lo_bit_coset *coset, size_t row,
                    const uint64_t *avoid);

/* Adds the row to every other that has the cell, and likewise to a solution unless it is NULL. */
lo_ending lo_rows_pivot(lo_searcher *searcher, lo_bit_coset *coset, size_t row, size_t cell,
                        uint64_t *solution);

/* The first row from `row` on that leaves the solution with at most `limit` presses, or else the
 * coset's dimension. */
size_t lo_rows_find_light(const lo_bit_coset *coset, size_t row, const uint64_t *solution,
                          uint64_t limit);

/* As lo_offer, for the coset's presses. */
void lo_rows_offer(lo_searcher *searcher, lo_bit_coset *coset, uint64_t *solution);

#endif
