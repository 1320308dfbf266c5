/* The trellis, as one layer and as several, against the methods that try every solution. */
#include "puzzles.h"

#include "base/count.h"
#include "question/task.h"
#include "search/driver/methods.h"
#include "search/driver/split.h"
#include "search/trellis/plan.h"
#include "search/trellis/trellis.h"
#include "shape/wiring.h"

#include <float.h>

static puzzle_model model;
static lo_random random_bits = {20};

typedef struct {
    lo_context ctx;
    lo_board target, first;
    lo_puzzle puzzle;
    lo_task task;
    lo_solution truth;
} trial;

/* How a component is to be searched. With no `most_open`, the driver's own entry points are used.
 */
typedef struct {
    size_t most_open, beam;
    unsigned balancings;
    bool in_layers;

    uint64_t bound;
    bool settled;
} way;

static void switch_trellis(bool on)
{
    require(lo_switch_method("trellis", on) && lo_switch_method("layers", on));
}

/* Scrambles the model's shape. False if there is nothing to search, or too much to try it all. */
static bool begin_trial(trial *t, bool uniform, uint64_t most_solutions)
{
    uint8_t scramble[MODEL_CELLS], lights[MODEL_CELLS] = {0};
    model_random_presses(&model, &random_bits, scramble);
    model_press(&model, scramble, lights);
    for (size_t i = 0; i < model.lights; i++)
        lights[i] = (uint8_t)((model.states - lights[i]) % model.states);
    *t = (trial){.puzzle = {model.shape, .start.board = &t->target, .uniform = uniform}};
    t->target = model_board(&t->ctx, &model, lights, model.lights);
    t->first = model_board(&t->ctx, &model, scramble, model.buttons);
    require_ok(lo_task_open(&t->ctx, &t->task, &t->puzzle));
    require_ok(lo_task_aim(&t->ctx, &t->task, t->puzzle.start, t->puzzle.target));
    if (t->task.quiet.generators == 0 || lo_count_value(&t->task.solutions) > most_solutions)
        return false;
    switch_trellis(false);
    require_ok(lo_solve(&t->ctx, &t->puzzle, NULL, &t->truth));
    switch_trellis(true);
    return t->truth.minimality.verdict == LO_MINIMAL && !t->truth.minimality.ties_open;
}

static void end_trial(trial *t)
{
    lo_solution_clear(&t->ctx, &t->truth);
    lo_task_close(&t->ctx, &t->task);
    lo_board_clear(&t->ctx, &t->target);
    lo_board_clear(&t->ctx, &t->first);
    require(t->ctx.memory_used == 0);
}

static lo_ending take_steps(lo_trellis *trellis, lo_lineup *lineup, lo_spans *spans,
                            const lo_checks *checks, const way *w)
{
    lo_searcher *searcher = trellis->searcher;
    int64_t bound = 0;
    LO_WORKSPACE(searcher->ctx, uint32_t, cells, checks->cells);
    LO_TRY(lo_find_order(searcher, checks, w->balancings % LO_GUIDES, w->beam % 2 ? 0 : 200000,
                         cells));
    LO_TRY(lo_line_up(searcher, checks, cells, lineup));
    LO_TRY(lo_find_spans(searcher, lineup, NULL, 0, spans));
    LO_TRY(lo_trellis_open(trellis, w->most_open, w->balancings > 0));
    LO_TRY(lo_trellis_fill(trellis, &bound));
    for (unsigned i = 0; i < w->balancings; i++) {
        LO_TRY(lo_trellis_balance(trellis));
        LO_TRY(lo_trellis_fill(trellis, &bound));
    }
    return lo_trellis_sweep(trellis, bound, w->beam);
}

