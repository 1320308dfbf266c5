/* It starts from one row for each light, and eliminates the buttons' effects one by one. */
#include "search/conditions.h"

#include "base/board.h"
#include "base/words.h"

static void fill_divider(lo_divider *divider, unsigned states)
{
    *divider = (lo_divider){.states = states, .gcd = {(uint16_t)states}};
    for (unsigned number = 1; number < states; number++) {
        unsigned gcd = (unsigned)lo_gcd(number, states);
        divider->gcd[number] = (uint16_t)gcd;
        divider->inverse[number] = (uint8_t)lo_inverse(states / gcd, number / gcd);
    }
}

static size_t row_bytes(const lo_conditions *conditions)
{
    return conditions->rows.words * sizeof(uint64_t);
}

/* Each row carries, after its sum, its value under the effect that is being eliminated. */
static size_t value_column(const lo_conditions *conditions)
{
    return conditions->lights + 1;
}

/* Makes a row 0 in the column. Where the pivot's entry does not divide the row's, as 2 does not
 * divide 3 modulo 6, steps of Euclid's algorithm bring their gcd into the pivot. */
static void clear_entry(const lo_conditions *conditions, size_t row, size_t pivot, size_t column)
{
    const lo_matrix *rows = &conditions->rows;
    for (;;) {
        unsigned entry = lo_weight(conditions, row, column), factor;
        unsigned divisor = lo_weight(conditions, pivot, column);
        bool divides = lo_divide(conditions->divider, entry, divisor, &factor);
        lo_residues_subtract(rows->q, lo_matrix_row(rows, row), lo_matrix_row(rows, pivot),
                             divides ? factor : entry / divisor, rows->words);
        if (divides)
            return;
        lo_matrix_swap_rows(rows, row, pivot);
    }
}

/* The first row whose entry has the least in common with the states; or the count, if all are 0. */
static size_t choose_pivot(const lo_conditions *conditions, size_t column)
{
    size_t pivot = conditions->count;
    unsigned least = conditions->rows.q;
    for (size_t row = 0; row < conditions->count && least > 1; row++) {
        unsigned gcd = conditions->divider->gcd[lo_weight(conditions, row, column)];
        if (gcd < least) {
            least = gcd;
            pivot = row;
        }
    }
    return pivot;
}

/* A multiple of the pivot may be 0 in the column and not elsewhere, and is then still a condition.
 */
static void retire_pivot(lo_conditions *conditions, size_t pivot, size_t column)
{
    const lo_matrix *rows = &conditions->rows;
    uint64_t *row = lo_matrix_row(rows, pivot);
    unsigned gcd = conditions->divider->gcd[lo_weight(conditions, pivot, column)];
    if (gcd > 1)
        lo_residues_rescale(rows->q, row, 1, rows->q / gcd, rows->words);
    if (gcd == 1 || lo_words_first_bit(row, rows->words) == SIZE_MAX)
        memmove(row, lo_matrix_row(rows, --conditions->count), row_bytes(conditions));
}

static lo_ending eliminate(lo_searcher *searcher, lo_conditions *conditions, size_t column,
                           uint64_t *kept_pivot)
{
    size_t pivot = choose_pivot(conditions, column);
    uint64_t work = 4 * conditions->count + 1;
    if (pivot == conditions->count) {
        if (kept_pivot)
            memset(kept_pivot, 0, row_bytes(conditions));
        return lo_spend(searcher, work);
    }
    for (size_t row = 0; row < conditions->count; row++)
        if (row != pivot && lo_weight(conditions, row, column)) {
            clear_entry(conditions, row, pivot, column);
            work += 20 + conditions->rows.words;
        }
    if (kept_pivot)
        memcpy(kept_pivot, lo_matrix_row(&conditions->rows, pivot), row_bytes(conditions));
    retire_pivot(conditions, pivot, column);
    return lo_spend(searcher, work);
}

lo_ending lo_excuse_light(lo_searcher *searcher, lo_conditions *conditions, size_t light,
                          uint64_t *pivot)
{
    return eliminate(searcher, conditions, light, pivot);
}

static lo_ending allow_button(lo_searcher *searcher, lo_conditions *conditions,
                              const lo_links *lights_of, size_t button)
{
    const lo_matrix *rows = &conditions->rows;
    uint32_t first = lights_of->first[button], end = lights_of->first[button + 1];
    for (size_t row = 0; row < conditions->count; row++) {
        unsigned value = 0;
        for (uint32_t i = first; i < end; i++)
            value += lo_weight(conditions, row, lights_of->reach[i]) * lights_of->steps[i];
        lo_residue_set(rows->q, lo_matrix_row(rows, row), value_column(conditions),
                       value % rows->q);
        LO_TRY(lo_spend(searcher, 4 + end - first));
    }
    return eliminate(searcher, conditions, value_column(conditions), NULL);
}

lo_ending lo_conditions_init(lo_searcher *searcher, lo_conditions *conditions, lo_divider *divider,
                             const lo_unsolvable *puzzle)
{
    const lo_board *change = puzzle->change;
    unsigned states = change->states;
    size_t lights = change->rows * change->cols, words = lo_residues_words(states, lights + 2);
    fill_divider(divider, states);
    uint64_t *base = lo_alloc_zeroed(searcher->ctx, (uint64_t)lights * words, sizeof *base);
    *conditions = (lo_conditions){divider, {states, base, words, words}, .lights = lights};
    if (!base)
        return LO_NO_ROOM;
    for (size_t light = 0; light < lights; light++) {
        size_t row = light / change->cols, col = light % change->cols;
        if (!lo_board_get(puzzle->heeded, row, col))
            continue;
        uint64_t *weights = lo_matrix_row(&conditions->rows, conditions->count++);
        lo_residue_set(states, weights, light, 1);
        lo_residue_set(states, weights, lights, lo_board_get(change, row, col));
        lo_residue_set(states, weights, value_column(conditions), puzzle->uniform);
        LO_TRY(lo_spend(searcher, 2 * words));
    }
    LO_TRY(eliminate(searcher, conditions, value_column(conditions), NULL));
    for (size_t button = 0; button < puzzle->buttons; button++)
        LO_TRY(allow_button(searcher, conditions, puzzle->lights_of, button));
    return LO_FINISHED;
}

lo_ending lo_conditions_copy(lo_searcher *searcher, lo_conditions *copy, const lo_conditions *from)
{
    uint64_t *base = copy->rows.base;
    if (!base)
        base = lo_alloc(searcher->ctx, from->count, row_bytes(from));
    if (!base)
        return LO_NO_ROOM;
    *copy = *from;
    copy->rows.base = base;
    return lo_searcher_fill(searcher, base, from->rows.base, from->count * row_bytes(from));
}

size_t lo_first_unmet(const lo_conditions *conditions)
{
    size_t row = 0;
    while (row < conditions->count && lo_wanted_sum(conditions, row) == 0)
        row++;
    return row;
}
