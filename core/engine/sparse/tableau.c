#include "engine/sparse/tableau.h"

#include <assert.h>
#include <string.h>

static size_t column_count(const lo_tableau *tableau)
{
    return tableau->matrix.words * lo_residues_per_word(tableau->matrix.q);
}

static void copy_contents(lo_tableau *into, const lo_tableau *from)
{
    for (size_t row = 0; row < from->rows; row++)
        memcpy(lo_matrix_row(&into->matrix, row), lo_matrix_row(&from->matrix, row),
               from->matrix.words * sizeof(uint64_t));
    memcpy(into->live, from->live, lo_words_for(from->rows) * sizeof(uint64_t));
    memcpy(into->taken, from->taken, lo_words_for(column_count(from)) * sizeof(uint64_t));
    memcpy(into->free_rows, from->free_rows, from->free_row_count * sizeof(uint32_t));
    memcpy(into->checks, from->checks, from->check_count * sizeof(uint32_t));
}

static lo_status resize(lo_tableau *tableau, size_t rows, size_t stride)
{
    /* An odd number of quads spreads a column over all the sets of the cache. */
    stride |= LO_QUAD_WORDS;
    size_t factors = lo_residues_words(tableau->matrix.q, rows), live = lo_words_for(rows);
    uint64_t bytes =
        (((uint64_t)rows + 2) * stride + factors + live + rows) * sizeof(uint64_t) + LO_CACHE_LINE;
    if (bytes + tableau->journal->bytes > LO_MAX_SPARSE_BYTES)
        return lo_too_entangled(tableau->ctx, LO_MAX_SPARSE_BYTES, bytes + tableau->journal->bytes);
    char *block = lo_alloc(tableau->ctx, bytes, 1);
    if (!block)
        return LO_NO_MEMORY;
    lo_tableau old = *tableau;
    tableau->block = block;
    tableau->row_capacity = rows;
    tableau->matrix.stride = stride;
    tableau->matrix.base = lo_align_to_line(block);
    tableau->spare_row = tableau->matrix.base + rows * stride;
    tableau->spare_factors = tableau->spare_row + stride;
    tableau->taken = tableau->spare_factors + factors;
    tableau->live = tableau->taken + stride;
    tableau->free_rows = (uint32_t *)(tableau->live + live);
    tableau->checks = tableau->free_rows + rows;
    memset(tableau->taken, 0, (stride + live) * sizeof(uint64_t));
    if (old.block)
        copy_contents(tableau, &old);
    lo_free(tableau->ctx, old.block);
    return LO_OK;
}

lo_status lo_tableau_init(lo_context *ctx, lo_tableau *tableau, lo_journal *journal, size_t rows,
                          size_t symbols)
{
    *tableau = (lo_tableau){.ctx = ctx, .journal = journal, .matrix = {.q = journal->q}};
    return resize(tableau, rows + 8, lo_residues_words(journal->q, symbols));
}

lo_status lo_tableau_record(lo_tableau *tableau, lo_event event)
{
    event.time = tableau->time;
    if (event.kind == LO_PIVOT || event.kind == LO_REDUNDANT)
        lo_tableau_drop_row(tableau, event.row);
    if (event.kind == LO_BIRTH || event.kind == LO_PIVOT || event.kind == LO_RETIRE) {
        assert(lo_bit(tableau->taken, event.column) == (event.kind != LO_BIRTH));
        lo_bit_flip(tableau->taken, event.column);
        tableau->symbols += event.kind == LO_BIRTH ? 1 : SIZE_MAX;
    }
    return lo_journal_append(tableau->ctx, tableau->journal, event);
}

lo_status lo_tableau_add_row(lo_tableau *tableau, uint32_t *row)
{
    if (tableau->free_row_count > 0) {
        *row = tableau->free_rows[--tableau->free_row_count];
    } else {
        if (tableau->rows == tableau->row_capacity)
            LO_TRY(resize(tableau, tableau->rows * 5 / 4 + 32, tableau->matrix.stride));
        *row = (uint32_t)tableau->rows++;
        if (tableau->rows > tableau->journal->rows)
            tableau->journal->rows = tableau->rows;
    }
    assert(!lo_bit(tableau->live, *row));
    lo_bit_flip(tableau->live, *row);
    return LO_OK;
}

