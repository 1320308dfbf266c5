/* Rings and lines: each button changes a run of k of the n lights. */
#include "base/context.h"
#include "base/residues.h"
#include "shape/likeness.h"
#include "shape/rules.h"
#include "shape/wiring.h"

#include <inttypes.h>

static lo_status measure_ring(lo_context *ctx, lo_model *model)
{
    const lo_ring *ring = &model->shape->ring;
    if (ring->n > 0 && (ring->k == 0 || ring->k > ring->n))
        return lo_bad_field(ctx, "k", "k must be from 1 to n");
    if (ring->clip && !ring->line)
        return lo_bad_field(ctx, "overhang", "a run can be clipped only if \"wrap\" is false");
    lo_set_layout(model, 1, ring->n, ring->n);
    if (model->states > 2 && ring->n > LO_SHORT_RING && !ring->line &&
        model->shape->ignored.count == 0)
        model->structure = LO_COLOUR_RUNS;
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
        LO_TRY(lo_mask_mark(ctx, &model->locked, 1, ring->n, model->states, 0, (size_t)button));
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
                           (lo_pair_list){(const int64_t(*)[2])offsets, (size_t)ring->k});
}

static void describe_ring(const lo_model *model, lo_words *words)
{
    const lo_ring *ring = &model->shape->ring;
    uint64_t n = ring->n, k = ring->k, teams = ring->line ? k : lo_gcd(n, k);
    if (ring->clip || model->ignored.count > 0 || lo_order_matters(model->shape) || k == 1)
        return;
    if (!ring->line && teams == 1)
        lo_say(words, "The numbers %" PRIu64 " and %" PRIu64 " share no factor", n, k);
    else if (!ring->line)
        lo_say(words, "The largest factor that %" PRIu64 " and %" PRIu64 " share is %" PRIu64 ". ",
               n, k, teams);
    if (teams == 1)
        lo_say(words, "%s",
               model->states > 2
                   ? ", so the lights do not fall into teams that must change together. "
               : k % 2 ? ", and a press flips an odd number of lights, so any one light can be "
                         "flipped alone. "
                       : ", but a press flips an even number of lights, so whether an odd or an "
                         "even number are lit never changes. ");
    if (teams == 1)
        return;
    lo_say(words,
           "Count the lights off from 1 to %" PRIu64 " over and over, to make %" PRIu64 " teams",
           teams, teams);
    lo_say_number(words, ": every press changes exactly ", k / teams, "light");
    lo_say(words, " of each team. %s",
           model->states > 2 ? "So no team can be moved on without all the others. "
           : k / teams % 2   ? "So the teams all switch between an odd and an even number lit "
                               "together, never alone. "
                           : "So whether a team has an odd or an even number lit never changes. ");
}

const lo_family_table lo_ring_family = {
    .axes = 1,
    .when_locked = "this button's run would overhang the line, so it cannot be pressed",
    .measure = measure_ring,
    .check = lock_overhanging,
    .wire = wire_ring,
    .spread = lo_ring_spread,
    .describe = describe_ring,
    .fingerprint = lo_ring_fingerprint,
};
