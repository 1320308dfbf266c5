/* Levels: exact, uniform, and the same for ever. */
#include "support.h"

#include <stdio.h>
#include <string.h>

static const lo_puzzle classic_5x5 = {.shape.grid = {.rows = 5, .cols = 5}};

static void require_difficulty(lo_context *ctx, lo_puzzle puzzle, const char *seed, uint64_t count)
{
    lo_level level;
    lo_solution answer;
    require_ok(
        lo_generate(ctx, &puzzle, &(lo_order){seed, true, .press_count = count}, NULL, &level));
    puzzle.start.board = &level.start;
    require_ok(lo_solve(ctx, &puzzle, NULL, &answer));
    require(answer.minimality.verdict == LO_MINIMAL && answer.press_count == count);
    require(level.minimality.verdict == LO_MINIMAL && level.press_count == count);
    require(lo_board_compare(&level.presses, &answer.presses) == 0);
    lo_solution_clear(ctx, &answer);
    lo_level_clear(ctx, &level);
}

static void five_by_five_has_every_difficulty_to_15(void **state)
{
    (void)state;
    lo_context ctx = {0};
    for (int number = 0; number < 20; number++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", number);
        for (uint64_t count = 0; count <= 15; count++)
            require_difficulty(&ctx, classic_5x5, seed, count);
    }
    lo_level level;
    require(lo_generate(&ctx, &classic_5x5, &(lo_order){"", true, .press_count = 16}, NULL,
                        &level) == LO_NOT_REACHED);
    require(ctx.fault.limit == 15 && ctx.fault.received == 16 && ctx.memory_used == 0);
}

static const struct {
    lo_puzzle puzzle;
    uint64_t press_count;
    const char *any, *exact; /* the starts that the seed "lightsout" gives */
} stored[] = {
    {{.shape.grid = {.rows = 5, .cols = 5}},
     15,
     "0000100010101100001100010",
     "1100001110000111011111111"},
    {{.shape.grid = {.rows = 2, .cols = 67}, .target.value = 1},
     50,
     "001010110111100011100110000100100101011101011001001101011110111111000110111001100000111101100"
     "10001100100110110100111000001101011110110",
     "000010011011101001100011011110110010101110110110000100101101111000010011001011000011010100011"
     "11011100001010100000010000100011011111000"},
    {{.shape = {.states = 4, .grid = {.rows = 4, .cols = 4, .wrap = LO_WRAP_TORUS}},
      .uniform = true},
     12,
     "1221030213113233",
     "2232123210101112"},
    {{.shape = {.states = 3,
                .grid = {.rows = 5, .cols = 5, .locked = {(const int64_t[][2]){{2, 2}}, 1}}}},
     20,
     "2212100111202021201201211",
     "2210001211122202121100010"},
    {{.shape = {LO_RING, .ring = {.n = 24, .k = 9}}, .target.value = 1},
     11,
     "100001010000110000001111",
     "011110101010011010010110"},
    {{.shape = {LO_RING, .ring = {.n = 12, .k = 3, .centered = true, .line = true}},
      .target.value = 1},
     4,
     "001111000110",
     "011011011011"},
    {{.shape = {LO_GRAPH, 6,
                .graph = {4, .edges = {(const int64_t[][2]){{0, 1}, {1, 2}, {1, 3}}, 3}}}},
     9,
     "3133",
     "1320"},
};

static void require_start(const lo_puzzle *puzzle, const lo_order *order, const char *expected)
{
    /* A search deadline long past must change nothing. */
    lo_context ctx = {.search_deadline_ns = 1};
    lo_level level;
    require_ok(lo_generate(&ctx, puzzle, order, NULL, &level));
    char text[256] = "";
    for (size_t row = 0; row < level.start.rows; row++)
        for (size_t col = 0; col < level.start.cols; col++)
            text[strlen(text)] = (char)('0' + lo_board_get(&level.start, row, col));
    assert_string_equal(text, expected);
    lo_level_clear(&ctx, &level);
}

/* Users keep seeds. If this fails, mend the generator: these boards must never be updated. */
static void stored_seeds_give_the_same_levels(void **state)
{
    (void)state;
    lo_context ctx = {0};
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        require_start(&stored[i].puzzle, &(lo_order){.seed = "lightsout"}, stored[i].any);
        require_start(&stored[i].puzzle,
                      &(lo_order){"lightsout", true, .press_count = stored[i].press_count},
                      stored[i].exact);
        require_difficulty(&ctx, stored[i].puzzle, "lightsout", stored[i].press_count);
    }
}

/* The search picks other methods as memory shrinks. These counts take a climb of many searches. */
static void a_level_does_not_depend_on_the_search(void **state)
{
    (void)state;
    const struct {
        lo_puzzle puzzle;
        uint64_t press_count;
    } orders[] = {{{.shape.grid = {.rows = 30, .cols = 30}}, 376},
                  {{.shape = {.states = 3, .grid = {6, 6, .wrap = LO_WRAP_TORUS}}}, 24}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        lo_context roomy = {0};
        lo_order order = {"climb", true, .press_count = orders[i].press_count};
        lo_level expected, level;
        require_ok(lo_generate(&roomy, &orders[i].puzzle, &order, NULL, &expected));
        for (size_t limit = 64 << 10; limit <= 1 << 20; limit *= 4) {
            lo_context tight = {.memory_limit = limit};
            require_ok(lo_generate(&tight, &orders[i].puzzle, &order, NULL, &level));
            require(lo_board_compare(&level.start, &expected.start) == 0);
            lo_level_clear(&tight, &level);
        }
        lo_level_clear(&roomy, &expected);
    }
}

/* 2×3 has 16 solvable boards. The 15 unsolved ones should come 400 times each, σ ≈ 19. */
static void free_levels_are_uniform_and_never_solved(void **state)
{
    (void)state;
    lo_context ctx = {0};
    unsigned seen[64] = {0}, kinds = 0;
    for (int number = 0; number < 6000; number++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", number);
        lo_level level;
        require_ok(lo_generate(&ctx, &(lo_puzzle){.shape.grid = {.rows = 2, .cols = 3}},
                               &(lo_order){.seed = seed}, NULL, &level));
        kinds += seen[level.start.words[0] << 3 | level.start.words[1]]++ == 0;
        lo_level_clear(&ctx, &level);
    }
    require(kinds == 15 && seen[0] == 0);
    for (size_t board = 0; board < 64; board++)
        require(seen[board] == 0 || (seen[board] > 320 && seen[board] < 480));
}

static void a_shape_with_nothing_to_solve_is_refused(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_puzzle alike = {.shape = {LO_RING, .ring = {.n = 4, .k = 4}}, .uniform = true};
    lo_level level;
    require(lo_generate(&ctx, &alike, &(lo_order){0}, NULL, &level) == LO_NOT_REACHED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_by_five_has_every_difficulty_to_15),
        cmocka_unit_test(stored_seeds_give_the_same_levels),
        cmocka_unit_test(a_level_does_not_depend_on_the_search),
        cmocka_unit_test(free_levels_are_uniform_and_never_solved),
        cmocka_unit_test(a_shape_with_nothing_to_solve_is_refused),
    };
    return run_on_every_cpu(tests);
}
