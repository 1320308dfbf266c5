/* Levels are made backwards, from presses, so each is solvable.
 *
 * A seed must give the same level in every release. So the random draws here never change, and they
 * depend on nothing but the rules and on proved answers. A proved answer is the smallest of the
 * shortest whichever search found it, or else it is the scramble itself (see shortest.c).
 */
#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "base/random.h"
#include "question/maker.h"
#include "shape/cells.h"

enum { DRAWS_A_POLL = 4096 };

/* Sets the level's start to the one that the presses solve, and aims the task at it. */
static lo_status set_start(lo_context *ctx, lo_maker *maker, const lo_board *presses)
{
    const lo_model *model = &maker->task.model;
    lo_board *start = &maker->level->start;
    LO_TEMPORARY_BOARD(ctx, effect);
    lo_board_clear(ctx, start);
    LO_TRY(lo_lights_make(ctx, model, maker->target, start));
    LO_TRY(lo_lights_make(ctx, model, (lo_lights){0}, &effect));
    LO_TRY(lo_play(ctx, model, presses, &effect));
    lo_board_add(start, &effect, model->states - 1);
    return lo_task_aim(ctx, &maker->task, (lo_lights){.board = start}, maker->target);
}

static lo_status solve_level(lo_context *ctx, lo_maker *maker, bool skip_search)
{
    lo_level *level = maker->level;
    lo_price price = {0};
    lo_status status = lo_shorten(ctx, &maker->task, (lo_effort){.skip_search = skip_search},
                                  &level->presses, &price, &level->minimality);
    level->press_count = price.presses;
    level->cost = price.cost;
    return status;
}

static void scramble_everything(lo_maker *maker)
{
    const lo_mask *locked = &maker->task.model.locked;
    lo_board *presses = &maker->scramble;
    for (size_t row = 0; row < presses->rows; row++) {
        uint64_t *words = lo_board_row(presses, row);
        for (size_t i = 0; presses->states == 2 && i < presses->stride; i++)
            words[i] = lo_random_next(&maker->random) & lo_low_bits(presses->cols - 64 * i);
        for (size_t col = 0; presses->states > 2 && col < presses->cols; col++)
            if (!lo_mask_has(locked, row, col))
                lo_board_set(presses, row, col,
                             (unsigned)lo_random_below(&maker->random, presses->states));
    }
    lo_mask_blank(locked, presses);
}

/* Every solvable start has equally many solutions, so uniform presses give a uniform start. */
static lo_status make_any(lo_context *ctx, lo_maker *maker, bool skip_search)
{
    const lo_task *task = &maker->task;
    lo_level *level = maker->level;
    uint64_t solved_states = task->uniform ? task->model.states / task->raise_by : 1;
    if (lo_count_value(&task->system.reachable_states) == solved_states)
        return lo_all_are_solved(ctx);
    LO_TRY(lo_presses_make(ctx, &task->model, 0, &level->presses));
    for (bool already_solved = true; already_solved;) {
        LO_TRY(lo_checkpoint(ctx));
        scramble_everything(maker);
        LO_TRY(set_start(ctx, maker, &maker->scramble));
        LO_TRY(
            lo_try_presses(ctx, &task->aim, &level->presses, &already_solved, &level->press_count));
    }
    lo_board_swap(&level->presses, &maker->scramble);
    return solve_level(ctx, maker, skip_search);
}

static lo_status add_presses(lo_context *ctx, lo_maker *maker, lo_board *presses, uint64_t count)
{
    for (uint64_t draw = 0; count > 0; draw++) {
        if (draw % DRAWS_A_POLL == 0)
            LO_TRY(lo_checkpoint(ctx));
        uint64_t cell = lo_random_below(&maker->random, presses->rows * presses->cols);
        size_t row = cell / presses->cols, col = cell % presses->cols;
        unsigned more = lo_board_get(presses, row, col) + 1;
        if (more < presses->states && !lo_mask_has(&maker->task.model.locked, row, col)) {
            lo_board_set(presses, row, col, more);
            count--;
        }
    }
    return LO_OK;
}

static const char none_so_hard[] = "no puzzle of this shape needs so many presses";

