#include "question/maker.h"

#include "shape/cells.h"

lo_status lo_maker_open(lo_context *ctx, lo_maker *maker, const lo_puzzle *puzzle)
{
    *maker = (lo_maker){.blank = *puzzle, .target = puzzle->target};
    maker->blank.start = (lo_lights){0};
    LO_TRY(lo_task_open(ctx, &maker->task, &maker->blank));
    return lo_presses_make(ctx, &maker->task.model, 0, &maker->scramble);
}

void lo_maker_close(lo_context *ctx, lo_maker *maker)
{
    lo_board_clear(ctx, &maker->scramble);
    lo_task_close(ctx, &maker->task);
}

lo_status lo_maker_begin(lo_context *ctx, lo_maker *maker, const char *seed, lo_level *level)
{
    const lo_model *model = &maker->task.model;
    maker->level = level;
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
    if (model->shape->lit_only) /* a best line visits no state twice */
        return lo_low_bits(lo_least(model->layout.rows * model->layout.lights_per_row, 53));
    bool by_rank = rank.defined && (model->states == 2 || !model->shape->costs);
    return (by_rank ? rank.rank : model->buttons) * (model->states - 1);
}

void lo_level_clear(lo_context *ctx, lo_level *level)
{
    lo_board_clear(ctx, &level->start);
    lo_board_clear(ctx, &level->presses);
    lo_moves_clear(ctx, &level->moves);
    *level = (lo_level){0};
}
