/* From any solution to the shortest, by the cheapest argument that applies. */
#ifndef LO_QUESTION_SHORTEST_H
#define LO_QUESTION_SHORTEST_H

#include "question/task.h"
#include "search/objective.h"

typedef struct {
    bool skip_search;
    uint64_t to_beat; /* as in lo_search_goal */
    /* A seed's next draws depend on the presses. They are then fixed by the puzzle and the presses
     * given, whatever the search's methods; where they are not, the verdict is unknown. */
    bool for_seed;
    bool unhurried;   /* the search deadline does not apply */
    bool must_decide; /* where order matters: whether there is any line, even past that deadline */
    bool must_settle; /* prove the best solution, even past the search deadline, or fail */
    lo_part part;
    bool *part_is_settled; /* with a part: set if the search has settled only its share */
} lo_effort;

/* The kind of proof that the task's minimum has. */
lo_proof lo_proof_for(const lo_task *task);

/* Shortens the presses as far as it can, confirms them, and says whether they are the shortest.
 * With a cost to beat it may stop early; the bound then tells whether that cost is minimal. Where a
 * seed's search is unhurried it must be proved, and so whatever stops it is a failure. */
lo_status lo_shorten(lo_context *ctx, const lo_task *task, lo_effort effort, lo_board *presses,
                     lo_price *price, lo_minimality *minimality);

#endif
