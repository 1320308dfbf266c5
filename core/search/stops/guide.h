/* What is still to be done from a state of a game with stops, at the least. No move lowers a bound
 * by more than it costs, so a best-first search that goes by them finds the best line first. */
#ifndef LO_SEARCH_STOPS_GUIDE_H
#define LO_SEARCH_STOPS_GUIDE_H

#include "search/game/chart.h"
#include "search/stops/counts.h"

typedef struct {
    const lo_game *game;
    const lo_counts *counts;
    const lo_chart *chart; /* or NULL */
    uint64_t cheapest;
    bool all_fixed;        /* the counts alone then tell a target */
    uint64_t widest;       /* the most that one press moves the lights that matter, in all */
    uint64_t most_reached; /* and how many of them it reaches */
    uint8_t *longest;      /* for each button, the most presses in a row that the stops allow */
} lo_guide;

typedef struct {
    lo_price price; /* no presses at a target; LO_UNREACHABLE if it is known to have no line */
    uint64_t runs;  /* of one button each */
    uint64_t guess; /* no bound: the presses that the counts in hand would take */
} lo_outlook;

/* The caller has set the first four fields, and made the array. */
void lo_guide_init(lo_guide *guide);

/* `net` is the counts less the moves that have been made. */
lo_outlook lo_look_ahead(const lo_guide *guide, const uint8_t *lights, const int32_t *net);

/* Whether every count is fixed, and a line of this price makes just those presses. */
bool lo_counts_suffice(const lo_guide *guide, lo_price price);

#endif
