/* With an even number of states, adding half of them swaps a press between two values. So the
 * transform for two states scores all the patterns of order 2 at once, for each choice of the other
 * rows. */
#include "search/binary/transform.h"
#include "search/modular/coset.h"

typedef struct {
    lo_sieve sieve;
    lo_coset *coset;
    size_t outer;
    int64_t total; /* a solution costs (total − score) / 2 */
} doubler;

size_t lo_doubles_choose(const lo_coset *coset, uint64_t *work)
{
    const lo_matrix *m = &coset->form.matrix;
    const lo_tariff *tariff = &coset->searcher->tariff;
    size_t inner = 0;
    while (m->q % 2 == 0 && inner < lo_least(coset->form.rows, LO_MAX_DIGITS - 1) &&
           lo_residues_first_indivisible(m->q, lo_matrix_row(m, coset->form.rows - 1 - inner),
                                         m->q / 2, m->words) == SIZE_MAX)
        inner++;
    double all =
        (double)(coset->component->solutions >> inner) *
        (lo_transform_work(coset->columns, (unsigned)inner) + 8 * (double)coset->columns + 500);
    if (inner == 0 || coset->component->solutions == UINT64_MAX ||
        tariff->total * m->q > 1000000000 || all >= (double)*work)
        return 0;
    *work = (uint64_t)all;
    return inner;
}

static void set_floor(doubler *d)
{
    d->sieve.floor = (int32_t)(d->total - 2 * (int64_t)d->coset->searcher->found.price.cost);
}

static void add_rows(const doubler *d, uint64_t digits)
{
    for (; digits; digits &= digits - 1)
        lo_form_add(&d->coset->form, d->outer + lo_lowest_bit(digits), 1, d->coset->point);
}

static lo_status offer_digits(lo_sieve *sieve, uint64_t digits, int32_t score)
{
    doubler *d = (doubler *)sieve;
    (void)score;
    add_rows(d, digits);
    lo_coset_offer(d->coset, lo_coset_step(d->coset, d->coset->zero));
    add_rows(d, digits);
    set_floor(d);
    return lo_spend(d->coset->searcher,
                    (d->coset->form.rows - d->outer) * d->coset->form.matrix.words);
}

lo_status lo_coset_doubles(lo_coset *coset, size_t inner)
{
    const uint32_t *costs = coset->searcher->tariff.costs;
    int32_t half = (int32_t)coset->form.matrix.q / 2;
    LO_TEMPORARY(coset->searcher->ctx, lo_column, list, coset->columns);
    LO_TEMPORARY(coset->searcher->ctx, int32_t, weights, coset->columns);
    lo_columns columns = {list, .count = coset->columns};
    lo_subspace all;
    lo_subspace_whole(&all, (unsigned)inner);
    doubler d = {
        {&columns, 1, 0, &all, .keep = offer_digits}, coset, .outer = coset->form.rows - inner};
    for (size_t cell = 0; cell < coset->component->cells; cell++)
        weights[coset->merged_to[cell]] += costs ? (int32_t)costs[cell] : 1;
    for (size_t row = 0; row < inner; row++)
        for (size_t column = 0; column < coset->columns; column++)
            list[column].signature |=
                (uint64_t)(lo_form_entry(&coset->form, d.outer + row, column) != 0) << row;
    for (const uint64_t *turn = coset->zero; turn;
         turn = lo_form_next_turn(&coset->form, d.outer)) {
        lo_coset_step(coset, turn);
        d.total = 0;
        for (size_t column = 0; column < coset->columns; column++) {
            int32_t own = ((const uint8_t *)coset->point)[column], rise = own < half ? half : -half;
            list[column].weight = weights[column] * rise;
            d.total += (int64_t)weights[column] * (2 * own + rise);
        }
        set_floor(&d);
        LO_TRY(lo_transform_sift(coset->searcher, &d.sieve));
    }
    return LO_OK;
}
