/* Quiet patterns that share no cells can be chosen apart: the smallest of the shortest solutions is
 * the smallest of the shortest on each component. Every round gives each component that is not yet
 * settled twice the work of the last, so no hard one holds up an easy one. */
#include "search/binary/methods.h"
#include "search/binary/rows.h"
#include "search/binary/split.h"

#include <float.h>
#include <string.h>

enum {
    FIRST_BUDGET = 1 << 15,
    /* A certain proof may cost this many times what has been tried in vain to avoid it. */
    PROOF_ALLOWANCE = 32,
    SMALL_DIMENSION = 16
};

/* Information sets cost more with each press that a set has to prove: two come almost free, and
 * more than eight are seldom within reach. */
static lo_status attempt(lo_progress *progress, lo_part *part, uint64_t budget)
{
    if (part->dimension <= SMALL_DIMENSION)
        return lo_search_columns(progress, part, DBL_MAX);
    uint64_t allowance = budget * PROOF_ALLOWANCE;
    uint64_t per_set = progress->found.press_count * part->dimension / part->cells;
    bool hopeful = per_set < 8;

    lo_status status = lo_search_branches(progress, part, budget);
    if (lo_progress_is_open(progress, status)) {
        uint64_t share = hopeful ? budget : budget / 4;
        status = lo_search_information_sets(progress, part, per_set < 2 ? allowance : share);
    }
    if (lo_progress_is_open(progress, status) && part->dimension <= LO_MAX_DIGITS &&
        budget >= part->cells)
        status = lo_search_columns(progress, part, (double)allowance);
    if (lo_progress_is_open(progress, status))
        status = lo_search_locally(progress, part, hopeful ? budget / 4 : budget);
    return status;
}

/* Turns the progress to one component for an attempt on it, and then back to the whole. */
static lo_status attempt_within(lo_progress *progress, lo_part *part, lo_component *component,
                                uint64_t budget)
{
    lo_search_outcome *found = &progress->found;
    lo_search_outcome *others = &progress->others;
    uint64_t count = lo_words_weight(part->presses, part->words);
    others->press_count = found->press_count - count;
    others->lower_bound = found->lower_bound - component->bound;
    *found = (lo_search_outcome){count, component->bound, count == 0};

    lo_status status = found->settled ? LO_OK : attempt(progress, part, budget);
    component->bound = found->lower_bound;
    component->settled = found->settled;
    *found = (lo_search_outcome){found->press_count + others->press_count,
                                 found->lower_bound + others->lower_bound, false};
    *others = (lo_search_outcome){0};
    return status;
}

/* Leaves the cells that the rows reach in the part's first spare row. */
static lo_status find_reach(lo_progress *progress, const lo_part *part)
{
    memset(part->spare[0], 0, part->words * sizeof(uint64_t));
    for (size_t row = 0; row < part->dimension; row++) {
        for (size_t i = 0; i < part->words; i++)
            part->spare[0][i] |= part->rows[row][i];
        LO_TRY(lo_spend(progress, lo_row_work(part)));
    }
    return LO_OK;
}

static lo_status visit(lo_progress *progress, lo_part *whole, lo_component *component,
                       uint64_t budget)
{
    lo_part view = *whole;
    view.rows += component->first_row;
    view.dimension = component->rows;
    LO_TRY(find_reach(progress, &view));
    lo_part part;
    lo_status status = lo_part_extract(progress, &part, &view, view.spare[0]);
    if (status == LO_OK) {
        status = attempt_within(progress, &part, component, budget);
        lo_part_deposit(&part, whole, view.spare[0]);
    }
    lo_part_clear(progress->ctx, &part);
    return status;
}

/* Makes a search start afresh. Presses that no quiet pattern reaches are in every solution. */
static lo_status begin(lo_progress *progress, const lo_part *whole, const lo_components *components)
{
    for (size_t i = 0; i < components->count; i++) {
        components->list[i].bound = 0;
        components->list[i].settled = false;
    }
    LO_TRY(find_reach(progress, whole));
    for (size_t i = 0; i < whole->words; i++)
        progress->found.lower_bound += lo_popcount(whole->presses[i] & ~whole->spare[0][i]);
    return LO_OK;
}

static lo_status search_round(lo_progress *progress, lo_part *whole,
                              const lo_components *components, uint64_t budget)
{
    bool settled = true;
    for (size_t i = 0; i < components->count; i++) {
        if (!components->list[i].settled)
            LO_TRY(visit(progress, whole, &components->list[i], budget));
        settled &= components->list[i].settled;
    }
    if (settled)
        lo_progress_settle(progress);
    return LO_OK;
}

lo_status lo_search_first_round(lo_progress *progress, lo_part *whole,
                                const lo_components *components, uint64_t budget)
{
    LO_TRY(begin(progress, whole, components));
    return search_round(progress, whole, components, budget);
}

static lo_status search_in_rounds(lo_progress *progress, lo_part *whole)
{
    /* A round must be worth taking the components out for. */
    uint64_t budget = lo_most(FIRST_BUDGET, 4 * whole->words * whole->dimension);
    lo_components components;
    lo_status status = lo_split(progress, whole, &components);
    if (status == LO_OK)
        status = lo_search_first_round(progress, whole, &components, budget);
    while (status == LO_OK && !progress->found.settled) {
        budget = lo_least(2 * budget, (uint64_t)1 << 50);
        status = search_round(progress, whole, &components, budget);
    }
    lo_free(progress->ctx, components.list);
    return status;
}

lo_status lo_search_components(lo_progress *progress, lo_board *presses)
{
    lo_part whole;
    lo_status status = lo_part_load(progress, &whole, presses, 0, presses->rows);
    if (status == LO_OK) {
        status = search_in_rounds(progress, &whole);
        lo_part_store(&whole, presses);
    }
    lo_part_clear(progress->ctx, &whole);
    return status;
}
