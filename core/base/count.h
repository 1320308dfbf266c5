/* Building exact counts. A zeroed lo_count is 1. */
#ifndef LO_BASE_COUNT_H
#define LO_BASE_COUNT_H

#include "lightsout.h"

/* count ×= base^exponent. All bases given to one count must divide the same number of states. */
void lo_count_multiply(lo_count *count, unsigned base, uint64_t exponent);

void lo_count_divide(lo_count *count, const lo_count *divisor); /* which must divide it */

uint64_t lo_count_value(const lo_count *count); /* UINT64_MAX if it is that or more */
bool lo_count_equal(const lo_count *a, const lo_count *b);

/* In place, since copying a count that was just written byte by byte stalls the CPU. */
static inline void lo_count_set_power_of_two(lo_count *count, uint64_t exponent)
{
    count->zero = false;
    count->factors = exponent > 0;
    count->prime[0] = 2;
    count->exponent[0] = exponent;
}

#endif
