/* A puzzle made ready: what solve, verify and generate have in common.
 *
 * Its solutions are any one solution plus the task's quiet space. For a uniform target that space
 * has one generator more than the shape's: presses that raise every light alike. */
#ifndef LO_QUESTION_TASK_H
#define LO_QUESTION_TASK_H

#include "engine/engine.h"

/* It points into itself, so it must not be moved once open. */
typedef struct {
    lo_system system;
    bool uniform;
    lo_quiet_space quiet;
    lo_count solutions; /* of a solvable start */

    const lo_board *change; /* target − start, with a uniform target taken as 0 */
    lo_board own_change;

    /* For a uniform target. */
    lo_board ones;     /* 1 at every light */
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

/* Plays the presses to see whether they make the change. */
lo_status lo_task_play(lo_context *ctx, const lo_task *task, const lo_board *presses, bool *solves,
                       uint64_t *press_count);

/* The last step of every solution that leaves the core: LO_INTERNAL unless it works. */
lo_status lo_task_confirm(lo_context *ctx, const lo_task *task, const lo_board *presses,
                          uint64_t *press_count);

#endif
