/* The methods for two states. Each keeps the promises in search/methods.h. */
#ifndef LO_SEARCH_BINARY_BINARY_H
#define LO_SEARCH_BINARY_BINARY_H

#include "search/binary/columns.h"

/* ---- On the whole board, with little more memory than it takes itself ---- */

/* Tries every solution, for up to LO_MAX_DIGITS − 1 generators. */
lo_status lo_enumerate_board(lo_searcher *searcher);

/* Finds and proves very short solutions from samples of the cells, within that much memory. */
lo_status lo_search_samples(lo_searcher *searcher, size_t bytes);

/* The quicker of the transform and the join, on columns gathered from that many rows at a time. */
lo_status lo_search_strips(lo_searcher *searcher, size_t strip_rows);

/* ---- On a coset whose rows are independent ---- */

/* Each of these two settles the coset, if that is expected to fit the budget: by trying every
 * solution, or by the quicker of the transform and the join. */
lo_status lo_enumerate_coset(lo_searcher *searcher, lo_bit_coset *coset, uint64_t budget);
lo_status lo_search_columns(lo_searcher *searcher, lo_bit_coset *coset, double budget);

/* Likewise, by dynamic programming, where each row meets few others. */
lo_status lo_search_tree(lo_searcher *searcher, lo_bit_coset *coset, uint64_t budget);

lo_status lo_search_information_sets(lo_searcher *searcher, lo_bit_coset *coset, uint64_t budget);
lo_status lo_search_locally(lo_searcher *searcher, lo_bit_coset *coset, uint64_t budget);

/* Marks the cells outside one parity class, drawn from those in which the coset has cells. */
void lo_draw_parity_class(lo_searcher *searcher, const lo_bit_coset *coset, uint64_t *outside);

/* As in lo_methods. */
lo_status lo_untangle(lo_searcher *searcher, lo_component *component);

#endif
