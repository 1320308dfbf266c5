/* Shares the work among the parts, in rounds that double in length. A part gets an exact method as
 * soon as that costs only some times what it has had; until then it alternates between improving
 * its solution and raising its bound. */
#include "search/modular/hunt.h"

enum {
    FIRST_ROUND = 1 << 14,
    EXACT_LEAD = 32,
    MAX_COSET_BYTES = 1 << 27,

};

/* A bound above the best means that every solution as short as the best has been seen. */
static void judge(const lo_hunt *hunt, lo_hunt_part *part)
{
    part->settled |= part->bound > part->press_count || part->press_count == 0;
    part->finished |= part->settled || (hunt->goal->to_beat && part->bound == part->press_count);
}

static lo_status work_on_coset(lo_coset *coset, uint64_t budget)
{
    lo_hunt *hunt = coset->hunt;
    lo_hunt_part *part = coset->part;
    LO_TRY(lo_coset_enumerate(coset, EXACT_LEAD * budget));
    if (!part->finished)
        LO_TRY(lo_coset_trellis(coset, EXACT_LEAD * budget));
    while (!part->finished && part->improving + part->proving < budget) {
        uint64_t before = hunt->work;
        bool prove = part->proving + part->step_cost <= 2 * part->improving ||
                     (part->depth == 0 && part->proving <= 8 * part->improving);
        if (part->sets == 1 && part->bound == part->press_count) {
            LO_TRY(lo_coset_break_tie(coset));
        } else if (prove) {
            LO_TRY(lo_coset_prove(coset));
        } else {
            LO_TRY(lo_coset_improve(coset));
            LO_TRY(lo_hunt_wander(hunt, part));
        }
        *(prove ? &part->proving : &part->improving) += hunt->work - before;
        judge(hunt, part);
    }
    return LO_OK;
}

/* Without room for a matrix there is only wandering, which stops when it no longer pays. */
static lo_status work_without_coset(lo_hunt *hunt, lo_hunt_part *part, uint64_t budget)
{
    enum { PATIENCE = 64 };
    while (!part->finished && part->improving < budget) {
        uint64_t before = hunt->work, press_count = part->press_count;
        LO_TRY(lo_hunt_wander(hunt, part));
        part->improving += hunt->work - before;
        part->fruitless = part->press_count < press_count ? 0 : part->fruitless + 1;
        part->finished = part->fruitless > PATIENCE * hunt->states;
    }
    return LO_OK;
}

static lo_status work_on_part(lo_hunt *hunt, lo_hunt_part *part, uint64_t budget)
{
    judge(hunt, part);
    if (part->finished)
        return LO_OK;
    lo_coset coset;
    if (lo_coset_bytes(hunt, part) > MAX_COSET_BYTES || lo_coset_init(&coset, hunt, part) != LO_OK)
        return work_without_coset(hunt, part, budget);
    lo_status status = work_on_coset(&coset, budget);
    lo_coset_clear(&coset);
    return status;
}

static lo_search_outcome outcome_of(const lo_hunt *hunt)
{
    lo_search_outcome outcome = {hunt->press_count, 0, hunt->parts != NULL};
    if (hunt->parts)
        outcome.lower_bound = hunt->press_count;
    for (size_t i = 0; hunt->parts && i < hunt->part_count; i++) {
        const lo_hunt_part *part = &hunt->parts[i];
        if (part->bound < part->press_count)
            outcome.lower_bound -= part->press_count - part->bound;

        outcome.settled &= part->settled;
    }
    if (outcome.lower_bound < hunt->goal->lower_bound)
        outcome.lower_bound = hunt->goal->lower_bound;
    return outcome;
}

static bool is_over(const lo_hunt *hunt)
{
    lo_search_outcome outcome = outcome_of(hunt);
    uint64_t to_beat = hunt->goal->to_beat;
    if (to_beat && (outcome.press_count < to_beat || outcome.lower_bound >= to_beat))
        return true;

    for (size_t i = 0; i < hunt->part_count; i++)
        if (!hunt->parts[i].finished)
            return false;
    return true;
}

static lo_status run_rounds(lo_hunt *hunt)
{
    for (uint64_t budget = FIRST_ROUND; !is_over(hunt); budget *= 2)
        for (size_t i = 0; i < hunt->part_count; i++)
            LO_TRY(work_on_part(hunt, &hunt->parts[i], budget));
    return LO_OK;
}

lo_status lo_search_modular(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                            lo_search_outcome *outcome)
{
    lo_hunt hunt = lo_hunt_begin(ctx, goal, presses);
    lo_status status = lo_hunt_load(&hunt, presses);
    if (status == LO_OK)
        status = run_rounds(&hunt);
    *outcome = outcome_of(&hunt);
    lo_hunt_clear(&hunt);
    return status == LO_CANCELLED ? status : LO_OK;
}
