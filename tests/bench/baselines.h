/* The usual ways to solve a classic grid, written to be as fast as those methods allow. They get
 * the same compiler flags and the same CPU features as the core. */
#ifndef TESTS_BENCH_BASELINES_H
#define TESTS_BENCH_BASELINES_H

#include "lightsout.h"

/* POJ 1222 as textbooks solve it: arrays with a border, and first rows in counting order until one
 * works. Cell (r, c) is at [r + 1][c + 1]. */
typedef int bordered_board[6][8];
bool enumerate_first_rows(bordered_board lights, bordered_board presses);

/* A word-parallel chase, then M4RI on the system for the first row. */
bool chase_and_eliminate(const lo_board *lights, lo_board *presses);

/* The fewest presses among the first 2^steps solutions in Gray-code order. Each board is 39×39,
 * with no padding between its rows; a fixed size lets the compiler unroll the loop. */
enum { GRAY_SIDE = 39, GRAY_WORDS = (GRAY_SIDE * GRAY_SIDE + 63) / 64 };
uint64_t gray_code_minimum(const uint64_t *solution, const uint64_t *basis, unsigned steps);

/* The degree of gcd(a, b), by a shift and xor for each quotient bit. It overwrites both, and needs
 * a spare zero word after each. */
size_t shift_and_xor_gcd_degree(uint64_t *a, uint64_t *b, size_t words);

#endif
