/* Whole numbers of `size` 64-bit limbs, lowest first. Arithmetic wraps, as it does on one. */
#ifndef LO_BASE_BIG_H
#define LO_BASE_BIG_H

#include "lightsout.h"

enum { LO_DIGITS_PER_LIMB = 20 };

/* into += factor × from. The two may be the same. */
void lo_big_add_multiple(uint64_t *into, const uint64_t *from, uint64_t factor, size_t size);
void lo_big_subtract_multiple(uint64_t *into, const uint64_t *from, uint64_t factor, size_t size);

/* Returns the remainder. */
uint64_t lo_big_divide(uint64_t *number, uint64_t divisor, size_t size);

/* Writes the digits and a NUL, leaves the number zero, and returns how many digits there are. */
size_t lo_big_write(uint64_t *number, size_t size, char *text);

/* A number as its primes, rising. Zeroed it is 1; the owner frees the factors. */
typedef struct {
    struct lo_factor {
        uint64_t prime, exponent;
    } * factors;
    size_t count, capacity;
} lo_product;

/* product ×= base^exponent, in a time that grows as the square root of the base. */
lo_status lo_product_multiply(lo_context *ctx, lo_product *product, uint64_t base,
                              uint64_t exponent);

/* One block holds both texts. The caller frees `power`. NULL stands for the product 0. */
lo_status lo_product_write(lo_context *ctx, const lo_product *product, lo_written_count *written);

#endif
