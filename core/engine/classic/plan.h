/* The algebra of a classic grid, which depends only on its size.
 *
 * Chasing a first row u down m rows of w cells leaves F_m(t + 1)·u, modulo F_w, lit in the last
 * row (see poly/fibonacci.h). Solving a board means dividing by that polynomial. */
#ifndef LO_ENGINE_CLASSIC_PLAN_H
#define LO_ENGINE_CLASSIC_PLAN_H

#include "poly/poly.h"

typedef struct {
    size_t rows, cols;
    lo_poly modulus;  /* F_w */
    lo_poly gcd;      /* of F_m(t + 1) and F_w; its degree is the nullity */
    lo_poly cofactor; /* times F_m(t + 1), it is the gcd modulo F_w */
    lo_poly quiet;    /* F_w / gcd; its multiples are the first rows of the quiet patterns */
    void *workspace;  /* holds them all, and is for the caller to free */
} lo_plan;

/* The first makes room for the polynomials, and the second works them out. */
lo_status lo_plan_init(lo_context *ctx, lo_plan *plan, size_t rows, size_t cols);
lo_status lo_plan_derive(lo_context *ctx, lo_plan *plan);

/* Replaces what a chase from an empty first row left lit with the first row that clears it. Where
 * there is none, *solvable is false and the row, still linear in its input, is of no use. */
lo_status lo_plan_first_row(lo_context *ctx, const lo_plan *plan, uint64_t *row, bool *solvable);

/* Replaces a leftover that cannot be cleared with the outer row of a quiet pattern that meets it
 * an odd number of times. */
lo_status lo_plan_witness_row(lo_context *ctx, const lo_plan *plan, uint64_t *row);

/* Replaces a choice of generators, a bit each, with the first row of their sum. */
lo_status lo_plan_quiet_row(lo_context *ctx, const lo_plan *plan, uint64_t *row);

/* The nullity alone, for about a quarter of the work. */
lo_status lo_classic_nullity(lo_context *ctx, size_t rows, size_t cols, size_t *nullity);

#endif
