/* Brute force for two-state puzzles of up to 16 lights: try every set of presses. */
#ifndef TESTS_CORE_BRUTE_H
#define TESTS_CORE_BRUTE_H

#include "lightsout.h"

/* Solves every board of the shape and compares solvability, the count of solutions, the smallest
 * of the shortest, and each certificate. Bit j of reach[i] says that button i flips light j, read
 * row by row; 0 marks a locked button. */
void compare_with_brute_force(lo_context *ctx, const lo_shape *shape, const uint32_t *reach);

#endif
