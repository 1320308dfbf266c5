#include "search/binary/linear.h"

void lo_subspace_whole(lo_subspace *subspace, unsigned dimension)
{
    subspace->dimension = dimension;
    for (unsigned i = 0; i < dimension; i++)
        subspace->basis[i] = (uint64_t)1 << i;
}

uint64_t lo_subspace_vector(const lo_subspace *subspace, uint64_t index)
{
    uint64_t vector = 0;
    for (; index; index &= index - 1)
        vector ^= subspace->basis[lo_lowest_bit(index)];
    return vector;
}

uint64_t lo_subspace_restrict(lo_subspace *subspace, uint64_t normal)
{
    uint64_t lost = 0;
    unsigned kept = 0;
    for (unsigned i = 0; i < subspace->dimension; i++) {
        uint64_t vector = subspace->basis[i];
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

bool lo_echelon_insert(lo_echelon *echelon, uint64_t vector)
{
    while (vector && echelon->vector[lo_lowest_bit(vector)])
        vector ^= echelon->vector[lo_lowest_bit(vector)];
    if (vector)
        echelon->vector[lo_lowest_bit(vector)] = vector;
    return vector != 0;
}
