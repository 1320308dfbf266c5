/* Local search, for where no proof is in reach. A second solution, the walker, moves by single rows
 * and by leaps: a leap takes the best of all sums with some of the rows, by the transform. */
#include "search/binary/best.h"
#include "search/binary/binary.h"
#include "search/binary/transform.h"

#include <string.h>

/* Moves the walker to the best of its sums with as many of the given rows as the budget allows.
 * Only the cells of the mask count, unless it is NULL. */
static lo_ending leap(lo_searcher *searcher, const lo_bit_coset *coset, uint64_t *walker,
                      size_t first_row, size_t row_count, const uint64_t *mask, uint64_t budget)
{
    size_t cells = mask ? (size_t)lo_words_weight(mask, coset->words) : coset->cells;
    unsigned dimension = (unsigned)lo_least(row_count, LO_INDEX_BITS);
    while (dimension > 0 && lo_transform_work(cells, dimension) > (double)budget)
        dimension--;
    if (dimension == 0)
        return LO_FINISHED;
    lo_bit_coset view = *coset;
    view.rows += first_row;
    view.dimension = dimension;
    view.presses = walker;

    lo_columns columns = {0};
    lo_subspace all;
    lo_subspace_whole(&all, dimension);
    LO_FREE_AT_END(searcher->ctx, columns.list);
    LO_TRY(lo_columns_add(searcher, &columns, &view, mask));
    lo_ending ending = lo_transform_search(searcher, &columns, 0, &all);
    lo_rows_add(&view, columns.best, walker);
    return ending;
}

static void draw_row(lo_searcher *searcher, lo_bit_coset *coset, size_t row)
{
    lo_rows_swap(coset, row, row + lo_random_index(&searcher->random, coset->dimension - row));
}

void lo_draw_parity_class(lo_searcher *searcher, const lo_bit_coset *coset, uint64_t *outside)
{
    size_t cell = lo_random_index(&searcher->random, coset->cells);
    uint64_t row_flip = lo_bit(coset->odd_row, cell) ? UINT64_MAX : 0;
    uint64_t col_flip = lo_bit(coset->odd_col, cell) ? UINT64_MAX : 0;
    for (size_t i = 0; i < coset->words; i++)
        outside[i] = (coset->odd_row[i] ^ row_flip) | (coset->odd_col[i] ^ col_flip);
}

/* Where a parity class sees only some of the rows, the rest can shorten the other classes without
 * undoing it. Two leaps then gain far more than one of twice the work. */
static lo_ending leap_by_class(lo_searcher *searcher, lo_bit_coset *coset, uint64_t *walker,
                               uint64_t budget)
{
    uint64_t *mask = coset->spare[1];
    lo_draw_parity_class(searcher, coset, mask);

    size_t rank = 0;
    for (size_t row = 0; row < coset->dimension; row++) {
        draw_row(searcher, coset, row);
        size_t cell = lo_rows_pick(searcher, coset, row, mask);
        if (cell == SIZE_MAX)
            continue;
        lo_rows_swap(coset, row, rank);
        LO_TRY(lo_rows_pivot(searcher, coset, rank++, cell, walker));
    }
    if (rank == 0 || coset->dimension - rank < LO_LEAST_FREE_ROWS)
        return LO_FINISHED;
    for (size_t row = rank; row < coset->dimension; row++)
        LO_TRY(
            lo_rows_pivot(searcher, coset, row, lo_rows_pick(searcher, coset, row, NULL), walker));
    for (size_t i = 0; i < coset->words; i++)
        mask[i] = ~mask[i];
    LO_TRY(leap(searcher, coset, walker, 0, rank, mask, budget / 3));
    lo_ending ending =
        leap(searcher, coset, walker, rank, coset->dimension - rank, NULL, budget * 2 / 3);
    /* The walker is offered only now. If a search that was stopped between the leaps offered it, it
     * could return a better solution than one that was given more time. */
    lo_rows_offer(searcher, coset, walker);
    return ending;
}

/* Adds each row that leaves the walker no longer. */
static lo_ending descend(lo_searcher *searcher, const lo_bit_coset *coset, uint64_t *walker)
{
    for (size_t row = 0; row < coset->dimension; row++) {
        row = lo_rows_find_light(coset, row, walker, lo_words_weight(walker, coset->words));
        if (row < coset->dimension)
            lo_words_xor(walker, coset->rows[row], coset->words);
        LO_TRY(lo_spend(searcher, 2 * lo_row_work(coset)));
    }
    return lo_spend(searcher, coset->dimension * lo_row_work(coset));
}

/* Pivots on unpressed cells give the walker new neighbours without moving it. */
static lo_ending explore(lo_searcher *searcher, lo_bit_coset *coset, uint64_t *walker)
{
    uint64_t start = searcher->spent;
    for (size_t row = 0; row < lo_least(coset->dimension, LO_PIVOTS_PER_STEP); row++) {
        draw_row(searcher, coset, row);
        size_t cell = lo_rows_pick(searcher, coset, row, walker);
        if (cell != SIZE_MAX)
            LO_TRY(lo_rows_pivot(searcher, coset, row, cell, NULL));
    }
    LO_TRY(descend(searcher, coset, walker));
    uint64_t budget = searcher->spent - start + 64 * (uint64_t)coset->cells;
    return leap(searcher, coset, walker, 0, coset->dimension, NULL, budget);
}

lo_ending lo_search_locally(lo_searcher *searcher, lo_bit_coset *coset, uint64_t budget)
{
    uint64_t limit = searcher->spent + budget;
    uint64_t *walker = coset->spare[0];
    lo_ending ending = LO_FINISHED;
    if (lo_elimination_work(coset) <= budget / 8) {
        memcpy(walker, coset->presses, coset->words * sizeof *walker);
        ending = leap_by_class(searcher, coset, walker, budget);
    }
    memcpy(walker, coset->presses, coset->words * sizeof *walker);
    while (ending == LO_FINISHED && searcher->spent < limit) {
        ending = explore(searcher, coset, walker);
        lo_rows_offer(searcher, coset, walker);
    }
    return ending;
}
