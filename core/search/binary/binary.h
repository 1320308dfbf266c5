/* The methods for two states. Each keeps the promises in driver/methods.h. */
#ifndef LO_SEARCH_BINARY_BINARY_H
#define LO_SEARCH_BINARY_BINARY_H

#include "search/binary/columns.h"

/* ---- On the whole board, with little more memory than it takes itself ---- */

/* Tries every solution, for up to LO_INDEX_BITS − 1 generators. */
lo_ending lo_enumerate_board(lo_searcher *searcher);

/* Finds and proves very short solutions from samples of the cells, within that much memory. */
lo_ending lo_search_samples(lo_searcher *searcher, size_t bytes);

/* ---- On a coset whose rows are independent ---- */

/* Tries every solution, for up to LO_INDEX_BITS − 1 rows. */
lo_ending lo_enumerate_coset(lo_searcher *searcher, lo_bit_coset *coset);

/* Settles the coset by dynamic programming, where each row meets few others. */
lo_ending lo_weigh_tree(lo_searcher *searcher, const lo_bit_coset *coset, uint64_t *work);
lo_ending lo_search_tree(lo_searcher *searcher, lo_bit_coset *coset);

lo_ending lo_search_locally(lo_searcher *searcher, lo_bit_coset *coset, uint64_t budget);

/* Marks the cells outside one parity class, drawn from those in which the coset has cells. */
void lo_draw_parity_class(lo_searcher *searcher, const lo_bit_coset *coset, uint64_t *outside);

/* Changes the generators of a component, so that they overlap only where they must. */
lo_ending lo_untangle(lo_searcher *searcher, lo_component *component);

#endif