static lo_status explain_too_hard(lo_context *ctx, const lo_task *task, uint64_t record,
                                  uint64_t wanted)
{
    uint64_t *distances = NULL;
    size_t length = SIZE_MAX;
    if (!task->uniform && !lo_task_costs(task) &&
        lo_count_value(&task->system.reachable_states) <= LO_MAX_DISTANCE_STATES)
        LO_TRY(lo_count_distances(ctx, &task->system, &distances, &length));
    lo_free(ctx, distances);
    if (wanted >= length)
        return lo_not_reached(ctx, none_so_hard, length - 1, wanted);
    return lo_not_reached(ctx, LO_NONE_FOUND, record, wanted);
}

/* Adds random presses to a shortest solution and shortens it again, until it has the wanted count.
 * The first step tries for all of it; steps then shrink while they gain nothing. A climb that has
 * failed once for each button is on a local peak, and takes its next step even downwards. */
static lo_status make_exact(lo_context *ctx, lo_maker *maker, uint64_t wanted)
{
    const lo_system *system = &maker->task.system;
    lo_level *level = maker->level;
    lo_rank rank = lo_system_rank(system);
    uint64_t ceiling =
        (rank.defined && !lo_task_costs(&maker->task) ? rank.rank : system->model->buttons) *
        (system->model->states - 1);
    if (wanted > ceiling)
        return lo_not_reached(ctx, none_so_hard, ceiling, wanted);

    LO_TRY(lo_presses_make(ctx, system->model, 0, &level->presses));
    uint64_t height = 0, record = 0, stride = wanted, failures = 0;
    for (unsigned idle = 0; idle < LO_CLIMB_PATIENCE; idle++) {
        lo_board_copy(&level->presses, &maker->scramble);
        stride = stride < wanted - height ? stride : wanted - height;
        LO_TRY(add_presses(ctx, maker, &level->presses, stride));
        LO_TRY(set_start(ctx, maker, &level->presses));
        LO_TRY(solve_level(ctx, maker, false));
        if (level->minimality.verdict != LO_MINIMAL)
            return lo_explain_unproved(ctx);
        if (level->press_count == wanted)
            return LO_OK;
        if (level->press_count >
            wanted) { /* the cheapest solution may be longer than the scramble */
            stride = (stride + 1) / 2;
            continue;
        }
        stride = level->press_count > height ? 2 * stride : (stride + 1) / 2;
        if (level->press_count >= height || ++failures > system->model->buttons) {
            failures = 0;
            lo_board_copy(&maker->scramble, &level->presses);
            height = level->press_count;
        }
        if (height > record) {
            record = height;
            idle = 0;
        }
    }
    return explain_too_hard(ctx, &maker->task, record, wanted);
}

static lo_status make(lo_context *ctx, lo_maker *maker, const lo_puzzle *puzzle,
                      const lo_order *order, const lo_options *options)
{
    const lo_model *model = &maker->task.model;
    LO_TRY(lo_task_open(ctx, &maker->task, puzzle));
    LO_TRY(lo_presses_make(ctx, model, 0, &maker->scramble));
    if (puzzle->uniform)
        maker->target =
            (lo_lights){.value = (unsigned)lo_random_below(&maker->random, model->states)};
    bool lit_only = puzzle->shape.lit_only;
    if (!order->exact)
        return lit_only ? lo_make_lit_only(ctx, maker, order, options->skip_search)
                        : make_any(ctx, maker, options->skip_search);

    uint64_t search_deadline_ns = ctx->search_deadline_ns;
    ctx->search_deadline_ns = 0;
    ctx->over_limit = true; /* a search may stop for want of memory without asking for any */
    lo_status status = lit_only ? lo_make_lit_only(ctx, maker, order, false)
                                : make_exact(ctx, maker, order->press_count);
    ctx->search_deadline_ns = search_deadline_ns;
    return status;
}

lo_status lo_generate(lo_context *ctx, const lo_puzzle *puzzle, const lo_order *order,
                      const lo_options *options, lo_level *level)
{
    *level = (lo_level){0};
    lo_puzzle blank = *puzzle;
    blank.start = (lo_lights){0};
    lo_maker maker = {.random = lo_random_from_text(order->seed ? order->seed : ""),
                      .target = puzzle->target,
                      .level = level};
    lo_status status = make(ctx, &maker, &blank, order, lo_options_or_default(options));
    lo_board_clear(ctx, &maker.scramble);
    lo_task_close(ctx, &maker.task);
    if (status != LO_OK)
        lo_level_clear(ctx, level);
    return status;
}

void lo_level_clear(lo_context *ctx, lo_level *level)
{
    lo_board_clear(ctx, &level->start);
    lo_board_clear(ctx, &level->presses);
    lo_moves_clear(ctx, &level->moves);
    *level = (lo_level){0};
}
