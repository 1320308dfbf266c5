/* The baseline for three states: Gaussian elimination with a byte for each entry. */
#ifndef TESTS_BENCH_DENSE_TRITS_H
#define TESTS_BENCH_DENSE_TRITS_H

#include "lightsout.h"

enum { SIDE = 100, CELLS = SIDE * SIDE };

typedef struct {
    const lo_board *start;
    uint8_t presses[CELLS];
} dense_trits;

/* Each takes a dense_trits: the first finds its presses, and the second checks them. */
void eliminate_trits(void *data);
void check_trits(void *data);

#endif
