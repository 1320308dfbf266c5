#include "engine/classic/plan.h"

#include "base/bits.h"
#include "poly/fibonacci.h"

#include <string.h>

lo_status lo_plan_init(lo_context *ctx, lo_plan *plan, size_t rows, size_t cols)
{
    *plan = (lo_plan){.rows = rows, .cols = cols};
    lo_poly *polys[] = {&plan->modulus, &plan->gcd, &plan->cofactor, &plan->quiet};
    plan->workspace = lo_poly_workspace(ctx, polys, LO_COUNT_OF(polys), cols);
    return plan->workspace ? LO_OK : LO_NO_MEMORY;
}

lo_status lo_plan_derive(lo_context *ctx, lo_plan *plan)
{
    lo_poly scratch;
    LO_TEMPORARY_POLYS(ctx, lo_most(plan->rows, plan->cols), &scratch);
    lo_fibonacci(&plan->modulus, plan->cols);
    lo_fibonacci(&scratch, plan->rows);
    lo_poly_shift_argument(&scratch);
    LO_TRY(lo_poly_divide(ctx, &scratch, &plan->modulus, NULL));
    LO_TRY(lo_poly_gcd(ctx, &scratch, &plan->modulus, &plan->gcd, &plan->cofactor));
    lo_poly_set(&scratch, plan->modulus.words, plan->modulus.size);
    return lo_poly_divide(ctx, &scratch, &plan->gcd, &plan->quiet);
}

/* A row on its way through the algebra. Each operation leaves its result in `value`. */
typedef struct {
    lo_poly value, other;
} row_sum;

static void multiply(row_sum *sum, const lo_poly *factor)
{
    lo_poly_zero(&sum->other);
    lo_poly_add_product(&sum->other, &sum->value, factor);
    lo_poly_swap(&sum->value, &sum->other);
}

static lo_status finish(const lo_plan *plan, uint64_t *row, row_sum *sum)
{
    lo_powers_to_row(&sum->value);
    memcpy(row, sum->value.words, lo_words_for(plan->cols) * sizeof *row);
    return LO_OK;
}

/* u = cofactor × leftover / gcd. Reducing u modulo the quiet polynomial empties the end of the
 * row, so a board made by a few presses elsewhere comes back with just those. */
lo_status lo_plan_first_row(lo_context *ctx, const lo_plan *plan, uint64_t *row, bool *solvable)
{
    row_sum sum;
    LO_TEMPORARY_POLYS(ctx, 2 * plan->cols, &sum.value, &sum.other);
    lo_poly_set(&sum.value, row, lo_words_for(plan->cols));
    lo_row_to_powers(&sum.value);
    LO_TRY(lo_poly_divide(ctx, &sum.value, &plan->gcd, &sum.other));
    *solvable = sum.value.size == 0;
    lo_poly_swap(&sum.value, &sum.other);
    multiply(&sum, &plan->cofactor);
    LO_TRY(lo_poly_divide(ctx, &sum.value, &plan->quiet, NULL));
    return finish(plan, row, &sum);
}

/* T is symmetric, so cell j of quiet × leftover is the overlap of the leftover with the quiet row
 * F_j × quiet. That product is not zero, since the gcd does not divide the leftover. */
lo_status lo_plan_witness_row(lo_context *ctx, const lo_plan *plan, uint64_t *row)
{
    row_sum sum;
    LO_TEMPORARY_POLYS(ctx, 2 * plan->cols, &sum.value, &sum.other);
    lo_poly_set(&sum.value, row, lo_words_for(plan->cols));
    lo_row_to_powers(&sum.value);
    multiply(&sum, &plan->quiet);
    LO_TRY(lo_poly_divide(ctx, &sum.value, &plan->modulus, NULL));
    lo_powers_to_row(&sum.value);
    lo_fibonacci(&sum.value, lo_poly_degree(&sum.value));
    multiply(&sum, &plan->quiet);
    LO_TRY(lo_poly_divide(ctx, &sum.value, &plan->modulus, NULL));
    return finish(plan, row, &sum);
}

lo_status lo_plan_quiet_row(lo_context *ctx, const lo_plan *plan, uint64_t *row)
{
    row_sum sum;
    LO_TEMPORARY_POLYS(ctx, 2 * plan->cols, &sum.value, &sum.other);
    lo_poly_set(&sum.value, row, lo_words_for(plan->cols));
    multiply(&sum, &plan->quiet);
    return finish(plan, row, &sum);
}

static size_t factors_of_t(const lo_poly *poly)
{
    return lo_words_first_bit(poly->words, poly->size);
}

/* F_m(t + 1) and F_w are squares P² and Q², but for a factor t + 1 if m is odd and t if w is odd.
 * Their gcd is gcd(P, Q)², times each odd factor that the other side has to spare. */
lo_status lo_classic_nullity(lo_context *ctx, size_t rows, size_t cols, size_t *nullity)
{
    lo_poly p, q, gcd;
    LO_TEMPORARY_POLYS(ctx, lo_most(rows, cols) / 2, &p, &q, &gcd);
    lo_fibonacci_root(&p, rows);
    lo_fibonacci_root(&q, cols);
    lo_poly_set(&gcd, q.words, q.size);
    lo_poly_shift_argument(&gcd);
    bool spare_t_plus_1 = rows % 2 && factors_of_t(&gcd) > factors_of_t(&p);
    lo_poly_shift_argument(&p);
    bool spare_t = cols % 2 && factors_of_t(&p) > factors_of_t(&q);

    LO_TRY(lo_poly_gcd(ctx, &p, &q, &gcd, NULL));
    *nullity = 2 * lo_poly_degree(&gcd) + spare_t_plus_1 + spare_t;
    return LO_OK;
}
