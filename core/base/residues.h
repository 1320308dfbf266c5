/* Vectors of residues modulo q, up to 256: a bit each modulo 2, otherwise a byte each.
 * Lengths are in words, and are whole quads so that no kernel has a tail to finish. */
#ifndef LO_BASE_RESIDUES_H
#define LO_BASE_RESIDUES_H

#include "base/bits.h"

enum { LO_CACHE_LINE = 64 };

/* Vectors are quickest from the start of a cache line, which is under LO_CACHE_LINE bytes on. */
static inline uint64_t *lo_align_to_line(void *memory)
{
    return (uint64_t *)((char *)memory + (0 - (uintptr_t)memory) % LO_CACHE_LINE);
}

static inline size_t lo_residues_per_word(unsigned q)
{
    return q == 2 ? 64 : 8;
}

static inline size_t lo_residues_words(unsigned q, size_t count)
{
    return (q == 2 ? (count + 255) / 256 : (count + 31) / 32) * LO_QUAD_WORDS;
}

static inline unsigned lo_residue(unsigned q, const uint64_t *vector, size_t index)
{
    return q == 2 ? lo_bit(vector, index) : ((const uint8_t *)vector)[index];
}

static inline void lo_residue_set(unsigned q, uint64_t *vector, size_t index, unsigned value)
{
    if (q == 2)
        vector[index / 64] ^= (uint64_t)(lo_bit(vector, index) ^ value) << (index % 64);
    else
        ((uint8_t *)vector)[index] = (uint8_t)value;
}

/* a − b, for any b. */
static inline unsigned lo_minus(unsigned q, unsigned a, unsigned b)
{
    return q == 2 ? (a ^ b) & 1U : (a + (q - 1) * (b % q)) % q;
}

static inline unsigned lo_residue_of(int64_t number, unsigned q)
{
    return (unsigned)((number % q + q) % q);
}

unsigned lo_inverse(unsigned q, unsigned unit);
uint64_t lo_gcd(uint64_t a, uint64_t b);
unsigned lo_least_prime(unsigned number);
unsigned lo_prime_count(unsigned number); /* with repeats */

/* The largest power of the prime that divides the number, which is not zero. */
unsigned lo_prime_power_in(unsigned number, unsigned prime);

/* into −= factor × from */
void lo_residues_subtract(unsigned q, uint64_t *into, const uint64_t *from, unsigned factor,
                          size_t words);
unsigned lo_residues_dot(unsigned q, const uint64_t *a, const uint64_t *b, size_t words);

/* The index of the first entry that is not a multiple of the divisor, or SIZE_MAX. */
size_t lo_residues_first_indivisible(unsigned q, const uint64_t *vector, unsigned divisor,
                                     size_t words);

/* vector = vector / divisor × factor. The divisor divides every entry as an integer. */
void lo_residues_rescale(unsigned q, uint64_t *vector, unsigned divisor, unsigned factor,
                         size_t words);

/* Vectors, `stride` words apart, of which `words` words are in use. */
typedef struct {
    unsigned q;
    uint64_t *base;
    size_t stride, words;
} lo_matrix;

static inline uint64_t *lo_matrix_row(const lo_matrix *matrix, size_t row)
{
    return matrix->base + row * matrix->stride;
}

void lo_matrix_swap_rows(const lo_matrix *matrix, size_t a, size_t b);

/* Row `into` becomes minus the sum of the listed rows, which do not include it. */
void lo_matrix_negate_sum(const lo_matrix *matrix, size_t into, const uint32_t *rows, size_t count);

/* Row r −= factors[r] × from, for each r in the first factor_words words of factors. */
void lo_matrix_subtract_outer(const lo_matrix *matrix, const uint64_t *factors, size_t factor_words,
                              const uint64_t *from);

#endif
