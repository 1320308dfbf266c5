/* The sparse engine against plain dense elimination, and against the other engines. */
#include "puzzles.h"

#include "base/count.h"
#include "engine/engine.h"
#include "engine/sparse/chase.h"
#include "question/self_check.h"

#include <string.h>

static puzzle_model model;
static uint8_t dense[2 * MODEL_CELLS][MODEL_CELLS];

static void subtract_rows(uint8_t *into, const uint8_t *from, unsigned factor, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (from[i])
            into[i] = (uint8_t)((into[i] + (model.states - factor) * from[i]) % model.states);
}

/* How many sums the rows of `dense` have. Euclid leaves one entry in each column; its row is then
 * replaced by the least multiple that has none there. */
static lo_count size_of_span(size_t rows, size_t cols)
{
    lo_count size = {0};
    for (size_t col = 0; col < cols; col++) {
        uint8_t *pivot = NULL;
        for (size_t row = 0; row < rows; row++)
            for (uint8_t *other = dense[row], *held = NULL; other && other[col]; other = held) {
                if (pivot)
                    subtract_rows(other + col, pivot + col, other[col] / pivot[col], cols - col);
                held = other[col] ? pivot : NULL;
                pivot = other[col] ? other : pivot;
            }
        unsigned order = 1;
        while (pivot && order * pivot[col] % model.states != 0)
            order++;
        for (size_t i = col; pivot && i < cols; i++)
            pivot[i] = (uint8_t)(pivot[i] * order % model.states);
        lo_count_multiply(&size, order, 1);
    }
    return size;
}

static void check_counts(const lo_system *system)
{
    uint64_t lights = 0, buttons = 0, widest = 0;
    for (size_t light = 0; light < model.lights; light++)
        lights += !model.hole[light];
    for (size_t button = 0; button < model.buttons; button++) {
        uint64_t reached = 0;
        for (size_t light = 0; light < model.lights; light++)
            reached += dense[button][light] = model.effect[button][light];
        widest = reached > widest ? reached : widest;
        buttons += !model.unusable[button];
    }
    require(system->model->lights == lights && system->model->buttons == buttons);
    require(system->widest_press == widest);
    lo_count reachable = size_of_span(model.buttons, model.lights), all = {0};
    require(lo_count_equal(&reachable, &system->reachable_states));
    lo_count_multiply(&all, model.states, buttons);
    for (size_t i = 0; i < system->quiet.generators; i++)
        lo_count_multiply(&reachable, lo_quiet_radix(&system->quiet, i, model.states), 1);
    require(lo_count_equal(&reachable, &all));
}

/* The generators change nothing, span all the solutions, and add up as the digits say. */
static void check_quiet_space(lo_context *ctx, lo_random *random, const lo_system *system)
{
    static const uint8_t nothing[MODEL_CELLS];
    const lo_quiet_space *quiet = &system->quiet;
    uint8_t unit[COUNT_OF(dense)] = {0}, digits[COUNT_OF(dense)] = {0};
    require(quiet->generators <= COUNT_OF(dense));
    lo_board sum = model_board(ctx, &model, nothing, model.buttons);
    for (size_t i = 0; i < quiet->generators; i++) {
        lo_board pattern = model_board(ctx, &model, nothing, model.buttons);
        unit[i] = 1;
        require_ok(quiet->add(ctx, quiet, unit, &pattern));
        unit[i] = 0;
        if (i % 16 == 0)
            require_presses_make(&model, &pattern, nothing);
        model_read(&pattern, dense[i]);
        digits[i] = (uint8_t)lo_random_below(random, lo_quiet_radix(quiet, i, model.states));
        lo_board_add(&sum, &pattern, (model.states - digits[i]) % model.states);
        lo_board_clear(ctx, &pattern);
    }
    require_presses_make(&model, &sum, nothing);
    if (quiet->generators > 0)
        require_ok(quiet->add(ctx, quiet, digits, &sum));
    require(lo_board_is_zero(&sum));
    lo_board_clear(ctx, &sum);
    lo_count spanned = size_of_span(quiet->generators, model.buttons);
    require(lo_count_equal(&spanned, &system->solutions_per_state));
}

/* Either answer proves itself, and the self-check must agree with it. */
static bool check_answer(lo_context *ctx, const lo_system *system, const uint8_t *lights)
{
    lo_board change = model_board(ctx, &model, lights, model.lights), presses = {0}, weights = {0};
    require_ok(system->engine->solve(ctx, system, &change, &presses, &weights));
    bool solvable = presses.words != NULL;
    require(solvable == !weights.words);
    if (solvable) {
        require_presses_make(&model, &presses, lights);
    } else {
        require_certificate(&model, &weights, lights);
        lo_aim aim = {system->model, .change = &change};
        require_ok(lo_confirm_certificate(ctx, &aim, &weights));
    }
    lo_board_clear(ctx, &change);
    lo_board_clear(ctx, &presses);
    lo_board_clear(ctx, &weights);
    return solvable;
}

