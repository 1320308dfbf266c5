/* Trying every solution of a part. Cells that have the same presses in all of them are merged. */
#include "search/modular/hunt.h"

#include <string.h>

enum { WORTH_MERGING = 256 /* solutions */ };

static uint8_t *cell_at(const lo_coset *coset, size_t row, size_t column)
{
    return (row < coset->rows ? (uint8_t *)lo_matrix_row(&coset->matrix, row) : coset->best) +
           column;
}

static bool same_columns(const lo_coset *coset, size_t a, size_t b)
{
    for (size_t row = 0; row <= coset->rows; row++)
        if (*cell_at(coset, row, a) != *cell_at(coset, row, b))
            return false;
    return true;
}

/* Each entry of the hash table is a merged column plus 1. They keep the order of their first
 * cells, and so the lexicographic order of the solutions. */
static lo_status merge_with(lo_coset *coset, uint32_t *table, size_t table_size)
{
    size_t kept = 0;
    for (size_t column = 0; column < coset->columns; column++) {
        lo_random hash = {0};
        for (size_t row = 0; row <= coset->rows; row++)
            hash.state =
                hash.state * 257 + (*cell_at(coset, row, kept) = *cell_at(coset, row, column));
        size_t slot = lo_random_next(&hash) % table_size;
        while (table[slot] && !same_columns(coset, table[slot] - 1, kept))
            slot = (slot + 1) % table_size;
        if (table[slot] && coset->repeats[table[slot] - 1] < LO_MAX_REPEATS)
            coset->repeats[table[slot] - 1]++;
        else
            table[slot] = (uint32_t)++kept;
        coset->merged_to[column] = table[slot] - 1;
        LO_TRY(lo_hunt_spend(coset->hunt, 4 * coset->rows));
    }
    for (size_t row = 0; row <= coset->rows; row++)
        memset(cell_at(coset, row, kept), 0, coset->columns - kept);
    memcpy(coset->point, coset->best, coset->columns);
    coset->columns = kept;
    coset->matrix.words = lo_residues_words(coset->matrix.q, kept);
    return LO_OK;
}

static lo_status merge_columns(lo_coset *coset)
{
    size_t table_size = 2 * coset->columns;
    uint32_t *table = lo_alloc_zeroed(coset->hunt->ctx, table_size, sizeof *table);
    lo_status status = table ? merge_with(coset, table, table_size) : LO_NO_MEMORY;
    lo_free(coset->hunt->ctx, table);
    return status;
}

static uint64_t step_cost(const lo_coset *coset)
{
    return 4 + coset->matrix.words / 6;
}

/* An odometer that never turns back: the rows after any one generate a subgroup, so it does not
 * matter from which of its members a lap starts. */
static lo_status visit_all(lo_coset *coset)
{
    unsigned states = coset->matrix.q;
    uint64_t cost = step_cost(coset);
    for (size_t row = coset->rows; row > 0;) {
        lo_pivot *pivot = &coset->pivots[--row];
        pivot->turned = (uint16_t)(pivot->turned + pivot->step);
        if (pivot->turned == states) {
            pivot->turned = 0;
            continue;
        }
        uint32_t press_count = lo_coset_step(coset, lo_matrix_row(&coset->matrix, row));
        if (press_count <= coset->part->press_count)
            lo_coset_offer(coset, press_count);
        LO_TRY(lo_hunt_spend(coset->hunt, cost));
        row = coset->rows;
    }
    return LO_OK;
}

lo_status lo_coset_enumerate(lo_coset *coset, uint64_t budget)
{
    lo_part *part = coset->part;
    if (part->solutions > budget || part->enumeration_cost > budget)
        return LO_OK;
    LO_TRY(lo_coset_load(coset));
    if (part->solutions >= WORTH_MERGING && coset->matrix.words > LO_BLOCK_WORDS)
        LO_TRY(merge_columns(coset));
    part->enumeration_cost = part->solutions * step_cost(coset);
    if (part->enumeration_cost > budget)
        return LO_OK;
    bool complete = false;
    LO_TRY(lo_coset_echelon(coset, NULL, coset->columns, &complete));
    LO_TRY(visit_all(coset));
    part->bound = part->press_count;
    part->finished = part->settled = true;
    return LO_OK;
}
