/* Information sets. The pivots of an echelon form determine a solution, so the solutions with few
 * presses there are few, and can be listed. One that is not listed for any of t disjoint sets, each
 * up to d presses, has at least t × (d + 1) in all (Brouwer and Zimmermann). */
#include "search/modular/coset.h"

#include <assert.h>

static unsigned presses_at(const lo_coset *coset, size_t row)
{
    return ((const uint8_t *)coset->point)[coset->pivots[row].column];
}

/* Gives each pivot from `row` on its fewest presses, for as long as the total is within the limit.
 * Returns the row after the last that it did. */
static size_t descend(lo_coset *coset, size_t row, uint64_t *spent, uint64_t limit)
{
    const lo_matrix *m = &coset->matrix;
    for (; row < coset->rows && *spent <= limit; row++) {
        lo_pivot *pivot = &coset->pivots[row];
        if (presses_at(coset, row) >= pivot->step) {
            lo_residues_subtract(m->q, coset->point, lo_matrix_row(m, row),
                                 presses_at(coset, row) / pivot->step, m->words);
            coset->searcher->spent += m->words / 2;
        }
        *spent += presses_at(coset, row);
    }
    return row;
}

/* Offers every solution with at most `limit` presses on the pivots, in the lexicographic order of
 * those, until one has no more than `enough` in all. */
static lo_status visit_light(lo_coset *coset, uint64_t limit, uint64_t enough)
{
    const lo_matrix *m = &coset->matrix;
    uint64_t spent = 0;
    for (size_t row = 0;;) {
        size_t start = row;
        row = descend(coset, row, &spent, limit);
        if (spent <= limit) {
            uint64_t press_count = lo_coset_step(coset, coset->zero);
            lo_coset_offer(coset, press_count);
            if (press_count <= enough)
                return LO_OK;
        }
        LO_TRY(lo_spend(coset->searcher, 16 + 3 * (row - start) + m->words / 2));
        for (; row > 0; spent -= presses_at(coset, --row)) {
            unsigned step = coset->pivots[row - 1].step;
            if (spent + step <= limit && presses_at(coset, row - 1) + step < m->q)
                break;
        }
        if (row == 0)
            return LO_OK;
        lo_residues_subtract(m->q, coset->point, lo_matrix_row(m, row - 1), m->q - 1, m->words);
        spent += coset->pivots[row - 1].step;
    }
}

static void shuffle(lo_random *random, uint32_t *columns, size_t count)
{
    for (size_t i = count; i > 1; i--) {
        size_t other = lo_random_below(random, i);
        uint32_t held = columns[i - 1];
        columns[i - 1] = columns[other];
        columns[other] = held;
    }
}

static lo_status load_with_order(lo_coset *coset)
{
    lo_searcher *searcher = coset->searcher;
    lo_notes *notes = coset->notes;
    LO_TRY(lo_coset_load(coset));
    if (notes->ordered)
        return LO_OK;
    notes->ordered = true;
    for (uint32_t i = 0; i < coset->component->cells; i++)
        notes->order[i] = notes->order[coset->component->cells + i] = i;
    shuffle(&searcher->random, notes->order, coset->component->cells);
    return LO_OK;
}

/* Moves the pivots, which are in the same order as the columns, to the front. They are then the
 * pivots again whenever the echelon form starts there. */
static void claim_pivots(const lo_coset *coset, uint32_t *columns)
{
    for (size_t row = 0, at = 0; row < coset->rows; row++, at++) {
        while (columns[at] != coset->pivots[row].column)
            at++;
        columns[at] = columns[row];
        columns[row] = coset->pivots[row].column;
    }
}

lo_status lo_coset_prove(lo_coset *coset)
{
    lo_searcher *searcher = coset->searcher;
    lo_notes *notes = coset->notes;
    LO_TRY(load_with_order(coset));
    uint32_t *columns = notes->order + notes->columns_done;
    bool complete = false;
    LO_TRY(
        lo_coset_echelon(coset, columns, coset->component->cells - notes->columns_done, &complete));
    if (complete) {
        uint64_t before = searcher->spent;
        LO_TRY(visit_light(coset, notes->depth, 0));
        notes->step_work = searcher->spent - before;
        claim_pivots(coset, columns);
        notes->columns_done += (uint32_t)coset->rows;
        notes->sets_done++;
        lo_prove_presses(searcher, ++notes->unseen);
    }
    if (!complete || notes->sets_done == notes->sets) {
        notes->sets = notes->sets_done;
        notes->sets_done = notes->columns_done = 0;
        notes->depth++;
        notes->step_work *= 1 + coset->component->generator_count / notes->depth;
    }
    return LO_OK;
}

lo_status lo_coset_break_tie(lo_coset *coset)
{
    uint64_t fewest = coset->searcher->found.price.presses;
    assert(!coset->searcher->tariff.costs && coset->searcher->found.lower_bound == fewest);
    LO_TRY(lo_coset_load(coset));
    LO_TRY(lo_coset_echelon(coset, NULL, coset->component->cells, NULL));
    LO_TRY(visit_light(coset, fewest, fewest));
    lo_settle(coset->searcher);
    return LO_OK;
}

/* Pivots where the walker has no presses make it the centre of the sets that are listed. */
static void put_unpressed_first(const lo_coset *coset, uint32_t *columns)
{
    for (size_t at = 0, front = 0; at < coset->columns; at++) {
        uint32_t column = columns[at];
        if (lo_board_bytes(&coset->notes->walker, 0)[column] <= (coset->matrix.q - 1) / 16) {
            columns[at] = columns[front];
            columns[front++] = column;
        }
    }
}

lo_status lo_coset_improve(lo_coset *coset)
{
    lo_searcher *searcher = coset->searcher;
    lo_notes *notes = coset->notes;
    LO_TRY(load_with_order(coset));
    uint32_t *columns = notes->order + coset->component->cells;
    shuffle(&searcher->random, columns, coset->component->cells);
    LO_TRY(lo_spend(searcher, 8 * coset->component->cells));
    if (lo_random_below(&searcher->random, 2))
        put_unpressed_first(coset, columns);
    LO_TRY(lo_coset_echelon(coset, columns, coset->component->cells, NULL));
    /* Go as deep as takes about as long as the echelon form did. */
    uint64_t depth = coset->rows > 256 ? 1 : coset->rows >= 32 ? 2 : 3;
    return visit_light(coset, depth, 0);
}
