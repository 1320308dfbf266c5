/* Which of two solutions is better: the one that costs less, then the one with fewer presses, then
 * the lexicographically smaller.
 *
 * A solution gives each button a net turn, from 0 to states − 1. A tariff is the table of prices by
 * button and turn: the turn takes so many presses, and each costs what that button costs. */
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

/* The prices of some cells, in reading order. */
typedef struct {
    const uint32_t *costs; /* of one press of each, up to LO_MAX_PRESS_COST. NULL: 1 each */
    /* For each turn, its presses: none for turn 0, and from 1 to states − 1 for the others. Buttons
     * that turn either way have min(turn, states − turn). NULL: as many as the turn. */
    const uint8_t *turn_presses;
    uint64_t cheapest, total; /* of the costs */
} lo_tariff;

/* Its turns take as many presses as they say. */
lo_tariff lo_tariff_of(const uint32_t *costs, size_t cells);

/* Whether every price is just the sum of the turns. */
static inline bool lo_tariff_is_plain(const lo_tariff *tariff)
{
    return !tariff->costs && !tariff->turn_presses;
}

static inline uint32_t lo_press_cost(const lo_tariff *tariff, size_t cell)
{
    return tariff->costs ? tariff->costs[cell] : 1;
}

static inline unsigned lo_turn_presses(const lo_tariff *tariff, unsigned turn)
{
    return tariff->turn_presses ? tariff->turn_presses[turn] : turn;
}

static inline lo_price lo_turn_price(const lo_tariff *tariff, size_t cell, unsigned turn)
{
    uint64_t presses = lo_turn_presses(tariff, turn);
    return (lo_price){presses * lo_press_cost(tariff, cell), presses};
}

/* The price that these turns would have as word `place` of the board. */
lo_price lo_word_price(const lo_tariff *tariff, const lo_board *board, size_t place,
                       uint64_t turns);

lo_price lo_board_price(const lo_tariff *tariff, const lo_board *turns);

/* As lo_price_compare, in the whole order: 0 only for equal boards. */
int lo_objective_compare(const lo_tariff *tariff, const lo_board *a, const lo_board *b);

#endif
