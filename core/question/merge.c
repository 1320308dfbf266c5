#include "question/merge.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "question/shortest.h"
#include "shape/cells.h"

static bool is_done(const lo_solution *part)
{
    return part->presses.words && (part->part_is_settled || part->minimality.verdict == LO_MINIMAL);
}

static bool are_all_done(lo_parts parts)
{
    size_t done = 0;
    while (done < parts.count && is_done(&parts.list[done]))
        done++;
    return done == parts.count;
}

static lo_status check_part(lo_context *ctx, const lo_task *task, const lo_board *presses, size_t i)
{
    bool solves = false;
    lo_status status = lo_presses_check(ctx, &task->model, presses);
    if (status == LO_OK)
        status = lo_try_presses(ctx, &task->aim, presses, &solves, &(uint64_t){0});
    return status == LO_INVALID || (status == LO_OK && !solves)
               ? lo_bad_entry(ctx, "parts", i, "this part's presses do not solve the puzzle")
               : status;
}

lo_status lo_merge_presses(lo_context *ctx, const lo_task *task, lo_parts parts, lo_board *presses,
                           lo_price *price, lo_minimality *minimality)
{
    bool ties_open = false;
    LO_TRY(lo_shorten(ctx, task, (lo_effort){.skip_search = true}, presses, price, minimality));
    for (size_t i = 0; i < parts.count; i++) {
        const lo_solution *part = &parts.list[i];
        if (!part->presses.words)
            continue;
        LO_TRY(check_part(ctx, task, &part->presses, i));
        if (lo_objective_compare(&task->tariff, &part->presses, presses) < 0)
            lo_board_copy(presses, &part->presses);
        ties_open |= part->part_ties_open;
    }
    *price = lo_board_price(&task->tariff, presses);
    for (size_t i = 0; i < parts.count; i++) {
        uint64_t bound = parts.list[i].minimality.lower_bound;
        if (bound > price->cost)
            return lo_bad_entry(ctx, "parts", i, "this part's lower bound is above a solution");
        minimality->lower_bound = lo_most(minimality->lower_bound, bound);
    }
    if (are_all_done(parts))
        *minimality = (lo_minimality){LO_MINIMAL, lo_proof_for(task), price->cost, ties_open};
    return LO_OK;
}

void lo_require_parts(lo_parts parts, lo_minimality *minimality)
{
    if (!are_all_done(parts))
        *minimality = (lo_minimality){LO_UNKNOWN, .lower_bound = minimality->lower_bound};
}