static void check_rules(lo_context *ctx, const lo_system *system, const uint8_t *presses,
                        const uint8_t *made)
{
    static const uint8_t nothing[MODEL_CELLS];
    uint8_t values[MODEL_CELLS];
    lo_board pressed = model_board(ctx, &model, presses, model.buttons);
    lo_board lights = model_board(ctx, &model, nothing, model.lights);
    require_ok(lo_play(ctx, system->model, &pressed, &lights));
    model_read(&lights, values);
    require(memcmp(values, made, model.lights) == 0);

    /* As weights, those lights are a certificate against one of them if no press alters their sum.
     */
    size_t first = 0;
    while (first + 1 < model.lights && made[first] == 0)
        first++;
    bool expected = made[first] != 0;
    for (size_t button = 0; button < model.buttons; button++) {
        unsigned sum = 0;
        for (size_t light = 0; light < model.lights; light++)
            sum += (unsigned)made[light] * model.effect[button][light];
        expected &= sum % model.states == 0;
    }
    lo_board change = model_board(ctx, &model, nothing, model.lights);
    lo_board_set(&change, first / change.cols, first % change.cols, 1);
    lo_aim aim = {system->model, .change = &change};
    require(lo_confirm_certificate(ctx, &aim, &lights) == (expected ? LO_OK : LO_INTERNAL));
    lo_board_clear(ctx, &change);
    lo_board_clear(ctx, &pressed);
    lo_board_clear(ctx, &lights);
}

static void check_engine(lo_random *random, const lo_engine *engine)
{
    lo_context ctx = {0};
    lo_model checked;
    lo_system system = {.engine = engine, .model = &checked};
    require_ok(lo_model_init(&ctx, &checked, &model.shape, false));
    if (engine != &lo_sparse_engine) {
        require_ok(lo_system_open(&ctx, &system, &checked));
        require(system.engine == engine);
        lo_system_close(&ctx, &system);
    }
    require_ok(engine->open(&ctx, &system));
    check_counts(&system);
    check_quiet_space(&ctx, random, &system);
    uint8_t presses[MODEL_CELLS], lights[MODEL_CELLS] = {0};
    model_random_presses(&model, random, presses);
    model_press(&model, presses, lights);
    check_rules(&ctx, &system, presses, lights);
    require(check_answer(&ctx, &system, lights));
    for (size_t i = 0; i < 4; i++) {
        size_t light = lo_random_below(random, model.lights);
        lights[light] = model.hole[light] ? 0 : (uint8_t)lo_random_below(random, model.states);
        check_answer(&ctx, &system, lights);
    }
    lo_system_close(&ctx, &system);
    lo_model_clear(&ctx, &checked);
    require(ctx.memory_used == 0);
}

static void agrees_with_dense_elimination(void **state)
{
    static const unsigned states[] = {2, 2, 3, 4, 6, 8, 9, 12, 27, 210, 251, 256};
    static lo_random random = {7};
    (void)state;
    for (size_t round = 0; round < 16 * COUNT_OF(states); round++) {
        unsigned modulus = states[round % COUNT_OF(states)];
        model_draw(&model, &random, modulus,
                   modulus == 2 && round < 50 ? 600 : 20 + round % 7 * 25);
        check_engine(&random, &lo_sparse_engine);
    }
}

/* A narrow board full of holes has more quiet patterns than symbols, so each is chased locally. */
static void small_patterns_among_holes(void **state)
{
    static lo_random random = {9};
    (void)state;
    for (unsigned round = 0; round < 12; round++) {
        uint64_t rows = round % 2 ? 3 : 150, cols = 450 / rows;
        size_t count = 0;
        for (uint64_t cell = 0; cell < rows * cols; cell++)
            if (lo_random_below(&random, 5) < 2) {
                model.holes[count][0] = (int64_t)(cell / cols);
                model.holes[count++][1] = (int64_t)(cell % cols);
            }
        model.shape =
            (lo_shape){LO_GRID, 2 + round / 4 * 2,
                       .grid = {rows, cols, (lo_wrap)(round % 4), .holes = {model.holes, count}}};
        model_wire(&model);
        check_engine(&random, &lo_sparse_engine);
    }
}

static void draw_plain_grid(lo_random *random, lo_wrap wrap, size_t round)
{
    static const uint64_t sides[] = {3, 4, 5, 6, 9, 12, 15, 17, 63, 64, 65, 129};
    uint64_t side = sides[round % COUNT_OF(sides)];
    uint64_t other = 3 + lo_random_below(random, side < 20 ? 15 : 3);
    bool tall = lo_random_below(random, 2);
    model.shape =
        (lo_shape){LO_GRID, 2, .grid = {tall ? side : other, tall ? other : side, .wrap = wrap}};
    model_wire(&model);
}

