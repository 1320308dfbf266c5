/* The sparse engine beside dense elimination, and its time and memory at each limit.
 * With an argument, only the figures whose names contain it. */
#include "dense_trits.h"
#include "measure.h"

#include "base/board.h"
#include "base/count.h"
#include "engine/engine.h"

#include <m4ri/m4ri.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static lo_random random_bits = {5};
static const char *wanted = "";

typedef struct {
    const char *name;
    lo_shape shape;
    unsigned holes, locked; /* scattered, in cells a thousand */
    unsigned links;         /* of a graph: lights that each button reaches */
    bool minimise;
    unsigned scramble;         /* random presses; 0 presses every button at random */
    unsigned ignored, special; /* scattered as holes are; a special tile has the square pattern */
    bool costs;                /* from 1 to 9 */
} setting;

/* A solvable board, and the last answer to it. */
typedef struct {
    metered_context metered;
    lo_puzzle puzzle;
    lo_options options;
    lo_board start;
    lo_solution answer;
    void *owned[5];
} trial;

static void *must_allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    check(block);
    return block;
}

static lo_pair_list scatter(const lo_grid *grid, unsigned share, void **owned)
{
    int64_t(*cells)[2] = *owned = must_allocate(grid->rows * grid->cols, sizeof *cells);
    size_t count = 0;
    for (uint64_t cell = 0; cell < grid->rows * grid->cols; cell++) {
        cells[count][0] = (int64_t)(cell / grid->cols);
        cells[count][1] = (int64_t)(cell % grid->cols);
        count += lo_random_below(&random_bits, 1000) < share;
    }
    return (lo_pair_list){(const int64_t(*)[2])cells, count};
}

static void wire_at_random(lo_graph *graph, unsigned links, void **owned)
{
    size_t *first = owned[0] = must_allocate(graph->lights + 1, sizeof *first);
    uint64_t *reach = owned[1] = must_allocate(graph->lights * links, sizeof *reach);
    size_t *last_button = must_allocate(graph->lights, sizeof *last_button);
    for (size_t button = 1, at = 0; button <= graph->lights; first[button++] = at)
        while (at < button * links) {
            uint64_t light = reach[at] = lo_random_below(&random_bits, graph->lights);
            at += last_button[light] != button;
            last_button[light] = button;
        }
    free(last_button);
    *graph = (lo_graph){graph->lights, graph->lights, first, .reach = reach};
}

static void blank(lo_board *board, lo_pair_list cells)
{
    for (size_t i = 0; i < cells.count; i++)
        lo_board_set(board, (size_t)cells.pairs[i][0], (size_t)cells.pairs[i][1], 0);
}

/* Undoing a scramble takes one press of each of its buttons. */
static void scramble(trial *t, unsigned count)
{
    lo_context *ctx = &t->metered.ctx;
    const lo_shape *shape = &t->puzzle.shape;
    lo_layout size;
    check(lo_shape_layout(ctx, shape, &size) == LO_OK);
    lo_board presses = noise(ctx, &random_bits, size.rows, size.buttons_per_row, shape->states);
    if (count > 0)
        lo_board_fill(&presses, 0);
    for (unsigned i = 0; i < count; i++)
        lo_board_set(&presses, lo_random_below(&random_bits, presses.rows),
                     lo_random_below(&random_bits, presses.cols), shape->states - 1);
    blank(&presses, shape->grid.holes);
    blank(&presses, shape->grid.locked);
    lo_verification played;
    lo_puzzle dark = {.shape = *shape};
    check(lo_verify(ctx, &dark, &(lo_attempt){.presses = &presses},
                    &(lo_options){.skip_search = true}, &played) == LO_OK);
    lo_board_swap(&t->start, &played.result);
    lo_verification_clear(ctx, &played);
    lo_board_clear(ctx, &presses);
}

static void add_rules(trial *t, const setting *s)
{
    static const lo_tile legend[] = {{.pattern = LO_SQUARE}};
    lo_shape *shape = &t->puzzle.shape;
    size_t cells = shape->grid.rows * shape->grid.cols;
    uint8_t *tiles = t->owned[2] = must_allocate(cells, 1);
    uint32_t *costs = t->owned[3] = must_allocate(cells, sizeof *costs);
    for (size_t cell = 0; cell < cells; cell++) {
        tiles[cell] = lo_random_below(&random_bits, 1000) < s->special;
        costs[cell] = 1 + (uint32_t)lo_random_below(&random_bits, 9);
    }
    while (shape->ignored.count != cells * s->ignored / 1000) {
        free(t->owned[4]);
        t->owned[4] = NULL;
        shape->ignored = scatter(&shape->grid, s->ignored, &t->owned[4]);
    }
    shape->costs = s->costs ? costs : NULL;
    shape->grid.tiles = s->special ? tiles : NULL;
    shape->grid.legend = legend;
    shape->grid.legend_count = 1;
}

