#include "search/binary/join_plan.h"

#include "search/binary/transform.h"

#include <float.h>

enum { MAX_SHRINKS = 4, MOST_LIST_BITS = 26 };

/* The best solution's second class is seldom below the top 2^(−3d/16) of its scores. The lists go
 * a little further, since what they do not hold must be scored in full. */
lo_ending lo_join_make_plan(lo_searcher *searcher, lo_join_plan *plan, const lo_columns *columns,
                            const lo_region *region)
{
    plan->region = *region;
    LO_TRY(lo_make_views(searcher, plan->views, columns, &region->subspace));
    unsigned depth = region->subspace.dimension * 5 / 32;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        unsigned rank = plan->views[c].axes.dimension;
        plan->list_bits[c] = (unsigned)lo_least(rank - lo_least(depth, rank / 2), MOST_LIST_BITS);
        size_t count = 0;
        for (size_t i = 0; i < columns->count; i++)
            count += columns->list[i].parity_class == c;
        if (lo_orbit_size(columns, 1U << c) > 1)
            lo_view_slice(&plan->views[c], columns, 1U << c, lo_sweep_bits(count, rank));
    }
    plan->shrinks = 0;
    return LO_FINISHED;
}

bool lo_join_shrink(lo_join_plan *plan)
{
    for (unsigned c = 0; c < LO_CLASSES; c++)
        plan->list_bits[c] -= plan->list_bits[c] > 0;
    return plan->shrinks++ < MAX_SHRINKS;
}

size_t lo_join_size(const lo_join_plan *plan, const lo_columns *columns)
{
    size_t bytes = 0;
    for (unsigned c = 0; c < LO_CLASSES; c++)
        bytes += lo_ranking_size(plan->list_bits[c], lo_orbit_size(columns, LO_ALL_CLASSES));
    return bytes;
}

static double power_of_two(unsigned exponent)
{
    return (double)lo_low_bits(exponent) + 1;
}

double lo_join_work(const lo_join_plan *plan, const lo_columns *columns)
{
    double work = 1e5, motions = lo_orbit_size(columns, LO_ALL_CLASSES);
    unsigned dimension = plan->region.subspace.dimension;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        const lo_view *view = &plan->views[c];
        if (view->axes.dimension > LO_MAX_CLASS_RANK)
            return DBL_MAX;
        if (lo_source_class(columns, c) == c)
            work += lo_sliced_work(columns->count / LO_CLASSES, view->axes.dimension,
                                   lo_orbit_size(columns, 1U << c));
        work += (10 + 40 / motions) * power_of_two(plan->list_bits[c]);
        for (const lo_view *other = plan->views; other < view; other++) {
            unsigned unseen = lo_unseen_by_both(view, other);
            unsigned overlap = view->axes.dimension + other->axes.dimension + unseen - dimension;
            unsigned unkeyed = overlap - (unsigned)lo_least(overlap, LO_MAX_KEY_BITS);
            work +=
                (power_of_two(dimension / 2 + unkeyed) / 6 + 100 * power_of_two(unseen)) / motions;
        }
    }
    return work;
}
