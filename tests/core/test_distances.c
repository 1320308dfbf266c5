/* Distances on shapes too large for the breadth-first search of test_variants.c. */
#include "support.h"

#include <string.h>

enum { MAX_DISTANCES = 1024 };

static void require_distances(lo_shape shape, const uint64_t *expected, size_t count)
{
    lo_context ctx = {0};
    lo_analysis analysis;
    require_ok(lo_analyze(&ctx, &shape, &(lo_options){.distances = true}, &analysis));
    require(analysis.distance_count == count);
    require(memcmp(analysis.distances, expected, count * sizeof *expected) == 0);
    lo_analysis_clear(&ctx, &analysis);
    require(ctx.memory_used == 0);
}

static void five_by_five_ends_at_fifteen(void **state)
{
    lo_context ctx = {0};
    lo_analysis analysis;
    uint64_t total = 0;
    (void)state;
    require_ok(lo_analyze(&ctx, &(lo_shape){.grid = {5, .cols = 5}},
                          &(lo_options){.distances = true}, &analysis));
    require(analysis.distance_count == 16);
    for (size_t i = 0; i < analysis.distance_count; i++)
        total += analysis.distances[i];
    require(total == 1 << 23 && analysis.distances[3] == 25 * 24 * 23 / 6);
    lo_analysis_clear(&ctx, &analysis);
}

/* With k = 2 and n even, the solutions are x + t × (1, −1, 1, …). Each is met once here, as the one
 * whose first button is not pressed. */
static size_t distances_of_even_ring(unsigned n, unsigned states, uint64_t *counts)
{
    unsigned presses[32] = {0};
    size_t length = 0;
    memset(counts, 0, MAX_DISTANCES * sizeof *counts);
    while (presses[n] == 0) {
        unsigned fewest = UINT16_MAX;
        for (unsigned t = 0; t < states; t++) {
            unsigned sum = 0;
            for (unsigned i = 0; i < n; i++)
                sum += (presses[i] + (i % 2 ? t : states - t)) % states;
            fewest = sum < fewest ? sum : fewest;
        }
        counts[fewest]++;
        length = fewest >= length ? fewest + 1 : length;
        for (unsigned i = 1; ++presses[i] == states; i++)
            presses[i] = 0;
    }
    return length;
}

static void agrees_with_enumeration_on_even_rings(void **state)
{
    static const unsigned rings[][2] = {{16, 2}, {10, 3}, {8, 4}, {6, 10}, {4, 33}, {2, 256}};
    uint64_t counts[MAX_DISTANCES];
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        size_t length = distances_of_even_ring(rings[i][0], rings[i][1], counts);
        require_distances((lo_shape){LO_RING, rings[i][1], .ring = {rings[i][0], .k = 2}}, counts,
                          length);
    }
}

static void long_rings_are_not_wired(void **state)
{
    const uint64_t n = LO_MAX_RING_ANALYSIS;
    (void)state;
    require_distances((lo_shape){LO_RING, .ring = {n, .k = n}}, (uint64_t[]){1, 1}, 2);
    require_distances((lo_shape){LO_RING, .ring = {n, n - 3, .line = true}},
                      (uint64_t[]){1, 4, 6, 4, 1}, 5);
}

/* Two lights, and hundreds of copies of the three buttons that they can have. */
static void repeated_buttons_count_once(void **state)
{
    enum { BUTTONS = 600 };
    static size_t first[BUTTONS + 1];
    static uint64_t reach[2 * BUTTONS];
    (void)state;
    for (size_t button = 0, links = 0; button < BUTTONS; first[++button] = links)
        for (uint64_t light = 0; light < 2; light++)
            if ((button % 3 + 1) >> light & 1)
                reach[links++] = light;
    uint64_t counts[200];
    for (size_t distance = 0; distance < COUNT_OF(counts); distance++)
        counts[distance] = 2 * distance + 1;
    require_distances(
        (lo_shape){LO_GRAPH, COUNT_OF(counts), .graph = {2, BUTTONS, first, .reach = reach}},
        counts, COUNT_OF(counts));
}

/* Every button of a single row reaches all of it: more lights than one batch of elimination. */
static void many_lights_may_have_few_states(void **state)
{
    (void)state;
    require_distances((lo_shape){LO_GRID, 4, .grid = {1, 250, .pattern = LO_ROW_COLUMN}},
                      (uint64_t[]){1, 1, 1, 1}, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(five_by_five_ends_at_fifteen),
                                       cmocka_unit_test(agrees_with_enumeration_on_even_rings),
                                       cmocka_unit_test(long_rings_are_not_wired),
                                       cmocka_unit_test(repeated_buttons_count_once),
                                       cmocka_unit_test(many_lights_may_have_few_states)};
    return run_on_every_cpu(tests);
}
