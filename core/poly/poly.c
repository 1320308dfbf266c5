#include "poly/poly.h"

#include "base/bits.h"
#include "poly/clmul.h"

#include <string.h>

/* A product is written in whole words, up to two past its degree. */
enum { SPARE_WORDS = 3 };

void *lo_poly_workspace(lo_context *ctx, lo_poly *const *polys, size_t count, size_t max_degree)
{
    size_t capacity = max_degree / 64 + 1 + SPARE_WORDS;
    uint64_t *block = lo_alloc_zeroed(ctx, count * capacity, sizeof *block);
    for (size_t i = 0; block && i < count; i++)
        *polys[i] = (lo_poly){block + i * capacity, 0};
    return block;
}

void lo_poly_trim(lo_poly *poly, size_t size)
{
    while (size > 0 && poly->words[size - 1] == 0)
        size--;
    poly->size = size;
}

void lo_poly_zero(lo_poly *poly)
{
    memset(poly->words, 0, poly->size * sizeof(uint64_t));
    poly->size = 0;
}

void lo_poly_set(lo_poly *poly, const uint64_t *words, size_t size)
{
    lo_poly_zero(poly);
    memcpy(poly->words, words, size * sizeof(uint64_t));
    lo_poly_trim(poly, size);
}

void lo_poly_swap(lo_poly *a, lo_poly *b)
{
    lo_poly held = *a;
    *a = *b;
    *b = held;
}

size_t lo_poly_degree(const lo_poly *poly)
{
    return (poly->size - 1) * 64 + lo_highest_bit(poly->words[poly->size - 1]);
}

void lo_poly_add_product(lo_poly *sum, const lo_poly *a, const lo_poly *b)
{
    const lo_poly *shorter = a->size < b->size ? a : b;
    const lo_poly *longer = shorter == a ? b : a;
    for (size_t i = 0; i < shorter->size; i++)
        if (shorter->words[i])
            lo_clmul_add(sum->words + i, longer->words, longer->size, shorter->words[i]);
    lo_poly_trim(sum, sum->size > a->size + b->size ? sum->size : a->size + b->size);
}

/* ⌊t^126 / top⌋, where top is the divisor's leading 64 coefficients. */
static uint64_t reciprocal(const lo_poly *divisor, size_t degree)
{
    uint64_t top = degree < 63 ? divisor->words[0] << (63 - degree)
                               : lo_bits_read(divisor->words, degree - 63, 64);
    uint64_t remainder = (uint64_t)1 << 63;
    uint64_t quotient = 0;
    for (int i = 0; i < 64; i++) {
        uint64_t bit = remainder >> 63;
        quotient = quotient << 1 | bit;
        remainder = (remainder ^ (top & (0 - bit))) << 1;
    }
    return quotient;
}

/* Long division a word at a time. Without carries, Barrett's estimate of each word is exact. */
lo_status lo_poly_divide(lo_context *ctx, lo_poly *dividend, const lo_poly *divisor,
                         lo_poly *quotient)
{
    if (quotient)
        lo_poly_zero(quotient);
    size_t degree = lo_poly_degree(divisor);
    if (dividend->size == 0 || lo_poly_degree(dividend) < degree)
        return LO_OK;
    uint64_t inverse = reciprocal(divisor, degree);
    size_t quotient_size = (lo_poly_degree(dividend) - degree) / 64 + 1;
    for (size_t i = quotient_size; i-- > 0;) {
        if (i % 64 == 63)
            LO_TRY(lo_checkpoint(ctx));
        uint64_t top = lo_bits_read(dividend->words, degree + 64 * i, 64);
        uint64_t product[2] = {0};
        lo_clmul_add(product, &top, 1, inverse);
        uint64_t word = lo_bits_read(product, 63, 64);
        lo_clmul_add(dividend->words + i, divisor->words, divisor->size, word);
        if (quotient)
            quotient->words[i] = word;
    }
    lo_poly_trim(dividend, divisor->size);
    if (quotient)
        lo_poly_trim(quotient, quotient_size);
    return LO_OK;
}

/* (t + 1)^h = t^h + 1 when h is a power of two, so at each scale the upper half of every block is
 * added to the lower. */
void lo_poly_shift_argument(lo_poly *poly)
{
    for (size_t i = 0; i < poly->size; i++)
        for (unsigned half = 1; half < 64; half *= 2)
            poly->words[i] ^= poly->words[i] >> half & lo_lower_halves(half);
    for (size_t half = 1; half < poly->size; half *= 2)
        for (size_t i = half; i < poly->size; i = (i + 1) | half)
            poly->words[i - half] ^= poly->words[i];
}
