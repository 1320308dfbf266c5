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

enum { DRAWS_A_POLL = 4096, SPOILER_WORDS = 2048 };

lo_status lo_maker_set_start(lo_context *ctx, lo_maker *maker, const lo_board *presses)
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

lo_status lo_maker_solve(lo_context *ctx, lo_maker *maker)
{
    lo_level *level = maker->level;
    lo_price price = {0};
    lo_status status =
        lo_shorten(ctx, &maker->task, maker->effort, &level->presses, &price, &level->minimality);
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
lo_status lo_make_any(lo_context *ctx, lo_maker *maker)
{
    const lo_task *task = &maker->task;
    lo_level *level = maker->level;
    uint64_t solved_states = task->uniform ? task->model.states / task->raise_by : 1;
    if (lo_count_value(&task->system.reachable_states) == solved_states)
        return lo_none_unsolved(ctx, NULL, "every solvable puzzle of this shape is already solved");
    for (bool already_solved = true; already_solved;) {
        LO_TRY(lo_checkpoint(ctx));
        scramble_everything(maker);
        LO_TRY(lo_maker_set_start(ctx, maker, &maker->scramble));
        LO_TRY(
            lo_try_presses(ctx, &task->aim, &level->presses, &already_solved, &level->press_count));
    }
    lo_board_swap(&level->presses, &maker->scramble);
    return lo_maker_solve(ctx, maker);
}

/* The turn that takes one press more. A button that turns either way goes on the way that it has
 * gone, and draws its way the first time. */
static unsigned turn_further(lo_maker *maker, unsigned turn)
{
    unsigned states = maker->task.model.states;
    bool backwards = maker->task.tariff.turn_presses &&
                     (turn ? 2 * turn > states : lo_random_below(&maker->random, 2));
    return (turn + (backwards ? states - 1 : 1)) % states;
}

static lo_status add_presses(lo_context *ctx, lo_maker *maker, lo_board *presses, uint64_t count)
{
    const lo_model *model = &maker->task.model;
    for (uint64_t draw = 0; count > 0; draw++) {
        if (draw % DRAWS_A_POLL == 0)
            LO_TRY(lo_checkpoint(ctx));
        size_t cell = lo_random_index(&maker->random, presses->rows * presses->cols);
        size_t row = cell / presses->cols, col = cell % presses->cols;
        unsigned turn = lo_board_get(presses, row, col);
        if (lo_presses_for(model, turn) < lo_furthest_turn(model) &&
            !lo_mask_has(&model->locked, row, col)) {
            lo_board_set(presses, row, col, turn_further(maker, turn));
            count--;
        }
    }
    return LO_OK;
}

typedef struct {
    lo_maker *maker;
    lo_board *summit;
    uint64_t kept; /* the presses in the maker's scramble, from which each step starts */
    uint64_t stride, failures;
    /* Quiet patterns that have spoilt a step, in a ring. Near a peak the same few spoil most. */
    lo_board spoilers, spare;
    size_t spoiler_count;
} free_walker;

static lo_board spoiler_at(const free_walker *w, size_t index)
{
    lo_board board = w->spare;
    board.words = lo_board_row(&w->spoilers, index % w->spoilers.rows);
    return board;
}

/* Whether a known pattern makes the presses fewer than those that are kept. That shows, without a
 * search, that the step has failed. */
static bool is_spoilt(free_walker *w, const lo_board *presses)
{
    for (size_t i = 0; i < lo_least(w->spoiler_count, w->spoilers.rows); i++) {
        lo_board spoiler = spoiler_at(w, w->spoiler_count - 1 - i);
        lo_board_copy(&w->spare, presses);
        lo_board_add(&w->spare, &spoiler, 1);
        if (lo_board_price(&w->maker->task.tariff, &w->spare).presses < w->kept)
            return true;
    }
    return false;
}

/* Adds random presses to a shortest solution and shortens it again. Steps shrink while they gain
 * nothing. A climb that has failed once for each button is on a local peak, and takes its next step
 * even downwards. */
static lo_status step_freely(lo_context *ctx, void *walker, lo_ascent *ascent)
{
    free_walker *w = walker;
    lo_maker *maker = w->maker;
    lo_level *level = maker->level;
    lo_ending ending = maker->effort.unhurried ? LO_FINISHED : lo_search_checkpoint(ctx, false);
    if (ending != LO_FINISHED) {
        ascent->state = LO_HALTED;
        return lo_status_with_best(ending);
    }
    lo_board_copy(&level->presses, &maker->scramble);
    w->stride = lo_least(w->stride, ascent->wanted - w->kept);
    LO_TRY(add_presses(ctx, maker, &level->presses, w->stride));
    bool may_skip = !maker->task.tariff.costs && w->failures < maker->task.model.buttons;
    if (may_skip && is_spoilt(w, &level->presses)) {
        w->stride = (w->stride + 1) / 2;
        w->failures++;
        return LO_OK;
    }
    lo_board_copy(&w->spare, &level->presses);
    LO_TRY(lo_maker_set_start(ctx, maker, &level->presses));
    LO_TRY(lo_maker_solve(ctx, maker));
    if (may_skip && level->press_count < w->kept) {
        lo_board spoiler = spoiler_at(w, w->spoiler_count++);
        lo_board_copy(&spoiler, &level->presses);
        lo_board_add(&spoiler, &w->spare, spoiler.states - 1);
    }
    if (level->minimality.verdict != LO_MINIMAL) {
        ascent->state = LO_HALTED;
        return LO_OK;
    }
    uint64_t height = ascent->height = level->press_count;
    if (w->summit && height > ascent->record)
        lo_board_copy(w->summit, &level->presses);
    if (height == ascent->wanted) {
        ascent->state = LO_ARRIVED;
        return LO_OK;
    }
    bool overshot = height > ascent->wanted; /* the cheapest solution may be the longer one */
    w->stride = height > w->kept && !overshot ? 2 * w->stride : (w->stride + 1) / 2;
    if (!overshot && (height >= w->kept || ++w->failures > maker->task.model.buttons)) {
        w->failures = 0;
        w->kept = height;
        lo_board_copy(&maker->scramble, &level->presses);
    }
    return LO_OK;
}

lo_status lo_climb_freely(lo_context *ctx, lo_maker *maker, uint64_t first_stride, lo_board *summit,
                          lo_ascent *ascent)
{
    lo_board_fill(&maker->scramble, 0);
    size_t words = lo_board_words(&maker->scramble);
    free_walker w = {maker, summit, .stride = first_stride};
    LO_FREE_AT_END(ctx, w.spoilers.words);
    LO_FREE_AT_END(ctx, w.spare.words);
    LO_TRY(lo_board_clone(ctx, &w.spare, &maker->scramble));
    LO_TRY(lo_board_reserve(ctx, &w.spoilers, SPOILER_WORDS / words + 1, 64 * words, 2));
    return lo_climb(ctx, step_freely, &w, ascent);
}
