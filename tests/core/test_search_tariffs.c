/* Buttons that turn either way, with and without costs, on real puzzles: the methods that need a
 * shape or its wires, and lists and counts, against pricing every solution. */
#include "puzzles.h"

#include "base/count.h"
#include "question/task.h"
#include "search/driver/split.h"
#include "search/driver/tiles.h"
#include "search/halves/halves.h"
#include "search/ranked/ranked.h"
#include "search/trellis/trellis.h"
#include "shape/wiring.h"

enum { MOST_SOLUTIONS = 3000, LISTED = 6 };

static puzzle_model model;
static lo_random random_bits = {61};

typedef struct {
    lo_context ctx;
    lo_task task;
    lo_search_goal goal;
    lo_board first, best;
    lo_price prices[MOST_SOLUTIONS]; /* of every solution, in order */
    size_t count;
} trial;

static lo_price price_by_hand(const lo_board *turns)
{
    lo_price price = {0};
    for (size_t cell = 0; cell < model.buttons; cell++) {
        unsigned turn = lo_board_get(turns, cell / turns->cols, cell % turns->cols);
        uint64_t presses = lo_least(turn, turns->states - turn);
        price.presses += presses;
        price.cost += presses * (model.shape.costs ? model.costs[cell] : 1);
    }
    return price;
}

static int compare_prices(const void *a, const void *b)
{
    return lo_price_compare(*(const lo_price *)a, *(const lo_price *)b);
}

static void price_every_solution(trial *t)
{
    const lo_quiet_space *quiet = &t->task.quiet;
    lo_board turns;
    require_ok(lo_board_clone(&t->ctx, &turns, &t->first));
    require_ok(lo_board_clone(&t->ctx, &t->best, &t->first));
    for (size_t index = 0; index < t->count; index++) {
        uint8_t digits[MODEL_CELLS];
        for (size_t i = 0, left = index; i < quiet->generators; i++) {
            unsigned radix = lo_quiet_radix(quiet, i, turns.states);
            digits[i] = (uint8_t)(left % radix);
            left /= radix;
        }
        lo_board_copy(&turns, &t->first);
        require_ok(quiet->add(&t->ctx, quiet, digits, &turns));
        t->prices[index] = price_by_hand(&turns);
        int order = lo_price_compare(t->prices[index], price_by_hand(&t->best));
        if (order < 0 || (order == 0 && lo_board_compare(&turns, &t->best) < 0))
            lo_board_copy(&t->best, &turns);
    }
    qsort(t->prices, t->count, sizeof *t->prices, compare_prices);
    lo_board_clear(&t->ctx, &turns);
}

typedef struct {
    lo_ending (*estimate)(lo_searcher *searcher, lo_component *c, uint64_t budget, double *work);
    lo_ending (*run)(lo_searcher *searcher, lo_component *c, uint64_t work);
    size_t settled; /* puzzles */
} method;

static lo_ending settle_each(lo_searcher *searcher, const lo_components *components, void *user)
{
    const method *m = user;
    for (lo_component *c = components->list; c < components->list + components->count; c++) {
        lo_searcher inner = *searcher;
        lo_component_read(c, searcher->board, c->best.words);
        inner.tariff = c->tariff;
        inner.found = (lo_search_outcome){.price = lo_board_price(&c->tariff, &c->best)};
        double work = 1e18;
        if (m->estimate)
            LO_TRY(m->estimate(&inner, c, 1 << 22, &work));
        LO_TRY(m->estimate && work >= 1e18 ? LO_NO_USE : m->run(&inner, c, 1 << 22));
        require(lo_price_compare(inner.found.price, lo_board_price(&c->tariff, &c->best)) == 0);
        lo_component_write(c, c->best.words, searcher->board);
        if (!inner.found.settled)
            return LO_NO_USE;
    }
    return LO_FINISHED;
}

static void check_method(trial *t, method *m)
{
    lo_board turns;
    require_ok(lo_board_clone(&t->ctx, &turns, &t->first));
    lo_searcher searcher = lo_searcher_begin(&t->ctx, &t->goal, &turns);
    if (lo_with_components(&searcher, settle_each, m) == LO_FINISHED) {
        require(lo_board_compare(&turns, &t->best) == 0);
        m->settled++;
    }
    lo_board_clear(&t->ctx, &turns);
}

static lo_ending add_tile_bounds(lo_searcher *searcher, const lo_components *components, void *sum)
{
    for (lo_component *c = components->list; c < components->list + components->count; c++) {
        lo_searcher inner = *searcher;
        lo_component_read(c, searcher->board, c->best.words);
        inner.tariff = c->tariff;
        inner.found = (lo_search_outcome){.price = lo_board_price(&c->tariff, &c->best)};
        LO_TRY(lo_bound_by_tiles(&inner, c, LO_LEAST_TILE_BUDGET));
        *(uint64_t *)sum += inner.found.lower_bound;
    }
    return LO_FINISHED;
}

/* Says whether the tiles gave more than half of the minimum. */
static bool check_tiles(trial *t)
{
    lo_board turns;
    uint64_t bound = 0;
    require_ok(lo_board_clone(&t->ctx, &turns, &t->first));
    lo_searcher searcher = lo_searcher_begin(&t->ctx, &t->goal, &turns);
    require_ok(lo_with_components(&searcher, add_tile_bounds, &bound));
    require(bound <= t->prices[0].cost);
    lo_board_clear(&t->ctx, &turns);
    return bound > t->prices[0].cost / 2;
}

