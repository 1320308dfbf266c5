/* Vectors of bits in 64-bit words, lowest bit first. */
#ifndef LO_BASE_BITS_H
#define LO_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Rows of words are also read as bytes. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "lightsout needs a little-endian machine");

enum { LO_QUAD_WORDS = 4 };

/* At any word's address. The portable build splits it into whatever vectors the CPU has. */
typedef uint64_t lo_quad __attribute__((vector_size(8 * LO_QUAD_WORDS), aligned(8), may_alias));

#define LO_QUAD_AT(words) (*(const lo_quad *)(words))

/* Hardware prefetch stops at each page, so ask for the words half a page on. They may lie past the
 * board, which is harmless for a prefetch but not for pointer arithmetic. */
static inline void lo_read_ahead(const uint64_t *words)
{
    __builtin_prefetch(
        (const void *)((uintptr_t)words + 2048)); // NOLINT(performance-no-int-to-ptr)
}

static inline uint64_t lo_least_of_words(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t lo_most_of_words(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* A size_t may have only 32 bits. These give one wherever the operands' types show that the result
 * fits: the least of a size and anything, or the most of two sizes. */
// clang-format off
#define LO_SIZE_OR_WIDER(number) _Generic(number, uint64_t: (uint64_t)0, default: (size_t)0)
#define lo_least(a, b)                                                                             \
    ((__typeof__(_Generic(a, uint64_t: LO_SIZE_OR_WIDER(b), default: (size_t)0)))lo_least_of_words(a, b))
#define lo_most(a, b) ((__typeof__(LO_SIZE_OR_WIDER(a) + LO_SIZE_OR_WIDER(b)))lo_most_of_words(a, b))
// clang-format on

static inline size_t lo_words_for(size_t bits)
{
    return (bits + 63) / 64;
}

/* The lowest `count` bits, for a count up to 64. */
static inline uint64_t lo_low_bits(size_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/* The bits in use in the last word of a vector. */
static inline uint64_t lo_last_word_mask(size_t bits)
{
    return UINT64_MAX >> ((0 - bits) % 64);
}

/* The lower half of every block of 2 × half bits, for a power of two up to 32: 0x55…, 0x33…, … */
static inline uint64_t lo_lower_halves(unsigned half)
{
    return UINT64_MAX / (((uint64_t)1 << half) + 1);
}

static inline unsigned lo_popcount(uint64_t word)
{
    return (unsigned)__builtin_popcountll(word);
}

/* These two need a word that is not zero. */
static inline unsigned lo_lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned lo_highest_bit(uint64_t word)
{
    return 63U - (unsigned)__builtin_clzll(word);
}

static inline bool lo_bit(const uint64_t *words, size_t index)
{
    return (words[index / 64] >> (index % 64)) & 1U;
}

static inline void lo_bit_flip(uint64_t *words, size_t index)
{
    words[index / 64] ^= (uint64_t)1 << (index % 64);
}

/* From 1 to 64 bits, starting anywhere. */
static inline uint64_t lo_bits_read(const uint64_t *words, size_t start, size_t count)
{
    size_t shift = start % 64;
    uint64_t bits = words[start / 64] >> shift;
    if (shift + count > 64)
        bits |= words[start / 64 + 1] << (64 - shift);
    return bits & lo_low_bits(count);
}

uint64_t lo_words_weight(const uint64_t *words, size_t count);
void lo_words_xor(uint64_t *restrict into, const uint64_t *restrict from, size_t count);

/* The index of the first set bit, or SIZE_MAX. */
size_t lo_words_first_bit(const uint64_t *words, size_t count);

uint64_t lo_bits_weight(const uint64_t *words, size_t start, size_t count);

/* into[to + i] ^= from[start + i] for each i below count, in rising order. Where the two ranges
 * overlap, the source must start at least 64 bits before the destination. */
void lo_bits_xor(uint64_t *into, size_t to, const uint64_t *from, size_t start, size_t count);

/* Running sums with a stride: words[i] ^= words[i − stride] for each i in rising order. */
void lo_bits_accumulate(uint64_t *words, size_t count, size_t stride);

/* Bit c of word r changes places with bit r of word c. */
void lo_transpose_64(uint64_t block[64]);

#endif
