#include "question/maker.h"

#include "shape/cells.h"

lo_status lo_maker_open(lo_context *ctx, lo_maker *maker, const lo_puzzle *puzzle)
{
    *maker = (lo_maker){.blank = *puzzle, .target = puzzle->target};
    maker->blank.start = (lo_lights){0};
    LO_TRY(lo_task_open(ctx, &maker->task, &maker->blank));
    if (lo_order_matters(&puzzle->shape))
        LO_TRY(
            lo_game_init(ctx, &maker->game, &maker->task.model, puzzle->target, puzzle->uniform));
    if (puzzle->shape.stops)
        LO_TRY(lo_maker_chart(ctx, maker));
    return lo_presses_make(ctx, &maker->task.model, 0, &maker->scramble);
}

void lo_maker_close(lo_context *ctx, lo_maker *maker)
{
    lo_chart_clear(ctx, &maker->chart);
    lo_game_clear(ctx, &maker->game);
    lo_board_clear(ctx, &maker->scramble);
    lo_task_close(ctx, &maker->task);
}

lo_status lo_maker_chart(lo_context *ctx, lo_maker *maker)
{
    LO_TRY(lo_check_chart_size(ctx, "play", &maker->task.model));
    return maker->chart.game ? LO_OK : lo_chart_whole(ctx, &maker->chart, &maker->game, true);
}

lo_status lo_maker_find_line(lo_context *ctx, lo_maker *maker, lo_effort effort,
                             const lo_attempt *known)
{
    lo_level *level = maker->level;
    lo_line_question asked = {&maker->task,
                              &maker->game,
                              maker->chart.game ? &maker->chart : NULL,
                              {.board = &level->start},
                              known};
    lo_played played = {0};
    lo_status status = lo_find_line(ctx, &asked, effort, &level->presses, &played);
    lo_moves_clear(ctx, &level->moves, &level->turns);
    level->moves = played.line.moves;
    level->turns = played.line.turns;
    level->press_count = played.price.presses;
    level->cost = played.price.cost;
    level->minimality = played.minimality;
    return status;
}

lo_status lo_maker_begin(lo_context *ctx, lo_maker *maker, const char *seed, lo_level *level)
{
    const lo_model *model = &maker->task.model;
    maker->level = level;
    maker->shortfall = (lo_shortfall){0};
    maker->random = lo_random_from_text(seed ? seed : "");
    if (maker->task.uniform)
        maker->target =
            (lo_lights){.value = (unsigned)lo_random_below(&maker->random, model->states)};
    LO_TRY(lo_lights_make(ctx, model, (lo_lights){0}, &level->start));
    return lo_presses_make(ctx, model, 0, &level->presses);
}

uint64_t lo_maker_ceiling(const lo_maker *maker)
{
    const lo_model *model = &maker->task.model;
    lo_rank rank = lo_system_rank(&maker->task.system);
    if (model->shape->stops)
        return maker->chart.most_presses;
    if (model->shape->lit_only) /* a best line visits no state twice */
        return lo_low_bits(lo_least(model->layout.rows * model->layout.lights_per_row, 53));
    bool by_rank = rank.defined && (model->states == 2 || !model->shape->costs);
    return (by_rank ? rank.rank : model->buttons) * lo_furthest_turn(model);
}

lo_status lo_not_reached(lo_context *ctx, lo_maker *maker, uint64_t wanted, uint64_t limit,
                         uint64_t found, uint64_t bound)
{
    maker->shortfall = (lo_shortfall){found, bound};
    lo_too_large(ctx, "press_count",
                 wanted > bound ? "no puzzle of this shape needs so many presses"
                 : wanted > found
                     ? "no puzzle so hard was found; ask for fewer presses or try another seed"
                     : "no puzzle of just that many presses was found; try one more or fewer",
                 limit, wanted);
    ctx->fault.hardest_found = found;
    ctx->fault.upper_bound = bound;
    return LO_NOT_REACHED;
}

lo_status lo_none_unsolved(lo_context *ctx, const char *field, const char *message)
{
    lo_bad_field(ctx, field, message);
    return LO_NOT_REACHED;
}

void lo_level_clear(lo_context *ctx, lo_level *level)
{
    lo_board_clear(ctx, &level->start);
    lo_board_clear(ctx, &level->presses);
    lo_moves_clear(ctx, &level->moves, &level->turns);
    *level = (lo_level){0};
}
