/* The self-check: every answer is tried against the rules of the game before it leaves the core.
 * It sees the model and the answer, and nothing of the engine or the search that found it. */
#ifndef LO_QUESTION_SELF_CHECK_H
#define LO_QUESTION_SELF_CHECK_H

#include "shape/model.h"

/* What the presses have to do. */
typedef struct {
    const lo_model *model;
    const lo_board *change; /* target − start, with a uniform target taken as 0; 0 where ignored */
    lo_board ones; /* for a uniform target, 1 at each light that counts; otherwise words is NULL */
} lo_aim;

/* lights += A·presses */
lo_status lo_play(lo_context *ctx, const lo_model *model, const lo_board *presses,
                  lo_board *lights);

static inline int lo_turn_of(const lo_attempt *attempt, size_t move)
{
    return attempt->turns ? attempt->turns[move] : 1;
}

/* Where the order matters: makes the moves one by one, up to the first that is illegal. */
lo_status lo_play_in_order(lo_context *ctx, const lo_model *model, const lo_attempt *attempt,
                           lo_board *lights, size_t *played);

/* Plays the presses to see whether they meet the aim, and counts them. */
lo_status lo_try_presses(lo_context *ctx, const lo_aim *aim, const lo_board *presses, bool *solves,
                         uint64_t *press_count);

/* Each gives LO_INTERNAL unless the answer is right. */
lo_status lo_confirm_presses(lo_context *ctx, const lo_aim *aim, const lo_board *presses,
                             uint64_t *press_count);
lo_status lo_confirm_certificate(lo_context *ctx, const lo_aim *aim, const lo_board *weights);

#endif
