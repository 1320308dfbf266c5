/* The usual way to open a lock of sliding plates: breadth first from the start. */
#ifndef TESTS_BENCH_BREADTH_FIRST_H
#define TESTS_BENCH_BREADTH_FIRST_H

#include <stddef.h>
#include <stdint.h>

enum { MOST_PLATES = 7, POSITIONS = 7, MIDDLE = POSITIONS / 2, NO_LINE = -1 };

/* Each plate has a button, which works both ways. The lock opens with every plate in the middle. */
typedef struct {
    size_t plates;
    int8_t steps[MOST_PLATES][MOST_PLATES]; /* by button and plate: −1, 0 or 1 */
    uint8_t start[MOST_PLATES];
} lock;

/* The length of a shortest line, or NO_LINE. */
int open_breadth_first(const lock *l);

#endif
