/* The search for the fewest presses. It sees one solution and the quiet patterns, never a shape. */
#ifndef LO_SEARCH_SEARCH_H
#define LO_SEARCH_SEARCH_H

#include "base/quiet.h"

typedef struct {
    const lo_quiet_space *quiet; /* at least one generator */
    uint64_t lower_bound;        /* what the caller has proved already */
    /* 0 asks for the lexicographically smallest of the shortest solutions. Otherwise the question
     * is only whether any is shorter than this: the search may stop once it has one, or once its
     * bound reaches this count. */
    uint64_t to_beat;
} lo_search_goal;

typedef struct {
    uint64_t press_count;
    uint64_t lower_bound;
    /* The presses are the lexicographically smallest of the shortest, whatever method, CPU or
     * memory was used. Generated levels rely on this. */
    bool settled;
} lo_search_outcome;

/* Replaces presses, a solution, with one that is no longer. When time or memory runs out the best
 * so far is returned with LO_OK, so LO_CANCELLED is the only failure. The steps taken never depend
 * on the clock, so more time never gives a longer solution. */
lo_status lo_search_binary(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                           lo_search_outcome *outcome);

/* The same, for more than two states. */
lo_status lo_search_modular(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                            lo_search_outcome *outcome);

static inline lo_status lo_search(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                                  lo_search_outcome *outcome)
{
    return (presses->states == 2 ? lo_search_binary : lo_search_modular)(ctx, goal, presses,
                                                                         outcome);
}

#endif
