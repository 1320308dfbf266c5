/* Quiet patterns that share no cells can be chosen apart: the smallest of the shortest solutions is
 * the smallest of the shortest on each component. Every round gives each component that is not yet
 * settled twice the work of the last, so no hard one holds up an easy one. */
#include "search/binary/methods.h"
#include "search/binary/rows.h"

#include <float.h>
#include <string.h>

enum {
    FIRST_BUDGET = 1 << 15,
    /* A certain proof may cost this many times what has been tried in vain to avoid it. */
    PROOF_ALLOWANCE = 32,
    SMALL_DIMENSION = 16,
    /* Information sets are unlikely to prove more presses than this on each. */
    PRESSES_PER_SET = 8
};

typedef struct {
    size_t parent;  /* of a row, in the union-find forest */
    size_t size;    /* of a root: its rows */
    size_t end;     /* of a root: where its rows end, once they are together */
    uint64_t *row;  /* while the rows are being moved */
    uint64_t bound; /* of a root */
    bool settled;
} member;

/* Gives each row a cell that no other has. The overlaps that then remain are unavoidable. */
static lo_status reduce(lo_progress *progress, lo_part *whole)
{
    uint64_t *reached = whole->spare[0];
    uint64_t *shared = whole->spare[1];
    memset(reached, 0, whole->words * sizeof *reached);
    memset(shared, 0, whole->words * sizeof *shared);
    for (size_t row = 0; row < whole->dimension; row++) {
        for (size_t i = 0; i < whole->words; i++) {
            shared[i] |= reached[i] & whole->rows[row][i];
            reached[i] |= whole->rows[row][i];
        }
        LO_TRY(lo_spend(progress, whole->words));
    }
    /* Rows that have such a cell from the start keep it, and go to the end. */
    size_t lacking = 0;
    for (size_t row = 0; row < whole->dimension; row++) {
        if (lo_rows_pick(progress, whole, row, shared) == SIZE_MAX)
            lo_rows_swap(whole, row, lacking++);
        LO_TRY(lo_spend(progress, whole->words));
    }
    for (size_t row = 0; row < lacking; row++)
        LO_TRY(lo_rows_pivot(progress, whole, row, lo_rows_pick(progress, whole, row, NULL), NULL));
    return LO_OK;
}

static size_t root_of(member *members, size_t row)
{
    while (members[row].parent != row)
        row = members[row].parent = members[members[row].parent].parent;
    return row;
}

/* Unites the rows that overlap in one word, by keeping the disjoint groups of cells seen in it. */
static lo_status unite(lo_progress *progress, const lo_part *whole, member *members, size_t word)
{
    uint64_t group_cells[64];
    size_t group_row[64];
    size_t groups = 0;
    for (size_t row = 0; row < whole->dimension; row++) {
        uint64_t cells = whole->rows[row][word];
        if (!cells)
            continue;
        size_t kept = 0;
        for (size_t g = 0; g < groups; g++)
            if (group_cells[g] & cells) {
                cells |= group_cells[g];
                members[root_of(members, row)].parent = root_of(members, group_row[g]);
            } else {
                group_cells[kept] = group_cells[g];
                group_row[kept++] = group_row[g];
            }
        group_cells[kept] = cells;
        group_row[kept] = row;
        groups = kept + 1;
        LO_TRY(lo_spend(progress, 8 + groups));
    }
    return lo_spend(progress, 4 * whole->dimension);
}

/* Puts the rows of each component together. */
static lo_status split(lo_progress *progress, lo_part *whole, member *members)
{
    LO_TRY(reduce(progress, whole));
    for (size_t row = 0; row < whole->dimension; row++)
        members[row] = (member){.parent = row, .row = whole->rows[row]};
    for (size_t word = 0; word < whole->words; word++)
        LO_TRY(unite(progress, whole, members, word));
    for (size_t row = 0; row < whole->dimension; row++)
        members[root_of(members, row)].size++;
    for (size_t row = 0, start = 0; row < whole->dimension; start += members[row++].size)
        members[row].end = start;
    for (size_t row = 0; row < whole->dimension; row++)
        whole->rows[members[root_of(members, row)].end++] = members[row].row;
    return LO_OK;
}

