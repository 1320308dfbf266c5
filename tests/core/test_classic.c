/* The classic grid against brute force, first-row enumeration and plain elimination. */
#include "brute.h"
#include "support.h"

#include "base/bits.h"
#include "base/count.h"

static lo_shape grid_of(size_t rows, size_t cols)
{
    return (lo_shape){.family = LO_GRID, .grid = {.rows = rows, .cols = cols}};
}

/* Off the board, an index wraps round to a huge one. */
static void press_cell(lo_board *lights, size_t row, size_t col)
{
    const size_t cells[5][2] = {
        {row, col}, {row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}};
    for (size_t i = 0; i < 5; i++)
        if (cells[i][0] < lights->rows && cells[i][1] < lights->cols)
            lo_bit_flip(lo_board_row(lights, cells[i][0]), cells[i][1]);
}

static void press_board(lo_board *lights, const lo_board *presses)
{
    for (size_t row = 0; row < lights->rows; row++)
        for (size_t col = 0; col < lights->cols; col++)
            if (lo_board_get(presses, row, col))
                press_cell(lights, row, col);
}

static void every_grid_up_to_4x4(void **state)
{
    (void)state;
    lo_context plain = {0}, cached = {.cache = lo_cache_new()};
    for (size_t rows = 1; rows <= 4; rows++)
        for (size_t cols = 1; cols <= 4; cols++) {
            uint32_t reach[16] = {0};
            for (size_t cell = 0; cell < rows * cols; cell++) {
                lo_board lights = {rows, cols, 2, 1, (uint64_t[4]){0}};
                press_cell(&lights, cell / cols, cell % cols);
                for (size_t row = 0; row < rows; row++)
                    reach[cell] |= (uint32_t)lights.words[row] << (row * cols);
            }
            lo_shape shape = grid_of(rows, cols);
            compare_with_brute_force(&plain, &shape, reach);
            compare_with_brute_force(&cached, &shape, reach);
        }
    lo_cache_free(cached.cache);
}

/* The textbook method: press what is given in the first row, then under every light left on. */
static void chase_by_hand(lo_board *lights, lo_board *presses)
{
    for (size_t row = 0; row < lights->rows; row++)
        for (size_t col = 0; col < lights->cols; col++) {
            if (row > 0)
                lo_board_set(presses, row, col, lo_board_get(lights, row - 1, col));
            if (lo_board_get(presses, row, col))
                press_cell(lights, row, col);
        }
}

static uint64_t enumerate_first_rows(lo_context *ctx, const lo_board *start, lo_board *best)
{
    lo_board lights, presses;
    require_ok(lo_board_clone(ctx, &lights, start));
    require_ok(lo_board_clone(ctx, &presses, start));
    uint64_t solutions = 0;
    for (uint64_t first = 0; first < 1U << start->cols; first++) {
        lo_board_copy(&lights, start);
        presses.words[0] = first;
        chase_by_hand(&lights, &presses);
        if (!lo_board_is_zero(&lights))
            continue;
        uint64_t count = lo_board_sum(&presses), fewest = lo_board_sum(best);
        if (solutions++ == 0 || count < fewest ||
            (count == fewest && lo_board_compare(&presses, best) < 0))
            lo_board_copy(best, &presses);
    }
    lo_board_clear(ctx, &lights);
    lo_board_clear(ctx, &presses);
    return solutions;
}

static lo_board random_start(lo_context *ctx, lo_random *random, size_t rows, size_t cols,
                             bool solvable)
{
    lo_board start = random_board(ctx, random, rows, cols, 2);
    if (solvable) {
        lo_board presses = random_board(ctx, random, rows, cols, 2);
        lo_board_fill(&start, 0);
        press_board(&start, &presses);
        lo_board_clear(ctx, &presses);
    }
    return start;
}

