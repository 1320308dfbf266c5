/* Settling checks modulo 2 by the method of the Four Russians. Pivots are gathered in a panel and
 * cleared from each other; every other row is then visited once, and takes each sum of eight pivots
 * from a table. The journal is the same as if the pivots had been taken one by one. */
#include "base/cpu.h"
#include "engine/sparse/tableau.h"

#include <string.h>

enum { TABLES = 4, PANEL = 8 * TABLES };

typedef struct {
    lo_event pivots[PANEL];
    size_t count;
    lo_matrix window; /* the words of the tableau in which any pivot has entries */
    uint64_t *sums;   /* for each table and each set of its pivots, their sum over the window */

    /* A row's bits in the pivots' columns say, linearly, which pivots it takes. This is that map
     * for each byte of a row that holds such columns. */
    size_t byte_count;
    uint32_t byte_at[PANEL];
    uint32_t takes[PANEL][256];
} panel;

/* Clears the panel's columns from a check, and makes it the next pivot if anything is left. */
static lo_status enrol(lo_tableau *tableau, panel *p, uint32_t row)
{
    uint64_t *entries = lo_matrix_row(&tableau->matrix, row);
    for (const lo_event *pivot = p->pivots; pivot < p->pivots + p->count; pivot++)
        if (lo_bit(entries, pivot->column)) {
            lo_residues_subtract(2, entries + pivot->first_word, pivot->vectors, 1, pivot->words);
            lo_bit_flip(pivot->vectors + pivot->words, row);
        }
    size_t column = lo_words_first_bit(entries, tableau->matrix.words);
    if (column == SIZE_MAX)
        return lo_tableau_record(tableau, (lo_event){.kind = LO_REDUNDANT, .row = row});
    lo_event pivot = {LO_PIVOT, 1, .row = row, .column = (uint32_t)column};
    LO_TRY(lo_tableau_record_row(tableau, &pivot, entries));
    p->pivots[p->count++] = pivot;
    return LO_OK;
}

/* A bit in a pivot's column takes that pivot, and whatever its bits in later columns take. */
static void tabulate_takes(const lo_tableau *tableau, panel *p)
{
    uint32_t alone[PANEL];
    p->byte_count = 0;
    for (size_t i = p->count; i-- > 0;) {
        const lo_event *pivot = &p->pivots[i];
        alone[i] = 1U << i;
        for (size_t later = i + 1; later < p->count; later++)
            if (lo_bit(lo_matrix_row(&tableau->matrix, pivot->row), p->pivots[later].column))
                alone[i] ^= alone[later];
        size_t at = 0;
        while (at < p->byte_count && p->byte_at[at] != pivot->column / 8)
            at++;
        if (at == p->byte_count) {
            p->byte_at[p->byte_count++] = pivot->column / 8;
            memset(p->takes[at], 0, sizeof p->takes[at]);
        }
        for (uint32_t byte = 0, bit = 1U << pivot->column % 8; byte < 256; byte++)
            p->takes[at][byte] ^= byte & bit ? alone[i] : 0;
    }
}

static void find_window(const lo_tableau *tableau, panel *p)
{
    size_t first = SIZE_MAX, end = 0;
    for (const lo_event *pivot = p->pivots; pivot < p->pivots + p->count; pivot++) {
        first = pivot->first_word < first ? pivot->first_word : first;
        end = pivot->first_word + pivot->words > end ? pivot->first_word + pivot->words : end;
    }
    p->window = (lo_matrix){2, tableau->matrix.base + first, tableau->matrix.stride, end - first};
}

LO_DISPATCHED_VOID(static, tabulate_sums, (const panel *p), (p))
{
    size_t words = p->window.words;
    for (size_t table = 0; table < TABLES; table++) {
        uint64_t *sums = memset(p->sums + table * 256 * words, 0, words * sizeof *sums);
        for (size_t i = 0; i < 8 && 8 * table + i < p->count; i++) {
            const uint64_t *pivot = lo_matrix_row(&p->window, p->pivots[8 * table + i].row);
            for (size_t at = 0, half = words << i; at < half; at += words)
                for (size_t word = 0; word < words; word += LO_QUAD_WORDS)
                    *(lo_quad *)(sums + half + at + word) =
                        *(lo_quad *)(sums + at + word) ^ *(const lo_quad *)(pivot + word);
        }
    }
}

/* Clears the panel's columns from the live ones of 64 rows, and says which pivots each took. */
LO_DISPATCHED_VOID(static, clear_rows,
                   (const lo_tableau *tableau, const panel *p, size_t group, uint64_t *taken),
                   (tableau, p, group, taken))
{
    const lo_matrix whole = tableau->matrix, window = p->window;
    for (uint64_t left = tableau->live[group]; left; left &= left - 1) {
        const uint64_t *entries = lo_matrix_row(&whole, group * 64 + lo_lowest_bit(left));
        uint32_t takes = 0;
        for (size_t i = 0; i < p->byte_count; i++)
            takes ^= p->takes[i][(uint8_t)(entries[p->byte_at[i] / 8] >> p->byte_at[i] % 8 * 8)];
        taken[lo_lowest_bit(left)] = takes;
    }
    for (size_t row = 0; row < 64; row++) {
        if (taken[row] == 0)
            continue;
        uint64_t *entries = lo_matrix_row(&window, group * 64 + row);
        const uint64_t *sums[TABLES];
        for (size_t table = 0; table < TABLES; table++)
            sums[table] =
                p->sums + (table * 256 + (uint8_t)(taken[row] >> 8 * table)) * window.words;
        for (size_t word = 0; word < window.words; word += LO_QUAD_WORDS)
            for (size_t table = 0; table < TABLES; table++)
                *(lo_quad *)(entries + word) ^= *(const lo_quad *)(sums[table] + word);
    }
}

static lo_status apply(lo_tableau *tableau, panel *p)
{
    find_window(tableau, p);
    tabulate_takes(tableau, p);
    tabulate_sums(p);
    for (size_t group = 0; group < lo_words_for(tableau->rows); group++) {
        if (tableau->live[group] == 0)
            continue;
        uint64_t taken[64] = {0};
        clear_rows(tableau, p, group, taken);
        lo_transpose_64(taken);
        for (size_t i = 0; i < p->count; i++)
            p->pivots[i].vectors[p->pivots[i].words + group] |= taken[i];
    }
    p->count = 0;
    return lo_tableau_account(tableau,
                              (lo_tableau_live_rows(tableau) + 256) * TABLES * p->window.words);
}

lo_status lo_tableau_settle_in_panels(lo_tableau *tableau)
{
    size_t sum_bytes = tableau->matrix.words * sizeof(uint64_t) * 256 * TABLES;
    panel *p = lo_alloc(tableau->ctx, sizeof *p + sum_bytes + LO_CACHE_LINE, 1);
    if (!p)
        return LO_NO_MEMORY;
    LO_FREE_AT_END(tableau->ctx, p);
    p->sums = lo_align_to_line(p + 1);
    p->count = 0;
    for (size_t i = 0; i < tableau->check_count; i++) {
        LO_TRY(enrol(tableau, p, tableau->checks[i]));
        LO_TRY(lo_pace(tableau->ctx, &tableau->done, 8 * tableau->matrix.words));
        if (p->count == PANEL)
            LO_TRY(apply(tableau, p));
    }
    tableau->check_count = 0;
    return p->count > 0 ? apply(tableau, p) : LO_OK;
}
