/* The search for the best solution. It sees one solution, the quiet patterns and their wires, and
 * never a shape.
 *
 * driver/ runs it, by its table of the methods in the other folders. This folder holds what they
 * all share, and includes none of them. docs/search.md has the arguments. */
#ifndef LO_SEARCH_SEARCH_H
#define LO_SEARCH_SEARCH_H

#include "base/quiet.h"
#include "search/ending.h"
#include "search/objective.h"

typedef struct {
    const lo_quiet_space *quiet; /* at least one generator */
    uint64_t lower_bound;        /* on the cost: what the caller has proved already */
    /* 0 asks for the best solution. Otherwise the question is only whether any costs less than
     * this: the search may stop once it has one, or once its bound reaches this cost. */
    uint64_t to_beat;
    const uint32_t *costs;       /* as in objective.h; NULL makes the cost the press count */
    bool ties_may_stay_open;     /* once the bound meets the cost, only so much more is spent */
    lo_wires *wires;             /* or NULL, where the patterns come from no lights */
    bool unhurried;              /* the search deadline does not apply */
    bool reports;                /* to the context's `progress` */
    const uint8_t *turn_presses; /* as in objective.h */
    lo_part part;                /* a method that can may search only this share */
} lo_search_goal;

typedef struct {
    lo_price price;
    uint64_t lower_bound; /* on the cost */
    /* The presses are the best in the order of objective.h, whatever method, CPU or memory was
     * used. Generated levels rely on this. */
    bool settled;
    bool in_part; /* `settled` says only that the goal's share has nothing better */
} lo_search_outcome;

/* Replaces presses, a solution, with one that is no worse. When time or memory runs out the best
 * so far is left in place, and the ending says why it is not settled. The steps taken never depend
 * on the clock, so more time never gives a dearer solution. */
lo_ending lo_search(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                    lo_search_outcome *outcome);

#endif
