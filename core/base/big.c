#include "base/big.h"

#include "base/context.h"

#include <inttypes.h>
#include <stdio.h>

typedef unsigned __int128 two_limbs;

void lo_big_add_multiple(uint64_t *into, const uint64_t *from, uint64_t factor, size_t size)
{
    two_limbs carry = 0;
    for (size_t i = 0; i < size; i++, carry >>= 64) {
        carry += (two_limbs)from[i] * factor + into[i];
        into[i] = (uint64_t)carry;
    }
}

void lo_big_subtract_multiple(uint64_t *into, const uint64_t *from, uint64_t factor, size_t size)
{
    two_limbs owed = 0;
    for (size_t i = 0; i < size; i++) {
        owed += (two_limbs)from[i] * factor;
        owed = (owed >> 64) + __builtin_sub_overflow(into[i], (uint64_t)owed, &into[i]);
    }
}

uint64_t lo_big_divide(uint64_t *number, uint64_t divisor, size_t size)
{
    uint64_t remainder = 0;
    for (size_t i = size; i-- > 0;) {
        uint64_t limb = number[i];
        number[i] = (uint64_t)(((two_limbs)remainder << 64 | limb) / divisor);
        remainder = limb - number[i] * divisor;
    }
    return remainder;
}

size_t lo_big_write(uint64_t *number, size_t size, char *text)
{
    enum { AT_ONCE = 19 };
    size_t length = 0;
    do {
        uint64_t digits = lo_big_divide(number, 10000000000000000000U, size);
        while (size > 0 && number[size - 1] == 0)
            size--;
        for (unsigned i = 0; i < AT_ONCE && (size > 0 || digits > 0 || length == 0);
             i++, digits /= 10)
            text[length++] = (char)('0' + digits % 10);
    } while (size > 0);
    for (size_t i = 0; i < length / 2; i++) {
        char held = text[i];
        text[i] = text[length - 1 - i];
        text[length - 1 - i] = held;
    }
    text[length] = '\0';
    return length;
}

static lo_status multiply_prime(lo_context *ctx, lo_product *product, uint64_t prime,
                                uint64_t exponent)
{
    LO_TRY(lo_grow(ctx, &product->factors, product->count, &product->capacity,
                   sizeof *product->factors));
    struct lo_factor *at = product->factors, *end = at + product->count;
    while (at < end && at->prime < prime)
        at++;
    if (at == end || at->prime != prime) {
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        *at = (struct lo_factor){prime, 0};
        product->count++;
    }
    at->exponent += exponent;
    return LO_OK;
}

lo_status lo_product_multiply(lo_context *ctx, lo_product *product, uint64_t base,
                              uint64_t exponent)
{
    for (uint64_t prime = 2; base > 1 && exponent > 0;
         prime = prime * prime > base ? base : prime + 1)
        for (; base % prime == 0; base /= prime)
            LO_TRY(multiply_prime(ctx, product, prime, exponent));
    return LO_OK;
}

lo_status lo_product_write(lo_context *ctx, const lo_product *product, lo_written_count *written)
{
    enum { LIMBS = 54 /* two more than a number of LO_DECIMAL_SIZE digits takes */, FACTOR = 44 };
    size_t count = product ? product->count : 0, used = 0;
    uint64_t value[LIMBS] = {product != NULL};
    char *text = written->power = lo_alloc(ctx, count * FACTOR + 2 + LIMBS * LO_DIGITS_PER_LIMB, 1);
    if (!text)
        return LO_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        struct lo_factor factor = product->factors[i];
        used += (size_t)snprintf(text + used, FACTOR, "%s%" PRIu64 "^%" PRIu64, i ? "*" : "",
                                 factor.prime, factor.exponent);
        for (uint64_t left = factor.exponent; left > 0 && !value[LIMBS - 1]; left--)
            lo_big_add_multiple(value, value, factor.prime - 1, LIMBS);
    }
    if (count == 0)
        used = (size_t)snprintf(text, 2, "%d", product != NULL);
    written->decimal =
        lo_big_write(value, LIMBS, text + used + 1) < LO_DECIMAL_SIZE ? text + used + 1 : NULL;
    return LO_OK;
}
