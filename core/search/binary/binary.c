/* Picks the methods for a board by its nullity and by the memory at hand. Whichever runs out of
 * memory hands over to a leaner one. */
#include "search/binary/methods.h"

#include "base/board.h"

enum {
    /* With up to this many generators, each method is the quickest. */
    ENUMERATED = 3,
    ENUMERATED_IF_LARGE = 6,
    TRANSFORMED = 18,
    ENUMERATED_AT_LAST = 24,

    FIRST_STEPS = 16,
    MAX_PART_BYTES = 32 << 20
};

static size_t part_allowance(const lo_context *ctx)
{
    return lo_least(MAX_PART_BYTES, lo_memory_left(ctx) / 3);
}

static lo_status search_without_basis(lo_progress *progress, lo_board *presses)
{
    size_t generators = progress->goal->quiet->generators;
    if (generators <= ENUMERATED_IF_LARGE)
        return lo_enumerate(progress, presses);

    /* A few steps usually beat a random solution long before the samples are gathered. */
    lo_status status = lo_wander(progress, presses, FIRST_STEPS);
    size_t bytes = part_allowance(progress->ctx);
    if (lo_progress_is_open(progress, status))
        status = lo_search_samples(progress, presses, bytes);
    if (lo_progress_is_open(progress, status) && generators <= LO_MAX_DIGITS) {
        size_t strips = lo_part_size(generators, presses->rows * presses->cols) / (bytes + 1) + 1;
        status = lo_search_strips(progress, presses, (presses->rows + strips - 1) / strips);
    }
    if (!lo_progress_is_open(progress, status))
        return status;
    return generators <= ENUMERATED_AT_LAST ? lo_enumerate(progress, presses)
                                            : lo_wander(progress, presses, UINT64_MAX);
}

static lo_status search(lo_progress *progress, lo_board *presses)
{
    size_t generators = progress->goal->quiet->generators;
    lo_status status = LO_OK;
    if (generators <= ENUMERATED)
        status = lo_enumerate(progress, presses);
    else if (lo_part_size(generators, presses->rows * presses->cols) <=
             part_allowance(progress->ctx))
        status = generators <= TRANSFORMED ? lo_search_strips(progress, presses, presses->rows)
                                           : lo_search_components(progress, presses);
    return lo_progress_is_open(progress, status) ? search_without_basis(progress, presses) : status;
}

lo_status lo_search_binary(lo_context *ctx, const lo_search_goal *goal, lo_board *presses,
                           lo_search_outcome *outcome)
{
    lo_progress progress = lo_progress_begin(ctx, goal, lo_board_sum(presses));
    lo_status status = progress.found.settled ? LO_OK : search(&progress, presses);
    *outcome = progress.found;
    outcome->lower_bound = lo_most(outcome->lower_bound, goal->lower_bound);
    return status == LO_CANCELLED ? status : LO_OK;
}
