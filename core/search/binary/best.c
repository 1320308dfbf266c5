#include "search/binary/best.h"

#include "search/binary/transform.h"

typedef struct {
    lo_sieve sieve;
    lo_searcher *searcher;
    lo_columns *columns;
} best_keeper;

static lo_ending keep_best(lo_sieve *sieve, uint64_t index, int32_t score)
{
    best_keeper *keeper = (best_keeper *)sieve;
    lo_digits digits = sieve->origin ^ lo_subspace_vector(sieve->subspace, index);
    lo_columns_offer(keeper->columns, digits, score);
    sieve->floor = lo_columns_floor(keeper->columns, keeper->columns->best_score);
    return keeper->columns->has_costs ? lo_spend(keeper->searcher, keeper->columns->count)
                                      : LO_FINISHED;
}

static lo_ending offer_best(lo_searcher *searcher, lo_columns *columns, lo_digits origin,
                            const lo_subspace *subspace, const lo_orbits *orbits)
{
    int32_t floor = lo_columns_floor(columns, columns->best_score);
    best_keeper keeper = {
        {columns, LO_ALL_CLASSES, origin, subspace, floor, .keep = keep_best, .orbits = orbits},
        searcher,
        columns};
    return lo_transform_sift(searcher, &keeper.sieve);
}

lo_ending lo_transform_search(lo_searcher *searcher, lo_columns *columns, lo_digits origin,
                              const lo_subspace *subspace)
{
    return offer_best(searcher, columns, origin, subspace, NULL);
}

static unsigned orbit_size_in(const lo_columns *columns, const lo_region *region)
{
    return region->subspace.dimension <= LO_MAPPED_BITS ? lo_orbit_size(columns, LO_ALL_CLASSES)
                                                        : 1;
}

lo_ending lo_transform_region(lo_searcher *searcher, lo_columns *columns, const lo_region *region)
{
    if (orbit_size_in(columns, region) == 1)
        return offer_best(searcher, columns, region->origin, &region->subspace, NULL);
    lo_view view;
    lo_orbits orbits = {0};
    LO_FREE_AT_END(searcher->ctx, orbits.maps);
    lo_view_begin(&view, &region->subspace);
    for (unsigned i = 0; i < columns->dimension; i++)
        lo_view_widen(&view, (lo_digits)1 << i);
    lo_view_slice(&view, columns, LO_ALL_CLASSES,
                  lo_sweep_bits(columns->count, view.axes.dimension));
    LO_TRY(lo_map_orbits(searcher, &orbits, columns, region->origin, &view, LO_ALL_CLASSES, &view,
                         LO_ALL_CLASSES));
    return offer_best(searcher, columns, region->origin, &view.axes, &orbits);
}

double lo_region_work(const lo_columns *columns, const lo_region *region)
{
    return lo_sliced_work(columns->count, region->subspace.dimension,
                          orbit_size_in(columns, region));
}
