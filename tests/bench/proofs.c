/* Which classic boards are proved minimal, and how quickly. Each line is one call of lo_solve, or
 * the slowest of several, with the server's default memory budget and $THREADS threads.
 *
 *     proofs                        everything below
 *     proofs SECTION...             squares, rectangles, large, scrambles, records or unproved
 *     proofs ROWS COLS BOARD MS     one board (all-on, random, or a number of presses) in MS ms
 */
#include "base/board.h"
#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_MS = 2000, CEILING_MS = 30000, RECORD_SIDE = 78, NOTABLE_NULLITY = 30 };

typedef struct {
    size_t rows, cols;
    const char *board; /* "all-on", "random", "stripes", "corners", or a number of presses */
    uint64_t limit_ms;
} trial;

typedef struct {
    uint64_t nullity, press_count, lower_bound;
    bool proved;
    double wall_ms, cpu_ms;
    size_t peak_bytes;
} result;

typedef struct {
    lo_context ctx;
    size_t peak_bytes;
} gauge;

static unsigned missed; /* proofs that were expected */
static double slowest_unlisted_ms;

static void require_ok(lo_status status)
{
    if (status != LO_OK) {
        fprintf(stderr, "proofs: the library failed with status %d\n", (int)status);
        exit(2);
    }
}

static lo_signal note_memory(void *user)
{
    gauge *g = user;
    g->peak_bytes = g->ctx.memory_used > g->peak_bytes ? g->ctx.memory_used : g->peak_bytes;
    return LO_CONTINUE;
}

/* Stripes and corners press at random in only two parity classes, or one: awkward for the join. */
static void choose_presses(lo_board *presses, const char *kind, lo_random *random)
{
    uint64_t scramble = strtoull(kind, NULL, 10);
    for (uint64_t i = 0; i < scramble; i++) {
        uint64_t cell = lo_random_below(random, presses->rows * presses->cols);
        lo_board_set(presses, cell / presses->cols, cell % presses->cols, 1);
    }
    size_t col_step = strcmp(kind, "corners") == 0 ? 2 : 1;
    size_t row_step = strcmp(kind, "stripes") == 0 ? 2 : col_step;
    for (size_t row = 0; !scramble && row < presses->rows; row += row_step)
        for (size_t col = 0; col < presses->cols; col += col_step)
            lo_board_set(presses, row, col, (unsigned)lo_random_below(random, 2));
}

static lo_verification press(lo_context *ctx, const lo_puzzle *puzzle, const lo_board *presses)
{
    lo_verification pressed;
    require_ok(lo_verify(ctx, puzzle, &(lo_attempt){.presses = presses},
                         &(lo_options){.skip_search = true}, &pressed));
    return pressed;
}

static result solve(const lo_puzzle *puzzle, uint64_t limit_ms)
{
    gauge g = {.ctx = {.poll = note_memory, .user = &g, .memory_limit = (size_t)1 << 30}};
    const char *threads = getenv("THREADS");
    g.ctx.threads = threads ? (unsigned)strtoul(threads, NULL, 10) : 1;
    lo_solution solution;
    clock_t cpu_start = clock();
    uint64_t start = lo_now_ns();
    g.ctx.search_deadline_ns = start + limit_ms * 1000000;
    require_ok(lo_solve(&g.ctx, puzzle, NULL, &solution));
    result r = {.nullity = solution.rank.nullity,
                .press_count = solution.press_count,
                .lower_bound = solution.minimality.lower_bound,
                .proved = solution.minimality.verdict == LO_MINIMAL,
                .wall_ms = (double)(lo_now_ns() - start) / 1e6,
                .cpu_ms = (double)(clock() - cpu_start) * 1e3 / CLOCKS_PER_SEC,
                .peak_bytes = g.peak_bytes};
    lo_verification check = press(&g.ctx, puzzle, &solution.presses);
    require_ok(solution.solvable && check.solves ? LO_OK : LO_INTERNAL);
    lo_verification_clear(&g.ctx, &check);
    lo_solution_clear(&g.ctx, &solution);
    return r;
}

static result run(const trial *t, uint64_t seed)
{
    lo_puzzle puzzle = {.shape.grid = {.rows = t->rows, .cols = t->cols}};
    if (strcmp(t->board, "all-on") == 0) {
        puzzle.start.value = 1;
        return solve(&puzzle, t->limit_ms);
    }
    lo_context ctx = {0};
    lo_board presses;
    require_ok(lo_board_init(&ctx, &presses, t->rows, t->cols, 2));
    choose_presses(&presses, t->board, &(lo_random){seed});
    lo_verification scrambled = press(&ctx, &puzzle, &presses);
    puzzle.start.board = &scrambled.result;
    result r = solve(&puzzle, t->limit_ms);
    require_ok(r.lower_bound <= lo_board_sum(&presses) ? LO_OK : LO_INTERNAL);
    lo_verification_clear(&ctx, &scrambled);
    lo_board_clear(&ctx, &presses);
    return r;
}