static lo_status attempt(lo_progress *progress, lo_part *part, uint64_t budget)
{
    double allowance = (double)budget * PROOF_ALLOWANCE;
    if (part->dimension <= SMALL_DIMENSION)
        return lo_search_columns(progress, part, DBL_MAX);
    bool light = progress->found.press_count * part->dimension <= PRESSES_PER_SET * part->cells;
    lo_status status = lo_search_information_sets(progress, part, light ? budget : budget / 4);
    if (lo_progress_is_open(progress, status) && part->dimension <= LO_MAX_DIGITS &&
        budget >= part->cells)
        status = lo_search_columns(progress, part, allowance);
    if (lo_progress_is_open(progress, status))
        status = lo_search_locally(progress, part, light ? budget / 4 : budget);
    return status;
}

/* Turns the progress to one component for an attempt on it, and then back to the whole. */
static lo_status attempt_within(lo_progress *progress, lo_part *part, member *component,
                                uint64_t budget)
{
    lo_search_outcome *found = &progress->found;
    lo_search_outcome *others = &progress->others;
    uint64_t count = lo_words_weight(part->presses, part->words);
    others->press_count = found->press_count - count;
    others->lower_bound = found->lower_bound - component->bound;
    *found = (lo_search_outcome){count, component->bound, count == 0};

    lo_status status = found->settled ? LO_OK : attempt(progress, part, budget);
    component->bound = found->lower_bound;
    component->settled = found->settled;
    *found = (lo_search_outcome){found->press_count + others->press_count,
                                 found->lower_bound + others->lower_bound, false};
    *others = (lo_search_outcome){0};
    return status;
}

/* Leaves the cells that the rows reach in the part's first spare row. */
static lo_status find_reach(lo_progress *progress, const lo_part *part)
{
    memset(part->spare[0], 0, part->words * sizeof(uint64_t));
    for (size_t row = 0; row < part->dimension; row++) {
        for (size_t i = 0; i < part->words; i++)
            part->spare[0][i] |= part->rows[row][i];
        LO_TRY(lo_spend(progress, lo_row_work(part)));
    }
    return LO_OK;
}

static lo_status visit(lo_progress *progress, lo_part *whole, member *component, uint64_t budget)
{
    lo_part view = *whole;
    view.rows += component->end - component->size;
    view.dimension = component->size;
    LO_TRY(find_reach(progress, &view));
    lo_part part;
    lo_status status = lo_part_extract(progress, &part, &view, view.spare[0]);
    if (status == LO_OK) {
        status = attempt_within(progress, &part, component, budget);
        lo_part_deposit(&part, whole, view.spare[0]);
    }
    lo_part_clear(progress->ctx, &part);
    return status;
}

static lo_status search_in_rounds(lo_progress *progress, lo_part *whole, member *members)
{
    LO_TRY(split(progress, whole, members));
    LO_TRY(find_reach(progress, whole));
    for (size_t i = 0; i < whole->words; i++)
        progress->found.lower_bound += lo_popcount(whole->presses[i] & ~whole->spare[0][i]);

    /* A round must be worth taking the components out for. */
    uint64_t budget = lo_most(FIRST_BUDGET, 4 * whole->words * whole->dimension);
    for (bool open = true; open; budget = lo_least(2 * budget, (uint64_t)1 << 50)) {
        open = false;
        for (member *component = members; component < members + whole->dimension; component++)
            if (component->size && !component->settled) {
                LO_TRY(visit(progress, whole, component, budget));
                open |= !component->settled;
            }
    }
    lo_progress_settle(progress);
    return LO_OK;
}

lo_status lo_search_components(lo_progress *progress, lo_board *presses)
{
    lo_part whole;
    lo_status status = lo_part_load(progress, &whole, presses, 0, presses->rows);
    if (status == LO_OK) {
        member *members = lo_alloc(progress->ctx, whole.dimension, sizeof *members);
        status = members ? search_in_rounds(progress, &whole, members) : LO_NO_MEMORY;
        lo_part_store(&whole, presses);
        lo_free(progress->ctx, members);
    }
    lo_part_clear(progress->ctx, &whole);
    return status;
}
