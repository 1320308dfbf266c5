/* Polynomial arithmetic against the same done a coefficient at a time. */
#include "support.h"

#include "base/bits.h"
#include "poly/fibonacci.h"

#include <string.h>

enum { MAX_DEGREE = 1400, ROUNDS = 300 };

typedef struct {
    lo_context ctx;
    lo_random random;
    lo_poly a, b, c, d, e;
    void *workspace;
} desk;

static int open_desk(void **state)
{
    desk *at = *state = calloc(1, sizeof *at);
    require(at);
    lo_poly *all[] = {&at->a, &at->b, &at->c, &at->d, &at->e};
    at->workspace = lo_poly_workspace(&at->ctx, all, COUNT_OF(all), MAX_DEGREE);
    return at->workspace == NULL;
}

static int close_desk(void **state)
{
    desk *at = *state;
    lo_free(&at->ctx, at->workspace);
    bool leaked = at->ctx.memory_used != 0;
    free(at);
    return leaked;
}

/* Degrees cluster round the ends of words. Some are sparse, which gives long quotients. */
static void draw(desk *at, lo_poly *poly)
{
    size_t degree = lo_random_below(&at->random, 2) ? lo_random_below(&at->random, 400)
                                                    : 63 + 64 * lo_random_below(&at->random, 5) +
                                                          lo_random_below(&at->random, 3);
    uint64_t one_in = lo_random_below(&at->random, 3) ? 2 : 60;
    lo_poly_zero(poly);
    for (size_t i = 0; i <= degree; i++)
        if (i == degree || lo_random_below(&at->random, one_in) == 0)
            lo_bit_flip(poly->words, i);
    lo_poly_trim(poly, degree / 64 + 1);
}

static void add_shifted(lo_poly *sum, const lo_poly *term, size_t shift)
{
    for (size_t i = 0; i < term->size * 64; i++)
        if (lo_bit(term->words, i))
            lo_bit_flip(sum->words, i + shift);
    lo_poly_trim(sum, MAX_DEGREE / 64 + 1);
}

static void slow_add_product(lo_poly *sum, const lo_poly *a, const lo_poly *b)
{
    for (size_t i = 0; i < a->size * 64; i++)
        if (lo_bit(a->words, i))
            add_shifted(sum, b, i);
}

static void slow_reduce(lo_poly *poly, const lo_poly *modulus)
{
    while (poly->size && lo_poly_degree(poly) >= lo_poly_degree(modulus))
        add_shifted(poly, modulus, lo_poly_degree(poly) - lo_poly_degree(modulus));
}

static void require_same(const lo_poly *a, const lo_poly *b)
{
    require(a->size == b->size);
    require(memcmp(a->words, b->words, (MAX_DEGREE / 64 + 1) * sizeof(uint64_t)) == 0);
}

static void division_undoes_multiplication(void **state)
{
    desk *at = *state;
    for (int round = 0; round < ROUNDS; round++) {
        draw(at, &at->a);
        draw(at, &at->b);
        draw(at, &at->c);
        slow_reduce(&at->c, &at->b);
        lo_poly_set(&at->d, at->c.words, at->c.size);
        lo_poly_set(&at->e, at->c.words, at->c.size);
        lo_poly_add_product(&at->d, &at->a, &at->b);
        slow_add_product(&at->e, &at->a, &at->b);
        require_same(&at->d, &at->e);
        require_ok(lo_poly_divide(&at->ctx, &at->d, &at->b, &at->e));
        require_same(&at->d, &at->c);
        require_same(&at->e, &at->a);
    }
}

/* A common divisor that is also a combination of the two is the greatest. */
static void gcd_divides_both_and_has_its_cofactor(void **state)
{
    desk *at = *state;
    for (int round = 0; round < ROUNDS; round++) {
        draw(at, &at->c);
        lo_poly *pair[] = {&at->a, &at->b};
        for (int i = 0; i < 2; i++) {
            draw(at, &at->d);
            lo_poly_zero(pair[i]);
            lo_poly_add_product(pair[i], &at->d,
                                round % 2 ? &at->c : &(lo_poly){&(uint64_t){1}, 1});
        }
        require_ok(lo_poly_gcd(&at->ctx, &at->a, &at->b, &at->c, &at->d));
        require(at->d.size == 0 || lo_poly_degree(&at->d) < lo_poly_degree(&at->b));
        require_ok(lo_poly_divide(&at->ctx, &at->a, &at->b, NULL));
        lo_poly_set(&at->e, at->c.words, at->c.size);
        lo_poly_add_product(&at->e, &at->d, &at->a);
        require_ok(lo_poly_divide(&at->ctx, &at->e, &at->b, NULL));
        slow_reduce(&at->a, &at->c);
        slow_reduce(&at->b, &at->c);
        require(at->e.size == 0 && at->a.size == 0 && at->b.size == 0);
    }
}

static void shifting_the_argument_matches_horner(void **state)
{
    desk *at = *state;
    for (int round = 0; round < 40; round++) {
        draw(at, &at->a);
        lo_poly_zero(&at->b);
        for (size_t i = at->a.size * 64; i-- > 0;) {
            lo_poly_set(&at->c, at->b.words, at->b.size);
            at->b.words[0] ^= lo_bit(at->a.words, i);
            add_shifted(&at->b, &at->c, 1);
        }
        lo_poly_shift_argument(&at->a);
        require_same(&at->a, &at->b);
    }
}

static void each_cell_is_a_fibonacci_polynomial(void **state)
{
    desk *at = *state;
    lo_poly *previous = &at->a, *current = &at->b;
    lo_poly_set(current, &(uint64_t){1}, 1);
    for (size_t n = 0; n < 1100; n++) {
        lo_fibonacci(&at->c, n);
        require_same(&at->c, current);

        lo_poly_zero(&at->d);
        lo_bit_flip(at->d.words, n);
        lo_poly_trim(&at->d, n / 64 + 1);
        lo_powers_to_row(&at->c);
        require_same(&at->c, &at->d);
        lo_row_to_powers(&at->d);
        require_same(&at->d, current);

        add_shifted(previous, current, 1);
        lo_poly_swap(previous, current);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(division_undoes_multiplication, open_desk, close_desk),
        cmocka_unit_test_setup_teardown(gcd_divides_both_and_has_its_cofactor, open_desk,
                                        close_desk),
        cmocka_unit_test_setup_teardown(shifting_the_argument_matches_horner, open_desk,
                                        close_desk),
        cmocka_unit_test_setup_teardown(each_cell_is_a_fibonacci_polynomial, open_desk, close_desk),
    };
    return run_on_every_cpu(tests);
}