static void begin_trial(trial *t, const setting *s)
{
    *t = (trial){.puzzle = {s->shape, .start.board = &t->start},
                 .options.skip_search = !s->minimise};
    meter(&t->metered);
    lo_shape *shape = &t->puzzle.shape;
    if (shape->family == LO_GRAPH)
        wire_at_random(&shape->graph, s->links, t->owned);
    if (shape->family == LO_GRID) {
        shape->grid.holes = scatter(&shape->grid, s->holes, &t->owned[0]);
        shape->grid.locked = scatter(&shape->grid, s->locked, &t->owned[1]);
    }
    if (s->costs || s->special || s->ignored)
        add_rules(t, s);
    scramble(t, s->scramble);
    t->metered.peak = 0;
}

static void end_trial(trial *t)
{
    lo_board_clear(&t->metered.ctx, &t->start);
    for (size_t i = 0; i < sizeof t->owned / sizeof *t->owned; i++)
        free(t->owned[i]);
}

/* lo_solve plays each answer on the board before it returns it. */
static void solve(void *data)
{
    trial *t = data;
    t->metered.ctx.search_deadline_ns = lo_now_ns() + UINT64_C(30000000000);
    check(lo_solve(&t->metered.ctx, &t->puzzle, &t->options, &t->answer) == LO_OK);
}

static void check_answer(void *data)
{
    trial *t = data;
    check(t->answer.solvable);
    check(t->options.skip_search || t->answer.minimality.verdict == LO_MINIMAL);
    lo_solution_clear(&t->metered.ctx, &t->answer);
}

static timing time_trial(trial *t)
{
    work job = {solve, check_answer, t};
    timing once = measure(job, 1);
    return once.median > 1 ? once : measure(job, once.median > 0.05 ? 3 : 21);
}

#define GRID(states_, ...) .shape = {LO_GRID, states_, .grid = {__VA_ARGS__}}

/* ---- The torus, beside M4RI on as many unknowns as its chase leaves ---- */

enum { UNKNOWNS = 2000 };

typedef struct {
    mzd_t *system, *copy;
    rci_t rank;
} dense_bits;

static void eliminate_bits(void *data)
{
    dense_bits *d = data;
    d->rank = mzd_echelonize_m4ri(d->copy, 0, 0);
}

static void restore_bits(void *data)
{
    dense_bits *d = data;
    check(d->rank > UNKNOWNS - 20);
    mzd_copy(d->copy, d->system);
}

static void bench_torus(void)
{
    const char *name = "1000x1000 torus";
    if (!strstr(name, wanted))
        return;
    dense_bits dense = {mzd_init(UNKNOWNS, UNKNOWNS + 1), NULL, 0};
    mzd_randomize(dense.system);
    dense.copy = mzd_copy(NULL, dense.system);
    timing baseline = measure((work){eliminate_bits, restore_bits, &dense}, 21);
    mzd_free(dense.system);
    mzd_free(dense.copy);
    trial t;
    begin_trial(&t, &(setting){GRID(2, 1000, 1000, .wrap = LO_WRAP_TORUS)});
    report_within(name, time_trial(&t), "M4RI, echelon form of 2000 unknowns", baseline, 5);
    end_trial(&t);
}

/* ---- Three states, beside dense elimination ---- */

static void bench_three_states(void)
{
    const char *name = "100x100, 3 states";
    if (!strstr(name, wanted))
        return;
    trial t;
    begin_trial(&t, &(setting){GRID(3, SIDE, .cols = SIDE)});
    dense_trits dense = {.start = &t.start};
    timing baseline = measure((work){eliminate_trits, check_trits, &dense}, 3);
    report_faster(name, time_trial(&t), "dense elimination on 10,000 unknowns", baseline, 100);
    end_trial(&t);
}

/* ---- Rules, each beside a board without it ---- */

static void bench_rule(const setting *with, const setting *without, double at_most, unsigned boards)
{
    if (!strstr(with->name, wanted))
        return;
    timing sums[2] = {0};
    for (unsigned board = 0; board < 2 * boards; board++) {
        trial t;
        begin_trial(&t, board % 2 ? without : with);
        timing time = scaled(time_trial(&t), 1.0 / boards), *sum = &sums[board % 2];
        *sum = (timing){sum->median + time.median, sum->low + time.low, sum->high + time.high};
        end_trial(&t);
    }
    report_within(with->name, sums[0], without->name, sums[1], at_most);
}

