/* Light chasing: each row of presses is whatever clears the row of lights above it. */
#ifndef LO_ENGINE_CLASSIC_CHASE_H
#define LO_ENGINE_CLASSIC_CHASE_H

#include "lightsout.h"

enum { LO_CHASE_SCRATCH_ROWS = 4 };

/* Chases from an empty first row, keeping nothing, and returns the row of scratch that holds what
 * is left lit. Scratch has rows of the board's stride, all zero, here and below. */
uint64_t *lo_chase_leftover(const lo_board *lights, uint64_t *scratch);

/* Completes presses from their first row. Dark is a row of zeros. */
void lo_chase_presses(const lo_board *lights, lo_board *presses, const uint64_t *dark);

/* Adds the quiet pattern that starts with row 0 of scratch, at the top or else at the bottom. */
void lo_chase_quiet(lo_board *presses, uint64_t *scratch, bool from_bottom);

#endif
