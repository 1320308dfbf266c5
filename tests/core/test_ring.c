/* Two-state rings and lines against brute force and against the rules played by hand. */
#include "brute.h"
#include "support.h"

#include "base/bits.h"

static lo_shape ring_of(size_t n, size_t k, unsigned variant)
{
    return (lo_shape){.family = LO_RING, .ring = {n, k, variant & 1, .line = variant & 2}};
}

/* Flips a button's run. False, with nothing flipped, if it is locked. */
static bool press_button(const lo_ring *ring, size_t button, uint64_t *lights)
{
    size_t before = ring->centered ? (ring->k - 1) / 2 : 0;
    if (ring->line && (button < before || button - before + ring->k > ring->n))
        return false;
    for (size_t i = 0; i < ring->k; i++)
        lo_bit_flip(lights, (button + ring->n - before + i) % ring->n);
    return true;
}

static void every_ring_and_line_up_to_12(void **state)
{
    (void)state;
    lo_context ctx = {0};
    for (size_t n = 1; n <= 12; n++)
        for (size_t k = 1; k <= n; k++)
            for (unsigned variant = 0; variant < 4; variant++) {
                lo_shape shape = ring_of(n, k, variant);
                uint32_t reach[12];
                for (size_t button = 0; button < n; button++) {
                    uint64_t lights = 0;
                    press_button(&shape.ring, button, &lights);
                    reach[button] = (uint32_t)lights;
                }
                compare_with_brute_force(&ctx, &shape, reach);
            }
}

static size_t gcd(size_t a, size_t b)
{
    return b ? gcd(b, a % b) : a;
}

/* No class, or pair of classes where one alone is not quiet, can be complemented with profit. */
static void require_shortest(const lo_ring *ring, const lo_board *presses)
{
    size_t classes = gcd(ring->n, ring->k);
    require(classes > 0);
    long cheapest = (long)ring->n, second = (long)ring->n;
    for (size_t first = 0; first < classes; first++) {
        long cost = 0;
        for (size_t i = first; i < ring->n; i += classes)
            cost += lo_bit(presses->words, i) ? -1 : 1;
        second = cost < cheapest ? cheapest : cost < second ? cost : second;
        cheapest = cost < cheapest ? cost : cheapest;
    }
    require((ring->k / classes % 2 ? cheapest + second : cheapest) >= 0);
}

static void long_rings_prove_themselves(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_random random = {6};
    const size_t factors[] = {1, 1, 2, 3, 7, 31, 63, 64, 65, 130};
    for (unsigned round = 0; round < 800; round++) {
        size_t factor = factors[lo_random_below(&random, COUNT_OF(factors))];
        size_t turns = 1 + lo_random_below(&random, 500 / factor + 2), n = factor * turns;
        lo_shape shape = ring_of(n, factor * (1 + lo_random_below(&random, turns)), round % 4);
        lo_board start = random_board(&ctx, &random, 1, n, 2);
        bool scrambled = round % 8 < 4;
        if (scrambled)
            lo_board_fill(&start, 0);
        for (size_t i = 0; scrambled && i < n; i++)
            if (lo_random_below(&random, 2))
                press_button(&shape.ring, i, start.words);

        lo_solution answer;
        require_ok(lo_solve(&ctx, &(lo_puzzle){shape, .start.board = &start}, NULL, &answer));
        require(answer.solvable || (!scrambled && lo_board_dot(&answer.certificate, &start) == 1));
        for (size_t i = 0; i < n; i++) {
            if (answer.solvable && lo_bit(answer.presses.words, i))
                require(press_button(&shape.ring, i, start.words));
            if (!answer.solvable && press_button(&shape.ring, i, start.words))
                require(lo_board_dot(&answer.certificate, &start) == 1);
        }
        require(lo_board_is_zero(&start) == answer.solvable);
        if (answer.solvable && !shape.ring.line)
            require_shortest(&shape.ring, &answer.presses);
        lo_solution_clear(&ctx, &answer);
        lo_board_clear(&ctx, &start);
    }
    require(ctx.memory_used == 0);
}

static void require_facts_hold(lo_context *ctx, const lo_shape *shape)
{
    lo_analysis analysis;
    lo_solution answer;
    require_ok(lo_analyze(ctx, shape, NULL, &analysis));
    require_ok(lo_solve(ctx, &(lo_puzzle){*shape, .target = {.value = 1}}, NULL, &answer));
    uint64_t lights = 0, buttons = 0;
    for (size_t i = 0; i < shape->ring.n; i++)
        buttons += press_button(&shape->ring, i, &lights);
    lo_ring_facts facts = analysis.ring;
    require(facts.defined && facts.gcd == gcd(shape->ring.n, shape->ring.k));
    require(facts.all_on_solvable == answer.solvable && facts.all_on_presses == answer.press_count);
    require(facts.press_all_solves == (lights == lo_low_bits(shape->ring.n)));
    require(facts.press_all_minimal == (facts.press_all_solves && buttons == answer.press_count));
    require(shape->ring.line ||
            analysis.all_reachable == (gcd(2 * shape->ring.n, shape->ring.k) == 1));
    lo_solution_clear(ctx, &answer);
    lo_analysis_clear(ctx, &analysis);
}

static void closed_forms_match_solving(void **state)
{
    (void)state;
    lo_context ctx = {0};
    for (size_t n = 1; n <= 40; n++)
        for (size_t k = 1; k <= n; k++)
            for (unsigned variant = 0; variant < 4; variant++) {
                lo_shape shape = ring_of(n, k, variant);
                require_facts_hold(&ctx, &shape);
            }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ring_and_line_up_to_12),
        cmocka_unit_test(long_rings_prove_themselves),
        cmocka_unit_test(closed_forms_match_solving),
    };
    return run_on_every_cpu(tests);
}
