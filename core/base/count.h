/* Building exact counts. A zeroed lo_count is 1. */
#ifndef LO_BASE_COUNT_H
#define LO_BASE_COUNT_H

#include "lightsout.h"

/* count ×= base^exponent. All bases given to one count must divide the same number of states. */
void lo_count_multiply(lo_count *count, unsigned base, uint64_t exponent);

uint64_t lo_count_value(const lo_count *count); /* UINT64_MAX if it is that or more */
bool lo_count_equal(const lo_count *a, const lo_count *b);

static inline lo_count lo_count_power_of_two(uint64_t exponent)
{
    return (lo_count){.factors = exponent > 0, .prime = {2}, .exponent = {exponent}};
}

#endif
