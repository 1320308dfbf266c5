/* Rings and lines: each button changes a run of k of the n lights. */
#include "base/context.h"
#include "shape/rules.h"
#include "shape/wiring.h"

static lo_status measure_ring(lo_context *ctx, lo_model *model)
{
    const lo_ring *ring = &model->shape->ring;
    if (ring->n > 0 && (ring->k == 0 || ring->k > ring->n))
        return lo_bad_field(ctx, "k", "k must be from 1 to n");
    if (ring->clip && !ring->line)
        return lo_bad_field(ctx, "overhang", "a run can be clipped only if \"wrap\" is false");
    model->layout = (lo_layout){1, ring->n, ring->n};
    if (model->states > 2)
        return lo_check_size(ctx, "n", ring->n, LO_MAX_COLOUR_GRAPH,
                             "the ring has too many lights for more than two states");
    if (ring->clip || model->shape->ignored.count > 0) {
        LO_TRY(lo_check_size(ctx, "n", ring->n, LO_MAX_GRID_CELLS,
                             "the ring has too many lights to clip its runs or ignore any"));
        return lo_check_links(ctx, "k", ring->n * ring->k);
    }
    model->structure = LO_RUNS;
    return lo_check_size(ctx, "n", ring->n, model->counts_only ? LO_MAX_RING_ANALYSIS : LO_MAX_RING,
                         "the ring has too many lights");
}

/* How many lights before its own a button's run starts. */
static uint64_t lead_of(const lo_ring *ring)
{
    return ring->centered ? (ring->k - 1) / 2 : 0;
}

/* On a line k − 1 runs would overhang: the first `lead`, and the rest at the end. */
static lo_status lock_overhanging(lo_context *ctx, lo_model *model)
{
    const lo_ring *ring = &model->shape->ring;
    if (ring->line && model->counts_only && model->structure == LO_RUNS) {
        model->locked.count = ring->k - 1; /* the line may be too long for a mask */
        return LO_OK;
    }
    for (uint64_t i = 0; ring->line && !ring->clip && i + 1 < ring->k; i++) {
        uint64_t button = i < lead_of(ring) ? i : i + (ring->n - ring->k + 1);
        LO_TRY(lo_mask_mark(ctx, &model->locked, 1, ring->n, model->states, 0, button));
    }
    return LO_OK;
}

/* A ring is a grid of one row. */
static lo_status wire_ring(lo_context *ctx, const lo_model *model, lo_wiring *wiring)
{
    const lo_ring *ring = &model->shape->ring;
    LO_TEMPORARY(ctx, int64_t[2], offsets, ring->k);
    for (uint64_t i = 0; i < ring->k; i++)
        offsets[i][1] = (int64_t)i - (int64_t)lead_of(ring);
    return lo_wire_stencil(ctx, model, wiring, ring->line ? LO_WRAP_NONE : LO_WRAP_HORIZONTAL,
                           (lo_pair_list){(const int64_t(*)[2])offsets, ring->k});
}

const lo_family_table lo_ring_family = {
    .axes = 1,
    .when_locked = "this button's run would overhang the line, so it cannot be pressed",
    .measure = measure_ring,
    .check = lock_overhanging,
    .wire = wire_ring,
    .spread = lo_ring_spread,
};
