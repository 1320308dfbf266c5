/* Settling checks modulo 2 by the method of the Four Russians. Pivots are gathered in a batch and
 * cleared from each other; every other row is then visited once, and takes each sum of eight pivots
 * from a table. The journal is the same as if the pivots had been taken one by one. */
#include "base/cpu.h"
#include "engine/sparse/bounds.h"
#include "engine/sparse/tableau.h"

#include <string.h>

enum { TABLES = 4, BATCH = 8 * TABLES };

typedef struct {
    lo_event pivots[BATCH];
    size_t count;
    lo_matrix span; /* the words of the tableau in which any pivot has entries */
    uint64_t *sums; /* for each table and each set of its pivots, their sum over the span */

    /* A row's bits in the pivots' slots say, linearly, which pivots it takes. This is that map for
     * each byte of a row that holds such slots. */
    size_t byte_count;
    uint32_t byte_at[BATCH];
    uint32_t takes[BATCH][256];
} batch;

/* Clears the batch's slots from a check, and makes it the next pivot if anything is left. */
static lo_status enrol(lo_tableau *tableau, batch *b, uint32_t row)
{
    uint64_t *entries = lo_matrix_row(&tableau->matrix, row);
    for (const lo_event *pivot = b->pivots; pivot < b->pivots + b->count; pivot++)
        if (lo_bit(entries, pivot->slot)) {
            lo_residues_subtract(2, entries + pivot->first_word, pivot->vectors, 1, pivot->words);
            lo_bit_flip(pivot->vectors + pivot->words, row);
        }
    size_t slot = lo_words_first_bit(entries, tableau->matrix.words);
    if (slot == SIZE_MAX)
        return lo_tableau_record(tableau, (lo_event){.kind = LO_REDUNDANT, .row = row});
    lo_event pivot = {LO_PIVOT, 1, .row = row, .slot = (uint32_t)slot};
    LO_TRY(lo_tableau_record_row(tableau, &pivot, entries));
    b->pivots[b->count++] = pivot;
    return LO_OK;
}

/* A bit in a pivot's slot takes that pivot, and whatever its bits in later slots take. */
static void tabulate_takes(const lo_tableau *tableau, batch *b)
{
    uint32_t alone[BATCH];
    b->byte_count = 0;
    for (size_t i = b->count; i-- > 0;) {
        const lo_event *pivot = &b->pivots[i];
        alone[i] = 1U << i;
        for (size_t later = i + 1; later < b->count; later++)
            if (lo_bit(lo_matrix_row(&tableau->matrix, pivot->row), b->pivots[later].slot))
                alone[i] ^= alone[later];
        size_t at = 0;
        while (at < b->byte_count && b->byte_at[at] != pivot->slot / 8)
            at++;
        if (at == b->byte_count) {
            b->byte_at[b->byte_count++] = pivot->slot / 8;
            memset(b->takes[at], 0, sizeof b->takes[at]);
        }
        for (uint32_t byte = 0, bit = 1U << pivot->slot % 8; byte < 256; byte++)
            b->takes[at][byte] ^= byte & bit ? alone[i] : 0;
    }
}

static void find_span(const lo_tableau *tableau, batch *b)
{
    size_t first = SIZE_MAX, end = 0;
    for (const lo_event *pivot = b->pivots; pivot < b->pivots + b->count; pivot++) {
        first = pivot->first_word < first ? pivot->first_word : first;
        end = pivot->first_word + pivot->words > end ? pivot->first_word + pivot->words : end;
    }
    b->span = (lo_matrix){2, tableau->matrix.base + first, tableau->matrix.stride, end - first};
}

