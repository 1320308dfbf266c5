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

void lo_subspace_restrict_all(lo_subspace *subspace, const lo_subspace *normals)
{
    for (unsigned i = 0; i < normals->dimension; i++)
        lo_subspace_restrict(subspace, normals->basis[i]);
}

/* Returns what is left of the vector, and adds the images of what was taken from it. */
static uint64_t reduce(const lo_echelon *echelon, uint64_t vector, uint64_t *image)
{
    while (vector && echelon->vector[lo_lowest_bit(vector)]) {
        *image ^= echelon->image[lo_lowest_bit(vector)];
        vector ^= echelon->vector[lo_lowest_bit(vector)];
    }
    return vector;
}

bool lo_echelon_insert(lo_echelon *echelon, uint64_t vector, uint64_t image)
{
    vector = reduce(echelon, vector, &image);
    if (!vector)
        return false;
    echelon->vector[lo_lowest_bit(vector)] = vector;
    echelon->image[lo_lowest_bit(vector)] = image;
    return true;
}

uint64_t lo_echelon_image(const lo_echelon *echelon, uint64_t vector)
{
    uint64_t image = 0;
    reduce(echelon, vector, &image);
    return image;
}
