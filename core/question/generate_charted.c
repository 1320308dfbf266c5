/* Levels drawn from a chart of every state. Stored seeds depend on the one draw made here, and on
 * the order of the states in a chart. */
#include "base/board.h"
#include "question/maker.h"

lo_status lo_make_by_chart(lo_context *ctx, lo_maker *maker, uint64_t least, uint64_t most,
                           uint64_t *hardest)
{
    lo_level *level = maker->level;
    LO_TEMPORARY(ctx, uint8_t, lights, maker->game.cells);
    LO_TEMPORARY_BOARD(ctx, certificate);
    LO_TRY(lo_maker_chart(ctx, maker));
    *hardest = maker->chart.most_presses;
    lo_chart_pick(&maker->chart, lo_least(least, *hardest), most, lo_random_next(&maker->random),
                  lights);
    for (size_t cell = 0; cell < maker->game.cells; cell++)
        lo_board_set(&level->start, cell / level->start.cols, cell % level->start.cols,
                     lights[cell]);
    lo_board_clear(ctx, &level->presses);
    LO_TRY(lo_task_aim(ctx, &maker->task, (lo_lights){.board = &level->start}, maker->target));
    LO_TRY(lo_task_first_solution(ctx, &maker->task, &level->presses, &certificate));
    if (!level->presses.words)
        return LO_INTERNAL;
    return lo_maker_find_line(ctx, maker, (lo_effort){.for_seed = true, .unhurried = true}, NULL);
}

lo_status lo_make_with_stops(lo_context *ctx, lo_maker *maker, const lo_order *order)
{
    uint64_t hardest = maker->chart.most_presses, wanted = order->press_count;
    if (order->exact)
        return wanted <= hardest ? lo_make_by_chart(ctx, maker, wanted, wanted, &hardest)
                                 : lo_not_reached(ctx, maker, wanted, hardest, hardest, hardest);
    if (hardest == 0)
        return lo_none_unsolved(ctx, "target",
                                "within the stops, no move leads there from anywhere else");
    return lo_make_by_chart(ctx, maker, 1, hardest, &hardest);
}
