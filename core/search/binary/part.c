#include "search/binary/part.h"

/* The sum of presses is named by its signature, the normal. */
static bool varies(const lo_region *region, lo_digits normal)
{
    return lo_subspace_dots(&region->subspace, normal) != 0;
}

/* The first cell that varies, in the given class if that has one. Taking the classes in turn
 * shortens all four of a join's lists. */
static lo_digits first_varying(const lo_region *region, const lo_columns *columns, unsigned turn)
{
    for (unsigned later = 0; later < LO_CLASSES; later++)
        for (const lo_column *column = columns->list; column < columns->list + columns->count;
             column++)
            if (column->parity_class == (turn + later) % LO_CLASSES &&
                varies(region, column->signature))
                return column->signature;
    return 0;
}

/* Replaces a sum by its change under some motion, until no motion changes it by more than a
 * constant. That ends, since the motions number a power of two, and so act nilpotently. */
static lo_digits steady_sum(const lo_region *region, const lo_motions *motions, lo_digits normal)
{
    for (unsigned i = 0; i < motions->within;) {
        lo_digits change = normal ^ lo_subspace_dots(&motions->list[i].images, normal);
        bool is_steady = !varies(region, change);
        normal = is_steady ? normal : change;
        i = is_steady ? i + 1 : 0;
    }
    return normal;
}

/* Moves the motions that swap the two halves out of `within`, and says whether any do. */
static bool drop_swapping(const lo_region *region, lo_motions *motions, lo_digits normal)
{
    unsigned before = motions->within;
    motions->within = 0;
    for (unsigned i = 0; i < before; i++) {
        lo_motion motion = motions->list[i];
        if (lo_dot(normal, lo_move(&motion, region->origin) ^ region->origin))
            continue;
        motions->list[i] = motions->list[motions->within];
        motions->list[motions->within++] = motion;
    }
    return motions->within < before;
}

/* Where a motion swaps the halves, one of them stands for both. Otherwise each goes to half of the
 * parts. Either way no orbit is searched twice. */
void lo_narrow_to_part(lo_region *region, lo_motions *motions, const lo_columns *columns,
                       lo_part part)
{
    lo_view leaders;
    lo_digits landmark =
        lo_view_leaders(&leaders, columns); /* the same solution on every machine */
    for (unsigned turn = 0; part.count > 1 && region->subspace.dimension > 0; turn++) {
        lo_digits normal = steady_sum(region, motions, first_varying(region, columns, turn));
        uint32_t lower = drop_swapping(region, motions, normal) ? part.count : part.count / 2;
        bool is_upper = part.index > lower;
        lo_region_halve(region, normal, lo_dot(normal, landmark) ^ is_upper);
        part = is_upper ? (lo_part){part.index - lower, part.count - lower}
                        : (lo_part){part.index, lower};
    }
}
