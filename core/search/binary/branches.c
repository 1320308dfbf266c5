/* One pattern that spans the board, such as the one that a uniform target adds, ties many small
 * components into a single hard one. Once it is decided, they fall apart again. */
#include "search/binary/methods.h"
#include "search/binary/rows.h"

#include <string.h>

enum { MAX_WIDE_ROWS = 8 };

/* Moves the rows with at least half the cells of the widest to the end, and counts them. */
static lo_status set_wide_rows_aside(lo_progress *progress, lo_part *part, size_t *count)
{
    uint64_t widest = 0;
    for (size_t row = 0; row < part->dimension; row++) {
        widest = lo_most(widest, lo_words_weight(part->rows[row], part->words));
        LO_TRY(lo_spend(progress, lo_row_work(part)));
    }
    for (size_t row = part->dimension; row-- > 0 && *count <= MAX_WIDE_ROWS;) {
        if (2 * lo_words_weight(part->rows[row], part->words) >= widest)
            lo_rows_swap(part, row, part->dimension - ++*count);
        LO_TRY(lo_spend(progress, lo_row_work(part)));
    }
    return LO_OK;
}

/* A branch has a progress of its own, since its bound holds for no other branch. */
static lo_status search_branch(lo_progress *progress, lo_part *rest,
                               const lo_components *components, uint64_t budget, uint64_t *unseen)
{
    lo_search_goal shortest = {.quiet = progress->goal->quiet};
    lo_progress branch = *progress;
    branch.goal = &shortest;
    branch.found = (lo_search_outcome){.press_count = lo_words_weight(rest->presses, rest->words)};
    lo_status status = lo_search_first_round(&branch, rest, components, budget);
    if (!branch.found.settled)
        *unseen = lo_least(*unseen, branch.found.lower_bound);
    progress->spent = branch.spent;
    progress->random = branch.random;
    return status;
}

/* The branches follow a Gray code over the rows that the rest lacks. */
static lo_status search_each(lo_progress *progress, lo_part *part, lo_part *rest,
                             const lo_components *components, uint64_t budget)
{
    size_t wide = part->dimension - rest->dimension;
    uint64_t unseen = UINT64_MAX;
    memcpy(rest->presses, part->presses, part->words * sizeof(uint64_t));
    for (uint64_t i = 0; !(i >> wide); i++) {
        if (i > 0)
            lo_words_xor(rest->presses, part->rows[rest->dimension + lo_lowest_bit(i)],
                         part->words);
        lo_status status = search_branch(progress, rest, components, budget >> wide, &unseen);
        lo_rows_offer(progress, part, rest->presses);
        LO_TRY(status);
        LO_TRY(lo_spend(progress, lo_row_work(part)));
    }
    lo_progress_prove(progress, unseen);
    return LO_OK;
}

lo_status lo_search_branches(lo_progress *progress, lo_part *part, uint64_t budget)
{
    size_t wide = 0;
    LO_TRY(set_wide_rows_aside(progress, part, &wide));
    if (wide > MAX_WIDE_ROWS || wide == part->dimension || budget >> wide < part->cells)
        return LO_OK;
    lo_part rest = *part;
    rest.dimension -= wide;
    rest.presses = lo_alloc(progress->ctx, part->words, sizeof(uint64_t));
    if (!rest.presses)
        return LO_NO_MEMORY;
    lo_components components;
    lo_status status = lo_split(progress, &rest, &components);
    if (status == LO_OK && components.most_rows <= rest.dimension - rest.dimension / 8 - 1)
        status = search_each(progress, part, &rest, &components, budget);
    lo_free(progress->ctx, components.list);
    lo_free(progress->ctx, rest.presses);
    return status;
}