static result slowest(const trial *t, unsigned boards)
{
    result worst = run(t, 1);
    for (unsigned seed = 2; seed <= boards && worst.proved; seed++) {
        result r = run(t, seed);
        if (!r.proved || r.cpu_ms > worst.cpu_ms)
            worst = r;
    }
    return worst;
}

static void print(const trial *t, const result *r)
{
    printf("%5zu x %-5zu %-8s %7" PRIu64 " %9" PRIu64 " %9" PRIu64 "  %-8s %10.2f %10.2f %6zu\n",
           t->rows, t->cols, t->board, r->nullity, r->press_count, r->lower_bound,
           r->proved ? "minimal" : "unknown", r->wall_ms, r->cpu_ms, r->peak_bytes >> 20);
    fflush(stdout);
}

/* Prints the results that are worth a line. */
static void prove(trial t, unsigned boards)
{
    result r = slowest(&t, boards);
    missed += !r.proved;
    if (!r.proved || r.nullity > NOTABLE_NULLITY)
        print(&t, &r);
    else if (r.cpu_ms > slowest_unlisted_ms)
        slowest_unlisted_ms = r.cpu_ms;
}

static void prove_every_kind(size_t rows, size_t cols, uint64_t limit_ms, unsigned boards)
{
    prove((trial){rows, cols, "all-on", limit_ms}, 1);
    prove((trial){rows, cols, "random", limit_ms}, boards);
    prove((trial){rows, cols, "stripes", limit_ms}, boards);
    prove((trial){rows, cols, "corners", limit_ms}, boards);
}

static void squares(void)
{
    for (size_t side = 1; side <= RECORD_SIDE; side++)
        prove_every_kind(side, side, DEFAULT_MS, 20);
}

static void rectangles(void)
{
    for (size_t rows = 1; rows <= RECORD_SIDE; rows++)
        for (size_t cols = 1; cols <= RECORD_SIDE; cols++)
            if (rows != cols)
                prove_every_kind(rows, cols, DEFAULT_MS, 2);
}

static void large(void)
{
    prove_every_kind(119, 119, CEILING_MS, 5);
    prove_every_kind(125, 125, CEILING_MS, 5);
}

static void scrambles(void)
{
    static const size_t sides[] = {79, 123, 256};
    static const char *const counts[] = {"10", "50", "100"};
    for (size_t i = 0; i < 9; i++)
        prove((trial){sides[i / 3], sides[i / 3], counts[i % 3], DEFAULT_MS}, 10);
}

static void records(void)
{
    static const size_t sides[] = {79, 95, 126, 128, 129};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        prove((trial){sides[i], sides[i], "all-on", CEILING_MS}, 1);
        prove((trial){sides[i], sides[i], "random", CEILING_MS}, 3);
    }
}

static void report(trial t)
{
    result r = run(&t, 1);
    print(&t, &r);
}

static void unproved(void)
{
    report((trial){123, 123, "all-on", DEFAULT_MS});
    report((trial){123, 123, "random", DEFAULT_MS});
    report((trial){256, 256, "random", DEFAULT_MS});
    report((trial){4096, 4096, "random", DEFAULT_MS});
}

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {{"squares", squares},     {"rectangles", rectangles}, {"large", large},
                {"scrambles", scrambles}, {"records", records},       {"unproved", unproved}};
enum { SECTIONS = sizeof sections / sizeof *sections };

/* Runs the section of that name, or all for NULL. */
static bool run_section(const char *name)
{
    bool known = false;
    for (size_t i = 0; i < SECTIONS; i++)
        if (!name || strcmp(name, sections[i].name) == 0) {
            printf("-- %s\n", sections[i].name);
            sections[i].run();
            known = true;
        }
    return known;
}

int main(int argc, char **argv)
{
    printf("%-13s %-8s %7s %9s %9s  %-8s %10s %10s %6s\n", "shape", "board", "nullity", "presses",
           "bound", "verdict", "wall ms", "CPU ms", "MiB");
    if (argc == 5 && strtoull(argv[1], NULL, 10) > 0) {
        report((trial){strtoull(argv[1], NULL, 10), strtoull(argv[2], NULL, 10), argv[3],
                       strtoull(argv[4], NULL, 10)});
        return 0;
    }
    if (argc == 1)
        run_section(NULL);
    for (int i = 1; i < argc; i++)
        if (!run_section(argv[i])) {
            fprintf(stderr, "proofs: no section is called %s\n", argv[i]);
            return 2;
        }
    printf("Not listed: nullity up to %d, proved in %.2f ms at most.\n", NOTABLE_NULLITY,
           slowest_unlisted_ms);
    printf("Expected proofs missed: %u.\n", missed);
    return missed > 0;
}
