#include "search/search.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

/* Visits every solution in Gray-code order, adding one generator at each step. */
static lo_status enumerate(lo_context *ctx, const lo_quiet_space *quiet, lo_board *walker,
                           lo_board *best, uint64_t *best_count)
{
    uint8_t digits[64] = {0};
    for (uint64_t step = 1; !(step >> quiet->generators); step++) {
        LO_TRY(lo_search_checkpoint(ctx));
        digits[lo_lowest_bit(step)] = 1;
        LO_TRY(quiet->add(ctx, quiet, digits, walker));
        digits[lo_lowest_bit(step)] = 0;
        uint64_t count = lo_board_sum(walker);
        if (count < *best_count || (count == *best_count && lo_board_compare(walker, best) < 0)) {
            lo_board_copy(best, walker);
            *best_count = count;
        }
    }
    return LO_OK;
}

lo_status lo_search_binary(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                           lo_search_outcome *outcome)
{
    *outcome = (lo_search_outcome){lo_board_sum(presses), goal->lower_bound, false};
    lo_board walker;
    if (goal->quiet->generators > 24 || lo_board_clone(ctx, &walker, presses) != LO_OK)
        return LO_OK;
    lo_status status = enumerate(ctx, goal->quiet, &walker, presses, &outcome->press_count);
    lo_board_clear(ctx, &walker);
    outcome->settled = status == LO_OK;
    if (outcome->settled)
        outcome->lower_bound = outcome->press_count;
    return status == LO_CANCELLED ? status : LO_OK;
}
