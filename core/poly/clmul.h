/* Carry-less multiplication: the one kernel under all polynomial arithmetic. */
#ifndef LO_POLY_CLMUL_H
#define LO_POLY_CLMUL_H

#include <stddef.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 lo_double_word;

/* into += factor × from. The product has count + 1 words. */
void lo_clmul_add(uint64_t *restrict into, const uint64_t *restrict from, size_t count,
                  uint64_t factor);

#endif
