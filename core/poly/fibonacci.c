#include "poly/fibonacci.h"

#include "base/bits.h"

/* F_n = Σ C(n − k, k)·t^(n − 2k), and by Lucas's theorem C(a + k, k) is odd exactly when a and k
 * share no bit. Halving the exponents takes the square root. */
static void expand(lo_poly *poly, size_t n, unsigned halvings)
{
    lo_poly_zero(poly);
    for (size_t k = 0; 2 * k <= n; k++)
        if ((k & (n - 2 * k)) == 0)
            lo_bit_flip(poly->words, (n - 2 * k) >> halvings);
    poly->size = (n >> halvings) / 64 + 1;
}

void lo_fibonacci(lo_poly *poly, size_t n)
{
    expand(poly, n, 0);
}

void lo_fibonacci_root(lo_poly *poly, size_t n)
{
    expand(poly, n, 1);
}

/* Reverses each block of 2 × half bits. */
static inline uint64_t mirror(uint64_t word, unsigned half)
{
#pragma GCC unroll 6
    for (unsigned step = 1; step <= half; step *= 2)
        word = (word & lo_lower_halves(step)) << step | (word >> step & lo_lower_halves(step));
    return word;
}

/* For h a power of two, F_(h+i) = t^h·F_i + F_(h−2−i). So adding the upper half of a block,
 * mirrored, to the lower half splits it into p + t^h·q, with p and q again in the basis of the F_i.
 * Each such fold is its own inverse. */
static inline uint64_t fold_within_word(uint64_t word, unsigned half)
{
    uint64_t lower = lo_lower_halves(half);
    return word ^ (mirror(word & ~lower, half) >> 1 & lower);
}

static void fold_words(lo_poly *poly, size_t half)
{
    for (size_t middle = half; middle < poly->size; middle += 2 * half)
        for (size_t i = 0; i < half && middle + i < poly->size; i++) {
            uint64_t mirrored = mirror(poly->words[middle + i], 32);
            poly->words[middle - 1 - i] ^= mirrored >> 1;
            if (i + 1 < half)
                poly->words[middle - 2 - i] ^= mirrored << 63;
        }
}

void lo_row_to_powers(lo_poly *poly)
{
    for (size_t half = (size_t)1 << lo_highest_bit(poly->size | 1); half > 0; half /= 2)
        fold_words(poly, half);
    for (size_t i = 0; i < poly->size; i++)
#pragma GCC unroll 5
        for (unsigned half = 32; half > 1; half /= 2)
            poly->words[i] = fold_within_word(poly->words[i], half);
}

void lo_powers_to_row(lo_poly *poly)
{
    for (size_t i = 0; i < poly->size; i++)
#pragma GCC unroll 5
        for (unsigned half = 2; half < 64; half *= 2)
            poly->words[i] = fold_within_word(poly->words[i], half);
    for (size_t half = 1; half < poly->size; half *= 2)
        fold_words(poly, half);
}
