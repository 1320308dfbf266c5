/* Chooses how a level is made. Where a climb from the seed falls short, the level is cut from the
 * hardest that is known: any part of a best solution is itself a best solution. */
#include "question/generate.h"

#include "base/board.h"
#include "question/hardest.h"
#include "question/spread.h"

static lo_status cut_down(lo_context *ctx, lo_maker *maker, uint64_t wanted)
{
    lo_board *presses = &maker->level->presses;
    uint64_t left = maker->level->press_count;
    for (size_t row = 0; row < presses->rows; row++)
        for (size_t col = 0; col < presses->cols; col++) {
            unsigned kept = 0, turn = lo_board_get(presses, row, col);
            unsigned all = lo_presses_for(&maker->task.model, turn);
            for (unsigned each = all; each > 0; each--)
                kept += lo_random_below(&maker->random, left--) < wanted - kept;
            lo_board_set(presses, row, col,
                         all == turn || kept == 0 ? kept : presses->states - kept);
            wanted -= kept;
        }
    LO_TRY(lo_maker_set_start(ctx, maker, presses));
    return lo_maker_solve(ctx, maker);
}

/* A count over the ceiling is always refused. The hardest puzzle is then computed only to give the
 * refusal its `hardest_found`, so that search keeps to the search deadline. */
static lo_status make_exact(lo_context *ctx, lo_maker *maker, uint64_t wanted)
{
    const lo_board *presses = &maker->scramble;
    uint64_t ceiling = lo_maker_ceiling(maker), bound = ceiling;
    lo_ascent ascent = {.wanted = wanted};
    maker->effort.unhurried = wanted <= ceiling;
    LO_TRY(wanted <= ceiling ? lo_climb_freely(ctx, maker, wanted, NULL, &ascent) : LO_OK);
    if (ascent.state == LO_ARRIVED)
        return LO_OK;
    uint64_t found = maker->task.quiet.generators ? ascent.record : ceiling;
    if (presses->rows * presses->cols <= LO_MAX_GRID_CELLS) {
        LO_TRY(lo_make_hardest(ctx, maker, wanted, &bound));
        if (maker->level->press_count >= wanted)
            return cut_down(ctx, maker, wanted);
        found = lo_most(maker->level->press_count, ascent.record);
    }
    return lo_not_reached(ctx, maker, wanted, wanted > ceiling ? ceiling : found, found, bound);
}

lo_status lo_make_level(lo_context *ctx, lo_maker *maker, const lo_order *order, bool skip_search,
                        lo_level *level)
{
    LO_TRY(lo_maker_begin(ctx, maker, order->seed, level));
    maker->effort = order->exact ? (lo_effort){.for_seed = true, .unhurried = true}
                                 : (lo_effort){.skip_search = skip_search};
    return order->symmetry != LO_NO_SYMMETRY ? lo_make_symmetric(ctx, maker, order)
           : maker->blank.shape.lit_only     ? lo_make_lit_only(ctx, maker, order)
           : maker->blank.shape.stops        ? lo_make_with_stops(ctx, maker, order)
           : order->exact                    ? make_exact(ctx, maker, order->press_count)
                                             : lo_make_any(ctx, maker);
}

/* Draws counts from the range until one is reached. */
static lo_status make_in_range(lo_context *ctx, lo_maker *maker, lo_order order, bool skip_search,
                               lo_level *level)
{
    lo_spread s = {0};
    LO_FREE_AT_END(ctx, s.made);
    LO_TRY(lo_spread_init(ctx, maker, &order, &s));
    lo_random random = lo_random_from_text(order.seed ? order.seed : "");
    random.state = ~random.state; /* to differ from the draws that make the level */
    lo_status status = LO_NOT_REACHED;
    while (status == LO_NOT_REACHED && s.open > 0) {
        s.turn = lo_random_next(&random) >> 1;
        size_t slot = lo_spread_next(&s);
        order.press_count = lo_spread_count(&s, slot);
        lo_level_clear(ctx, level);
        status = lo_make_level(ctx, maker, &order, skip_search, level);
        if (status == LO_NOT_REACHED)
            lo_spread_close(&s, slot, maker->shortfall.hardest_found);
    }
    return status == LO_NOT_REACHED ? lo_spread_refuse(ctx, &order, &s) : status;
}

lo_status lo_generate(lo_context *ctx, const lo_puzzle *puzzle, const lo_order *order,
                      const lo_options *options, lo_level *level)
{
    *level = (lo_level){0};
    lo_maker maker;
    lo_status status = lo_maker_open(ctx, &maker, puzzle);
    if (status == LO_OK)
        status =
            make_in_range(ctx, &maker, *order, lo_options_or_default(options)->skip_search, level);
    lo_maker_close(ctx, &maker);
    if (status != LO_OK)
        lo_level_clear(ctx, level);
    return status;
}
