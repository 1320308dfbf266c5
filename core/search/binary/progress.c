#include "search/binary/progress.h"

#include "base/board.h"

#include <string.h>

enum {
    POLL_INTERVAL = 1 << 17,
    /* Once it has beaten to_beat, a search still goes on this far in the hope of the shortest. */
    GRACE = 1 << 23,
    STEP_BYTES = 1 << 17
};

lo_progress lo_progress_begin(lo_context *ctx, const lo_search_goal *goal, uint64_t press_count)
{
    return (lo_progress){.ctx = ctx,
                         .goal = goal,
                         .found = {.press_count = press_count, .settled = press_count == 0},
                         .poll_interval = POLL_INTERVAL};
}

static bool goal_is_met(const lo_progress *progress)
{
    uint64_t to_beat = progress->goal->to_beat;
    uint64_t count = progress->found.press_count + progress->others.press_count;
    uint64_t bound = progress->found.lower_bound + progress->others.lower_bound;
    if (to_beat == 0)
        return false;
    return lo_most(bound, progress->goal->lower_bound) >= to_beat ||
           (count < to_beat && progress->spent > GRACE);
}

lo_status lo_progress_poll(lo_progress *progress)
{
    progress->next_poll = progress->spent + progress->poll_interval;
    LO_TRY(lo_search_checkpoint(progress->ctx));
    return goal_is_met(progress) ? LO_TIMED_OUT : LO_OK;
}

uint64_t lo_progress_offer(lo_progress *progress, lo_board *best, const lo_board *solution)
{
    uint64_t count = lo_board_sum(solution);
    uint64_t best_count = progress->found.press_count;
    if (count < best_count || (count == best_count && lo_board_compare(solution, best) < 0)) {
        lo_board_copy(best, solution);
        progress->found.press_count = count;
    }
    return count;
}

void lo_progress_prove(lo_progress *progress, uint64_t unseen_presses)
{
    lo_search_outcome *found = &progress->found;
    found->lower_bound = lo_most(found->lower_bound, lo_least(unseen_presses, found->press_count));
    found->settled |= unseen_presses > found->press_count;
}

lo_status lo_progress_zero(lo_progress *progress, void *block, size_t bytes)
{
    for (size_t done = 0; done < bytes; done += STEP_BYTES) {
        size_t step = lo_least(STEP_BYTES, bytes - done);
        memset((char *)block + done, 0, step);
        LO_TRY(lo_spend(progress, step / 4));
    }
    return LO_OK;
}

lo_status lo_progress_copy(lo_progress *progress, lo_board *into, const lo_board *from)
{
    size_t bytes = lo_board_words(from) * sizeof(uint64_t);
    for (size_t done = 0; done < bytes; done += STEP_BYTES) {
        size_t step = lo_least(STEP_BYTES, bytes - done);
        memcpy((char *)into->words + done, (const char *)from->words + done, step);
        LO_TRY(lo_spend(progress, step / 4));
    }
    return LO_OK;
}

lo_status lo_progress_add(lo_progress *progress, const uint8_t *digits, lo_board *presses)
{
    const lo_quiet_space *quiet = progress->goal->quiet;
    progress->spent += 2 * lo_board_words(presses) + quiet->generators;
    LO_TRY(lo_progress_poll(progress));
    return quiet->add(progress->ctx, quiet, digits, presses);
}
