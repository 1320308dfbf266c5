/* Coordinates for what some cells see of a region, and how turns and mirrors act on them. */
#ifndef CORE_SEARCH_BINARY_VIEW_H
#define CORE_SEARCH_BINARY_VIEW_H

#include "search/binary/columns.h"

enum { LO_ALL_CLASSES = (1 << LO_CLASSES) - 1, LO_MAPPED_BITS = 48 };

/* The cells' score depends only on their index: the dot products of their normals with the digits,
 * less the region's origin. */
typedef struct {
    lo_subspace normals;
    lo_subspace axes;   /* axis i changes bit i of the index, and no other */
    lo_subspace unseen; /* the digits that change none */
    /* So many of the index's top bits name its slice. Motions take whole slices to whole slices. */
    unsigned slice_bits;
} lo_view;

/* One that sees nothing yet. */
void lo_view_begin(lo_view *view, const lo_subspace *subspace);

/* Takes in a normal, unless the view sees it already. */
bool lo_view_widen(lo_view *view, lo_digits normal);

/* The digits of the solution that presses no leader, and for each leader, the digits that change it
 * alone among them. */
lo_digits lo_view_leaders(lo_view *view, const lo_columns *columns);

/* Gives the view of some classes, a bit for each, new coordinates with up to so many slice bits. */
void lo_view_slice(lo_view *view, const lo_columns *columns, unsigned classes, unsigned most_bits);

/* Whether the motion takes the first set of classes to the second. */
bool lo_takes_classes(const lo_motion *motion, unsigned from, unsigned to);

/* An affine map on indices of up to LO_MAPPED_BITS, by byte. */
typedef struct {
    uint64_t table[LO_MAPPED_BITS / 8][256];
} lo_index_map;

static inline uint64_t lo_map_index(const lo_index_map *map, uint64_t index)
{
    uint64_t image = 0;
#pragma GCC unroll 8
    for (unsigned byte = 0; byte < LO_MAPPED_BITS / 8; byte++)
        image ^= map->table[byte][index >> 8 * byte & 255U];
    return image;
}

/* The motions within a region that take one view to another, or to itself. */
typedef struct {
    unsigned count;
    lo_index_map *maps;  /* the caller frees them */
    unsigned slice_bits; /* of the first view */
} lo_orbits;

lo_ending lo_map_orbits(lo_searcher *searcher, lo_orbits *orbits, const lo_columns *columns,
                        lo_digits origin, const lo_view *from, unsigned from_classes,
                        const lo_view *to, unsigned to_classes);

/* Whether no image of an index is smaller, leaving so many low bits of each out of account. */
static inline bool lo_leads_orbit(const lo_orbits *orbits, uint64_t index, unsigned low_bits)
{
    for (unsigned i = 0; i < orbits->count; i++)
        if (lo_map_index(&orbits->maps[i], index) >> low_bits < index >> low_bits)
            return false;
    return true;
}

/* How many motions within the region keep some classes, the identity included. */
unsigned lo_orbit_size(const lo_columns *columns, unsigned classes);

#endif