static void check_search(trial *t)
{
    lo_board turns;
    lo_search_outcome outcome;
    require_ok(lo_board_clone(&t->ctx, &turns, &t->first));
    require_ok(lo_search(&t->ctx, &t->goal, &turns, &outcome));
    require(outcome.settled && lo_board_compare(&turns, &t->best) == 0);
    require(lo_price_compare(outcome.price, t->prices[0]) == 0);
    require(outcome.lower_bound == outcome.price.cost);
    lo_board_clear(&t->ctx, &turns);
}

static void check_list(trial *t)
{
    lo_board boards[LISTED] = {t->best};
    lo_board_list list = {.boards = boards, .count = lo_least(LISTED, t->count)};
    require_ok(lo_rank_solutions(&t->ctx, &t->goal, &list));
    for (size_t i = 1; i < list.count; i++) {
        require(lo_price_compare(price_by_hand(&boards[i]), t->prices[i]) == 0);
        for (size_t earlier = 0; earlier < i; earlier++)
            require(lo_board_compare(&boards[i], &boards[earlier]) != 0);
    }
    for (size_t i = 1; i < list.count; i++)
        lo_board_clear(&t->ctx, &boards[i]);
}

static void check_ties(trial *t)
{
    size_t ties = 1;
    while (ties < t->count && lo_price_compare(t->prices[ties], t->prices[0]) == 0)
        ties++;
    lo_product product = {0};
    require_ok(lo_count_ties(&t->ctx, &t->goal, &t->best, &product));
    size_t counted = 1;
    for (size_t i = 0; i < product.count; i++)
        for (uint64_t left = product.factors[i].exponent; left > 0; left--)
            counted *= product.factors[i].prime;
    require(counted == ties);
    lo_free(&t->ctx, product.factors);
}

static lo_status load_wires(lo_context *ctx, lo_wires *wires)
{
    return lo_model_heeded_effects(ctx, wires->owner, NULL, &wires->lights_of);
}

static void draw_shape(size_t round)
{
    static const unsigned states[] = {3, 4, 5, 6, 8, 10, 2};
    static const lo_pattern patterns[] = {LO_SQUARE, LO_ROW_COLUMN, LO_PLUS};
    unsigned q = states[round % COUNT_OF(states)];
    model.shape = (lo_shape){
        LO_GRID, q, .grid = {2 + below(&random_bits, 4), .cols = 2 + below(&random_bits, 5)}};
    model.shape.grid.pattern = patterns[below(&random_bits, COUNT_OF(patterns))];
    model.shape.grid.wrap = (lo_wrap)below(&random_bits, 4);
    model_wire(&model);
    for (size_t i = 0; i < model.buttons; i++)
        model.costs[i] = below(&random_bits, round % 3 ? 4 : LO_MAX_PRESS_COST);
    model.shape.costs = round % 2 ? model.costs : NULL;
    model.shape.reversible = true;
}

static void either_way_agrees_with_pricing_every_solution(void **state)
{
    static trial t;
    method methods[] = {{lo_estimate_halves, .run = lo_prove_by_halves},
                        {lo_estimate_trellis, .run = lo_prove_by_trellis},
                        {.run = lo_search_layers}};
    size_t tiled = 0;
    (void)state;
    for (size_t round = 0; round < 400; round++) {
        uint8_t scramble[MODEL_CELLS], lights[MODEL_CELLS] = {0};
        draw_shape(round);
        model_random_presses(&model, &random_bits, scramble);
        model_press(&model, scramble, lights);
        lo_board target = model_board(&t.ctx, &model, lights, model.lights);
        lo_puzzle puzzle = {model.shape, .target.board = &target};
        t.first = model_board(&t.ctx, &model, scramble, model.buttons);
        require_ok(lo_task_open(&t.ctx, &t.task, &puzzle));
        require_ok(lo_task_aim(&t.ctx, &t.task, puzzle.start, puzzle.target));
        lo_wires wires = {t.task.model.lights, .load = load_wires, .owner = &t.task.model};
        t.goal = lo_task_goal(&t.task);
        t.goal.wires = &wires;
        t.count = lo_count_value(&t.task.solutions);
        if (t.count > 1 && t.count <= MOST_SOLUTIONS) {
            price_every_solution(&t);
            for (size_t i = 0; i < COUNT_OF(methods); i++)
                check_method(&t, &methods[i]);
            tiled += check_tiles(&t);
            check_search(&t);
            check_list(&t);
            check_ties(&t);
            lo_board_clear(&t.ctx, &t.best);
        }
        lo_links_clear(&t.ctx, &wires.lights_of);
        lo_task_close(&t.ctx, &t.task);
        lo_board_clear(&t.ctx, &target);
        lo_board_clear(&t.ctx, &t.first);
        require(t.ctx.memory_used == 0);
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        require(methods[i].settled >= 100);
    require(tiled >= 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_way_agrees_with_pricing_every_solution)};
    return run_on_every_cpu(tests);
}
