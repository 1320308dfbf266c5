/* Classic boards of up to 16×16, the ones that games send, solved in registers from a table. */
#ifndef LO_ENGINE_CLASSIC_SMALL_H
#define LO_ENGINE_CLASSIC_SMALL_H

#include "lightsout.h"

enum { LO_SMALL_SIDE = 16, LO_SMALL_NULLITY = 8 };

/* A whole board, 16 bits a row. */
typedef struct {
    uint64_t words[LO_SMALL_SIDE / 4];
} lo_small_board;

typedef struct {
    unsigned nullity;
    uint16_t first_row[LO_SMALL_SIDE / 4][16]; /* for each four cells of the leftover */
    lo_small_board quiet[LO_SMALL_NULLITY];
} lo_small_table;

/* Writes the checked, smallest of the shortest ways to turn the lights off, a word a row.
 * False leaves the board to the engine: no solution, too many, or no table. It needs a cache. */
bool lo_small_solve(lo_context *ctx, const lo_board *lights, uint64_t *presses,
                    uint64_t *press_count, unsigned *nullity);

#endif
