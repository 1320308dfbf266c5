/* The classic grid in the core, beside the usual methods. */
#include "baselines.h"
#include "measure.h"

#include "base/bits.h"
#include "base/board.h"
#include "engine/classic/cache.h"
#include "engine/engine.h"
#include "poly/fibonacci.h"
#include "shape/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static lo_random random_bits = {1222};

/* A solvable board, and the last answer to it. */
typedef struct {
    lo_context *ctx;
    lo_board start, presses;
    lo_puzzle puzzle;
    lo_options options;
    lo_solution answer;
} trial;

static void begin_trial(trial *t, lo_context *ctx, size_t rows, size_t cols)
{
    *t = (trial){.ctx = ctx, .presses = noise(ctx, &random_bits, rows, cols, 2)};
    check(lo_board_init(ctx, &t->start, rows, cols, 2) == LO_OK);
    lo_classic_press(&t->presses, &t->start);
    t->puzzle = (lo_puzzle){.shape.grid = {.rows = rows, .cols = cols}, .start.board = &t->start};
}

static void end_trial(trial *t)
{
    lo_board_clear(t->ctx, &t->start);
    lo_board_clear(t->ctx, &t->presses);
}

static void solve(void *data)
{
    trial *t = data;
    check(lo_solve(t->ctx, &t->puzzle, &t->options, &t->answer) == LO_OK);
}

static void check_answer(void *data)
{
    trial *t = data;
    uint64_t count = 0;
    check(t->answer.solvable && lo_classic_check(&t->answer.presses, &t->start, &count));
    check(t->options.skip_search || t->answer.minimality.verdict == LO_MINIMAL);
    lo_solution_clear(t->ctx, &t->answer);
}

/* ---- 5×6: each answer is known, since the board was made from it and has no other ---- */

enum { SMALL_BOARDS = 4096 };

static struct {
    uint64_t words[SMALL_BOARDS][5], first_row[SMALL_BOARDS];
    bordered_board lights[SMALL_BOARDS], presses[SMALL_BOARDS];
} small;

static void solve_small_boards(void *data)
{
    lo_context *ctx = data;
    lo_board start = {5, 6, 2, 1, NULL};
    lo_puzzle puzzle = {.shape.grid = {.rows = 5, .cols = 6}, .start.board = &start};
    for (size_t i = 0; i < SMALL_BOARDS; i++) {
        lo_solution answer;
        start.words = small.words[i];
        check(lo_solve(ctx, &puzzle, NULL, &answer) == LO_OK);
        check(answer.presses.words[0] == small.first_row[i]);
        lo_solution_clear(ctx, &answer);
    }
}

/* Like the baseline, this writes into the caller's array and builds no reply. */
static void solve_small_boards_in_place(void *data)
{
    for (size_t i = 0; i < SMALL_BOARDS; i++) {
        uint64_t presses[5], count = 0;
        const lo_small_table *table = lo_cached_small_table(data, 5, 6);
        check(table && lo_small_solve(table, 5, small.words[i], presses, &count));
        check(presses[0] == small.first_row[i]);
    }
}

static void enumerate_small_boards(void *data)
{
    (void)data;
    for (size_t i = 0; i < SMALL_BOARDS; i++)
        check(enumerate_first_rows(small.lights[i], small.presses[i]));
}

static void check_enumeration(void *data)
{
    (void)data;
    for (size_t i = 0; i < SMALL_BOARDS; i++)
        for (size_t col = 0; col < 6; col++)
            check(small.presses[i][1][col + 1] == lo_bit(&small.first_row[i], col));
}

static void bench_small(lo_context *ctx)
{
    for (size_t i = 0; i < SMALL_BOARDS; i++) {
        trial t;
        begin_trial(&t, ctx, 5, 6);
        memcpy(small.words[i], t.start.words, sizeof small.words[i]);
        small.first_row[i] = t.presses.words[0];
        for (size_t cell = 0; cell < 30; cell++)
            small.lights[i][cell / 6 + 1][cell % 6 + 1] =
                (int)lo_board_get(&t.start, cell / 6, cell % 6);
        end_trial(&t);
    }
    contestant all[] = {{{enumerate_small_boards, check_enumeration, NULL}, .runs = 3},
                        {{solve_small_boards_in_place, NULL, ctx}, .runs = 9},
                        {{solve_small_boards, NULL, ctx}, .runs = 9}};
    measure_in_turns(all, 3, 101);
    timing textbook = scaled(all[0].time, 1.0 / SMALL_BOARDS);
    report_faster("random 5x6, solved and self-checked in place",
                  scaled(all[1].time, 1.0 / SMALL_BOARDS), "first-row enumeration", textbook, 20);
    report_faster("random 5x6, lo_solve with its allocation and counts",
                  scaled(all[2].time, 1.0 / SMALL_BOARDS), "first-row enumeration", textbook, 20);
}