static lo_status retire_unmentioned(lo_tableau *tableau)
{
    const lo_matrix matrix = tableau->matrix;
    uint64_t *mentioned = memset(tableau->spare_row, 0, matrix.words * sizeof(uint64_t));
    for (size_t row = 0; row < tableau->rows; row++)
        if (lo_bit(tableau->live, row))
            for (size_t i = 0; i < matrix.words; i++)
                mentioned[i] |= lo_matrix_row(&matrix, row)[i];
    for (size_t word = 0; word < lo_words_for(column_count(tableau)); word++)
        for (uint64_t left = tableau->taken[word]; left; left &= left - 1) {
            uint32_t column = (uint32_t)word * 64 + lo_lowest_bit(left);
            if (!lo_residue(matrix.q, mentioned, column))
                LO_TRY(lo_tableau_record(tableau, (lo_event){.kind = LO_RETIRE, .column = column}));
        }
    return lo_pace(tableau->ctx, &tableau->done, tableau->rows * matrix.words);
}

static lo_status widen(lo_tableau *tableau)
{
    lo_matrix *matrix = &tableau->matrix;
    if (matrix->words == matrix->stride)
        LO_TRY(resize(tableau, tableau->row_capacity,
                      (matrix->stride * 5 / 4 / LO_QUAD_WORDS + 1) * LO_QUAD_WORDS));
    for (size_t row = 0; row < tableau->rows; row++)
        memset(lo_matrix_row(matrix, row) + matrix->words, 0, LO_QUAD_WORDS * sizeof(uint64_t));
    matrix->words += LO_QUAD_WORDS;
    if (column_count(tableau) > tableau->journal->columns)
        tableau->journal->columns = column_count(tableau);
    return LO_OK;
}

/* Makes room for new symbols: by settling checks, by retiring symbols, and last by widening. It
 * frees many columns at once, since finding them takes a pass over the tableau. */
static lo_status make_room(lo_tableau *tableau)
{
    LO_TRY(lo_tableau_settle(tableau, 1));
    LO_TRY(retire_unmentioned(tableau));
    if (tableau->symbols > 2 * lo_tableau_live_rows(tableau)) {
        LO_TRY(lo_tableau_rebase(tableau));
        LO_TRY(retire_unmentioned(tableau));
    }
    size_t least = tableau->matrix.q == 2 ? 64 : 16;
    while (column_count(tableau) - tableau->symbols < least + tableau->symbols / 64)
        LO_TRY(widen(tableau));
    return LO_OK;
}

lo_status lo_tableau_add_symbol(lo_tableau *tableau, uint32_t button, uint32_t *row)
{
    if (tableau->symbols == column_count(tableau))
        LO_TRY(make_room(tableau));
    LO_TRY(lo_tableau_add_row(tableau, row));
    uint32_t word = 0;
    while (tableau->taken[word] == UINT64_MAX)
        word++;
    uint32_t column = word * 64 + lo_lowest_bit(~tableau->taken[word]);
    uint64_t *entries = lo_matrix_row(&tableau->matrix, *row);
    memset(entries, 0, tableau->matrix.words * sizeof *entries);
    lo_residue_set(tableau->matrix.q, entries, column, 1);
    return lo_tableau_record(
        tableau, (lo_event){.kind = LO_BIRTH, .row = *row, .column = column, .button = button});
}

/* Checks wait, because the fewer buttons are still live, the less a pivot costs. */
lo_status lo_tableau_add_check(lo_tableau *tableau, uint32_t row)
{
    tableau->checks[tableau->check_count++] = row;
    if (tableau->check_count - tableau->deferred > tableau->symbols + 16)
        return lo_tableau_settle(tableau, 1);
    return LO_OK;
}

lo_status lo_tableau_finish(lo_tableau *tableau)
{
    unsigned q = tableau->matrix.q, prime = lo_least_prime(q);
    for (unsigned divisor = 1; tableau->check_count > 0; divisor *= prime) {
        tableau->deferred = 0;
        LO_TRY(lo_tableau_settle(tableau, divisor));
    }
    tableau->rows = tableau->free_row_count = 0;
    LO_TRY(retire_unmentioned(tableau));
    tableau->matrix.words = 0;
    return LO_OK;
}
