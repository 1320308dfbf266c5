/* Finds out from the ranks of the parity classes whether they can be joined, and with how much
 * work. */
#include "search/binary/join.h"

#include "search/binary/transform.h"

#include <float.h>

enum { MAX_SHRINKS = 4 };

/* A basis of the signatures in one class. */
static lo_status find_normals(lo_searcher *searcher, lo_subspace *normals,
                              const lo_columns *columns, unsigned parity_class)
{
    lo_echelon echelon = {0};
    normals->dimension = 0;
    for (size_t i = 0; i < columns->count && normals->dimension < columns->dimension; i++) {
        const lo_column *column = &columns->list[i];
        if (column->parity_class == parity_class &&
            lo_echelon_insert(&echelon, column->signature, 0))
            normals->basis[normals->dimension++] = column->signature;
        LO_TRY(lo_spend(searcher, 2 + normals->dimension / 2));
    }
    return LO_OK;
}

/* Narrows the slice by one dimension if the axes of a pair overlap, or fall short of spanning it.
 * Returns the vector lost, or 0 if they are complementary. */
static uint64_t narrow(lo_subspace *slice, const lo_subspace axes[2], unsigned digits)
{
    lo_echelon both = {0};
    for (unsigned side = 0; side < 2; side++)
        for (unsigned i = 0; i < axes[side].dimension; i++) {
            uint64_t axis = axes[side].basis[i];
            uint64_t first_share = side == 0 ? axis : 0;
            if (!lo_echelon_insert(&both, axis, first_share)) {
                uint64_t common = lo_echelon_image(&both, axis);
                return lo_subspace_restrict(slice, common & (0 - common));
            }
        }
    lo_subspace shared;
    lo_subspace_whole(&shared, digits);
    lo_subspace_restrict_all(&shared, &axes[0]);
    lo_subspace_restrict_all(&shared, &axes[1]);
    uint64_t lost = 0;
    for (unsigned i = 0; i < shared.dimension && !lost; i++)
        lost = lo_subspace_restrict(slice, shared.basis[i]);
    return lost;
}

/* The best of a class's 2^r scores needs partners from about the top 2^(−r/4) of the other's. */
static unsigned full_list_bits(unsigned rank)
{
    return rank - rank / 4;
}

static lo_status plan_with(lo_searcher *searcher, lo_join_plan *plan, const lo_columns *columns,
                           const lo_subspace normals[LO_CLASSES])
{
    lo_subspace slice;
    lo_subspace_whole(&slice, columns->dimension);
    plan->slices.dimension = 0;
    for (;;) {
        for (unsigned c = 0; c < LO_CLASSES; c++) {
            plan->axes[c] = slice;
            lo_subspace_restrict_all(&plan->axes[c], &normals[c ^ 1U]);
            plan->list_bits[c] = full_list_bits(plan->axes[c].dimension);
        }
        uint64_t lost = narrow(&slice, &plan->axes[0], columns->dimension);
        if (!lost)
            lost = narrow(&slice, &plan->axes[2], columns->dimension);
        if (!lost)
            return LO_OK;
        plan->slices.basis[plan->slices.dimension++] = lost;
        LO_TRY(lo_spend(searcher, 8 * columns->dimension * columns->dimension));
    }
}

lo_status lo_join_make_plan(lo_searcher *searcher, lo_join_plan *plan, const lo_columns *columns)
{
    lo_subspace normals[LO_CLASSES];
    for (unsigned c = 0; c < LO_CLASSES; c++)
        LO_TRY(find_normals(searcher, &normals[c], columns, c));
    return plan_with(searcher, plan, columns, normals);
}

/* Gives a phantom digit to each normal of the pair's second class that depends on the others, and
 * the phantoms that are left to that class as normals of their own. `lift` maps its signatures. */
static void lift_pair(lo_subspace normals[2], unsigned dimension, unsigned lifted, lo_echelon *lift)
{
    lo_echelon both = {0};
    for (unsigned i = 0; i < normals[0].dimension; i++)
        lo_echelon_insert(&both, normals[0].basis[i], 0);
    for (unsigned i = 0; i < normals[1].dimension; i++) {
        uint64_t normal = normals[1].basis[i];
        if (!lo_echelon_insert(&both, normal, 0) && dimension < lifted)
            normals[1].basis[i] |= (uint64_t)1 << dimension++;
        lo_echelon_insert(lift, normal, normals[1].basis[i]);
    }
    while (dimension < lifted)
        normals[1].basis[normals[1].dimension++] = (uint64_t)1 << dimension++;
}

lo_status lo_join_lift(lo_searcher *searcher, lo_join_plan *plan, lo_columns *columns)
{
    lo_subspace normals[LO_CLASSES];
    lo_echelon lifts[2] = {0};
    lo_join_plan better;
    for (unsigned c = 0; c < LO_CLASSES; c++)
        LO_TRY(find_normals(searcher, &normals[c], columns, c));
    lo_columns lifted = *columns;
    lifted.dimension = (unsigned)lo_most(normals[0].dimension + normals[1].dimension,
                                         normals[2].dimension + normals[3].dimension);
    if (lifted.dimension <= columns->dimension ||
        lifted.dimension > lo_least(LO_MAX_DIGITS, columns->dimension * 3 / 2))
        return LO_OK;
    for (size_t pair = 0; pair < 2; pair++)
        lift_pair(&normals[2 * pair], columns->dimension, lifted.dimension, &lifts[pair]);
    LO_TRY(plan_with(searcher, &better, &lifted, normals));
    if (lo_join_work(&better, &lifted) >= lo_join_work(plan, columns))
        return LO_OK;
    for (lo_column *column = columns->list; column < columns->list + columns->count; column++)
        if (column->parity_class % 2)
            column->signature =
                lo_echelon_image(&lifts[column->parity_class / 2], column->signature);
    columns->phantoms = ~lo_low_bits(columns->dimension);
    columns->dimension = lifted.dimension;
    *plan = better;
    return lo_spend(searcher, 64 * columns->count);
}

bool lo_join_shrink(lo_join_plan *plan)
{
    bool shrunk = false;
    for (unsigned c = 0; c < LO_CLASSES; c++)
        if (plan->list_bits[c] > 0 &&
            plan->list_bits[c] + MAX_SHRINKS > full_list_bits(plan->axes[c].dimension)) {
            plan->list_bits[c]--;
            shrunk = true;
        }
    return shrunk;
}

size_t lo_join_size(const lo_join_plan *plan)
{
    size_t bytes = 0;
    for (unsigned c = 0; c < LO_CLASSES; c++)
        bytes += lo_ranking_size(plan->list_bits[c]);
    return bytes;
}

double lo_join_work(const lo_join_plan *plan, const lo_columns *columns)
{
    unsigned dimension = columns->dimension - plan->slices.dimension;
    double work = 1e5 + (double)((uint64_t)1 << dimension / 2);
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        if (plan->axes[c].dimension > LO_MAX_CLASS_RANK)
            return DBL_MAX;
        work += lo_transform_work(columns->count / LO_CLASSES, plan->axes[c].dimension) +
                20 * (double)((uint64_t)1 << plan->list_bits[c]);
    }
    return work * ((double)lo_low_bits(plan->slices.dimension) + 1);
}