/* ---- 10000×10000 ---- */

static void eliminate(void *data)
{
    trial *t = data;
    check(chase_and_eliminate(&t->start, &t->presses));
}

static void self_check(void *data)
{
    trial *t = data;
    uint64_t count = 0;
    check(lo_classic_check(&t->presses, &t->start, &count));
}

/* All that lo_solve does for a regular shape, but for its self-check. */
static void solve_unchecked(void *data)
{
    trial *t = data;
    lo_model model;
    lo_system system;
    t->answer = (lo_solution){.solvable = true};
    check(lo_model_init(t->ctx, &model, &t->puzzle.shape, false) == LO_OK);
    check(lo_system_open(t->ctx, &system, &model) == LO_OK);
    check(system.engine->solve(t->ctx, &system, &t->start, &t->answer.presses,
                               &t->answer.certificate) == LO_OK);
    lo_system_close(t->ctx, &system);
    lo_model_clear(t->ctx, &model);
}

static void copy_board(void *data)
{
    trial *t = data;
    lo_board_copy(&t->presses, &t->start);
}

static void bench_large(lo_context *uncached, lo_context *cached)
{
    trial regular, singular;
    begin_trial(&regular, uncached, 10000, 10000);
    begin_trial(&singular, uncached, 9999, 9999);
    regular.options.skip_search = singular.options.skip_search = true;
    trial familiar = regular;
    familiar.ctx = cached;

    enum { COPY, M4RI, CHECK, UNCHECKED, UNCACHED, CACHED, SINGULAR, ALL };
    contestant all[ALL] = {[COPY] = {{copy_board, NULL, &regular}, .runs = 15},
                           [M4RI] = {{eliminate, self_check, &regular}, .runs = 1},
                           [CHECK] = {{self_check, NULL, &regular}, .runs = 15},
                           [UNCHECKED] = {{solve_unchecked, check_answer, &regular}, .runs = 15},
                           [UNCACHED] = {{solve, check_answer, &regular}, .runs = 15},
                           [CACHED] = {{solve_unchecked, check_answer, &familiar}, .runs = 15},
                           [SINGULAR] = {{solve, check_answer, &singular}, .runs = 15}};
    measure_in_turns(all, ALL, 15);
    report_faster("10000x10000, shape not cached, self-check apart", all[UNCHECKED].time,
                  "chase and M4RI", all[M4RI].time, 100);
    report_faster("10000x10000, shape not cached, self-check included", all[UNCACHED].time,
                  "chase and M4RI", all[M4RI].time, 100);
    report_within("10000x10000, shape cached, self-check apart", all[CACHED].time, "memcpy",
                  all[COPY].time, 4);
    report("10000x10000, the self-check", all[CHECK].time);
    report_within("9999x9999, singular, not minimising", all[SINGULAR].time, "10000x10000",
                  all[UNCACHED].time, 2);
    end_trial(&regular);
    end_trial(&singular);
}

/* ---- The proved minimum on 39×39 ---- */

enum { SIDE = GRAY_SIDE, NULLITY = 32, GRAY_STEPS = 28 };

typedef struct {
    uint64_t solution[GRAY_WORDS], basis[NULLITY][GRAY_WORDS];
    uint64_t minimum;
} coset;

static void pack_densely(uint64_t *words, const lo_board *board)
{
    for (size_t row = 0; row < SIDE; row++)
        lo_bits_xor(words, row * SIDE, lo_board_row(board, row), 0, SIDE);
}

static void walk_gray_code(void *data)
{
    coset *c = data;
    check(gray_code_minimum(c->solution, c->basis[0], GRAY_STEPS) == c->minimum);
}

static void next_board(void *data)
{
    trial *t = data;
    check_answer(t);
    end_trial(t);
    begin_trial(t, t->ctx, SIDE, SIDE);
}

/* The walk starts a few generators away from our answer, so it must find that count and no lower.
 */
