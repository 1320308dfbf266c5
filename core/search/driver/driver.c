/* The stages of every search. One that runs out of memory hands over to a leaner one. */
#include "search/basis.h"
#include "search/binary/binary.h"
#include "search/driver/rounds.h"
#include "search/driver/visit.h"

#include <assert.h>

static uint64_t first_cell(const lo_component *component)
{
    return 64 * (uint64_t)component->masks[0].place + lo_lowest_bit(component->masks[0].bits);
}

/* The parts of a proof share its largest component, and each solves the others whole. They must all
 * choose the same one, so a split that depended on memory is not shared. */
static void choose_shared(const lo_searcher *searcher, const lo_components *components)
{
    lo_component *largest = components->list;
    if (searcher->goal->part.count < 2 || components->count == 0 || components->are_tangled)
        return;
    for (lo_component *other = largest; other < components->list + components->count; other++)
        if (other->generator_count > largest->generator_count ||
            (other->generator_count == largest->generator_count &&
             first_cell(other) < first_cell(largest)))
            largest = other;
    largest->is_shared = largest->solutions > LO_FEW_SOLUTIONS;
}

/* A round must be worth unpacking the generators for. */
static lo_ending search_components(lo_searcher *searcher, const lo_components *components,
                                   void *user)
{
    (void)user;
    choose_shared(searcher, components);
    return lo_search_in_rounds(searcher, components,
                               lo_most(LO_FIRST_BUDGET, components->basis_bytes / 3));
}

/* On the whole board, without storing the generators. */
static lo_ending search_leanly(lo_searcher *searcher)
{
    lo_ending ending = lo_try_the_rest(searcher, NULL, NULL, UINT64_MAX);
    return lo_is_open(searcher, ending) ? lo_try_proofs(searcher, NULL, UINT64_MAX) : ending;
}

lo_ending lo_search(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                    lo_search_outcome *outcome)
{
    assert(goal->quiet->generators > 0);
    lo_searcher searcher = lo_searcher_begin(ctx, goal, presses);
    bool is_large = lo_board_is_large(&searcher);
    bool are_few = goal->quiet->generators <= (is_large ? LO_ENUMERATED_IF_LARGE : LO_TRANSFORMED);
    lo_ending ending = LO_FINISHED;
    if (lo_is_open(&searcher, ending) && are_few && presses->states == 2)
        ending = lo_try_proofs(&searcher, NULL, UINT64_MAX);
    if (lo_is_open(&searcher, ending) && is_large)
        ending = search_leanly(&searcher);
    if (lo_is_open(&searcher, ending))
        ending = lo_with_components(&searcher, search_components, NULL);
    lo_ending shortfall = ending;
    if (lo_is_open(&searcher, ending) && !is_large)
        ending = search_leanly(&searcher);
    if (lo_is_open(&searcher, ending))
        ending = lo_descend(&searcher, UINT64_MAX);

    assert(lo_price_compare(searcher.found.price, lo_board_price(&searcher.tariff, presses)) == 0);
    *outcome = searcher.found;
    outcome->lower_bound = lo_most(outcome->lower_bound, goal->lower_bound);
    return lo_is_open(&searcher, ending) ? shortfall
           : lo_ends_search(ending)      ? ending
                                         : LO_FINISHED;
}
