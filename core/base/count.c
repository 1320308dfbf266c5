#include "base/count.h"

#include <string.h>

static void multiply_prime(lo_count *count, unsigned prime, uint64_t exponent)
{
    unsigned at = 0;
    while (at < count->factors && count->prime[at] < prime)
        at++;
    if (at == count->factors || count->prime[at] != prime) {
        for (unsigned i = count->factors++; i > at; i--) {
            count->prime[i] = count->prime[i - 1];
            count->exponent[i] = count->exponent[i - 1];
        }
        count->prime[at] = (uint8_t)prime;
        count->exponent[at] = 0;
    }
    count->exponent[at] += exponent;
}

void lo_count_multiply(lo_count *count, unsigned base, uint64_t exponent)
{
    for (unsigned prime = 2; exponent > 0 && base > 1; prime++)
        for (; base % prime == 0; base /= prime)
            multiply_prime(count, prime, exponent);
}

void lo_count_divide(lo_count *count, const lo_count *divisor)
{
    lo_count quotient = {0};
    for (unsigned i = 0, j = 0; i < count->factors; i++) {
        bool shared = j < divisor->factors && divisor->prime[j] == count->prime[i];
        lo_count_multiply(&quotient, count->prime[i],
                          count->exponent[i] - (shared ? divisor->exponent[j++] : 0));
    }
    *count = quotient;
}

uint64_t lo_count_value(const lo_count *count)
{
    uint64_t value = !count->zero;
    for (unsigned i = 0; value && i < count->factors; i++)
        for (uint64_t step = 0; step < count->exponent[i]; step++)
            if (__builtin_mul_overflow(value, count->prime[i], &value))
                return UINT64_MAX;
    return value;
}

bool lo_count_equal(const lo_count *a, const lo_count *b)
{
    if (a->zero || b->zero)
        return a->zero == b->zero;
    return a->factors == b->factors && memcmp(a->prime, b->prime, a->factors) == 0 &&
           memcmp(a->exponent, b->exponent, a->factors * sizeof a->exponent[0]) == 0;
}

/* Writes at least `width` digits and a terminator. */
static char *put_digits(char *text, uint64_t value, size_t width)
{
    char reversed[20];
    size_t length = 0;
    for (; value > 0 || length < width; value /= 10)
        reversed[length++] = (char)('0' + value % 10);
    while (length > 0)
        *text++ = reversed[--length];
    *text = '\0';
    return text;
}

size_t lo_count_power(const lo_count *count, char text[LO_POWER_SIZE])
{
    if (count->zero || count->factors == 0)
        return (size_t)(put_digits(text, !count->zero, 1) - text);
    char *end = text;
    for (unsigned i = 0; i < count->factors; i++) {
        if (i > 0)
            *end++ = '*';
        end = put_digits(end, count->prime[i], 1);
        *end++ = '^';
        end = put_digits(end, count->exponent[i], 1);
    }
    return (size_t)(end - text);
}

/* Eight digits a limb, so the limit of 1000 digits is a whole number of limbs. */
enum { LIMB_DIGITS = 8, LIMB_BASE = 100000000, MAX_LIMBS = (LO_DECIMAL_SIZE - 1) / LIMB_DIGITS };

static bool scale_limbs(uint32_t *limbs, size_t *used, uint64_t factor)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < *used || carry > 0; i++) {
        if (i == MAX_LIMBS)
            return false;
        if (i == *used)
            limbs[(*used)++] = 0;
        carry += limbs[i] * factor;
        limbs[i] = (uint32_t)(carry % LIMB_BASE);
        carry /= LIMB_BASE;
    }
    return true;
}

size_t lo_count_decimal(const lo_count *count, char text[LO_DECIMAL_SIZE])
{
    uint32_t limbs[MAX_LIMBS];
    size_t used = 1;
    limbs[0] = !count->zero;
    text[0] = '\0';
    for (unsigned i = 0; !count->zero && i < count->factors; i++)
        for (uint64_t left = count->exponent[i]; left > 0;) {
            uint64_t factor = 1;
            for (; left > 0 && factor < LIMB_BASE; left--)
                factor *= count->prime[i];
            if (!scale_limbs(limbs, &used, factor))
                return 0;
        }
    char *end = put_digits(text, limbs[--used], 1);
    while (used > 0)
        end = put_digits(end, limbs[--used], LIMB_DIGITS);
    return (size_t)(end - text);
}
