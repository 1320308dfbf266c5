/* What every method of the two-state search shares: a meter of work, and the results so far.
 *
 * Work is estimated, in units of about a nanosecond, and never measured. Budgets in these units
 * therefore give the same steps on every machine. */
#ifndef LO_SEARCH_BINARY_PROGRESS_H
#define LO_SEARCH_BINARY_PROGRESS_H

#include "base/bits.h"
#include "base/context.h"
#include "base/random.h"
#include "search/search.h"

typedef struct {
    lo_context *ctx;
    const lo_search_goal *goal;
    lo_search_outcome found;  /* on the cells that are being searched now */
    lo_search_outcome others; /* on all the other cells */
    uint64_t spent, next_poll, poll_interval;
    lo_random random;
} lo_progress;

lo_progress lo_progress_begin(lo_context *ctx, const lo_search_goal *goal, uint64_t press_count);

/* A cancellation point. LO_TIMED_OUT also stands for a goal that has been met. */
lo_status lo_progress_poll(lo_progress *progress);

static inline lo_status lo_spend(lo_progress *progress, uint64_t work)
{
    progress->spent += work;
    return progress->spent < progress->next_poll ? LO_OK : lo_progress_poll(progress);
}

/* Copies a solution to best if it is shorter, or as short and smaller. Returns its press count. */
uint64_t lo_progress_offer(lo_progress *progress, lo_board *best, const lo_board *solution);

/* Records that every solution not yet looked at has at least this many presses. */
void lo_progress_prove(lo_progress *progress, uint64_t unseen_presses);

/* Records that no solution is left to look at. */
static inline void lo_progress_settle(lo_progress *progress)
{
    lo_progress_prove(progress, UINT64_MAX);
}

/* These two work in steps, since touching fresh pages is slow. */
lo_status lo_progress_zero(lo_progress *progress, void *block, size_t bytes);
lo_status lo_progress_copy(lo_progress *progress, lo_board *into, const lo_board *from);

/* presses += Σ digits[i] × generator i, after a cancellation point. */
lo_status lo_progress_add(lo_progress *progress, const uint8_t *digits, lo_board *presses);

/* Whether a method's status leaves the search to be carried on by another method. */
static inline bool lo_progress_is_open(const lo_progress *progress, lo_status status)
{
    return !progress->found.settled && (status == LO_OK || status == LO_NO_MEMORY);
}

#endif
