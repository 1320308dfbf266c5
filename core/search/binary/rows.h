/* Operations on the rows of a part. None changes the space that the rows span. */
#ifndef LO_SEARCH_BINARY_ROWS_H
#define LO_SEARCH_BINARY_ROWS_H

#include "search/binary/part.h"

/* The work of adding one row to another, or of counting a sum's presses. */
static inline uint64_t lo_row_work(const lo_part *part)
{
    return 4 + part->words / 3;
}

/* The work of pivoting on every row. */
static inline uint64_t lo_elimination_work(const lo_part *part)
{
    return part->dimension * part->dimension * (4 + lo_row_work(part) / 2);
}

static inline void lo_rows_swap(lo_part *part, size_t a, size_t b)
{
    uint64_t *held = part->rows[a];
    part->rows[a] = part->rows[b];
    part->rows[b] = held;
}

/* A random cell of the row that is not to be avoided, or SIZE_MAX. NULL avoids nothing. */
size_t lo_rows_pick(lo_progress *progress, const lo_part *part, size_t row, const uint64_t *avoid);

/* Adds the row to every other that has the cell, and likewise to a solution unless it is NULL. */
lo_status lo_rows_pivot(lo_progress *progress, lo_part *part, size_t row, size_t cell,
                        uint64_t *solution);

/* The first row from `row` on that leaves the solution with at most `limit` presses, or else the
 * part's dimension. */
size_t lo_rows_find_light(const lo_part *part, size_t row, const uint64_t *solution,
                          uint64_t limit);

/* As lo_progress_offer, for the part's presses. */
void lo_rows_offer(lo_progress *progress, lo_part *part, uint64_t *solution);

#endif
