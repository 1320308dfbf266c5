/* What each parity class sees of the digits, and how two classes together name the solutions. */
#ifndef LO_SEARCH_BINARY_CLASSES_H
#define LO_SEARCH_BINARY_CLASSES_H

#include "search/binary/view.h"

enum { LO_MAX_CLASS_RANK = LO_MAPPED_BITS, LO_MAX_KEY_BITS = 6, LO_PRINT_BITS = 32 };

lo_ending lo_make_views(lo_searcher *searcher, lo_view views[LO_CLASSES], const lo_columns *columns,
                        const lo_subspace *subspace);

/* An index's print is its top bits, up to LO_PRINT_BITS: enough to rule out nearly every pair. */
static inline unsigned lo_unprinted_bits(unsigned rank)
{
    return rank > LO_PRINT_BITS ? rank - LO_PRINT_BITS : 0;
}

/* A linear function of an index. */
typedef struct {
    uint64_t others; /* the prints of the other two classes, the lower class's in the low half */
    uint64_t key;
} lo_image;

/* Two indices belong to a solution only if their images have the same key. Its digits are then
 * the sum of their lifts, plus any vector of `unseen`. The key has as many bits as the two classes
 * see in common, up to LO_MAX_KEY_BITS. */
typedef struct {
    unsigned others[2];
    unsigned overlap; /* dimensions that both see */
    lo_subspace unseen;
    uint64_t unseen_others[LO_MAX_DIGITS];
    /* For the lower class and the higher: the digits of each bit, and the image of each byte. */
    lo_subspace lifts[2];
    lo_image tables[2][LO_MAX_CLASS_RANK / 8][256];
} lo_pairing;

/* The dimension of the digits that neither class sees. */
unsigned lo_unseen_by_both(const lo_view *first, const lo_view *second);

/* For two classes, the lower first. No rank may exceed LO_MAX_CLASS_RANK. */
void lo_pair_classes(lo_pairing *pairing, const lo_view views[LO_CLASSES], unsigned low,
                     unsigned high);

static inline unsigned lo_key_bits(const lo_pairing *pairing)
{
    return (unsigned)lo_least(pairing->overlap, LO_MAX_KEY_BITS);
}

static inline lo_image lo_image_sum(lo_image a, lo_image b)
{
    return (lo_image){a.others ^ b.others, a.key ^ b.key};
}

static inline lo_image lo_image_of(const lo_pairing *pairing, unsigned side, uint64_t index)
{
    lo_image image = {0};
#pragma GCC unroll 8
    for (unsigned byte = 0; byte < LO_MAX_CLASS_RANK / 8; byte++)
        image = lo_image_sum(image, pairing->tables[side][byte][index >> 8 * byte & 255U]);
    return image;
}

/* What the vector of `unseen` that the bits of `which` pick adds to an image's `others`. */
uint64_t lo_unseen_others(const lo_pairing *pairing, uint64_t which);

#endif
