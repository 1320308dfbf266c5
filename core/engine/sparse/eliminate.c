/* Elimination modulo a prime power. A pivot must divide its whole row and column: a unit always
 * does, and the other checks wait until only multiples of the prime are left. The result is in
 * effect the Smith form, so the generators of the quiet space come out independent. */
#include "engine/sparse/tableau.h"

#include <string.h>

/* Returns how many entries are not zero. */
static size_t read_column(const lo_tableau *tableau, size_t column, uint64_t *factors, size_t words)
{
    const lo_matrix matrix = tableau->matrix;
    size_t found = 0;
    memset(factors, 0, words * sizeof *factors);
    for (size_t word = 0; word < lo_words_for(tableau->rows); word++)
        for (uint64_t left = tableau->live[word]; left; left &= left - 1) {
            size_t row = word * 64 + lo_lowest_bit(left);
            unsigned entry = lo_residue(matrix.q, lo_matrix_row(&matrix, row), column);
            found += entry != 0;
            lo_residue_set(matrix.q, factors, row, entry);
        }
    return found;
}

static bool quad_is_zero(const uint64_t *words)
{
    return !(words[0] | words[1] | words[2] | words[3]);
}

lo_status lo_tableau_account(lo_tableau *tableau, size_t words)
{
    tableau->work += words * (tableau->matrix.q == 2 ? 8 : 24) + tableau->rows * 16;
    if (tableau->work > 2 * LO_MAX_SPARSE_WORK)
        return lo_too_entangled(tableau->ctx, LO_MAX_SPARSE_WORK, tableau->work);
    if (tableau->journal->bytes > LO_MAX_SPARSE_BYTES)
        return lo_too_entangled(tableau->ctx, LO_MAX_SPARSE_BYTES, tableau->journal->bytes);
    return lo_pace(tableau->ctx, &tableau->done, words / 2 + 2 * tableau->rows);
}

lo_status lo_tableau_record_row(lo_tableau *tableau, lo_event *event, const uint64_t *entries)
{
    unsigned q = tableau->matrix.q;
    size_t first = 0, end = tableau->matrix.words;
    while (quad_is_zero(entries + first))
        first += LO_QUAD_WORDS;
    while (quad_is_zero(entries + end - LO_QUAD_WORDS))
        end -= LO_QUAD_WORDS;
    event->inverse = (uint8_t)lo_inverse(q, lo_residue(q, entries, event->column) / event->divisor);
    event->first_word = (uint32_t)first;
    event->words = (uint32_t)(end - first);
    if (event->kind == LO_PIVOT)
        event->factor_words = (uint32_t)lo_residues_words(q, tableau->rows);
    event->vectors =
        lo_journal_vectors(tableau->ctx, tableau->journal, event->words + event->factor_words);
    if (!event->vectors)
        return LO_NO_MEMORY;
    memcpy(event->vectors, entries + first, event->words * sizeof *entries);
    memset(event->vectors + event->words, 0, event->factor_words * sizeof *entries);
    lo_residues_rescale(q, event->vectors, event->divisor, event->inverse, event->words);
    if (event->kind == LO_REBASE)
        lo_residue_set(q, event->vectors, event->column - first * lo_residues_per_word(q), 0);
    return lo_tableau_record(tableau, *event);
}

/* Takes from each row the multiple of `entries` that clears the event's column. A rebase leaves the
 * column itself as it was, for the symbol that now stands for the whole of `entries`. */
static lo_status substitute(lo_tableau *tableau, lo_event event, const uint64_t *entries)
{
    LO_TRY(lo_tableau_record_row(tableau, &event, entries));
    lo_matrix window = tableau->matrix;
    window.base += event.first_word;
    window.words = event.words;
    size_t factor_words = lo_residues_words(window.q, tableau->rows);
    uint64_t *factors =
        event.kind == LO_PIVOT ? event.vectors + window.words : tableau->spare_factors;
    size_t changed = read_column(tableau, event.column, factors, factor_words);
    lo_matrix_subtract_outer(&window, factors, factor_words, event.vectors);
    lo_residues_rescale(window.q, factors, event.divisor, 1, event.factor_words);
    return lo_tableau_account(tableau, changed * window.words);
}

lo_status lo_tableau_settle(lo_tableau *tableau, unsigned divisor)
{
    const lo_matrix *matrix = &tableau->matrix;
    unsigned next_divisor = divisor * lo_least_prime(matrix->q);
    if (matrix->q == 2 && tableau->check_count > 0 && tableau->rows >= LO_MIN_PANEL_ROWS)
        return lo_tableau_settle_in_panels(tableau);
    for (size_t i = tableau->deferred; i < tableau->check_count; i++) {
        uint32_t row = tableau->checks[i];
        const uint64_t *entries = lo_matrix_row(matrix, row);
        size_t column =
            lo_residues_first_indivisible(matrix->q, entries, next_divisor, matrix->words);
        lo_event event = {LO_PIVOT, (uint8_t)divisor, .row = row, .column = (uint32_t)column};
        if (column != SIZE_MAX)
            LO_TRY(substitute(tableau, event, entries));
        else if (lo_words_first_bit(entries, matrix->words) == SIZE_MAX)
            LO_TRY(lo_tableau_record(tableau, (lo_event){.kind = LO_REDUNDANT, .row = row}));
        else
            tableau->checks[tableau->deferred++] = row;
        LO_TRY(lo_pace(tableau->ctx, &tableau->done, 8 * matrix->words));
    }
    tableau->check_count = tableau->deferred;
    return LO_OK;
}

/* Column elimination: each row in turn claims one column, whose symbol comes to stand for all that
 * the row has in unclaimed columns. Those left at the end are mentioned by no row. */
lo_status lo_tableau_rebase(lo_tableau *tableau)
{
    const lo_matrix *matrix = &tableau->matrix;
    LO_TEMPORARY(tableau->ctx, uint64_t, claimed, matrix->words);
    unsigned q = matrix->q, prime = lo_least_prime(q);
    uint64_t *rest = tableau->spare_row;
    for (size_t row = 0; row < tableau->rows; row++) {
        if (!lo_bit(tableau->live, row))
            continue;
        for (size_t i = 0; i < matrix->words; i++)
            rest[i] = lo_matrix_row(matrix, row)[i] & ~claimed[i];
        for (unsigned divisor = 1; divisor < q; divisor *= prime) {
            size_t column = lo_residues_first_indivisible(q, rest, divisor * prime, matrix->words);
            if (column == SIZE_MAX)
                continue;
            lo_event event = {LO_REBASE, (uint8_t)divisor, .column = (uint32_t)column};
            LO_TRY(substitute(tableau, event, rest));
            lo_residue_set(q, claimed, column, q == 2 ? 1 : UINT8_MAX);
            break;
        }
    }
    return LO_OK;
}
