#include "search/halves/halves.h"

#include "search/halves/plan.h"

static lo_ending compare_bandings(lo_searcher *searcher, lo_component *component, lo_halves *plan)
{
    bool flat = searcher->board->rows == 1;
    component->halves_work = UINT64_MAX;
    for (lo_banding banding = flat ? LO_BY_SUPPORTS : 0;
         banding < (flat ? LO_BANDINGS : LO_BY_SUPPORTS); banding++) {
        lo_ending ending = lo_halves_plan(plan, searcher, component, banding);
        lo_halves_clear(plan);
        LO_TRY(ending);
        if (plan->work < 1e18 && (uint64_t)plan->work < component->halves_work) {
            component->halves_work = (uint64_t)plan->work;
            component->banding = banding;
        }
    }
    return LO_FINISHED;
}

lo_ending lo_estimate_halves(lo_searcher *searcher, lo_component *component, uint64_t budget,
                             double *work)
{
    if (component->halves_work == 0) {
        uint64_t planning =
            (uint64_t)component->generator_count * component->generator_count * component->cells;
        if (planning > budget || *work < LO_LEAST_WORK_TO_HALVE + 8 * (double)planning)
            return LO_FINISHED;
        LO_WORKSPACE(searcher->ctx, lo_halves, plan, 1);
        LO_TRY(compare_bandings(searcher, component, plan));
    }
    if (component->halves_work == UINT64_MAX)
        return LO_NO_USE;
    lo_lower_work(work, (double)component->halves_work);
    return LO_FINISHED;
}

/* Many ties, or labels that matter much, can make a sweep run over. It is then put off. */
lo_ending lo_prove_by_halves(lo_searcher *searcher, lo_component *component, uint64_t allowance)
{
    LO_WORKSPACE(searcher->ctx, lo_halves, plan, 1);
    lo_ending ending = lo_halves_plan(plan, searcher, component, component->banding);
    if (ending == LO_FINISHED)
        ending = lo_halves_sweep(plan, searcher->spent + 4 * allowance);
    lo_halves_clear(plan);
    if (ending == LO_FINISHED)
        lo_settle(searcher);
    if (ending == LO_OVER_BUDGET)
        component->halves_work = lo_most(component->halves_work, 2 * allowance);
    return ending;
}
