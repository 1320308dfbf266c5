/* Looks for shorter solutions where no proof is in reach. */
#include "search/binary/methods.h"
#include "search/binary/rows.h"
#include "search/binary/transform.h"

#include <string.h>

enum { PIVOTS_PER_ROUND = 64, LEAST_FREE_ROWS = 8 };

/* Moves the walker to the best of its sums with as many of the given rows as the budget allows.
 * Only the cells of the mask count, unless it is NULL. */
static lo_status leap(lo_progress *progress, const lo_part *part, uint64_t *walker,
                      size_t first_row, size_t row_count, const uint64_t *mask, uint64_t budget)
{
    size_t cells = mask ? lo_words_weight(mask, part->words) : part->cells;
    unsigned dimension = (unsigned)lo_least(row_count, LO_MAX_DIGITS);
    while (dimension > 0 && lo_transform_work(cells, dimension) > (double)budget)
        dimension--;
    if (dimension == 0)
        return LO_OK;
    lo_part view = *part;
    view.rows += first_row;
    view.dimension = dimension;
    view.presses = walker;

    lo_columns columns = {0};
    lo_span all;
    lo_span_whole(&all, dimension);
    lo_status status = lo_columns_add(progress, &columns, &view, mask);
    if (status == LO_OK)
        status = lo_transform_search(progress, &columns, 0, &all);
    lo_columns_apply(&columns, &view);
    lo_columns_clear(progress->ctx, &columns);
    return status;
}

static void draw_row(lo_progress *progress, lo_part *part, size_t row)
{
    lo_rows_swap(part, row, row + lo_random_below(&progress->random, part->dimension - row));
}

/* Where a parity class sees only some of the rows, the rest can shorten the other classes without
 * undoing it. Two leaps then gain far more than one of twice the work. */
static lo_status leap_by_class(lo_progress *progress, lo_part *part, uint64_t *walker,
                               uint64_t budget)
{
    uint64_t *mask = part->spare[1];
    uint64_t choice = lo_random_next(&progress->random);
    uint64_t row_flip = choice & 1U ? UINT64_MAX : 0;
    uint64_t col_flip = choice & 2U && lo_words_weight(part->odd_row, part->words) ? UINT64_MAX : 0;
    for (size_t i = 0; i < part->words; i++)
        mask[i] = (part->odd_row[i] ^ row_flip) | (part->odd_col[i] ^ col_flip);

    size_t rank = 0;
    for (size_t row = 0; row < part->dimension; row++) {
        draw_row(progress, part, row);
        size_t cell = lo_rows_pick(progress, part, row, mask);
        if (cell == SIZE_MAX)
            continue;
        lo_rows_swap(part, row, rank);
        LO_TRY(lo_rows_pivot(progress, part, rank++, cell, walker));
    }
    if (rank == 0 || part->dimension - rank < LEAST_FREE_ROWS)
        return LO_OK;
    for (size_t row = rank; row < part->dimension; row++)
        LO_TRY(lo_rows_pivot(progress, part, row, lo_rows_pick(progress, part, row, NULL), walker));
    for (size_t i = 0; i < part->words; i++)
        mask[i] = ~mask[i];
    LO_TRY(leap(progress, part, walker, 0, rank, mask, budget / 3));
    lo_status status =
        leap(progress, part, walker, rank, part->dimension - rank, NULL, budget * 2 / 3);
    /* Not before: a search stopped early must offer nothing that a longer one would pass over. */
    lo_rows_offer(progress, part, walker);
    return status;
}

/* Adds each row that leaves the walker no longer. */
static lo_status descend(lo_progress *progress, const lo_part *part, uint64_t *walker)
{
    for (size_t row = 0; row < part->dimension; row++) {
        row = lo_rows_find_light(part, row, walker, lo_words_weight(walker, part->words));
        if (row < part->dimension)
            lo_words_xor(walker, part->rows[row], part->words);
        LO_TRY(lo_spend(progress, 2 * lo_row_work(part)));
    }
    return lo_spend(progress, part->dimension * lo_row_work(part));
}

/* Pivots on unpressed cells give the walker new neighbours without moving it. */
static lo_status explore(lo_progress *progress, lo_part *part, uint64_t *walker)
{
    uint64_t start = progress->spent;
    for (size_t row = 0; row < lo_least(part->dimension, PIVOTS_PER_ROUND); row++) {
        draw_row(progress, part, row);
        size_t cell = lo_rows_pick(progress, part, row, walker);
        if (cell != SIZE_MAX)
            LO_TRY(lo_rows_pivot(progress, part, row, cell, NULL));
    }
    LO_TRY(descend(progress, part, walker));
    uint64_t budget = progress->spent - start + 64 * part->cells;
    return leap(progress, part, walker, 0, part->dimension, NULL, budget);
}

lo_status lo_search_locally(lo_progress *progress, lo_part *part, uint64_t budget)
{
    uint64_t limit = progress->spent + budget;
    uint64_t *walker = part->spare[0];
    lo_status status = LO_OK;
    if (lo_elimination_work(part) <= budget / 8) {
        memcpy(walker, part->presses, part->words * sizeof *walker);
        status = leap_by_class(progress, part, walker, budget);
    }
    memcpy(walker, part->presses, part->words * sizeof *walker);
    while (status == LO_OK && progress->spent < limit) {
        status = explore(progress, part, walker);
        lo_rows_offer(progress, part, walker);
    }
    return status;
}
