/* Every classic shape up to 78×78 gets a proved minimum, within the server's default memory.
 * There is no deadline: `make bench-proofs` has the times. */
#include "lightsout.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    LARGEST_SIDE = 78,
    SHAPES_WITH_QUIET_PATTERNS = 2162, /* counted from the gcds of Fibonacci polynomials */
    REQUEST_MEMORY = 896 << 20
};

static void assert_proved(const lo_grid *grid, const char *board, lo_minimality minimality,
                          uint64_t press_count)
{
    if (minimality.verdict != LO_MINIMAL || minimality.lower_bound != press_count)
        fail_msg("the %s %d×%d board is not proved", board, (int)grid->rows, (int)grid->cols);
}

/* Returns whether the shape has several solutions, and so needed a search. */
static bool prove_all_on(lo_context *ctx, const lo_shape *shape)
{
    lo_solution solution;
    lo_puzzle puzzle = {.shape = *shape, .start.value = 1};
    assert_int_equal(lo_solve(ctx, &puzzle, NULL, &solution), LO_OK);
    assert_proved(&shape->grid, "all-on", solution.minimality, solution.press_count);
    bool searched = solution.rank.nullity > 0;
    lo_solution_clear(ctx, &solution);
    return searched;
}

/* The generator draws uniformly from the solvable boards, and then searches as lo_solve does. */
static void prove_random(lo_context *ctx, const lo_shape *shape)
{
    lo_level level;
    lo_puzzle puzzle = {.shape = *shape};
    assert_int_equal(lo_generate(ctx, &puzzle, &(lo_order){.seed = "proofs"}, NULL, &level), LO_OK);
    assert_proved(&shape->grid, "random", level.minimality, level.press_count);
    lo_level_clear(ctx, &level);
}

static void every_shape_is_proved(void **state)
{
    (void)state;
    lo_context ctx = {.memory_limit = REQUEST_MEMORY};
    unsigned searched = 0;
    for (uint64_t rows = 1; rows <= LARGEST_SIDE; rows++)
        for (uint64_t cols = 1; cols <= LARGEST_SIDE; cols++) {
            lo_shape shape = {.grid = {.rows = rows, .cols = cols}};
            if (prove_all_on(&ctx, &shape)) {
                prove_random(&ctx, &shape);
                searched++;
            }
        }
    assert_int_equal(searched, SHAPES_WITH_QUIET_PATTERNS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shape_is_proved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
