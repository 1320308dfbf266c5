#include "shape/likeness.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/random.h"

static uint64_t mix(uint64_t value)
{
    return lo_random_next(&(lo_random){value});
}

/* The least of the hashes of its four mirror images, or eight if it is square. */
lo_status lo_grid_fingerprint(lo_context *ctx, const lo_model *model, const lo_board *lights,
                              uint64_t *hash)
{
    size_t rows = lights->rows, cols = lights->cols, views = rows == cols ? 8 : 4, done = 0;
    uint64_t sums[8] = {0};
    (void)model;
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++)
            for (size_t view = 0, value = lo_board_get(lights, row, col); value && view < views;
                 view++) {
                size_t down = view & 1 ? rows - 1 - row : row,
                       across = view & 2 ? cols - 1 - col : col;
                sums[view] +=
                    mix((uint64_t)(view & 4 ? across * cols + down : down * cols + across) << 8 |
                        value);
            }
        LO_TRY(lo_pace(ctx, &done, 8 * cols));
    }
    *hash = UINT64_MAX;
    for (size_t view = 0; view < views; view++)
        *hash = lo_least(*hash, sums[view]);
    return LO_OK;
}

static unsigned light_along(const lo_board *lights, size_t at, bool backwards)
{
    at -= at < lights->cols ? 0 : lights->cols;
    return lo_board_get(lights, 0, backwards ? lights->cols - 1 - at : at);
}

/* Where the least rotation starts. A mismatch rules out every start that the loser has matched. */
static size_t least_rotation(const lo_board *lights, bool backwards)
{
    size_t n = lights->cols, starts[2] = {0, 1};
    for (size_t matched = 0; starts[0] < n && starts[1] < n && matched < n;) {
        unsigned a = light_along(lights, starts[0] + matched, backwards),
                 b = light_along(lights, starts[1] + matched, backwards);
        matched++;
        if (a != b) {
            starts[a < b] += matched;
            starts[1] += starts[0] == starts[1];
            matched = 0;
        }
    }
    return lo_least(starts[0], starts[1]);
}

lo_status lo_ring_fingerprint(lo_context *ctx, const lo_model *model, const lo_board *lights,
                              uint64_t *hash)
{
    *hash = UINT64_MAX;
    for (unsigned backwards = 0; backwards < 2; backwards++) {
        uint64_t sum = 0;
        size_t start = model->shape->ring.line ? 0 : least_rotation(lights, backwards);
        for (size_t i = 0; i < lights->cols; i++)
            sum += mix((uint64_t)i << 8 | light_along(lights, start + i, backwards));
        *hash = lo_least(*hash, sum);
        LO_TRY(lo_checkpoint(ctx));
    }
    return LO_OK;
}

/* In a figure, each light takes in its neighbours' hashes a few times, which no symmetry can
 * disturb. Any other graph has no way up, so each light starts from its own number. */
lo_status lo_graph_fingerprint(lo_context *ctx, const lo_model *model, const lo_board *lights,
                               uint64_t *hash)
{
    enum { ROUNDS = 16 };
    LO_TEMPORARY(ctx, uint64_t, sums, 2 * lights->cols);
    uint64_t *own = sums + lights->cols;
    for (size_t i = 0; i < lights->cols; i++)
        own[i] = mix((model->edges ? 0 : i << 8) | lo_board_get(lights, 0, i));
    for (size_t round = 0, done = 0; model->edges && round < ROUNDS; round++) {
        for (size_t i = 0; i < 2 * model->edge_count; i++)
            sums[model->edges[i / 2][i % 2]] += own[model->edges[i / 2][1 - i % 2]];
        for (size_t i = 0; i < lights->cols; i++)
            own[i] = mix(mix(own[i]) + sums[i]);
        LO_TRY(lo_pace(ctx, &done, 4 * model->edge_count));
    }
    *hash = 0;
    for (size_t i = 0; i < lights->cols; i++)
        *hash += own[i];
    return LO_OK;
}
