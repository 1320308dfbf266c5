/* The Brouwer–Zimmermann method. An information set is d cells on which the solutions take each of
 * the 2^d possible values once. After trying all with up to p presses on the set, any other has
 * more than p there; and over sets that share no cells, these counts add up. */
#include "search/binary/methods.h"
#include "search/binary/rows.h"

#include <string.h>

enum { MAX_LEVEL = 16 };

typedef struct {
    lo_progress *progress;
    lo_part *part;
    uint64_t limit; /* of work */
    size_t count, capacity;
    uint32_t *cells;    /* `dimension` for each set */
    uint32_t *borrowed; /* for each set, how many of its cells earlier sets have too */
    uint64_t *sums;     /* a solution for each depth of the enumeration */
    uint64_t unseen;    /* presses that any solution not yet tried must have */
} set_list;

/* Tries the solution at this depth plus every choice of 1 to `more` rows, from `row` on. */
static lo_status try_sums(set_list *sets, size_t depth, size_t row, size_t more)
{
    lo_progress *progress = sets->progress;
    lo_part *part = sets->part;
    uint64_t *sum = sets->sums + depth * part->words;
    uint64_t *next = sum + part->words;
    LO_TRY(lo_spend(progress, (part->dimension - row + 2) * lo_row_work(part)));
    for (; row < part->dimension; row++) {
        if (more == 1)
            row = lo_rows_find_light(part, row, sum, progress->found.press_count);
        if (row == part->dimension)
            break;
        for (size_t i = 0; i < part->words; i++)
            next[i] = sum[i] ^ part->rows[row][i];
        lo_rows_offer(progress, part, next);
        LO_TRY(more > 1 ? try_sums(sets, depth + 1, row + 1, more - 1)
                        : lo_spend(progress, 4 * lo_row_work(part)));
    }
    return LO_OK;
}

/* Pivots on cells that no earlier set has, as far as there are any. */
static lo_status choose_set(set_list *sets)
{
    lo_part *part = sets->part;
    uint64_t *used = part->spare[0];
    uint32_t *cells = sets->cells + sets->count * part->dimension;
    uint32_t borrowed = 0;
    for (size_t row = 0; row < part->dimension; row++) {
        size_t cell = lo_rows_pick(sets->progress, part, row, used);
        if (cell == SIZE_MAX) {
            cell = lo_rows_pick(sets->progress, part, row, NULL);
            borrowed++;
        } else {
            lo_bit_flip(used, cell);
        }
        cells[row] = (uint32_t)cell;
        LO_TRY(lo_rows_pivot(sets->progress, part, row, cell, sets->sums));
    }
    sets->borrowed[sets->count++] = borrowed;
    if (borrowed >= lo_least(part->dimension, MAX_LEVEL))
        sets->capacity = sets->count;
    return LO_OK;
}

static lo_status return_to_set(set_list *sets, size_t set)
{
    lo_part *part = sets->part;
    for (size_t row = 0; row < part->dimension; row++) {
        size_t cell = sets->cells[set * part->dimension + row];
        size_t holder = row;
        while (!lo_bit(part->rows[holder], cell))
            holder++;
        lo_rows_swap(part, row, holder);
        LO_TRY(lo_rows_pivot(sets->progress, part, row, cell, sets->sums));
    }
    return LO_OK;
}

static bool can_afford(const set_list *sets, size_t level)
{
    const lo_part *part = sets->part;
    double work = (double)lo_row_work(part);
    for (size_t i = 0; i < level; i++)
        work = work * (double)(part->dimension - i) / (double)(i + 1);
    return (double)(sets->progress->spent + lo_elimination_work(part)) + work <=
           (double)sets->limit;
}

/* What a set adds to the bound when it is taken from the level before to this one. */
static uint64_t gain(size_t level, uint32_t borrowed)
{
    if (level == 1 && borrowed == 0)
        return 2;
    return level >= borrowed;
}

static lo_status try_set(set_list *sets, size_t set, size_t level)
{
    lo_progress *progress = sets->progress;
    LO_TRY(level == 1 ? choose_set(sets) : return_to_set(sets, set));
    lo_rows_offer(progress, sets->part, sets->sums);
    LO_TRY(try_sums(sets, 0, 0, level));
    sets->unseen += gain(level, sets->borrowed[set]);
    lo_progress_prove(progress, level == sets->part->dimension ? UINT64_MAX : sets->unseen);
    return LO_OK;
}

static lo_status try_levels(set_list *sets)
{
    lo_part *part = sets->part;
    memset(part->spare[0], 0, part->words * sizeof(uint64_t));
    memcpy(sets->sums, part->presses, part->words * sizeof(uint64_t));
    for (size_t level = 1; level <= MAX_LEVEL; level++)
        for (size_t set = 0; set < sets->capacity; set++) {
            if (sets->progress->found.settled || !can_afford(sets, level))
                return LO_OK;
            if (level == 1 || gain(level, sets->borrowed[set]))
                LO_TRY(try_set(sets, set, level));
        }
    return LO_OK;
}

lo_status lo_search_information_sets(lo_progress *progress, lo_part *part, uint64_t budget)
{
    size_t capacity = lo_least(part->cells / part->dimension, budget / lo_elimination_work(part));
    capacity = lo_least(capacity, progress->found.press_count) + 1;
    set_list sets = {
        .progress = progress,
        .part = part,
        .limit = progress->spent + budget,
        .capacity = capacity,
        .cells = lo_alloc(progress->ctx, capacity, (part->dimension + 1) * sizeof(uint32_t)),
        .sums = lo_alloc(progress->ctx, MAX_LEVEL + 1, part->words * sizeof(uint64_t))};
    lo_status status = LO_NO_MEMORY;
    if (sets.cells && sets.sums) {
        sets.borrowed = sets.cells + capacity * part->dimension;
        status = try_levels(&sets);
    }
    lo_free(progress->ctx, sets.cells);
    lo_free(progress->ctx, sets.sums);
    return status;
}