static lo_ending search_component(lo_searcher *searcher, lo_component *component, const way *w)
{
    if (w->in_layers)
        return lo_search_layers(searcher, component, w->beam);
    if (w->most_open == 0) {
        LO_TRY(lo_estimate_trellis(searcher, component, 1 << 22, &(double){DBL_MAX}));
        return lo_prove_by_trellis(searcher, component, UINT32_MAX);
    }
    lo_checks checks;
    lo_lineup lineup = {0};
    lo_spans spans = {0};
    lo_trellis trellis = {searcher, component, &lineup, .spans = &spans};
    lo_ending ending = lo_checks_init(searcher, component, &checks);
    if (ending == LO_FINISHED)
        ending = take_steps(&trellis, &lineup, &spans, &checks, w);
    lo_trellis_clear(&trellis);
    lo_spans_clear(searcher->ctx, &spans);
    lo_free(searcher->ctx, lineup.cell_at);
    lo_checks_clear(searcher->ctx, &checks);
    return ending;
}

static lo_ending search_each(lo_searcher *searcher, const lo_components *components, void *user)
{
    way *w = user;
    w->bound = searcher->found.price.cost;
    w->settled = true;
    lo_ending ending = LO_FINISHED;
    for (lo_component *c = components->list; c < components->list + components->count; c++) {
        lo_searcher inner = *searcher;
        lo_component_read(c, searcher->board, c->best.words);
        inner.tariff = c->tariff;
        inner.found = (lo_search_outcome){.price = price_by_costs(c->tariff.costs, &c->best)};
        inner.next_poll = 0;
        inner.poll_interval = 500;
        w->bound -= inner.found.price.cost;
        ending = ending == LO_FINISHED ? search_component(&inner, c, w) : ending;
        require(lo_price_compare(inner.found.price, price_by_costs(c->tariff.costs, &c->best)) ==
                0);
        lo_component_write(c, c->best.words, searcher->board);
        w->bound += inner.found.lower_bound;
        w->settled &= inner.found.settled;
    }
    return ending;
}

static lo_status load_wires(lo_context *ctx, lo_wires *wires)
{
    return lo_model_heeded_effects(ctx, wires->owner, NULL, &wires->lights_of);
}

/* However it ends, the presses work, the bound is true, and what is settled is the first best. */
static lo_ending search(trial *t, lo_context *ctx, way *w)
{
    lo_board presses;
    require_ok(lo_board_clone(&t->ctx, &presses, &t->first));
    lo_wires wires = {t->task.model.lights, .may_rise = t->task.raise.words != NULL,
                      .load = load_wires, .owner = &t->task.model};
    lo_search_goal goal = {&t->task.quiet, .costs = model.shape.costs, .wires = &wires};
    lo_searcher searcher = lo_searcher_begin(ctx, &goal, &presses);
    w->bound = w->settled = false;
    lo_ending ending = lo_with_components(&searcher, search_each, w);
    lo_links_clear(ctx, &wires.lights_of);
    require(ctx->memory_used == 0);
    require_ok(lo_confirm_presses(&t->ctx, &t->task.aim, &presses, &(uint64_t){0}));
    require(w->bound <= t->truth.cost);
    require(!w->settled || lo_board_compare(&presses, &t->truth.presses) == 0);
    lo_board_clear(&t->ctx, &presses);
    return ending;
}

static bool settles(trial *t, way w)
{
    require_ok(search(t, &(lo_context){0}, &w));
    return w.settled;
}

/* Any shape and rules, or a switchboard with more buttons than lights. */
static void draw_shape(size_t round)
{
    static const unsigned states[] = {2, 2, 2, 3, 4, 5, 6, 8, 9, 12, 30, 256};
    static const uint32_t costs[][2] = {{0, 0}, {0, 1}, {1, 9}, {0, LO_MAX_PRESS_COST}};
    unsigned q = states[round % COUNT_OF(states)];
    model_draw(&model, &random_bits, q, q == 2 ? 60 : 20);
    if (round % 5 < 2) {
        size_t lights = 2 + below(&random_bits, q == 2 ? 20 : 6), links = 0;
        size_t buttons = lights + 1 + below(&random_bits, q == 2 ? 16 : q < 9 ? 5 : 2);
        for (size_t button = 0; button < buttons; button++) {
            model.first[button] = links;
            for (size_t light = 0; light < lights; light++)
                if (below(&random_bits, lights) < 3)
                    model.reach[links++] = light;
        }
        model.first[buttons] = links;
        model.shape =
            (lo_shape){LO_GRAPH, q, .graph = {lights, buttons, model.first, .reach = model.reach}};
        model_wire(&model);
    }
    if (round % 7 < 5)
        model_add_rules(&model, &random_bits);
    const uint32_t *range = costs[below(&random_bits, COUNT_OF(costs))];
    for (size_t i = 0; i < model.buttons; i++)
        model.costs[i] = range[0] + below(&random_bits, range[1] - range[0] + 1);
    /* A few dear buttons among cheap ones fill the tables' 16 bits. */
    for (size_t i = round % 3; range[1] == 9 && round % 2 && i < model.buttons; i += 3)
        model.costs[i] <<= below(&random_bits, 17);
    model.shape.costs = below(&random_bits, 3) == 0 ? model.costs : NULL;
}

