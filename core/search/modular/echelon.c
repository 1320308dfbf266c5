/* Two ways to order a component's generators so that the rows from any one on generate a subgroup.
 */
#include "search/modular/coset.h"

#include <string.h>

static unsigned entry(const lo_coset *coset, size_t row, size_t column)
{
    return ((const uint8_t *)lo_matrix_row(&coset->matrix, row))[column];
}

/* Leaves in one row's entry only its remainder by another's. */
static lo_status reduce(lo_coset *coset, size_t row, size_t by, size_t column)
{
    const lo_matrix *m = &coset->matrix;
    unsigned quotient = entry(coset, row, column) / entry(coset, by, column);
    lo_residues_subtract(m->q, lo_matrix_row(m, row), lo_matrix_row(m, by), quotient, m->words);
    return lo_spend(coset->searcher, 4 + (quotient ? m->words / 2 : 0));
}

/* Multiplies a row by the unit that makes its entry divide the states. */
static void normalise(lo_coset *coset, size_t row, size_t column)
{
    const lo_matrix *m = &coset->matrix;
    unsigned value = entry(coset, row, column), step = (unsigned)lo_gcd(value, m->q), unit = 1;
    while (unit * value % m->q != step || lo_gcd(unit, m->q) != 1)
        unit++;
    lo_residues_rescale(m->q, lo_matrix_row(m, row), 1, unit, m->words);
}

/* Euclid's algorithm down a column, until only the top row has an entry there. */
static lo_status clear_below(lo_coset *coset, size_t top, size_t column)
{
    for (size_t row = top + 1; row < coset->rows; row++)
        while (entry(coset, row, column) != 0) {
            if (entry(coset, top, column) != 0)
                LO_TRY(reduce(coset, row, top, column));
            if (entry(coset, row, column) != 0) {
                lo_matrix_swap_rows(&coset->matrix, top, row);
                normalise(coset, top, column);
            }
        }
    return lo_spend(coset->searcher, coset->rows - top);
}

/* The multiple of a row that vanishes at its pivot need not vanish elsewhere. */
static void keep_multiple(lo_coset *coset, size_t top, unsigned radix)
{
    const lo_matrix *m = &coset->matrix;
    uint64_t *multiple = memset(lo_matrix_row(m, coset->rows), 0, m->words * sizeof *multiple);
    lo_residues_subtract(m->q, multiple, lo_matrix_row(m, top), radix, m->words);
    coset->rows += lo_words_first_bit(multiple, m->words) != SIZE_MAX;
}

lo_status lo_coset_echelon(lo_coset *coset, const uint32_t *columns, size_t count, bool *complete)
{
    unsigned states = coset->matrix.q;
    size_t top = 0, primes_left = coset->notes->primes;
    for (size_t i = 0; i < count && primes_left > 0; i++) {
        uint32_t column = columns ? columns[i] : (uint32_t)i;
        if (entry(coset, top, column) != 0)
            normalise(coset, top, column);
        LO_TRY(clear_below(coset, top, column));
        unsigned step = entry(coset, top, column);
        if (step == 0)
            continue;
        for (size_t row = 0; row < top; row++)
            LO_TRY(reduce(coset, row, top, column));
        if (step > 1)
            keep_multiple(coset, top, states / step);
        coset->pivots[top++] = (lo_pivot){.column = column, .step = (uint16_t)step};
        primes_left -= lo_prime_count(states / step);
    }
    coset->rows = top;
    if (complete)
        *complete = primes_left == 0;
    return LO_OK;
}

/* Makes a row the next pivot, and leaves the rows after it with multiples of unit × prime in the
 * column. All their entries are multiples of the unit. */
static lo_status take_prime_pivot(lo_coset *coset, size_t top, size_t column, unsigned unit,
                                  unsigned prime)
{
    const lo_matrix *m = &coset->matrix;
    unsigned inverse = lo_inverse(prime, entry(coset, top, column) / unit % prime);
    for (size_t row = top + 1; row < coset->rows; row++)
        lo_residues_subtract(m->q, lo_matrix_row(m, row), lo_matrix_row(m, top),
                             entry(coset, row, column) / unit * inverse % prime, m->words);
    keep_multiple(coset, top, prime);
    coset->pivots[top] = (lo_pivot){.column = (uint32_t)column, .step = (uint16_t)(m->q / prime)};
    return lo_spend(coset->searcher, coset->rows * m->words);
}

static unsigned largest_prime(unsigned number)
{
    while (lo_least_prime(number) < number)
        number /= lo_least_prime(number);
    return number;
}

lo_status lo_coset_chain(lo_coset *coset)
{
    const lo_matrix *m = &coset->matrix;
    size_t top = 0;
    for (unsigned unit = 1, prime = 0; unit < m->q; unit *= prime) {
        prime = largest_prime(m->q / unit);
        for (size_t row = top; row < coset->rows; row++) {
            size_t column =
                lo_residues_first_indivisible(m->q, lo_matrix_row(m, row), unit * prime, m->words);
            if (column == SIZE_MAX)
                continue;
            lo_matrix_swap_rows(m, top, row);
            LO_TRY(take_prime_pivot(coset, top++, column, unit, prime));
        }
    }
    coset->rows = top;
    return LO_OK;
}
