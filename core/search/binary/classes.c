#include "search/binary/classes.h"

lo_ending lo_make_views(lo_searcher *searcher, lo_view views[LO_CLASSES], const lo_columns *columns,
                        const lo_subspace *subspace)
{
    for (unsigned c = 0; c < LO_CLASSES; c++)
        lo_view_begin(&views[c], subspace);
    lo_echelon seen[LO_CLASSES] = {0};
    for (const lo_column *column = columns->list; column < columns->list + columns->count;
         column++) {
        if (lo_echelon_insert(&seen[column->parity_class], column->signature))
            lo_view_widen(&views[column->parity_class], column->signature);
        LO_TRY(lo_spend(searcher, 2 + columns->dimension / 4));
    }
    return LO_FINISHED;
}

unsigned lo_unseen_by_both(const lo_view *first, const lo_view *second)
{
    lo_subspace unseen = first->unseen;
    for (unsigned i = 0; i < second->normals.dimension; i++)
        lo_subspace_restrict(&unseen, second->normals.basis[i]);
    return unseen.dimension;
}

static uint64_t print_of(const lo_view *view, lo_digits digits)
{
    return (uint64_t)lo_subspace_dots(&view->normals, digits) >>
           lo_unprinted_bits(view->normals.dimension);
}

static uint64_t other_prints(const lo_pairing *pairing, const lo_view *views, lo_digits digits)
{
    return print_of(&views[pairing->others[0]], digits) |
           print_of(&views[pairing->others[1]], digits) << 32;
}

void lo_pair_classes(lo_pairing *pairing, const lo_view views[LO_CLASSES], unsigned low,
                     unsigned high)
{
    for (unsigned c = 0, found = 0; c < LO_CLASSES; c++)
        if (c != low && c != high)
            pairing->others[found++] = c;

    /* Each bit of the second index is either one more bit of a view of both, or is decided by
     * those. The key holds what the decided bits are, less what they should be. */
    lo_view both = views[low];
    lo_subspace decided = {0};
    uint64_t keys[2][LO_MAX_CLASS_RANK] = {0};
    unsigned place[LO_MAX_CLASS_RANK], ranks[2] = {both.axes.dimension, views[high].axes.dimension};
    pairing->overlap = 0;
    for (unsigned i = 0; i < ranks[1]; i++) {
        lo_digits normal = views[high].normals.basis[i];
        place[i] = lo_view_widen(&both, normal) ? both.axes.dimension - 1 : LO_MAX_DIGITS;
        if (place[i] == LO_MAX_DIGITS && pairing->overlap++ < LO_MAX_KEY_BITS) {
            keys[1][i] = (uint64_t)1 << decided.dimension;
            decided.basis[decided.dimension++] = normal;
        }
    }
    for (unsigned side = 0; side < 2; side++) {
        pairing->lifts[side].dimension = ranks[side];
        for (unsigned byte = 0; byte < LO_MAX_CLASS_RANK / 8; byte++)
            pairing->tables[side][byte][0] = (lo_image){0};
        for (unsigned i = 0; i < ranks[side]; i++) {
            unsigned axis = side ? place[i] : i;
            lo_digits digits = pairing->lifts[side].basis[i] =
                axis < LO_MAX_DIGITS ? both.axes.basis[axis] : 0;
            lo_image bit = {other_prints(pairing, views, digits),
                            keys[side][i] ^ (uint64_t)lo_subspace_dots(&decided, digits)};
            lo_image *table = pairing->tables[side][i / 8];
            for (unsigned filled = 1U << i % 8, j = 0; j < filled; j++)
                table[filled + j] = lo_image_sum(table[j], bit);
        }
    }
    pairing->unseen = both.unseen;
    for (unsigned i = 0; i < both.unseen.dimension; i++)
        pairing->unseen_others[i] = other_prints(pairing, views, both.unseen.basis[i]);
}

uint64_t lo_unseen_others(const lo_pairing *pairing, uint64_t which)
{
    uint64_t others = 0;
    for (; which; which &= which - 1)
        others ^= pairing->unseen_others[lo_lowest_bit(which)];
    return others;
}
