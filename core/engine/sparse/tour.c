#include "engine/sparse/tour.h"

#include "base/count.h"

static lo_status assign_visits(lo_context *ctx, lo_tour *tour, const lo_wiring *wiring,
                               uint32_t *buttons)
{
    size_t done = 0, symbols = 0;
    memset(tour->last_use, 0xFF, wiring->buttons * sizeof *tour->last_use);
    for (uint32_t at = 0; at < tour->count; at++) {
        size_t count = lo_wiring_equation(wiring, tour->visits[at].light, buttons);
        uint32_t forced = LO_NONE, unknown = 0;
        const uint8_t *steps = lo_wiring_steps(wiring, tour->visits[at].light);
        for (size_t i = 0; i < count; i++) {
            bool is_unit = !steps || lo_gcd(steps[i], tour->states) == 1;
            forced = tour->last_use[buttons[i]] == LO_NONE && is_unit ? buttons[i] : forced;
            unknown += tour->last_use[buttons[i]] == LO_NONE;
            tour->last_use[buttons[i]] = at;
        }
        if (!lo_tour_count_symbols(tour, &symbols, unknown))
            break;
        tour->visits[at].result = forced == LO_NONE ? wiring->buttons + tour->checks++ : forced;
        LO_TRY(lo_pace(ctx, &done, count + 4));
    }
    return LO_OK;
}

/* Follows the tour with counts in place of a tableau, to see what the elimination would take. */
static lo_status estimate(lo_context *ctx, lo_tour *tour, const lo_wiring *wiring,
                          uint32_t *buttons, uint8_t *met)
{
    unsigned states = tour->states;
    size_t live = 0, symbols = 0, done = 0;
    for (uint32_t at = 0; at < tour->count; at++) {
        size_t count = lo_wiring_equation(wiring, tour->visits[at].light, buttons);
        size_t fresh = 0, spent = 0;
        for (size_t i = 0; i < count; i++) {
            fresh += !met[buttons[i]];
            met[buttons[i]] = 1;
            spent += tour->last_use[buttons[i]] == at;
        }
        live += fresh;
        bool is_check = tour->visits[at].result >= wiring->buttons;
        symbols += fresh - !is_check;
        tour->rows = lo_most(tour->rows, live);
        tour->symbols = lo_most(tour->symbols, symbols);
        uint64_t row_bytes = 8 * lo_residues_words(states, symbols);
        tour->work += count * row_bytes;
        if (is_check && symbols > 0) {
            symbols--;
            tour->work += live * (states == 2 ? row_bytes / 2 + 32 : 3 * row_bytes);
            tour->bytes += row_bytes + 8 * lo_residues_words(states, live);
        }
        live -= spent;
        symbols = symbols < live ? symbols : live;
        LO_TRY(lo_pace(ctx, &done, count + 4));
    }
    lo_count primes = {0}; /* each has a chase and a journal of its own */
    lo_count_multiply(&primes, states, 1);
    tour->bytes *= primes.factors;
    tour->work *= primes.factors;
    tour->bytes += (uint64_t)tour->rows * 8 * lo_residues_words(states, tour->symbols);
    return LO_OK;
}

static lo_status plan_tour(lo_context *ctx, lo_tour *tour, const lo_wiring *wiring, unsigned states,
                           bool greedy)
{
    *tour = (lo_tour){.states = states};
    tour->visits = lo_alloc(ctx, wiring->lights, sizeof *tour->visits);
    tour->last_use = lo_alloc(ctx, wiring->buttons, sizeof *tour->last_use);
    if (!tour->visits || !tour->last_use)
        return LO_NO_MEMORY;
    if (greedy)
        LO_TRY(lo_order_greedily(ctx, wiring, tour));
    else
        lo_order_by_sweep(wiring, tour);
    LO_TEMPORARY(ctx, uint32_t, buttons, wiring->longest);
    LO_TEMPORARY(ctx, uint8_t, met, wiring->buttons);
    if (tour->bytes == 0)
        LO_TRY(assign_visits(ctx, tour, wiring, buttons));
    return tour->bytes == 0 ? estimate(ctx, tour, wiring, buttons, met) : LO_OK;
}

/* The share of the limits that a tour takes, in units of work. */
static uint64_t burden(const lo_tour *tour)
{
    return lo_most(tour->work, tour->bytes * (LO_MAX_SPARSE_WORK / LO_MAX_SPARSE_BYTES));
}

/* A sweep suits short offsets. Where it looks heavy, the greedy order may do better. */
static lo_status try_greedy(lo_context *ctx, lo_tour *tour, const lo_wiring *wiring,
                            unsigned states)
{
    lo_tour other;
    lo_status status = plan_tour(ctx, &other, wiring, states, true);
    if (status == LO_OK && burden(&other) < burden(tour)) {
        lo_tour_clear(ctx, tour);
        *tour = other;
    } else {
        lo_tour_clear(ctx, &other);
    }
    return status;
}

static lo_status list_idle(lo_context *ctx, lo_tour *tour, const lo_wiring *wiring)
{
    size_t unused = 0;
    for (uint32_t button = 0; button < wiring->buttons; button++)
        unused += tour->last_use[button] == LO_NONE;
    if (unused == 0)
        return LO_OK;
    tour->idle = lo_alloc(ctx, unused, sizeof *tour->idle);
    if (!tour->idle)
        return LO_NO_MEMORY;
    for (uint32_t button = 0; button < wiring->buttons; button++)
        if (tour->last_use[button] == LO_NONE && !(wiring->flags[button] & LO_NO_BUTTON))
            tour->idle[tour->idle_count++] = button;
    return LO_OK;
}

lo_status lo_tour_init(lo_context *ctx, lo_tour *tour, const lo_wiring *wiring, unsigned states)
{
    enum { GREEDY_WORK_PER_LINK = 4000 };
    bool sweeps = wiring->sweep != LO_NO_SWEEP;
    LO_TRY(plan_tour(ctx, tour, wiring, states, !sweeps));
    uint64_t worth_trying = (uint64_t)GREEDY_WORK_PER_LINK * wiring->lights * wiring->longest;
    if (sweeps && (burden(tour) > LO_MAX_SPARSE_WORK || tour->work > worth_trying))
        LO_TRY(try_greedy(ctx, tour, wiring, states));
    if (tour->bytes > LO_MAX_SPARSE_BYTES)
        return lo_too_entangled(ctx, LO_MAX_SPARSE_BYTES, tour->bytes);
    if (tour->work > LO_MAX_SPARSE_WORK)
        return lo_too_entangled(ctx, LO_MAX_SPARSE_WORK, tour->work);
    return list_idle(ctx, tour, wiring);
}

void lo_tour_clear(lo_context *ctx, lo_tour *tour)
{
    lo_free(ctx, tour->visits);
    lo_free(ctx, tour->last_use);
    lo_free(ctx, tour->idle);
    *tour = (lo_tour){0};
}
