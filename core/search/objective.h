/* Which of two solutions is better: the one that costs less, then the one with fewer presses, then
 * the lexicographically smaller.
 *
 * `costs` has the cost of one press, up to LO_MAX_PRESS_COST, for each cell of the board, row by
 * row. NULL makes every press cost 1. */
#ifndef LO_SEARCH_OBJECTIVE_H
#define LO_SEARCH_OBJECTIVE_H

#include "lightsout.h"

typedef struct {
    uint64_t cost, presses;
} lo_price;

static inline lo_price lo_price_plus(lo_price a, lo_price b)
{
    return (lo_price){a.cost + b.cost, a.presses + b.presses};
}

static inline lo_price lo_price_minus(lo_price a, lo_price b)
{
    return (lo_price){a.cost - b.cost, a.presses - b.presses};
}

/* Negative if a is better, and positive if b is. */
static inline int lo_price_compare(lo_price a, lo_price b)
{
    if (a.cost != b.cost)
        return a.cost < b.cost ? -1 : 1;
    return (a.presses > b.presses) - (a.presses < b.presses);
}

lo_price lo_price_of(const uint32_t *costs, const lo_board *presses);

/* The price that these presses would have as word `place` of the board. */
lo_price lo_price_of_word(const uint32_t *costs, const lo_board *board, size_t place,
                          uint64_t presses);

/* As lo_price_compare, in the whole order: 0 only for equal boards. */
int lo_objective_compare(const uint32_t *costs, const lo_board *a, const lo_board *b);

#endif
