/* A puzzle made ready: what solve, verify and generate have in common.
 *
 * Its solutions are any one solution plus the task's quiet space. For a uniform target that space
 * has one generator more than the shape's: presses that raise every light alike. */
#ifndef LO_QUESTION_TASK_H
#define LO_QUESTION_TASK_H

#include "engine/engine.h"
#include "question/self_check.h"
#include "search/search.h"

/* It points into itself, so it must not be moved once open. */
typedef struct {
    lo_model model;
    lo_system system;
    lo_aim aim;
    lo_board own_change; /* what the aim points to, unless the start itself serves */
    bool uniform;
    lo_quiet_space quiet;
    lo_count solutions; /* of a solvable start */
    lo_tariff tariff;
    uint8_t turn_presses[LO_MAX_STATES]; /* for the tariff, where buttons turn either way */

    /* For a uniform target. */
    lo_board raise;    /* presses that add raise_by to every light, if any do */
    unsigned raise_by; /* the least such amount; a divisor of states */
    uint16_t *own_radix;
} lo_task;

/* Checks the puzzle and factors its shape. Close the task even if this fails. */
lo_status lo_task_open(lo_context *ctx, lo_task *task, const lo_puzzle *puzzle);
void lo_task_close(lo_context *ctx, lo_task *task);

/* Sets the change to be made. The boards must outlive the task. */
lo_status lo_task_aim(lo_context *ctx, lo_task *task, lo_lights start, lo_lights target);

/* Any solution, not yet checked; or no presses, and a checked certificate unless uniform. */
lo_status lo_task_first_solution(lo_context *ctx, const lo_task *task, lo_board *presses,
                                 lo_board *certificate);

/* The goal of a search for the best solution, for the caller to add to. */
static inline lo_search_goal lo_task_goal(const lo_task *task)
{
    return (lo_search_goal){&task->quiet, .costs = task->tariff.costs,
                            .turn_presses = task->tariff.turn_presses};
}

static inline const lo_options *lo_options_or_default(const lo_options *options)
{
    static const lo_options defaults = {0};
    return options ? options : &defaults;
}

#endif
