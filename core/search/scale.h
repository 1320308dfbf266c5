/* Prices as single small numbers, for kernels that add them in narrow integers.
 *
 * Each cell gets a weight for one press, and a solution weighs the sum over its presses. Weights
 * are rounded down, so a solution that weighs more than the bar of a price is worse than that
 * price. One that does not must still be priced exactly. */
#ifndef LO_SEARCH_SCALE_H
#define LO_SEARCH_SCALE_H

#include "search/objective.h"

typedef struct {
    uint64_t per_cost, per_press;
    unsigned dropped_bits;
} lo_scale;

/* How many low bits a number must lose to be within the limit. */
static inline unsigned lo_bits_to_drop(uint64_t number, uint64_t limit)
{
    unsigned bits = 0;
    while (number >> bits > limit)
        bits++;
    return bits;
}

/* No solution weighs more than `limit` on this scale. Free presses make many solutions cost the
 * same, so then the presses are weighed too, below the cost, if there is room for them. */
static inline lo_scale lo_scale_within(const lo_tariff *tariff, size_t cells, unsigned states,
                                       uint64_t limit)
{
    uint64_t most_cost = tariff->total * states, most_presses = (uint64_t)cells * states;
    if (tariff->cheapest == 0 && most_cost < limit / most_presses)
        return (lo_scale){.per_cost = most_presses, .per_press = 1};
    return (lo_scale){.per_cost = 1, .dropped_bits = lo_bits_to_drop(most_cost, limit)};
}

/* The bar of a price; or, for the price of one press, its weight. */
static inline uint64_t lo_weigh(lo_scale scale, lo_price price)
{
    return (price.cost * scale.per_cost + price.presses * scale.per_press) >> scale.dropped_bits;
}

#endif
