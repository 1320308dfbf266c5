/* Classic boards of up to 8×8, the ones that games send. Such a board fits in one word, a byte a
 * row, and its solution is linear in its lights: a sum of a few entries of a table. */
#ifndef LO_ENGINE_CLASSIC_SMALL_H
#define LO_ENGINE_CLASSIC_SMALL_H

#include "engine/classic/plan.h"

enum { LO_SMALL_SIDE = 8 };

typedef struct {
    uint64_t cells;                         /* those on the board */
    uint64_t presses[LO_SMALL_SIDE][2][16]; /* by row, half of the row, and its lights */
    uint64_t quiet[LO_SMALL_SIDE];
    unsigned nullity;
} lo_small_table;

/* Fills in a zeroed table. */
lo_status lo_small_tabulate(lo_context *ctx, const lo_plan *plan, lo_small_table *table);

/* Writes the checked, smallest of the shortest ways to turn the lights off, and counts them.
 * Lights and presses have a word a row. False if there is no way. */
bool lo_small_solve(const lo_small_table *table, size_t rows, const uint64_t *lights,
                    uint64_t *presses, uint64_t *press_count);

#endif
