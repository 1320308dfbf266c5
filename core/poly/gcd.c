/* Euclid's algorithm in Lehmer's form. The leading 128 coefficients decide the next 64 degrees'
 * worth of quotients, which are then applied to the whole polynomials as one 2×2 matrix. */
#include "poly/poly.h"

#include "base/bits.h"
#include "poly/clmul.h"

/* A remainder's leading part, and how it is made from the two that the round began with. */
typedef struct {
    lo_double_word top;
    uint64_t of_a, of_b;
} combination;

/* The 128 coefficients that end at the given degree. */
static lo_double_word leading_part(const lo_poly *poly, size_t degree)
{
    size_t start = degree < 127 ? 0 : degree - 127;
    lo_double_word top = (lo_double_word)lo_bits_read(poly->words, start + 64, 64) << 64 |
                         lo_bits_read(poly->words, start, 64);
    return degree < 127 ? top << (127 - degree) : top;
}

/* Runs until the smaller remainder falls below the upper word, so that the matrix fits in words. */
static void reduce_leading_parts(combination *larger, combination *smaller)
{
    combination a = *larger, b = *smaller;
    while (b.top >> 64) {
        unsigned degree = lo_highest_bit((uint64_t)(b.top >> 64));
        for (uint64_t excess; (excess = (uint64_t)(a.top >> 64) >> degree) != 0;) {
            unsigned shift = lo_highest_bit(excess);
            a.top ^= b.top << (shift % 64);
            a.of_a ^= b.of_a << shift;
            a.of_b ^= b.of_b << shift;
        }
        combination held = a;
        a = b;
        b = held;
    }
    *larger = a;
    *smaller = b;
}

static void combine(lo_poly *out, const lo_poly pair[2], const combination *by)
{
    lo_poly_zero(out);
    lo_clmul_add(out->words, pair[0].words, pair[0].size, by->of_a);
    lo_clmul_add(out->words, pair[1].words, pair[1].size, by->of_b);
    lo_poly_trim(out, (pair[0].size > pair[1].size ? pair[0].size : pair[1].size) + 1);
}

static void apply_matrix(lo_poly pair[2], const combination matrix[2], lo_poly spare[2])
{
    combine(&spare[0], pair, &matrix[0]);
    combine(&spare[1], pair, &matrix[1]);
    lo_poly_swap(&pair[0], &spare[0]);
    lo_poly_swap(&pair[1], &spare[1]);
}

/* Cofactors that start as zero stay zero, at no cost. */
static lo_status euclid(lo_context *ctx, lo_poly remainder[2], lo_poly cofactor[2],
                        lo_poly spare[2])
{
    for (size_t round = 1; remainder[1].size > 0; round++) {
        if (round % 8 == 0)
            LO_TRY(lo_checkpoint(ctx));
        size_t degree = remainder[0].size ? lo_poly_degree(&remainder[0]) : 0;
        size_t next_degree = lo_poly_degree(&remainder[1]);
        if (next_degree < degree && degree - next_degree < 64) {
            combination matrix[2] = {{leading_part(&remainder[0], degree), 1, 0},
                                     {leading_part(&remainder[1], degree), 0, 1}};
            reduce_leading_parts(&matrix[0], &matrix[1]);
            apply_matrix(remainder, matrix, spare);
            apply_matrix(cofactor, matrix, spare);
        } else {
            LO_TRY(lo_poly_divide(ctx, &remainder[0], &remainder[1], &spare[0]));
            lo_poly_add_product(&cofactor[0], &spare[0], &cofactor[1]);
            lo_poly_swap(&remainder[0], &remainder[1]);
            lo_poly_swap(&cofactor[0], &cofactor[1]);
        }
    }
    return LO_OK;
}

lo_status lo_poly_gcd(lo_context *ctx, const lo_poly *a, const lo_poly *b, lo_poly *gcd,
                      lo_poly *cofactor)
{
    lo_poly remainders[2], cofactors[2], spare[2];
    LO_TEMPORARY_POLYS(ctx, 64 * lo_most(a->size, b->size), remainders, remainders + 1, cofactors,
                       cofactors + 1, spare, spare + 1);
    lo_poly_set(&remainders[0], a->words, a->size);
    lo_poly_set(&remainders[1], b->words, b->size);
    lo_poly_set(&cofactors[0], &(uint64_t){cofactor != NULL}, 1);
    LO_TRY(euclid(ctx, remainders, cofactors, spare));
    lo_poly_set(gcd, remainders[0].words, remainders[0].size);
    if (cofactor)
        lo_poly_set(cofactor, cofactors[0].words, cofactors[0].size);
    return LO_OK;
}