static void narrow_grids_match_first_row_enumeration(void **state)
{
    (void)state;
    lo_context ctx = {.cache = lo_cache_new()};
    lo_random random = {2};
    const size_t heights[] = {1, 2, 5, 9, 11, 14, 16, 17, 23, 63, 64, 65, 128};
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        for (size_t cols = 1; cols <= 9; cols++)
            for (int solvable = 0; solvable < 2; solvable++) {
                lo_board start = random_start(&ctx, &random, heights[i], cols, solvable), best;
                require_ok(lo_board_clone(&ctx, &best, &start));
                uint64_t solutions = enumerate_first_rows(&ctx, &start, &best);
                lo_solution answer;
                require_ok(lo_solve(&ctx,
                                    &(lo_puzzle){grid_of(heights[i], cols), .start.board = &start},
                                    NULL, &answer));
                require(lo_count_value(&answer.solutions) == solutions);
                require(!solutions || lo_board_compare(&answer.presses, &best) == 0);
                lo_solution_clear(&ctx, &answer);
                lo_board_clear(&ctx, &start);
                lo_board_clear(&ctx, &best);
            }
    lo_cache_free(ctx.cache);
}

/* Either way the answer proves itself: presses that work, or a conserved sum that differs. */
static void require_proved(lo_context *ctx, lo_random *random, size_t rows, size_t cols,
                           bool solvable)
{
    lo_board start = random_start(ctx, random, rows, cols, solvable);
    lo_board target = random_start(ctx, random, rows, cols, solvable);
    lo_solution answer;
    require_ok(lo_solve(
        ctx, &(lo_puzzle){grid_of(rows, cols), .start.board = &start, .target.board = &target},
        &(lo_options){.skip_search = true}, &answer));
    require(answer.solvable || !solvable);
    lo_board_add(&start, &target, 1);
    if (answer.solvable) {
        require(answer.press_count == lo_board_sum(&answer.presses));
        press_board(&start, &answer.presses);
    } else {
        require(lo_board_dot(&answer.certificate, &start) == 1);
        lo_board_fill(&start, 0);
        press_board(&start, &answer.certificate);
    }
    require(lo_board_is_zero(&start));
    lo_solution_clear(ctx, &answer);
    lo_board_clear(ctx, &start);
    lo_board_clear(ctx, &target);
}

static void boards_across_word_boundaries_prove_themselves(void **state)
{
    (void)state;
    lo_context ctx = {.cache = lo_cache_new()};
    lo_random random = {3};
    const size_t sides[] = {1, 2, 5, 63, 64, 65, 119, 128, 191, 329, 383, 449};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        for (size_t j = 0; j < COUNT_OF(sides); j++)
            for (int solvable = 0; solvable < 2; solvable++)
                require_proved(&ctx, &random, sides[i], sides[j], solvable);
    require_proved(&ctx, &random, 5, 100001, true);
    require_proved(&ctx, &random, 100001, 5, false);
    require(ctx.memory_used == 0);
    lo_cache_free(ctx.cache);
}

/* The rank of the map from first rows to what they leave lit. */
static size_t nullity_by_elimination(lo_context *ctx, size_t rows, size_t cols)
{
    lo_board lights, presses;
    require_ok(lo_board_init(ctx, &lights, rows, cols, 2));
    require_ok(lo_board_init(ctx, &presses, rows, cols, 2));
    uint64_t pivots[64] = {0};
    size_t nullity = 0;
    for (size_t col = 0; col < cols; col++) {
        lo_board_fill(&lights, 0);
        presses.words[0] = (uint64_t)1 << col;
        chase_by_hand(&lights, &presses);
        uint64_t left = lights.words[rows - 1];
        while (left && pivots[lo_lowest_bit(left)])
            left ^= pivots[lo_lowest_bit(left)];
        if (left)
            pivots[lo_lowest_bit(left)] = left;
        nullity += !left;
    }
    lo_board_clear(ctx, &lights);
    lo_board_clear(ctx, &presses);
    return nullity;
}

static uint64_t nullity_of(lo_context *ctx, size_t rows, size_t cols)
{
    lo_shape shape = grid_of(rows, cols);
    lo_analysis analysis;
    require_ok(lo_analyze(ctx, &shape, NULL, &analysis));
    uint64_t nullity = analysis.rank.nullity;
    lo_analysis_clear(ctx, &analysis);
    return nullity;
}

