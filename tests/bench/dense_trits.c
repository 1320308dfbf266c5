#include "dense_trits.h"
#include "measure.h"

#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

enum { ROW_BYTES = CELLS + 48 };

LO_DISPATCHED_VOID(static, add_trits,
                   (uint8_t *restrict into, const uint8_t *restrict from, size_t count),
                   (into, from, count))
{
    for (size_t i = 0; i < count; i++) {
        uint8_t sum = (uint8_t)(into[i] + from[i]), less = (uint8_t)(sum - 3);
        into[i] = less < sum ? less : sum;
    }
}

static void write_equation(uint8_t *row, size_t cell, const lo_board *start)
{
    row[cell] = 1;
    row[cell % SIDE > 0 ? cell - 1 : cell] = 1;
    row[cell % SIDE + 1 < SIDE ? cell + 1 : cell] = 1;
    row[cell >= SIDE ? cell - SIDE : cell] = 1;
    row[cell + SIDE < CELLS ? cell + SIDE : cell] = 1;
    row[CELLS] = (uint8_t)((3 - lo_board_get(start, cell / SIDE, cell % SIDE)) % 3);
}

/* Rows with a zero under the pivot are skipped, which spares it most of the work on this matrix. */
static size_t triangulate(uint8_t **rows, size_t *pivots)
{
    static uint8_t doubled[ROW_BYTES];
    size_t rank = 0;
    for (size_t col = 0; col < CELLS; col++) {
        size_t count = CELLS + 1 - col, found = rank;
        while (found < CELLS && rows[found][col] == 0)
            found++;
        if (found == CELLS)
            continue;
        uint8_t *pivot = rows[found];
        rows[found] = rows[rank];
        rows[rank] = pivot;
        memcpy(doubled + col, pivot + col, count);
        add_trits(doubled + col, pivot + col, count);
        for (size_t row = found + 1; row < CELLS; row++)
            if (rows[row][col] != 0)
                add_trits(rows[row] + col, (rows[row][col] == pivot[col] ? doubled : pivot) + col,
                          count);
        pivots[rank++] = col;
    }
    return rank;
}

void eliminate_trits(void *data)
{
    static uint8_t *rows[CELLS];
    static size_t pivots[CELLS];
    dense_trits *d = data;
    uint8_t *matrix = calloc(CELLS, ROW_BYTES);
    check(matrix);
    for (size_t cell = 0; cell < CELLS; cell++)
        write_equation(rows[cell] = matrix + cell * ROW_BYTES, cell, d->start);
    memset(d->presses, 0, CELLS);
    for (size_t row = triangulate(rows, pivots); row-- > 0;) {
        unsigned sum = 0;
        for (size_t col = pivots[row] + 1; col < CELLS; col++)
            sum += (unsigned)rows[row][col] * d->presses[col];
        d->presses[pivots[row]] =
            (uint8_t)((rows[row][CELLS] + 2 * sum) * rows[row][pivots[row]] % 3);
    }
    free(matrix);
}

void check_trits(void *data)
{
    static uint8_t row[ROW_BYTES];
    const dense_trits *d = data;
    for (size_t cell = 0; cell < CELLS; cell++) {
        unsigned sum = 0;
        write_equation(memset(row, 0, sizeof row), cell, d->start);
        for (size_t col = 0; col < CELLS; col++)
            sum += (unsigned)row[col] * d->presses[col];
        check(sum % 3 == row[CELLS]);
    }
}
