#include "search/driver/rounds.h"

#include "search/driver/visit.h"

#include <assert.h>

static lo_round search_one_round;

static lo_ending visit(lo_searcher *searcher, lo_component *component, uint64_t budget)
{
    lo_search_outcome *whole = &searcher->found;
    lo_searcher inner = *searcher;
    inner.tariff = component->tariff;
    inner.found = component->found;
    inner.others.price = lo_price_minus(whole->price, inner.found.price);
    inner.others.lower_bound = whole->lower_bound - inner.found.lower_bound;

    lo_ending ending = lo_try_proofs(&inner, component, budget);
    if (lo_is_open(&inner, ending))
        ending = lo_try_the_rest(&inner, component, search_one_round, budget);
    assert(inner.found.lower_bound <= inner.found.price.cost);
    assert(lo_price_compare(inner.found.price,
                            lo_board_price(&component->tariff, &component->best)) == 0);

    lo_component_write(component, component->best.words, searcher->board);
    component->found = inner.found;
    component->given_up = ending == LO_NO_ROOM || ending == LO_NO_USE ? ending : LO_FINISHED;
    whole->price = lo_price_plus(inner.others.price, inner.found.price);
    whole->lower_bound = inner.others.lower_bound + inner.found.lower_bound;
    lo_searcher_resume(searcher, &inner);
    return lo_ends_search(ending) ? ending : LO_FINISHED;
}

/* Starts from the presses on the board. Those outside every component are in every solution, and
 * so are the first bound. */
static void begin(lo_searcher *searcher, const lo_components *components)
{
    searcher->found.lower_bound = searcher->found.price.cost;
    for (size_t i = 0; i < components->count; i++) {
        lo_component *component = &components->list[i];
        lo_component_read(component, searcher->board, component->best.words);
        lo_price price = lo_board_price(&component->tariff, &component->best);
        component->found = (lo_search_outcome){.price = price, .settled = price.presses == 0};
        component->given_up = LO_FINISHED;
        component->motion_kinds = 0; /* another branch has other solutions */
        memset(component->put_off, 0, sizeof component->put_off);
        lo_free(searcher->ctx, component->notes);
        component->notes = NULL;
        searcher->found.lower_bound -= price.cost;
    }
}

/* Says whether any component is left that another round could help. */
static lo_ending run_round(lo_searcher *searcher, const lo_components *components, uint64_t budget,
                           bool *more)
{
    bool settled = true, in_part = false;
    *more = false;
    for (size_t i = 0; i < components->count; i++) {
        lo_component *component = &components->list[i];
        if (!component->found.settled && !component->given_up)
            LO_TRY(visit(searcher, component, budget));
        settled &= component->found.settled;
        in_part |= component->found.in_part;
        *more |= !component->found.settled && !component->given_up;
    }
    if (settled && in_part)
        searcher->found.settled = searcher->found.in_part = true;
    else if (settled)
        lo_settle(searcher);
    return LO_FINISHED;
}

lo_ending lo_search_in_rounds(lo_searcher *searcher, const lo_components *components,
                              uint64_t first_budget)
{
    begin(searcher, components);
    bool more = true;
    for (uint64_t budget = first_budget; more && budget <= LO_LAST_BUDGET; budget *= 2) {
        LO_TRY(lo_searcher_poll(searcher));
        LO_TRY(run_round(searcher, components, budget, &more));
    }
    for (size_t i = 0; i < components->count; i++)
        LO_TRY(components->list[i].given_up);
    return searcher->found.settled ? LO_FINISHED : LO_NO_USE;
}

static lo_ending search_one_round(lo_searcher *searcher, const lo_components *components,
                                  uint64_t budget)
{
    begin(searcher, components);
    return run_round(searcher, components, budget, &(bool){false});
}
