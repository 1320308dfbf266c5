#include "search/stops/guide.h"

#include <stdlib.h>

void lo_guide_init(lo_guide *guide)
{
    const lo_game *game = guide->game;
    const lo_links links = game->lights_of;
    guide->all_fixed = true;
    guide->widest = guide->most_reached = 1;
    for (size_t button = 0; button < game->buttons; button++) {
        uint64_t width = 0, reached = 0, furthest = 1;
        for (uint32_t i = links.first[button]; i < links.first[button + 1]; i++) {
            uint64_t step = (uint64_t)abs(game->steps[i]);
            bool matters = lo_game_heeds(game, links.reach[i]);
            furthest = lo_most(furthest, step);
            width += matters ? step : 0;
            reached += matters;
        }
        guide->longest[button] = (uint8_t)((game->states - 1) / furthest);
        guide->widest = lo_most(guide->widest, width);
        guide->most_reached = lo_most(guide->most_reached, reached);
        guide->all_fixed &= guide->counts->fixed[button];
    }
}

static uint64_t divide_up(uint64_t number, uint64_t divisor)
{
    return (number + divisor - 1) / divisor;
}

/* Each fixed count must be made up, in runs that the stops allow. */
static lo_outlook by_counts(const lo_guide *guide, const int32_t *net)
{
    const lo_game *game = guide->game;
    lo_outlook ahead = {0};
    for (size_t button = 0; button < game->buttons; button++) {
        uint32_t left = (uint32_t)abs(net[button]), longest = guide->longest[button];
        ahead.guess += left;
        if (left == 0 || !guide->counts->fixed[button])
            continue;
        if (net[button] < 0 && !game->two_way)
            return (lo_outlook){.price = LO_UNREACHABLE};
        ahead.price.cost += (uint64_t)left * (game->costs ? game->costs[button] : 1);
        ahead.price.presses += left;
        ahead.runs += left <= longest ? 1 : (left + longest - 1) / longest;
    }
    return ahead;
}

bool lo_counts_suffice(const lo_guide *guide, lo_price price)
{
    return guide->all_fixed &&
           lo_price_compare(by_counts(guide, guide->counts->net).price, price) == 0;
}

static uint64_t presses_after_drift(const lo_guide *guide, const int32_t *net, int64_t times)
{
    const int16_t *drift = guide->counts->drift;
    uint64_t presses = 0;
    for (size_t button = 0; button < guide->game->buttons; button++)
        presses += drift[button] ? (uint64_t)llabs(net[button] + times * drift[button]) : 0;
    return presses;
}

/* The fewest presses of the buttons that drift together. They are convex in how far those drift. */
static uint64_t by_drift(const lo_guide *guide, const int32_t *net)
{
    int64_t high = 0;
    for (size_t button = 0; button < guide->game->buttons; button++)
        if (guide->counts->drift[button] && abs(net[button]) > high)
            high = abs(net[button]);
    for (int64_t low = -high; low < high;) {
        int64_t middle = low + (high - low) / 2;
        if (presses_after_drift(guide, net, middle) <= presses_after_drift(guide, net, middle + 1))
            high = middle;
        else
            low = middle + 1;
    }
    return presses_after_drift(guide, net, high);
}

/* The lights must move so far in all; or for a uniform target, close the gap between two. */
static lo_outlook by_lights(const lo_guide *guide, const uint8_t *lights)
{
    const lo_game *game = guide->game;
    uint64_t travel = 0, wrong = 0, least = game->states, most = 0;
    for (size_t cell = 0; cell < game->cells; cell++) {
        if (!lo_game_heeds(game, cell))
            continue;
        travel += (uint64_t)abs(lights[cell] - game->target[cell]);
        wrong += lights[cell] != game->target[cell];
        least = lo_least(least, lights[cell]);
        most = lo_most(most, lights[cell]);
    }
    if (game->uniform) {
        travel = most > least ? most - least : 0;
        wrong = travel > 0;
    }
    uint64_t presses = divide_up(travel, guide->widest);
    return (lo_outlook){
        {presses * guide->cheapest, presses}, divide_up(wrong, guide->most_reached), travel};
}

lo_outlook lo_look_ahead(const lo_guide *guide, const uint8_t *lights, const int32_t *net)
{
    lo_outlook ahead = by_counts(guide, net);
    if (!guide->all_fixed && ahead.price.cost != UINT64_MAX) {
        uint64_t drifting = by_drift(guide, net);
        ahead.price = lo_price_plus(ahead.price, (lo_price){drifting * guide->cheapest, drifting});
        lo_outlook other = by_lights(guide, lights);
        ahead.price.cost = lo_most(ahead.price.cost, other.price.cost);
        ahead.price.presses = lo_most(ahead.price.presses, other.price.presses);
        ahead.runs = lo_most(ahead.runs, other.runs);
        if (guide->counts->outcome != LO_COUNTS_FOUND)
            ahead.guess = other.guess;
    }
    if (guide->chart)
        ahead.price = lo_chart_price(guide->chart, lights);
    return ahead;
}
