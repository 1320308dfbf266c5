/* Classic boards of up to 8×8, the ones that games send. Such a board fits in one word, a byte a
 * row, and its solution is linear in its lights: a sum of a few entries of a table. */
#ifndef LO_ENGINE_CLASSIC_SMALL_H
#define LO_ENGINE_CLASSIC_SMALL_H

#include "lightsout.h"

enum { LO_SMALL_SIDE = 8 };

typedef struct {
    uint64_t cells;                         /* those on the board */
    uint64_t presses[LO_SMALL_SIDE][2][16]; /* by row, half of the row, and its lights */
    uint64_t quiet[LO_SMALL_SIDE];
    unsigned nullity;
} lo_small_table;

/* From the context's cache, which must exist. NULL without memory. */
const lo_small_table *lo_small_table_for(lo_context *ctx, size_t rows, size_t cols);

/* Writes the checked, smallest of the shortest ways to turn the lights off, and counts them.
 * Lights and presses have a word a row. False if there is no way. */
bool lo_small_solve(const lo_small_table *table, size_t rows, const uint64_t *lights,
                    uint64_t *presses, uint64_t *press_count);

#endif