/* Both engines are held to the same matrix, so they agree with each other. */
static void agrees_with_the_fast_engines(void **state)
{
    static lo_random random = {11};
    (void)state;
    for (size_t round = 0; round < 48; round++) {
        draw_plain_grid(&random, (lo_wrap)(round / 12), round);
        check_engine(&random, round < 12 ? &lo_classic_engine : &lo_cylinder_engine);
        check_engine(&random, &lo_sparse_engine);

        uint64_t n = 1 + lo_random_below(&random, 130), k = 1 + lo_random_below(&random, n);
        model.shape = (lo_shape){LO_RING, 2, .ring = {n, k, round % 2, .line = round % 3 == 0}};
        model_wire(&model);
        check_engine(&random, &lo_ring_engine);
        check_engine(&random, &lo_sparse_engine);
    }
}

/* Light l has a button of its own, and one that it shares with the next few lights. The first is
 * free and the second forced, so each symbol lives on in the buttons that follow. */
static void draw_running_totals(lo_random *random, unsigned states, uint64_t lights)
{
    size_t links = 0, buttons = 0;
    for (uint64_t light = 0; light < lights; light++) {
        model.first[buttons++] = links;
        model.reach[links++] = light;
        model.first[buttons++] = links;
        for (uint64_t next = light; next < light + 4 && next < lights; next++)
            if (next < light + 2 || (states > 2 && lo_random_below(random, 2)))
                model.reach[links++] = next;
    }
    model.first[buttons] = links;
    model.shape =
        (lo_shape){LO_GRAPH, states, .graph = {lights, buttons, model.first, .reach = model.reach}};
    model_wire(&model);
}

static size_t count_rebases(void)
{
    lo_context ctx = {0};
    lo_wiring wiring;
    lo_tour tour;
    lo_sparse_chase chase;
    lo_model checked;
    require_ok(lo_model_init(&ctx, &checked, &model.shape, false));
    require_ok(lo_wiring_init(&ctx, &wiring, &checked));
    require_ok(lo_tour_init(&ctx, &tour, &wiring, model.states));
    require_ok(lo_sparse_chase_init(&ctx, &chase, &wiring, &tour, model.states));
    require(chase.journal.columns <= LO_QUAD_WORDS * lo_residues_per_word(model.states));
    size_t rebases = 0;
    for (size_t i = 0; i < chase.journal.count; i++)
        rebases += chase.journal.events[i].kind == LO_REBASE;
    lo_sparse_chase_clear(&ctx, &chase);
    lo_tour_clear(&ctx, &tour);
    lo_wiring_clear(&ctx, &wiring);
    lo_model_clear(&ctx, &checked);
    return rebases;
}

static void keeps_few_symbols_for_few_rows(void **state)
{
    static const unsigned states[] = {2, 3, 4, 8, 27};
    lo_random random = {13};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        draw_running_totals(&random, states[i], states[i] == 2 ? 300 : 120);
        require(count_rebases() > 0);
        check_engine(&random, &lo_sparse_engine);
    }
}

static lo_status analyze_offsets(lo_context *ctx, lo_wrap wrap, lo_pair_list offsets, lo_rank *rank)
{
    lo_shape shape = {.grid = {400, 400, wrap, LO_OFFSETS, .offsets = offsets}};
    lo_analysis analysis;
    lo_status status = lo_analyze(ctx, &shape, NULL, &analysis);
    *rank = analysis.rank;
    lo_analysis_clear(ctx, &analysis);
    return status;
}

/* These offsets cut the torus into 80,000 rings of two cells, 200 rows and columns apart. */
static void follows_long_offsets(void **state)
{
    static const int64_t offsets[][2] = {{0, 0}, {200, 200}};
    lo_context ctx = {.memory_limit = 32 << 20};
    lo_rank rank;
    (void)state;
    require_ok(analyze_offsets(&ctx, LO_WRAP_TORUS, (lo_pair_list){offsets, 2}, &rank));
    require(rank.rank == 80000 && rank.nullity == 80000);
}

static void refuses_a_tangle_before_building_it(void **state)
{
    int64_t offsets[12][2];
    lo_random random = {17};
    lo_context ctx = {.memory_limit = 32 << 20};
    lo_rank rank;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        offsets[i][0] = (int64_t)lo_random_below(&random, 400);
        offsets[i][1] = (int64_t)lo_random_below(&random, 400);
    }
    lo_pair_list list = {(const int64_t(*)[2])offsets, COUNT_OF(offsets)};
    require(analyze_offsets(&ctx, LO_WRAP_TORUS, list, &rank) == LO_TOO_LARGE);
    require(ctx.fault.has_limit && ctx.fault.received > ctx.fault.limit && ctx.memory_used == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_dense_elimination),
                                       cmocka_unit_test(small_patterns_among_holes),
                                       cmocka_unit_test(agrees_with_the_fast_engines),
                                       cmocka_unit_test(keeps_few_symbols_for_few_rows),
                                       cmocka_unit_test(follows_long_offsets),
                                       cmocka_unit_test(refuses_a_tangle_before_building_it)};
    return run_on_every_cpu(tests);
}
