#include "search/binary/tree_plan.h"

/* A row's set of ties includes itself. */
static lo_ending find_ties(lo_searcher *searcher, const lo_bit_coset *coset, lo_tree_plan *plan,
                           uint64_t *ties)
{
    size_t words = plan->words;
    for (unsigned pass = 0; pass < 2; pass++)
        for (size_t row = 0; row < coset->dimension; row++) {
            size_t work = coset->words;
            for (size_t word = 0; word < coset->words; word++)
                for (uint64_t left = coset->rows[row][word]; left;
                     left &= left - 1, work += words) {
                    uint64_t *signature =
                        plan->signatures + (word * 64 + lo_lowest_bit(left)) * words;
                    for (size_t i = 0; pass == 1 && i < words; i++)
                        ties[row * words + i] |= signature[i];
                    signature[row / 64] |= (uint64_t)1 << row % 64;
                }
            LO_TRY(lo_spend(searcher, work));
        }
    return LO_FINISHED;
}

/* Lists a row's ties but itself, unless they are too many. */
static bool list_ties(const uint64_t *ties, size_t words, lo_tree_step *step)
{
    step->tie_count = 0;
    for (size_t word = 0; word < words; word++)
        for (uint64_t left = ties[step->row * words + word]; left; left &= left - 1) {
            uint32_t other = (uint32_t)(word * 64 + lo_lowest_bit(left));
            if (other == step->row)
                continue;
            if (step->tie_count == LO_MAX_TIES)
                return false;
            step->ties[step->tie_count++] = other;
        }
    return true;
}

/* Rows that would make the fewest new ties go first, and of those the one with the fewest ties. */
static uint32_t drawback(const uint64_t *ties, size_t words, uint32_t row)
{
    lo_tree_step step = {.row = row};
    if (!list_ties(ties, words, &step))
        return UINT32_MAX;
    uint32_t made = 0;
    for (uint32_t i = 0; i < step.tie_count; i++)
        for (uint32_t j = 0; j < i; j++)
            made += !lo_bit(ties + step.ties[i] * words, step.ties[j]);
    return made * (LO_MAX_TIES + 1) + step.tie_count;
}

static lo_ending take_rows(lo_searcher *searcher, lo_tree_plan *plan, uint32_t rows, uint64_t *ties)
{
    size_t words = plan->words;
    LO_WORKSPACE(searcher->ctx, uint32_t, drawbacks, rows);
    for (uint32_t row = 0; row < rows; row++)
        drawbacks[row] = drawback(ties, words, row);
    uint64_t entries = 0;
    for (uint32_t at = 0; at < rows; at++) {
        lo_tree_step *step = &plan->steps[at];
        for (uint32_t row = 1; row < rows; row++)
            step->row = drawbacks[row] < drawbacks[step->row] ? row : step->row;
        if (drawbacks[step->row] == UINT32_MAX)
            return LO_FINISHED;
        list_ties(ties, words, step);
        for (uint32_t i = 0; i < step->tie_count; i++) {
            uint64_t *other = ties + step->ties[i] * words;
            for (size_t word = 0; word < words; word++)
                other[word] |= ties[step->row * words + word];
            lo_bit_flip(other, step->row);
        }
        for (uint32_t i = 0; i < step->tie_count; i++)
            drawbacks[step->ties[i]] = drawback(ties, words, step->ties[i]);
        drawbacks[step->row] = UINT32_MAX;
        plan->step_of[step->row] = at;
        plan->most_ties = (unsigned)lo_most(plan->most_ties, step->tie_count);
        entries += (uint64_t)1 << step->tie_count;
        LO_TRY(lo_spend(searcher, rows + 100 * step->tie_count));
    }
    plan->entries = entries;
    return LO_FINISHED;
}

lo_ending lo_plan_tree(lo_searcher *searcher, const lo_bit_coset *coset, lo_tree_plan *plan)
{
    uint32_t rows = (uint32_t)coset->dimension;
    size_t words = lo_words_for(rows);
    uint64_t bytes = (uint64_t)coset->cells * words * sizeof(uint64_t) +
                     rows * (sizeof(lo_tree_step) + sizeof(uint32_t));
    *plan = (lo_tree_plan){words, lo_alloc(searcher->ctx, bytes, 1), .entries = UINT64_MAX};
    if (!plan->signatures)
        return LO_NO_ROOM;
    LO_TRY(lo_searcher_fill(searcher, plan->signatures, NULL, (size_t)bytes));
    plan->steps = (lo_tree_step *)(plan->signatures + coset->cells * words);
    plan->step_of = (uint32_t *)(plan->steps + rows);
    LO_WORKSPACE(searcher->ctx, uint64_t, ties, (uint64_t)rows * words);
    LO_TRY(find_ties(searcher, coset, plan, ties));
    LO_TRY(take_rows(searcher, plan, rows, ties));
    for (lo_tree_step *step = plan->steps; step < plan->steps + rows; step++) {
        step->parent = rows;
        for (uint32_t i = 0; i < step->tie_count; i++)
            step->parent = (uint32_t)lo_least(step->parent, plan->step_of[step->ties[i]]);
    }
    return LO_FINISHED;
}
