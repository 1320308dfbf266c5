/* Information sets. The pivots of an echelon form determine a solution, so the solutions with few
 * presses there are few, and can be listed. One that is not listed for any of t disjoint sets, each
 * up to d presses, has at least t × (d + 1) in all (Brouwer and Zimmermann). */
#include "search/modular/coset.h"

#include <assert.h>

typedef struct {
    lo_coset *coset;
    uint64_t enough;
} light_walk;

static lo_status offer_point(void *user, uint64_t on_pivots)
{
    const light_walk *walk = user;
    uint64_t press_count = lo_coset_step(walk->coset, walk->coset->zero);
    (void)on_pivots;
    lo_coset_offer(walk->coset, press_count);
    return press_count <= walk->enough ? LO_NOT_REACHED : LO_OK;
}

/* Offers the solutions with at most `limit` presses on the pivots, until one has `enough` in all.
 */
static lo_status visit_light(lo_coset *coset, uint64_t limit, uint64_t enough)
{
    lo_status status =
        lo_form_walk(&coset->form, coset->point, limit, offer_point, &(light_walk){coset, enough});
    return status == LO_NOT_REACHED ? LO_OK : status;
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
    for (size_t row = 0, at = 0; row < coset->form.rows; row++, at++) {
        while (columns[at] != coset->form.pivots[row].column)
            at++;
        columns[at] = columns[row];
        columns[row] = coset->form.pivots[row].column;
    }
}

lo_status lo_coset_prove(lo_coset *coset)
{
    lo_searcher *searcher = coset->searcher;
    lo_notes *notes = coset->notes;
    LO_TRY(load_with_order(coset));
    uint32_t *columns = notes->order + notes->columns_done;
    bool complete = false;
    LO_TRY(lo_form_echelon(&coset->form, columns, coset->component->cells - notes->columns_done,
                           &complete));
    if (complete) {
        uint64_t before = searcher->spent;
        LO_TRY(visit_light(coset, notes->depth, 0));
        notes->step_work = searcher->spent - before;
        claim_pivots(coset, columns);
        notes->columns_done += (uint32_t)coset->form.rows;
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
    LO_TRY(lo_form_echelon(&coset->form, NULL, coset->component->cells, NULL));
    LO_TRY(visit_light(coset, fewest, fewest));
    lo_settle(coset->searcher);
    return LO_OK;
}

/* Pivots where the walker has no presses make it the centre of the sets that are listed. */
static void put_unpressed_first(const lo_coset *coset, uint32_t *columns)
{
    for (size_t at = 0, front = 0; at < coset->columns; at++) {
        uint32_t column = columns[at];
        if (lo_board_bytes(&coset->notes->walker, 0)[column] <= (coset->form.matrix.q - 1) / 16) {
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
    LO_TRY(lo_form_echelon(&coset->form, columns, coset->component->cells, NULL));
    /* Go as deep as takes about as long as the echelon form did. */
    uint64_t depth = coset->form.rows > 256 ? 1 : coset->form.rows >= 32 ? 2 : 3;
    return visit_light(coset, depth, 0);
}
