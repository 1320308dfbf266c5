/* The solutions on some cells of a two-state board: one of them, plus any sum of rows of bits. */
#ifndef LO_SEARCH_BINARY_COSET_H
#define LO_SEARCH_BINARY_COSET_H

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
size_t lo_bit_coset_size(size_t dimension, size_t cells);

/* Each of these two makes a coset whose `rows` the caller frees, also after a failure.
 * of_strip: some rows of the board, with the generators of the quiet space in order.
 * of_component: its presses are the component's own best. */
lo_status lo_bit_coset_of_strip(lo_searcher *searcher, lo_bit_coset *coset, size_t first_row,
                                size_t row_count);
lo_status lo_bit_coset_of_component(lo_searcher *searcher, lo_bit_coset *coset,
                                    const lo_component *component);

#endif
