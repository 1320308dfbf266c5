#include "search/binary/view.h"

enum {
    ENOUGH_SLICE_BITS = 16, /* very few slices are then their own images */
    CELLS_TRIED = 64
};

void lo_view_begin(lo_view *view, const lo_subspace *subspace)
{
    view->normals.dimension = view->axes.dimension = view->slice_bits = 0;
    view->unseen.dimension = subspace->dimension;
    memcpy(view->unseen.basis, subspace->basis, subspace->dimension * sizeof *subspace->basis);
}

bool lo_view_widen(lo_view *view, lo_digits normal)
{
    lo_digits axis = lo_subspace_restrict(&view->unseen, normal);
    if (!axis)
        return false;
    for (unsigned i = 0; i < view->axes.dimension; i++)
        if (lo_dot(view->axes.basis[i], normal))
            view->axes.basis[i] ^= axis;
    view->axes.basis[view->axes.dimension++] = axis;
    view->normals.basis[view->normals.dimension++] = normal;
    return true;
}

lo_digits lo_view_leaders(lo_view *view, const lo_columns *columns)
{
    lo_subspace all;
    lo_subspace_whole(&all, columns->dimension);
    lo_view_begin(view, &all);
    for (unsigned i = 0; i < columns->leaders.dimension; i++)
        lo_view_widen(view, columns->leaders.basis[i]);
    return lo_subspace_vector(&view->axes, columns->leaders_pressed);
}

static unsigned motions_within(const lo_columns *columns)
{
    return columns->motions ? columns->motions->within : 0;
}

bool lo_takes_classes(const lo_motion *motion, unsigned from, unsigned to)
{
    unsigned image = 0;
    for (unsigned c = 0; c < LO_CLASSES; c++)
        image |= (from >> c & 1U) << motion->class_image[c];
    return image == to;
}

unsigned lo_orbit_size(const lo_columns *columns, unsigned classes)
{
    unsigned size = 1;
    for (unsigned i = 0; i < motions_within(columns); i++)
        size += lo_takes_classes(&columns->motions->list[i], classes, classes);
    return size;
}

static void reverse(lo_subspace *subspace)
{
    for (unsigned low = 0, high = subspace->dimension; low + 1 < high--; low++) {
        lo_digits held = subspace->basis[low];
        subspace->basis[low] = subspace->basis[high];
        subspace->basis[high] = held;
    }
}

/* A slice is the solutions with given presses on some cells, among which are all their images. */
void lo_view_slice(lo_view *view, const lo_columns *columns, unsigned classes, unsigned most_bits)
{
    lo_view sliced, wider;
    lo_view_begin(&sliced, &view->axes);
    for (size_t i = 0, tried = 0;
         i < columns->count && tried < CELLS_TRIED && sliced.axes.dimension < ENOUGH_SLICE_BITS;
         i++) {
        lo_digits signature = columns->list[i].signature;
        if (!(classes >> columns->list[i].parity_class & 1U))
            continue;
        tried++;
        wider = sliced;
        lo_view_widen(&wider, signature);
        for (unsigned m = 0; m < motions_within(columns); m++)
            if (lo_takes_classes(&columns->motions->list[m], classes, classes))
                lo_view_widen(&wider,
                              lo_subspace_dots(&columns->motions->list[m].images, signature));
        if (wider.axes.dimension <= most_bits)
            sliced = wider;
    }
    view->slice_bits = sliced.axes.dimension;
    for (unsigned i = 0; i < view->normals.dimension; i++)
        lo_view_widen(&sliced, view->normals.basis[i]);
    view->normals = sliced.normals;
    view->axes = sliced.axes;
    reverse(&view->normals);
    reverse(&view->axes);
}

static void fill_map(lo_index_map *map, const lo_motion *motion, lo_digits origin,
                     const lo_view *from, const lo_view *to)
{
    for (unsigned byte = 0; byte < LO_MAPPED_BITS / 8; byte++)
        map->table[byte][0] = 0;
    map->table[0][0] = (uint64_t)lo_subspace_dots(&to->normals, lo_move(motion, origin) ^ origin);
    for (unsigned i = 0; i < from->axes.dimension; i++) {
        lo_digits moved = lo_subspace_vector(&motion->images, from->axes.basis[i]);
        uint64_t bit = (uint64_t)lo_subspace_dots(&to->normals, moved), *table = map->table[i / 8];
        for (unsigned filled = 1U << i % 8, j = 0; j < filled; j++)
            table[filled + j] = table[j] ^ bit;
    }
}

lo_ending lo_map_orbits(lo_searcher *searcher, lo_orbits *orbits, const lo_columns *columns,
                        lo_digits origin, const lo_view *from, unsigned from_classes,
                        const lo_view *to, unsigned to_classes)
{
    unsigned most = motions_within(columns);
    *orbits = (lo_orbits){.slice_bits = from->slice_bits};
    if (most > 0 && !(orbits->maps = lo_alloc(searcher->ctx, most, sizeof *orbits->maps)))
        return LO_NO_ROOM;
    for (unsigned i = 0; i < most; i++)
        if (lo_takes_classes(&columns->motions->list[i], from_classes, to_classes))
            fill_map(&orbits->maps[orbits->count++], &columns->motions->list[i], origin, from, to);
    return lo_spend(searcher, orbits->count * sizeof *orbits->maps);
}