static void agrees_with_trying_everything(void **state)
{
    static trial t;
    size_t tried = 0, narrow_settled = 0;
    (void)state;
    for (size_t round = 0; round < 900; round++) {
        draw_shape(round);
        size_t most_open = model.states > 12 ? 1 : 1 + round / 12 % 3; /* to keep tables small */
        if (begin_trial(&t, round % 11 < 3 && model.states < 256, 1 << 16)) {
            tried++;
            require(settles(&t, (way){0}));
            require(settles(&t, (way){most_open, 1 << 16, .balancings = round % 7 % 3}));
            narrow_settled += settles(&t, (way){most_open, 1 + round % 13 % 4, .balancings = 2});
            if (model.states <= 12)
                settles(&t, (way){.beam = 1 << 21, .in_layers = true});
        }
        end_trial(&t);
    }
    require(tried > 400 && narrow_settled > tried / 4 && narrow_settled < tried);
}

static void every_stop_and_every_failure_is_sound(void **state)
{
    static trial t;
    (void)state;
    for (size_t round = 0, tried = 0; tried < 16; round++) {
        draw_shape(round);
        if (begin_trial(&t, round % 4 == 0, 1 << 12) && model.states <= 12) {
            way w = tried++ % 2 ? (way){0} : (way){2, 16, .balancings = 1};
            rigged_context whole = {0};
            require_ok(search(&t, rig(&whole), &w));
            for (size_t cue = 1; cue <= whole.allocations; cue++)
                require(search(&t, rig(&(rigged_context){.fail_allocation = cue}), &w) ==
                        LO_NO_ROOM);
            for (size_t cue = 1; cue <= whole.polls; cue += 1 + cue / 40)
                require(search(&t, rig(&(rigged_context){.signal_from = cue, .signal = LO_ABANDON}),
                               &w) == LO_CALLED_OFF);
        }
        end_trial(&t);
    }
}

/* Tables of a million states are shared among threads, and most are made twice rather than kept.
 * With three and five colours their rows fill no whole vectors. */
static void wide_tables_agree_with_the_transform(void **state)
{
    static const struct {
        unsigned states;
        size_t lights, buttons;
    } sizes[] = {{2, 40, 62}, {3, 24, 37}, {5, 16, 25}, {6, 14, 22}};
    static trial t;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t links = 0, lights = sizes[i].lights, buttons = sizes[i].buttons;
        for (size_t button = 0; button < buttons; button++) {
            model.first[button] = links;
            for (size_t light = 0; light < lights; light++)
                if (below(&random_bits, 2))
                    model.reach[links++] = light;
        }
        model.first[buttons] = links;
        model.shape = (lo_shape){LO_GRAPH, sizes[i].states,
                                 .graph = {lights, buttons, model.first, .reach = model.reach}};
        model_wire(&model);
        require(begin_trial(&t, false, 1 << 24));
        way w = {0};
        require_ok(search(&t, &(lo_context){.threads = 3}, &w));
        require(w.settled);
        end_trial(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_trying_everything),
                                       cmocka_unit_test(every_stop_and_every_failure_is_sound),
                                       cmocka_unit_test(wide_tables_agree_with_the_transform)};
    return run_on_every_cpu(tests);
}
