/* What the ways of making a level share. */
#ifndef LO_QUESTION_MAKER_H
#define LO_QUESTION_MAKER_H

#include "question/lit_only.h"

enum { LO_CLIMB_PATIENCE = 20000 }; /* steps without a new record before a climb gives up */

typedef struct {
    lo_task task;
    lo_random random;
    lo_lights target;
    lo_board scramble; /* the presses that solve the level */
    lo_level *level;
} lo_maker;

lo_status lo_make_lit_only(lo_context *ctx, lo_maker *maker, const lo_order *order,
                           bool skip_search);

#define LO_NONE_FOUND "no puzzle so hard was found; ask for fewer presses or try another seed"

static inline lo_status lo_not_reached(lo_context *ctx, const char *message, uint64_t hardest,
                                       uint64_t wanted)
{
    lo_too_large(ctx, "press_count", message, hardest, wanted);
    return LO_NOT_REACHED;
}

static inline lo_status lo_all_are_solved(lo_context *ctx)
{
    lo_bad_field(ctx, NULL, "every solvable puzzle of this shape is already solved");
    return LO_NOT_REACHED;
}

/* An unproved step must end the climb: going on would make the level depend on the load. */
static inline lo_status lo_explain_unproved(lo_context *ctx)
{
    LO_TRY(lo_checkpoint(ctx));
    return lo_search_checkpoint(ctx) == LO_OK ? LO_NO_MEMORY : LO_CANCELLED;
}

#endif
