/* Rings with more than two states. As with two, solutions differ by amounts added to whole classes,
 * which raise every light by k/g times their sum. */
#include "engine/ring/ring.h"

#include "base/board.h"
#include "base/context.h"
#include "base/count.h"

#include <assert.h>

typedef struct {
    size_t n, classes;
    unsigned states, rise; /* of every light, for a press of a whole class */
    unsigned unit;         /* sums of amounts change nothing if they are multiples of this */
    uint16_t radix[];
} colour_ring;

static void raise_class(const colour_ring *ring, size_t index, unsigned amount, lo_board *presses)
{
    for (size_t button = index; amount > 0 && button < ring->n; button += ring->classes)
        lo_board_raise(presses, 0, button, amount);
}

/* Generator i raises class i and lowers the last. The last raises that by the unit. */
static lo_status add_quiet(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                           lo_board *presses)
{
    const colour_ring *ring = space->owner;
    unsigned last = space->generators == ring->classes ? digits[ring->classes - 1] * ring->unit : 0;
    (void)ctx;
    for (size_t i = 0; i + 1 < ring->classes; i++) {
        raise_class(ring, i, digits[i], presses);
        last += ring->states - digits[i];
    }
    raise_class(ring, ring->classes - 1, last % ring->states, presses);
    return LO_OK;
}

static lo_status open_colours(lo_context *ctx, lo_system *system)
{
    const lo_ring *shape = &system->model->shape->ring;
    size_t classes = lo_ring_sizes_of(shape).classes;
    unsigned states = system->model->states, rise = (unsigned)(shape->k / classes % states);
    unsigned shared = (unsigned)lo_gcd(rise, states);
    colour_ring *ring = system->data =
        lo_alloc(ctx, 1, sizeof *ring + classes * sizeof *ring->radix);
    if (!ring)
        return LO_NO_MEMORY;
    *ring = (colour_ring){(size_t)shape->n, classes, states, rise, states / shared};
    for (size_t i = 0; i < classes; i++)
        ring->radix[i] = (uint16_t)(i + 1 < classes ? states : shared);
    system->widest_press = shape->k;
    system->quiet = (lo_quiet_space){classes - (shared == 1), ring->radix, add_quiet, ring};
    lo_count_multiply(&system->solutions_per_state, states, classes - 1);
    lo_count_multiply(&system->solutions_per_state, shared, 1);
    lo_count_multiply(&system->reachable_states, states, shape->n);
    lo_count_divide(&system->reachable_states, &system->solutions_per_state);
    return LO_OK;
}

/* Neighbouring lights differ by the button that starts at the second, less the one k before it. */
static lo_status solve_colours(lo_context *ctx, const lo_system *system, const lo_board *change,
                               lo_board *presses, lo_board *certificate)
{
    const colour_ring *ring = system->data;
    lo_ring_sizes sizes = lo_ring_sizes_of(&system->model->shape->ring);
    size_t n = sizes.n, k = sizes.k, back = n - sizes.lead;
    unsigned q = ring->states, sum = 0, amount = 0;
    LO_TRY(lo_board_init(ctx, presses, 1, n, q));
    const uint8_t *lights = lo_board_bytes(change, 0);
    uint8_t *x = lo_board_bytes(presses, 0);
    bool closes = true;
    for (size_t start = 0; start < ring->classes; start++) {
        for (size_t left = n / ring->classes, at = start; left > 0; left--) {
            size_t next = (at + k) % n;
            x[next] = (uint8_t)((x[at] + lights[(next + back) % n] + q -
                                 lights[(next + back + n - 1) % n]) %
                                q);
            at = next;
        }
        closes &= x[start] == 0;
    }
    for (size_t button = 0; button < k; button++)
        sum += x[button];
    while (amount < q && (sum + amount * ring->rise) % q != lights[(k - 1 + back) % n])
        amount++;
    if (closes && amount < q) {
        raise_class(ring, 0, amount, presses);
        return LO_OK;
    }
    lo_board_clear(ctx, presses);
    return lo_solve_sparsely(ctx, system->model, change, presses, certificate);
}

/* The price of each amount for one class: a cost above 24 bits of presses. */
static void price_amounts(const lo_system *system, const lo_board *presses, size_t index,
                          uint64_t *prices)
{
    const colour_ring *ring = system->data;
    const uint32_t *costs = system->model->shape->costs;
    memset(prices, 0, ring->states * sizeof *prices);
    for (size_t button = index; button < ring->n; button += ring->classes)
        for (unsigned amount = 0, own = lo_board_get(presses, 0, button); amount < ring->states;
             amount++)
            prices[amount] += lo_presses_for(system->model, (own + amount) % ring->states) *
                              ((uint64_t)(costs ? costs[button] : 0) << 24 | 1);
}

/* Dynamic programming over the sum of the amounts, from the last class back. With a uniform target
 * any sum will do. Class i starts at button i, so the earliest solution takes the least press
 * there. */
static lo_status shorten_colours(lo_context *ctx, const lo_system *system, bool uniform,
                                 lo_board *presses)
{
    const colour_ring *ring = system->data;
    size_t unit = uniform ? 1 : ring->unit, q = ring->states, done = 0;
    LO_TEMPORARY(ctx, uint64_t, least,
                 (ring->classes + 1) * 2 * unit); /* [class][sum before it], twice over */
    assert(unit > 0 && q > 0);
    uint64_t prices[LO_MAX_STATES];
    for (size_t sum = 0; sum < 2 * unit; sum++)
        least[ring->classes * 2 * unit + sum] = sum % unit ? UINT64_MAX / 2 : 0;
    for (size_t index = ring->classes; index-- > 0;) {
        uint64_t *row = least + index * 2 * unit;
        price_amounts(system, presses, index, prices);
        memset(row, 0xFF, unit * sizeof *row);
        for (size_t amount = 0; amount < q; amount++)
            for (size_t sum = 0, shift = 2 * unit + amount % unit; sum < unit; sum++)
                row[sum] = lo_least(row[sum], prices[amount] + row[shift + sum]);
        memcpy(row + unit, row, unit * sizeof *row);
        LO_TRY(lo_pace(ctx, &done, q * (unit + 4 * ring->n / ring->classes)));
    }
    for (size_t index = 0, sum = 0; index < ring->classes; index++) {
        const uint64_t *row = least + index * 2 * unit;
        size_t amount = (q - lo_board_get(presses, 0, index)) % q;
        price_amounts(system, presses, index, prices);
        while (prices[amount] + row[2 * unit + (sum + amount) % unit] != row[sum])
            amount = (amount + 1) % q;
        raise_class(ring, index, (unsigned)amount, presses);
        sum = (sum + amount) % unit;
    }
    return LO_OK;
}

const lo_engine lo_colour_ring_engine = {
    .open = open_colours, .solve = solve_colours, .shorten = shorten_colours};