static void bench_rules(void)
{
    const setting holes = {"1% holes", GRID(2, 1000, .cols = 1000), .holes = 10};
    bench_rule(&(setting){"39x39, costs, proved", GRID(2, 39, .cols = 39), .minimise = true,
                          .costs = true},
               &(setting){"no costs", GRID(2, 39, .cols = 39), .minimise = true}, 10, 20);
    bench_rule(&(setting){"9x9, a quarter ignored, proved", GRID(2, 9, .cols = 9), .minimise = true,
                          .ignored = 250},
               &(setting){"19x19, proved", GRID(2, 19, .cols = 19), .minimise = true}, 20, 40);
    bench_rule(&(setting){"1000x1000 Klein bottle", GRID(2, 1000, 1000, .wrap = LO_WRAP_KLEIN)},
               &holes, 3, 2);
    bench_rule(
        &(setting){"1000x1000, 1% special tiles", GRID(2, 1000, .cols = 1000), .special = 10},
        &holes, 3, 2);
}

/* One board both ways, since here the difference is smaller than that between two boards. */
static void bench_reversible(const char *name, uint64_t side, unsigned states)
{
    if (!strstr(name, wanted))
        return;
    trial one_way;
    begin_trial(&one_way, &(setting){GRID(states, side, .cols = side), .minimise = true});
    trial two_way = {.puzzle = one_way.puzzle};
    two_way.puzzle.shape.reversible = true;
    meter(&two_way.metered);
    contestant both[] = {{{solve, check_answer, &two_way}, .runs = 3},
                         {{solve, check_answer, &one_way}, .runs = 3}};
    measure_in_turns(both, 2, 101);
    report_within(name, both[0].time, "one way", both[1].time, 1);
    end_trial(&one_way);
}

/* The slowest proof among boards whose free minimum is spread evenly up to a count. */
static void bench_lit_only(const char *name, uint64_t side, uint64_t most)
{
    enum { BOARDS = 4000, DEFAULT_LIMIT_SECONDS = 2 };
    timing slowest = {0};
    for (unsigned board = 0; board < BOARDS && strstr(name, wanted); board++) {
        char seed[16];
        lo_level level;
        trial t = {.puzzle = {GRID(2, side, .cols = side), .start.board = &level.start}};
        snprintf(seed, sizeof seed, "%u", board);
        check(lo_generate(&t.metered.ctx, &t.puzzle,
                          &(lo_order){seed, true, .press_count = 1 + board % most}, NULL,
                          &level) == LO_OK);
        t.puzzle.shape.lit_only = true;
        timing time = measure((work){solve, check_answer, &t}, 1);
        slowest = time.median > slowest.median ? time : slowest;
        lo_level_clear(&t.metered.ctx, &level);
    }
    if (slowest.median > 0)
        report_within(name, slowest, "the default limit",
                      scaled((timing){1, 1, 1}, DEFAULT_LIMIT_SECONDS), 1);
}

/* ---- The limits ---- */

static int64_t disc[LO_MAX_OFFSETS][2];