static void nullity_matches_elimination(void **state)
{
    (void)state;
    lo_context ctx = {0};
    for (size_t rows = 1; rows <= 35; rows++)
        for (size_t cols = 1; cols <= 35; cols++)
            require(nullity_of(&ctx, rows, cols) == nullity_by_elimination(&ctx, rows, cols));
    require(nullity_of(&ctx, 4096, 4096) == 2072);
}

/* Analysis takes square roots first and solving does not, so each checks the other. */
static void both_ways_to_the_nullity_agree(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_random random = {4};
    for (int round = 0; round < 300; round++) {
        size_t rows = (5 + round % 2 * 7) * (1 + lo_random_below(&random, 100)) - 1;
        size_t cols = (5 + round % 3) * (1 + lo_random_below(&random, 100)) - 1;
        lo_solution answer;
        require_ok(lo_solve(&ctx, &(lo_puzzle){grid_of(rows, cols), .start = {.value = 1}},
                            &(lo_options){.skip_search = true}, &answer));
        require(answer.solvable && answer.rank.nullity == nullity_of(&ctx, rows, cols));
        lo_solution_clear(&ctx, &answer);
    }
}

static void quiet_patterns_are_quiet_and_independent(void **state)
{
    (void)state;
    lo_context ctx = {0};
    const size_t sizes[][2] = {{5, 5}, {9, 9}, {5, 131}, {131, 5}, {11, 95}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        lo_shape shape = grid_of(sizes[i][0], sizes[i][1]);
        lo_analysis analysis;
        require_ok(lo_analyze(&ctx, &shape, &(lo_options){.quiet_patterns = true}, &analysis));
        const lo_board_list *patterns = &analysis.quiet_patterns;
        require(patterns->count > 0 && patterns->count == analysis.rank.nullity);
        lo_board sum;
        require_ok(lo_board_init(&ctx, &sum, sizes[i][0], sizes[i][1], 2));
        for (size_t j = 0; j < patterns->count; j++) {
            press_board(&sum, &patterns->boards[j]);
            require(lo_board_is_zero(&sum));
        }
        for (unsigned step = 1; step < 1U << patterns->count; step++) {
            lo_board_add(&sum, &patterns->boards[lo_lowest_bit(step)], 1);
            require(!lo_board_is_zero(&sum));
        }
        lo_board_clear(&ctx, &sum);
        lo_analysis_clear(&ctx, &analysis);
    }
}

static void the_small_table_agrees_with_the_engine(void **state)
{
    (void)state;
    lo_context plain = {0}, cached = {.cache = lo_cache_new()};
    lo_random random = {5};
    for (size_t round = 0; round < 9 * 9 * 20; round++) {
        size_t rows = 1 + round % 9, cols = 1 + round / 9 % 9;
        lo_board start = random_start(&plain, &random, rows, cols, true);
        lo_puzzle puzzle = {grid_of(rows, cols), .start.board = &start};
        lo_solution slow, fast;
        require_ok(lo_solve(&plain, &puzzle, NULL, &slow));
        require_ok(lo_solve(&cached, &puzzle, NULL, &fast));
        require(lo_board_compare(&slow.presses, &fast.presses) == 0);
        require(slow.press_count == fast.press_count && slow.rank.rank == fast.rank.rank);
        require(slow.minimality.proof == fast.minimality.proof);
        require(lo_count_equal(&slow.solutions, &fast.solutions));
        require(lo_count_equal(&slow.reachable_states, &fast.reachable_states));
        lo_solution_clear(&plain, &slow);
        lo_solution_clear(&cached, &fast);
        lo_board_clear(&plain, &start);
    }
    lo_cache_free(cached.cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_grid_up_to_4x4),
        cmocka_unit_test(narrow_grids_match_first_row_enumeration),
        cmocka_unit_test(boards_across_word_boundaries_prove_themselves),
        cmocka_unit_test(nullity_matches_elimination),
        cmocka_unit_test(both_ways_to_the_nullity_agree),
        cmocka_unit_test(quiet_patterns_are_quiet_and_independent),
        cmocka_unit_test(the_small_table_agrees_with_the_engine),
    };
    return run_on_every_cpu(tests);
}
