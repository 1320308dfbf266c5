#include "search/form.h"

lo_ending lo_form_init(lo_form *form, lo_searcher *searcher, size_t columns, size_t capacity)
{
    unsigned states = searcher->board->states;
    size_t words = lo_residues_words(states, columns);
    uint64_t bytes = 8 * (uint64_t)words * (capacity + 1);
    *form = (lo_form){searcher, .matrix = {states, NULL, words, words}};
    if (bytes > LO_MAX_COSET_BYTES)
        return lo_refuse_room(searcher->ctx);
    form->matrix.base = lo_alloc(searcher->ctx, bytes + capacity * sizeof(lo_pivot), 1);
    if (!form->matrix.base)
        return LO_NO_ROOM;
    form->pivots = (lo_pivot *)lo_matrix_row(&form->matrix, capacity + 1);
    return lo_searcher_fill(searcher, form->matrix.base, NULL, (size_t)bytes);
}

/* With composite states an echelon form has up to a row for each prime, and making another from it
 * may add as many again. */
lo_ending lo_form_of_component(lo_form *form, lo_searcher *searcher, const lo_component *component)
{
    size_t count = component->generator_count, each = lo_prime_count(searcher->board->states);
    LO_TRY(lo_form_init(form, searcher, component->cells, each == 1 ? count : 2 * count * each));
    form->primes = count * each;
    for (; form->rows < count; form->rows++)
        LO_TRY(lo_component_row(searcher, component, form->rows,
                                lo_matrix_row(&form->matrix, form->rows)));
    return LO_FINISHED;
}

void lo_form_take(lo_form *form, const lo_form *from, size_t row)
{
    memcpy(lo_matrix_row(&form->matrix, form->rows), lo_matrix_row(&from->matrix, row),
           8 * from->matrix.words);
    form->primes += lo_prime_count(lo_form_radix(from, row));
    form->pivots[form->rows++] = from->pivots[row];
}

/* Leaves in one row's entry only its remainder by another's. */
static lo_ending reduce(lo_form *form, size_t row, size_t by, size_t column)
{
    const lo_matrix *m = &form->matrix;
    unsigned entry = lo_form_entry(form, row, column), divisor = lo_form_entry(form, by, column);
    if (entry < divisor)
        return lo_spend(form->searcher, 4);
    lo_residues_subtract(m->q, lo_matrix_row(m, row), lo_matrix_row(m, by),
                         divisor == 1 ? entry : entry / divisor, m->words);
    return lo_spend(form->searcher, 4 + m->words / (m->q == 2 ? 3 : 2));
}

/* Multiplies a row by the unit that makes its entry divide the states. */
static void normalise(lo_form *form, size_t row, size_t column)
{
    const lo_matrix *m = &form->matrix;
    unsigned value = lo_form_entry(form, row, column), step = (unsigned)lo_gcd(value, m->q),
             unit = 1;
    while (unit * value % m->q != step || lo_gcd(unit, m->q) != 1)
        unit++;
    if (unit > 1)
        lo_residues_rescale(m->q, lo_matrix_row(m, row), 1, unit, m->words);
}

/* Euclid's algorithm down a column, until only the top row has an entry there. */
static lo_ending clear_below(lo_form *form, size_t top, size_t column)
{
    for (size_t row = top + 1; row < form->rows; row++)
        while (lo_form_entry(form, row, column) != 0) {
            if (lo_form_entry(form, top, column) != 0)
                LO_TRY(reduce(form, row, top, column));
            if (lo_form_entry(form, row, column) != 0) {
                lo_matrix_swap_rows(&form->matrix, top, row);
                normalise(form, top, column);
            }
        }
    return lo_spend(form->searcher, form->rows - top);
}

/* The multiple of a row that vanishes at its pivot need not vanish elsewhere. */
static void keep_multiple(lo_form *form, size_t top, unsigned radix)
{
    const lo_matrix *m = &form->matrix;
    uint64_t *multiple = memset(lo_matrix_row(m, form->rows), 0, m->words * sizeof *multiple);
    lo_residues_subtract(m->q, multiple, lo_matrix_row(m, top), radix, m->words);
    form->rows += lo_words_first_bit(multiple, m->words) != SIZE_MAX;
}

lo_ending lo_form_echelon(lo_form *form, const uint32_t *columns, size_t count, bool *complete)
{
    unsigned states = form->matrix.q;
    size_t top = 0, primes_left = form->primes;
    for (size_t i = 0; i < count && primes_left > 0 && top < form->rows; i++) {
        uint32_t column = columns ? columns[i] : (uint32_t)i;
        if (lo_form_entry(form, top, column) != 0)
            normalise(form, top, column);
        LO_TRY(clear_below(form, top, column));
        unsigned step = lo_form_entry(form, top, column);
        if (step == 0)
            continue;
        for (size_t row = 0; row < top; row++)
            LO_TRY(reduce(form, row, top, column));
        if (step > 1)
            keep_multiple(form, top, states / step);
        form->pivots[top++] = (lo_pivot){.column = column, .step = (uint16_t)step};
        primes_left -= lo_prime_count(states / step);
    }
    form->rows = top;
    if (complete)
        *complete = primes_left == 0;
    return LO_FINISHED;
}

/* Makes a row the next pivot, and leaves the rows after it with multiples of unit × prime in the
 * column. All their entries are multiples of the unit. */
static lo_ending take_prime_pivot(lo_form *form, size_t top, size_t column, unsigned unit,
                                  unsigned prime)
{
    const lo_matrix *m = &form->matrix;
    unsigned inverse = lo_inverse(prime, lo_form_entry(form, top, column) / unit % prime);
    for (size_t row = top + 1; row < form->rows; row++)
        lo_residues_subtract(m->q, lo_matrix_row(m, row), lo_matrix_row(m, top),
                             lo_form_entry(form, row, column) / unit * inverse % prime, m->words);
    keep_multiple(form, top, prime);
    form->pivots[top] = (lo_pivot){.column = (uint32_t)column, .step = (uint16_t)(m->q / prime)};
    return lo_spend(form->searcher, form->rows * m->words);
}

static unsigned largest_prime(unsigned number)
{
    while (lo_least_prime(number) < number)
        number /= lo_least_prime(number);
    return number;
}

lo_ending lo_form_chain(lo_form *form)
{
    const lo_matrix *m = &form->matrix;
    size_t top = 0;
    for (unsigned unit = 1, prime = 0; unit < m->q; unit *= prime) {
        prime = largest_prime(m->q / unit);
        for (size_t row = top; row < form->rows; row++) {
            size_t column =
                lo_residues_first_indivisible(m->q, lo_matrix_row(m, row), unit * prime, m->words);
            if (column == SIZE_MAX)
                continue;
            lo_matrix_swap_rows(m, top, row);
            LO_TRY(take_prime_pivot(form, top++, column, unit, prime));
        }
    }
    form->rows = top;
    return LO_FINISHED;
}
