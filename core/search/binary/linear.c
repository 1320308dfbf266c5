#include "search/binary/linear.h"

void lo_subspace_whole(lo_subspace *subspace, unsigned dimension)
{
    subspace->dimension = dimension;
    for (unsigned i = 0; i < dimension; i++)
        subspace->basis[i] = (lo_digits)1 << i;
}

lo_digits lo_subspace_vector(const lo_subspace *subspace, lo_digits picks)
{
    lo_digits vector = 0;
    for (; picks; picks &= picks - 1)
        vector ^= subspace->basis[lo_lowest_digit(picks)];
    return vector;
}

lo_digits lo_subspace_restrict(lo_subspace *subspace, lo_digits normal)
{
    lo_digits lost = 0;
    unsigned kept = 0;
    for (unsigned i = 0; i < subspace->dimension; i++) {
        lo_digits vector = subspace->basis[i];
        if (!lo_dot(vector, normal))
            subspace->basis[kept++] = vector;
        else if (lost)
            subspace->basis[kept++] = vector ^ lost;
        else
            lost = vector;
    }
    subspace->dimension = kept;
    return lost;
}

void lo_region_halve(lo_region *region, lo_digits normal, unsigned value)
{
    lo_digits step = lo_subspace_restrict(&region->subspace, normal);
    if (lo_dot(region->origin, normal) != value)
        region->origin ^= step;
}

bool lo_echelon_insert(lo_echelon *echelon, lo_digits vector)
{
    while (vector && echelon->vector[lo_lowest_digit(vector)])
        vector ^= echelon->vector[lo_lowest_digit(vector)];
    if (vector)
        echelon->vector[lo_lowest_digit(vector)] = vector;
    return vector != 0;
}