static const setting limits[] = {
    {"5x5, 3 states, proved", GRID(3, 5, .cols = 5), .minimise = true},
    {"1000x1000 x", GRID(2, 1000, 1000, .pattern = LO_X)},
    {"1000x1000 x, torus", GRID(2, 1000, 1000, LO_WRAP_TORUS, .pattern = LO_X)},
    {"1000x1000 square", GRID(2, 1000, 1000, .pattern = LO_SQUARE)},
    {"1000x1000 square, torus", GRID(2, 1000, 1000, LO_WRAP_TORUS, .pattern = LO_SQUARE)},
    {"1000x1000 cylinder", GRID(2, 1000, 1000, .wrap = LO_WRAP_VERTICAL)},
    {"1000x1000, 1% holes", GRID(2, 1000, .cols = 1000), .holes = 10},
    {"1000x1000, 20% locked", GRID(2, 1000, .cols = 1000), .locked = 200},
    {"1000x1000, 30% holes, torus", GRID(2, 1000, 1000, .wrap = LO_WRAP_TORUS), .holes = 300},
    {"1000x1000 square, 30% holes, 1% locked, torus",
     GRID(2, 1000, 1000, LO_WRAP_TORUS, .pattern = LO_SQUARE), .holes = 300, .locked = 10},
    {"1000x1000, 128 offsets", GRID(2, 1000, 1000, .pattern = LO_OFFSETS,
                                    .offsets = {(const int64_t (*)[2])disc, LO_MAX_OFFSETS})},
    {"1x1000000, torus", GRID(2, 1, 1000000, .wrap = LO_WRAP_TORUS)},
    {"1000000x1, 30% holes", GRID(2, 1000000, .cols = 1), .holes = 300},
    {"256x256, 256 states, torus", GRID(256, 256, 256, .wrap = LO_WRAP_TORUS)},
    {"256x256, 256 states, 30% holes, torus", GRID(256, 256, 256, .wrap = LO_WRAP_TORUS),
     .holes = 300},
    {"256x256, 210 states, 30% holes, torus", GRID(210, 256, 256, .wrap = LO_WRAP_TORUS),
     .holes = 300},
    {"100x100 row_column", GRID(2, 100, 100, .pattern = LO_ROW_COLUMN)},
    {"100x100 row_column, 210 states", GRID(210, 100, 100, .pattern = LO_ROW_COLUMN)},
    {"2x5000 row_column, 210 states", GRID(210, 2, 5000, .pattern = LO_ROW_COLUMN)},
    {"graph of 10000, 4 lights a button", {LO_GRAPH, 2, .graph.lights = 10000}, .links = 4},
    {"graph of 10000, 199 lights a button", {LO_GRAPH, 2, .graph.lights = 10000}, .links = 199},
    {"graph of 2000, 999 lights a button, 210 states",
     {LO_GRAPH, 210, .graph.lights = 2000},
     .links = 999},
    {"ring of 2000, k = 1000, 210 states", .shape = {LO_RING, 210, .ring = {2000, .k = 1000}}},
    {"ring of 2000, k = 1999, 256 states", .shape = {LO_RING, 256, .ring = {2000, .k = 1999}}},
    {"10x10 torus, 4 states, proved among 2^24", GRID(4, 10, 10, .wrap = LO_WRAP_TORUS),
     .minimise = true},
    {"251x244, 243 states, proved among 3^15", GRID(243, 251, .cols = 244), .minimise = true},
    {"45x45 torus, 3 states, 40 presses, proved among 3^72", GRID(3, 45, 45, .wrap = LO_WRAP_TORUS),
     .minimise = true, .scramble = 40},
    {"ring of 2000, k = 100, 5 states, proved among 5^99",
     {LO_RING, 5, .ring = {2000, .k = 100}},
     .minimise = true},
};

static void bench_limit(const setting *s)
{
    if (!strstr(s->name, wanted))
        return;
    trial t;
    begin_trial(&t, s);
    timing time = time_trial(&t);
    report_with_memory(s->name, time, t.metered.peak);
    end_trial(&t);
}

static void count_distances(void *data)
{
    lo_context ctx = {0};
    lo_analysis analysis;
    check(lo_analyze(&ctx, data, &(lo_options){.distances = true}, &analysis) == LO_OK);
    uint64_t total = 0;
    for (size_t i = 0; i < analysis.distance_count; i++)
        total += analysis.distances[i];
    check(total == lo_count_value(&analysis.reachable_states));
    lo_analysis_clear(&ctx, &analysis);
}

int main(int argc, char **argv)
{
    static setting layered[] = {
        {"distances, 5x5", GRID(2, 5, .cols = 5)},
        {"distances, ring of 16, k = 2, 3 states", .shape = {LO_RING, 3, .ring = {16, .k = 2}}},
        {"distances, ring of 4, k = 2, 256 states", .shape = {LO_RING, 256, .ring = {4, .k = 2}}}};
    wanted = argc > 1 ? argv[1] : "";
    for (int64_t i = 0; i < LO_MAX_OFFSETS; i++) {
        disc[i][0] = i / 12 - 5;
        disc[i][1] = i % 12 - 6;
    }
    bench_torus();
    bench_three_states();
    bench_rules();
    bench_reversible("100x100, 3 states, reversible, proved", 100, 3);
    bench_lit_only("lit-only 5x5, slowest of 4000", 5, 15);
    bench_lit_only("lit-only 6x6, slowest of 4000", 6, 20);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        bench_limit(&limits[i]);
    for (size_t i = 0; i < sizeof layered / sizeof *layered; i++)
        if (strstr(layered[i].name, wanted))
            report(layered[i].name, measure((work){count_distances, NULL, &layered[i].shape}, 3));
    return 0;
}