static void bench_minimum(lo_context *ctx)
{
    trial t;
    begin_trial(&t, ctx, SIDE, SIDE);
    timing ours = measure((work){solve, next_board, &t}, 101);

    coset c = {0};
    lo_analysis analysis;
    check(lo_analyze(ctx, &t.puzzle.shape, &(lo_options){.quiet_patterns = true}, &analysis) ==
          LO_OK);
    check(analysis.quiet_patterns.count == NULLITY);
    solve(&t);
    c.minimum = t.answer.press_count;
    pack_densely(c.solution, &t.answer.presses);
    for (size_t i = 0; i < NULLITY; i++) {
        pack_densely(c.basis[i], &analysis.quiet_patterns.boards[i]);
        if (i < GRAY_STEPS && i % 3 == 0)
            pack_densely(c.solution, &analysis.quiet_patterns.boards[i]);
    }
    timing gray = measure((work){walk_gray_code, NULL, &c}, 3);
    report_faster("proved minimum, random 39x39", ours, "Gray code, scaled from 2^28 steps",
                  scaled(gray, 1 << (NULLITY - GRAY_STEPS)), 2000);
    check_answer(&t);
    lo_analysis_clear(ctx, &analysis);
    end_trial(&t);
}

/* ---- The nullity of 100000×100000 ---- */

enum { HUGE_SIDE = 100000, HUGE_WORDS = HUGE_SIDE / 64 + 1 };

static void analyze_huge(void *data)
{
    lo_context ctx = {0};
    lo_analysis analysis;
    lo_shape shape = {.grid = {.rows = HUGE_SIDE, .cols = HUGE_SIDE}};
    check(lo_analyze(&ctx, &shape, NULL, &analysis) == LO_OK);
    *(uint64_t *)data = analysis.rank.nullity;
    lo_analysis_clear(&ctx, &analysis);
}

static void euclid_huge(void *data)
{
    uint64_t words[2][HUGE_WORDS + 2] = {0};
    lo_poly a = {words[0], 0}, b = {words[1], 0};
    lo_fibonacci(&a, HUGE_SIDE);
    lo_poly_set(&b, a.words, a.size);
    lo_poly_shift_argument(&b);
    check(shift_and_xor_gcd_degree(a.words, b.words, HUGE_WORDS) == *(uint64_t *)data);
}

static void bench_nullity(void)
{
    uint64_t nullity = 0;
    contestant both[] = {{{analyze_huge, NULL, &nullity}, .runs = 3},
                         {{euclid_huge, NULL, &nullity}, .runs = 1}};
    measure_in_turns(both, 2, 51);
    report_faster("nullity of 100000x100000", both[0].time, "Euclid by shift and xor", both[1].time,
                  5);
}

/* ---- Growth ---- */

static void bench_growth(void)
{
    const size_t sizes[][2] = {{1000, 1000}, {3162, 3162}, {4000, 4000}, {10000, 10000},
                               {10000, 5},   {100000, 5},  {1000000, 5}, {5, 10000},
                               {5, 100000},  {5, 1000000}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        metered_context metered = {0};
        trial t;
        begin_trial(&t, meter(&metered), sizes[i][0], sizes[i][1]);
        lo_board_clear(t.ctx, &t.presses);
        metered.peak = 0;
        t.options.skip_search = true;
        timing time = measure((work){solve, check_answer, &t}, 31);
        char name[64];
        snprintf(name, sizeof name, "growth: %zux%zu", sizes[i][0], sizes[i][1]);
        report_with_memory(name, time, metered.peak);
        end_trial(&t);
    }
}

int main(int argc, char **argv)
{
    lo_context uncached = {0}, cached = {.cache = lo_cache_new()};
    const char *only = argc > 1 ? argv[1] : NULL;
    check(cached.cache);
    printf("Classic grids in the core, %s kernels\n", lo_cpu_name(lo_cpu_in_use()));
    if (!only || strcmp(only, "small") == 0)
        bench_small(&cached);
    if (!only || strcmp(only, "large") == 0)
        bench_large(&uncached, &cached);
    if (!only || strcmp(only, "minimum") == 0)
        bench_minimum(&cached);
    if (!only || strcmp(only, "nullity") == 0)
        bench_nullity();
    if (!only || strcmp(only, "growth") == 0)
        bench_growth();
    lo_cache_free(cached.cache);
    return 0;
}
