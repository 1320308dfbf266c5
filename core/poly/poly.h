/* Polynomials in t over GF(2). They live in a workspace sized once for the largest degree.
 * The arguments of one call are distinct. */
#ifndef LO_POLY_POLY_H
#define LO_POLY_POLY_H

#include "base/context.h"

/* Bit i is the coefficient of t^i. words[size − 1] is not zero, and all later words are. */
typedef struct {
    uint64_t *words;
    size_t size;
} lo_poly;

/* Makes `count` zero polynomials in one block, for lo_free. NULL without memory. */
void *lo_poly_workspace(lo_context *ctx, lo_poly *const *polys, size_t count, size_t max_degree);

/* The same for the listed polynomials, which then last as long as the enclosing scope. */
#define LO_TEMPORARY_POLYS(ctx, max_degree, ...)                                                   \
    lo_poly *const polys[] = {__VA_ARGS__};                                                        \
    void *workspace = lo_poly_workspace(ctx, polys, LO_COUNT_OF(polys), max_degree);               \
    if (!workspace)                                                                                \
        return LO_NO_MEMORY;                                                                       \
    LO_FREE_AT_END(ctx, workspace)

/* Restores the invariant after up to `size` words were written directly. */
void lo_poly_trim(lo_poly *poly, size_t size);

void lo_poly_zero(lo_poly *poly);
void lo_poly_set(lo_poly *poly, const uint64_t *words, size_t size);
void lo_poly_swap(lo_poly *a, lo_poly *b);
size_t lo_poly_degree(const lo_poly *poly); /* of a polynomial that is not zero */

/* sum += a × b */
void lo_poly_add_product(lo_poly *sum, const lo_poly *a, const lo_poly *b);

/* Leaves the remainder in place of the dividend. The quotient may be NULL. */
lo_status lo_poly_divide(lo_context *ctx, lo_poly *dividend, const lo_poly *divisor,
                         lo_poly *quotient);

/* cofactor × a ≡ gcd modulo b. The cofactor may be NULL; its degree is below b's. */
lo_status lo_poly_gcd(lo_context *ctx, const lo_poly *a, const lo_poly *b, lo_poly *gcd,
                      lo_poly *cofactor);

/* p(t) becomes p(t + 1). */
void lo_poly_shift_argument(lo_poly *poly);

#endif
