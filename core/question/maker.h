/* What the ways of making a level share. */
#ifndef LO_QUESTION_MAKER_H
#define LO_QUESTION_MAKER_H

#include "question/climb.h"
#include "question/in_order.h"

/* Where a count was not reached: the most presses that any puzzle found needs, and that any can. */
typedef struct {
    uint64_t hardest_found, upper_bound;
} lo_shortfall;

/* It points into itself, so it must not be moved once open. */
typedef struct {
    lo_puzzle blank;
    lo_task task;
    lo_random random;
    lo_lights target;
    lo_board scramble;      /* the presses that solve the level */
    lo_level *level;        /* the one in hand */
    lo_effort effort;       /* with which it is solved */
    lo_shortfall shortfall; /* of that level, after LO_NOT_REACHED */
    lo_game game;           /* where the order matters */
    lo_chart chart;         /* of that game; its `game` is NULL until it is needed */
} lo_maker;

/* The puzzle's start is ignored. Close the maker even if this fails. */
lo_status lo_maker_open(lo_context *ctx, lo_maker *maker, const lo_puzzle *puzzle);
void lo_maker_close(lo_context *ctx, lo_maker *maker);

/* Takes a level in hand, and makes its boards. The caller clears it, also after a failure. */
lo_status lo_maker_begin(lo_context *ctx, lo_maker *maker, const char *seed, lo_level *level);

/* Makes the chart, unless it has been made. With stops the maker has it from the start. */
lo_status lo_maker_chart(lo_context *ctx, lo_maker *maker);

/* Gives the level the best line from its start, at which the task must be aimed. */
lo_status lo_maker_find_line(lo_context *ctx, lo_maker *maker, lo_effort effort,
                             const lo_attempt *known);

/* No best solution has more presses than this. */
uint64_t lo_maker_ceiling(const lo_maker *maker);

/* Refuses an exact count. `limit` is the most that was found, or a bound that refused it at once.
 */
lo_status lo_not_reached(lo_context *ctx, lo_maker *maker, uint64_t wanted, uint64_t limit,
                         uint64_t found, uint64_t bound);

/* Refuses a level of any count. */
lo_status lo_none_unsolved(lo_context *ctx, const char *field, const char *message);

/* ---- In scramble.c ---- */

/* Sets the level's start to the one that the presses solve, and aims the task at it. */
lo_status lo_maker_set_start(lo_context *ctx, lo_maker *maker, const lo_board *presses);

/* Shortens the level's presses, and sets its counts and its verdict. */
lo_status lo_maker_solve(lo_context *ctx, lo_maker *maker);

lo_status lo_make_any(lo_context *ctx, lo_maker *maker);

/* The climb of free play. Unless the maker is unhurried, it also halts when a search is left
 * unproved. Unless NULL, `summit` gets the record's presses. */
lo_status lo_climb_freely(lo_context *ctx, lo_maker *maker, uint64_t first_stride, lo_board *summit,
                          lo_ascent *ascent);

/* ---- Each in a file of its own ---- */

lo_status lo_make_lit_only(lo_context *ctx, lo_maker *maker, const lo_order *order);
lo_status lo_make_symmetric(lo_context *ctx, lo_maker *maker, const lo_order *order);

/* ---- In generate_charted.c ---- */

/* Draws evenly from the states that need from `least` to `most` moves, or else from those that
 * need the most of any. `hardest` gets that number. */
lo_status lo_make_by_chart(lo_context *ctx, lo_maker *maker, uint64_t least, uint64_t most,
                           uint64_t *hardest);
lo_status lo_make_with_stops(lo_context *ctx, lo_maker *maker, const lo_order *order);

#endif
