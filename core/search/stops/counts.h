/* With stops a light never wraps, so the net presses of any line solve the puzzle's equations over
 * the whole numbers. Most often that fixes them, and only their order is left to find. */
#ifndef LO_SEARCH_STOPS_COUNTS_H
#define LO_SEARCH_STOPS_COUNTS_H

#include "search/game/game.h"

typedef struct {
    enum {
        LO_COUNTS_UNKNOWN, /* the equations or their numbers are too large */
        LO_COUNTS_FOUND,
        LO_COUNTS_FAIL /* no presses add up to the change */
    } outcome;
    /* For each button; all zero unless found. */
    int32_t *net;   /* in one solution, with few presses */
    bool *fixed;    /* every solution has that net */
    int16_t *drift; /* or else, unless 0: every solution has net + k × drift, with one k for all */
} lo_counts;

/* The caller has made the arrays. */
lo_ending lo_solve_counts(const lo_play_state *play, lo_counts *counts);

#endif
