#include "engine/sparse/route.h"

#include <string.h>

static lo_status assign_steps(lo_context *ctx, lo_route *route, const lo_wiring *wiring,
                              uint32_t *buttons)
{
    size_t done = 0, symbols = 0;
    memset(route->last_use, 0xFF, wiring->buttons * sizeof *route->last_use);
    for (uint32_t at = 0; at < route->count; at++) {
        size_t count = lo_wiring_equation(wiring, route->steps[at].light, buttons);
        uint32_t forced = LO_NONE, unknown = 0;
        for (size_t i = 0; i < count; i++) {
            forced = route->last_use[buttons[i]] == LO_NONE ? buttons[i] : forced;
            unknown += route->last_use[buttons[i]] == LO_NONE;
            route->last_use[buttons[i]] = at;
        }
        if (!lo_route_count_symbols(route, &symbols, unknown))
            break;
        route->steps[at].result = forced == LO_NONE ? wiring->buttons + route->checks++ : forced;
        LO_TRY(lo_pace(ctx, &done, count + 4));
    }
    return LO_OK;
}

/* Each has a chase and a journal of its own. */
static unsigned prime_powers_in(unsigned states)
{
    return states == 1
               ? 0
               : 1 + prime_powers_in(states / lo_prime_part(states, lo_least_prime(states)));
}

static lo_status estimate(lo_context *ctx, lo_route *route, const lo_wiring *wiring,
                          uint32_t *buttons, uint8_t *met)
{
    unsigned states = route->states;
    size_t live = 0, symbols = 0, done = 0;
    for (uint32_t at = 0; at < route->count; at++) {
        size_t count = lo_wiring_equation(wiring, route->steps[at].light, buttons);
        size_t fresh = 0, spent = 0;
        for (size_t i = 0; i < count; i++) {
            fresh += !met[buttons[i]];
            met[buttons[i]] = 1;
            spent += route->last_use[buttons[i]] == at;
        }
        live += fresh;
        symbols += fresh > 0 ? fresh - 1 : 0;
        route->rows = lo_most(route->rows, live);
        route->symbols = lo_most(route->symbols, symbols);
        size_t row_bytes = 8 * lo_residues_words(states, symbols);
        route->work += count * row_bytes;
        if (fresh == 0 && symbols > 0) {
            symbols--;
            route->work += live * (states == 2 ? row_bytes / 2 + 32 : 3 * row_bytes);
            route->bytes += row_bytes + 8 * lo_residues_words(states, live);
        }
        live -= spent;
        symbols = symbols < live ? symbols : live;
        LO_TRY(lo_pace(ctx, &done, count + 4));
    }
    route->bytes *= prime_powers_in(states);
    route->work *= prime_powers_in(states);
    route->bytes += route->rows * 8 * lo_residues_words(states, route->symbols);
    return LO_OK;
}

static lo_status draw_up(lo_context *ctx, lo_route *route, const lo_wiring *wiring, unsigned states,
                         bool greedy)
{
    *route = (lo_route){.states = states};
    route->steps = lo_alloc(ctx, wiring->lights, sizeof *route->steps);
    route->last_use = lo_alloc(ctx, wiring->buttons, sizeof *route->last_use);
    if (!route->steps || !route->last_use)
        return LO_NO_MEMORY;
    if (greedy)
        LO_TRY(lo_order_greedily(ctx, wiring, route));
    else
        lo_order_by_sweep(wiring, route);
    uint32_t *buttons = lo_alloc(ctx, wiring->longest, sizeof *buttons);
    uint8_t *met = lo_alloc_zeroed(ctx, wiring->buttons, 1);
    lo_status status = buttons && met ? LO_OK : LO_NO_MEMORY;
    if (status == LO_OK && route->bytes == 0)
        status = assign_steps(ctx, route, wiring, buttons);
    if (status == LO_OK && route->bytes == 0)
        status = estimate(ctx, route, wiring, buttons, met);
    lo_free(ctx, buttons);
    lo_free(ctx, met);
    return status;
}

/* The share of the limits that a route takes, in units of work. */
static uint64_t burden(const lo_route *route)
{
    return lo_most(route->work, route->bytes * (LO_MAX_SPARSE_WORK / LO_MAX_SPARSE_BYTES));
}

/* A sweep suits short offsets. Where it looks heavy, the greedy order may do better. */
static lo_status try_greedy(lo_context *ctx, lo_route *route, const lo_wiring *wiring,
                            unsigned states)
{
    lo_route other;
    lo_status status = draw_up(ctx, &other, wiring, states, true);
    if (status == LO_OK && burden(&other) < burden(route)) {
        lo_route_clear(ctx, route);
        *route = other;
    } else {
        lo_route_clear(ctx, &other);
    }
    return status;
}

static lo_status list_idle(lo_context *ctx, lo_route *route, const lo_wiring *wiring)
{
    size_t unused = 0;
    for (uint32_t button = 0; button < wiring->buttons; button++)
        unused += route->last_use[button] == LO_NONE;
    if (unused == 0)
        return LO_OK;
    route->idle = lo_alloc(ctx, unused, sizeof *route->idle);
    if (!route->idle)
        return LO_NO_MEMORY;
    for (uint32_t button = 0; button < wiring->buttons; button++)
        if (route->last_use[button] == LO_NONE && !(wiring->flags[button] & LO_NO_BUTTON))
            route->idle[route->idle_count++] = button;
    return LO_OK;
}

lo_status lo_route_init(lo_context *ctx, lo_route *route, const lo_wiring *wiring, unsigned states)
{
    enum { GREEDY_WORK_PER_LINK = 4000 };
    bool is_stencil = !wiring->first;
    LO_TRY(draw_up(ctx, route, wiring, states, !is_stencil));
    uint64_t worth_trying = (uint64_t)GREEDY_WORK_PER_LINK * wiring->lights * wiring->longest;
    if (is_stencil && (burden(route) > LO_MAX_SPARSE_WORK || route->work > worth_trying))
        LO_TRY(try_greedy(ctx, route, wiring, states));
    if (route->bytes > LO_MAX_SPARSE_BYTES)
        return lo_too_entangled(ctx, LO_MAX_SPARSE_BYTES, route->bytes);
    if (route->work > LO_MAX_SPARSE_WORK)
        return lo_too_entangled(ctx, LO_MAX_SPARSE_WORK, route->work);
    return list_idle(ctx, route, wiring);
}

void lo_route_clear(lo_context *ctx, lo_route *route)
{
    lo_free(ctx, route->steps);
    lo_free(ctx, route->last_use);
    lo_free(ctx, route->idle);
    *route = (lo_route){0};
}