LO_KERNEL void tabulate_sums_body(const batch *b)
{
    size_t words = b->span.words;
    for (size_t table = 0; table < TABLES; table++) {
        uint64_t *sums = memset(b->sums + table * 256 * words, 0, words * sizeof *sums);
        for (size_t i = 0; i < 8 && 8 * table + i < b->count; i++) {
            const uint64_t *pivot = lo_matrix_row(&b->span, b->pivots[8 * table + i].row);
            for (size_t at = 0, half = words << i; at < half; at += words)
                for (size_t word = 0; word < words; word += LO_BLOCK_WORDS)
                    *(lo_block *)(sums + half + at + word) =
                        *(lo_block *)(sums + at + word) ^ *(const lo_block *)(pivot + word);
        }
    }
}
LO_DISPATCH_VOID(static, tabulate_sums, (const batch *b), (b))

/* Clears the batch's slots from the live ones of 64 rows, and says which pivots each took. */
LO_KERNEL void clear_rows_body(const lo_tableau *tableau, const batch *b, size_t group,
                               uint64_t *taken)
{
    const lo_matrix whole = tableau->matrix, span = b->span;
    for (uint64_t left = tableau->live[group]; left; left &= left - 1) {
        const uint64_t *entries = lo_matrix_row(&whole, group * 64 + lo_lowest_bit(left));
        uint32_t takes = 0;
        for (size_t i = 0; i < b->byte_count; i++)
            takes ^= b->takes[i][(uint8_t)(entries[b->byte_at[i] / 8] >> b->byte_at[i] % 8 * 8)];
        taken[lo_lowest_bit(left)] = takes;
    }
    for (size_t row = 0; row < 64; row++) {
        if (taken[row] == 0)
            continue;
        uint64_t *entries = lo_matrix_row(&span, group * 64 + row);
        const uint64_t *sums[TABLES];
        for (size_t table = 0; table < TABLES; table++)
            sums[table] = b->sums + (table * 256 + (uint8_t)(taken[row] >> 8 * table)) * span.words;
        for (size_t word = 0; word < span.words; word += LO_BLOCK_WORDS)
            for (size_t table = 0; table < TABLES; table++)
                *(lo_block *)(entries + word) ^= *(const lo_block *)(sums[table] + word);
    }
}
LO_DISPATCH_VOID(static, clear_rows,
                 (const lo_tableau *tableau, const batch *b, size_t group, uint64_t *taken),
                 (tableau, b, group, taken))

static lo_status apply(lo_tableau *tableau, batch *b)
{
    find_span(tableau, b);
    tabulate_takes(tableau, b);
    tabulate_sums(b);
    for (size_t group = 0; group < lo_words_for(tableau->rows); group++) {
        if (tableau->live[group] == 0)
            continue;
        uint64_t taken[64] = {0};
        clear_rows(tableau, b, group, taken);
        lo_transpose_64(taken);
        for (size_t i = 0; i < b->count; i++)
            b->pivots[i].vectors[b->pivots[i].words + group] |= taken[i];
    }
    b->count = 0;
    return lo_tableau_account(tableau,
                              (lo_tableau_live_rows(tableau) + 256) * TABLES * b->span.words);
}

static lo_status settle_all(lo_tableau *tableau, batch *b)
{
    b->count = 0;
    for (size_t i = 0; i < tableau->check_count; i++) {
        LO_TRY(enrol(tableau, b, tableau->checks[i]));
        LO_TRY(lo_pace(tableau->ctx, &tableau->done, 8 * tableau->matrix.words));
        if (b->count == BATCH)
            LO_TRY(apply(tableau, b));
    }
    tableau->check_count = 0;
    return b->count > 0 ? apply(tableau, b) : LO_OK;
}

lo_status lo_tableau_settle_in_batches(lo_tableau *tableau)
{
    size_t sum_bytes = tableau->matrix.words * sizeof(uint64_t) * 256 * TABLES;
    batch *b = lo_alloc(tableau->ctx, sizeof *b + sum_bytes + LO_CACHE_LINE, 1);
    if (!b)
        return LO_NO_MEMORY;
    b->sums = lo_align_to_line(b + 1);
    lo_status status = settle_all(tableau, b);
    lo_free(tableau->ctx, b);
    return status;
}
