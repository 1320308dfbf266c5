#include "question/task.h"

#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "shape/cells.h"

#include <assert.h>

/* Looks for presses that make `base` plus `amount` at every light. Base may be NULL. */
static lo_status solve_raised(lo_context *ctx, const lo_task *task, const lo_board *base,
                              unsigned amount, lo_board *presses)
{
    LO_TRY(lo_checkpoint(ctx));
    LO_TEMPORARY_BOARD(ctx, change);
    LO_TEMPORARY_BOARD(ctx, certificate);
    LO_TRY(lo_lights_make(ctx, &task->model, (lo_lights){.value = amount}, &change));
    if (base)
        lo_board_add(&change, base, 1);
    return task->system.engine->solve(ctx, &task->system, &change, presses, &certificate);
}

static lo_status add_with_raise(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                                lo_board *presses)
{
    const lo_task *task = space->owner;
    const lo_quiet_space *own = &task->system.quiet;
    if (own->generators > 0)
        LO_TRY(own->add(ctx, own, digits, presses));
    lo_board_add(presses, &task->raise, digits[own->generators]);
    return LO_OK;
}

/* The amounts by which all lights can be raised together are the multiples of one divisor. */
static lo_status allow_raising(lo_context *ctx, lo_task *task)
{
    const lo_system *system = &task->system;
    unsigned states = task->model.states;
    LO_TRY(lo_lights_make(ctx, &task->model, (lo_lights){.value = 1}, &task->aim.ones));
    lo_mask_blank(&task->model.ignored, &task->aim.ones);
    for (task->raise_by = 1; task->raise_by < states; task->raise_by++) {
        if (states % task->raise_by == 0 && system->model->lights > 0)
            LO_TRY(solve_raised(ctx, task, NULL, task->raise_by, &task->raise));
        if (task->raise.words)
            break;
    }
    if (!task->raise.words)
        return LO_OK;

    size_t generators = system->quiet.generators;
    unsigned levels = states / task->raise_by;
    if (states > 2) {
        task->own_radix = lo_alloc(ctx, generators + 1, sizeof *task->own_radix);
        if (!task->own_radix)
            return LO_NO_MEMORY;
        for (size_t i = 0; i < generators; i++)
            task->own_radix[i] = (uint16_t)lo_quiet_radix(&system->quiet, i, states);
        task->own_radix[generators] = (uint16_t)levels;
    }
    task->quiet = (lo_quiet_space){generators + 1, task->own_radix, add_with_raise, task};
    lo_count_multiply(&task->solutions, levels, 1);
    return LO_OK;
}

static void set_tariff(lo_task *task)
{
    const lo_model *model = &task->model;
    task->tariff =
        lo_tariff_of(model->shape->costs, model->layout.rows * model->layout.buttons_per_row);
    if (lo_furthest_turn(model) == model->states - 1)
        return;
    for (unsigned turn = 0; turn < model->states; turn++)
        task->turn_presses[turn] = (uint8_t)lo_presses_for(model, turn);
    task->tariff.turn_presses = task->turn_presses;
}

lo_status lo_task_open(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle)
{
    *task = (lo_task){.uniform = puzzle->uniform};
    task->aim.model = &task->model;
    LO_TRY(lo_model_init(ctx, &task->model, &puzzle->shape, false));
    LO_TRY(lo_lights_check(ctx, &task->model, "start", puzzle->start));
    if (!task->uniform)
        LO_TRY(lo_lights_check(ctx, &task->model, "target", puzzle->target));
    set_tariff(task);
    LO_TRY(lo_system_open(ctx, &task->system, &task->model));
    task->quiet = task->system.quiet;
    task->solutions = task->system.solutions_per_state;
    return task->uniform ? allow_raising(ctx, task) : LO_OK;
}

void lo_task_close(lo_context *ctx, lo_task *task)
{
    lo_free(ctx, task->own_radix);
    lo_board_clear(ctx, &task->raise);
    lo_board_clear(ctx, &task->aim.ones);
    lo_board_clear(ctx, &task->own_change);
    lo_system_close(ctx, &task->system);
    lo_model_clear(ctx, &task->model);
}

lo_status lo_task_aim(lo_context *ctx, lo_task *task, lo_lights start, lo_lights target)
{
    const lo_model *model = &task->model;
    unsigned states = model->states;
    lo_board *change = &task->own_change;
    if (task->uniform)
        target = (lo_lights){0};
    lo_board_clear(ctx, change);
    task->aim.change = change;
    if (states == 2 && start.board && !target.board && target.value == 0 &&
        model->ignored.count == model->holes.count) {
        task->aim.change = start.board;
        return LO_OK;
    }
    if (start.board) {
        LO_TRY(lo_lights_make(ctx, model, target, change));
        lo_board_add(change, start.board, states - 1);
    } else {
        unsigned rise = ((target.board ? 0 : target.value) + states - start.value) % states;
        LO_TRY(lo_lights_make(ctx, model, (lo_lights){.value = rise}, change));
        if (target.board)
            lo_board_add(change, target.board, 1);
    }
    lo_mask_blank(&model->ignored, change);
    return LO_OK;
}

/* The value that most lights have already is the likeliest to need few presses, or none. */
static unsigned commonest_value(const lo_task *task)
{
    const lo_board *change = task->aim.change;
    uint64_t with[LO_MAX_STATES] = {0};
    unsigned commonest = 0;
    for (size_t i = 0; change->states > 2 && i < 8 * lo_board_words(change); i++)
        with[lo_board_bytes(change, 0)[i]]++;
    with[1] = change->states == 2 ? lo_board_sum(change) : with[1];
    with[0] = task->model.lights - lo_board_count(change);
    for (unsigned value = 1; value < change->states; value++)
        commonest = with[value] > with[commonest] ? value : commonest;
    return (change->states - commonest) % change->states;
}

static lo_status first_uniform(lo_context *ctx, const lo_task *task, lo_board *presses)
{
    unsigned first = commonest_value(task);
    for (unsigned value = first; value < first + task->raise_by && !presses->words; value++)
        LO_TRY(solve_raised(ctx, task, task->aim.change, value % task->model.states, presses));
    return LO_OK;
}

lo_status lo_task_first_solution(lo_context *ctx, const lo_task *task, lo_board *presses,
                                 lo_board *certificate)
{
    if (task->uniform)
        return first_uniform(ctx, task, presses);
    const lo_system *system = &task->system;
    LO_TRY(system->engine->solve(ctx, system, task->aim.change, presses, certificate));
    assert(!presses->words != !certificate->words);
    return presses->words ? LO_OK : lo_confirm_certificate(ctx, &task->aim, certificate);
}
