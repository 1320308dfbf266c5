/* Every mix of rules, in all four questions, against a search of every state. */
#include "oracle.h"

#include "base/count.h"

#include <string.h>

static puzzle_model model;
static oracle truth;
static lo_random random_bits = {12};

typedef struct {
    uint8_t start[MODEL_CELLS], target[MODEL_CELLS], change[MODEL_CELLS];
    lo_board start_board, target_board;
    lo_puzzle puzzle;
} question;

/* Rules of play, which may be mixed. A lock is a graph made for stops. */
enum { FREE = 0, LIT_ONLY = 1, STOPS = 2, REVERSIBLE = 4, LOCK = 8 };

/* With stops few starts have a line, so most are taken from those that do. */
static void draw_playable(uint8_t *start)
{
    size_t seen = 0;
    for (size_t state = 0; state < truth.states; state++)
        if (truth.best[state].cost != UINT64_MAX && below(&random_bits, ++seen) == 0)
            oracle_lights(&model, state, start);
}

static void pose(lo_context *ctx, question *q, bool solvable_freely)
{
    uint8_t presses[MODEL_CELLS];
    model_random_presses(&model, &random_bits, presses);
    memcpy(q->start, q->target, model.lights);
    model_press(&model, presses, q->start);
    if (!solvable_freely)
        model_random_lights(&model, &random_bits, q->start);
    else if (model.shape.stops && below(&random_bits, 4))
        draw_playable(q->start);
    for (size_t i = 0; i < model.lights; i++)
        q->change[i] = (uint8_t)((q->target[i] + model.states - q->start[i]) % model.states);
    lo_board_clear(ctx, &q->start_board);
    q->start_board = model_board(ctx, &model, q->start, model.lights);
}

static void draw_question(lo_context *ctx, question *q, unsigned states, size_t cells,
                          unsigned rules)
{
    if (rules & LOCK)
        model_draw_lock(&model, &random_bits, states, cells,
                        cells + below(&random_bits, 2) * below(&random_bits, cells + 1));
    else
        do
            model_draw(&model, &random_bits, states, cells);
        while ((rules & LIT_ONLY) && model.buttons != model.lights);
    model.shape.lit_only = rules & LIT_ONLY;
    model.shape.stops = rules & STOPS;
    model.shape.reversible = rules & REVERSIBLE;
    if (!lo_order_matters(&model.shape) || below(&random_bits, 3))
        model_add_rules(&model, &random_bits);
    uint64_t kind = lo_random_below(&random_bits, 3);
    *q =
        (question){.puzzle = {model.shape, {&q->start_board, 0}, {&q->target_board, 0}, kind == 2}};
    if (kind == 1 || (model.shape.stops && below(&random_bits, 4)))
        model_random_lights(&model, &random_bits, q->target);
    q->target_board = model_board(ctx, &model, q->target, model.lights);
}

static void forget(lo_context *ctx, question *q)
{
    lo_board_clear(ctx, &q->start_board);
    lo_board_clear(ctx, &q->target_board);
    require(ctx->memory_used == 0);
}

/* Plays an answer to a target, and returns its price. */
static lo_price replay(const uint8_t *start, lo_attempt answer)
{
    uint8_t lights[MODEL_CELLS];
    lo_price price = play_answer(&model, &answer, memcpy(lights, start, model.lights));
    lo_price left = oracle_price(&truth, lights);
    require(left.cost == 0 && left.presses == 0);
    return price;
}

static lo_attempt answer_of(const lo_solution *solution)
{
    return (lo_attempt){&solution->presses, solution->moves, solution->turns};
}

static lo_attempt attempt_of(const lo_solution *solution)
{
    return (lo_attempt){lo_order_matters(&model.shape) ? NULL : &solution->presses, solution->moves,
                        solution->turns};
}

static void require_best(const uint8_t *start, lo_attempt answer, lo_price claimed,
                         lo_minimality minimality)
{
    require(lo_price_compare(claimed, replay(start, answer)) == 0);
    require(lo_price_compare(claimed, oracle_price(&truth, start)) == 0);
    require(minimality.verdict == LO_MINIMAL && minimality.lower_bound == claimed.cost);
    if (model.shape.stops)
        require(!minimality.ties_open && runs_in(answer.moves) == oracle_runs(&truth, start));
}

static void require_verdict(const question *q, const lo_verification *verdict)
{
    uint64_t least = oracle_price(&truth, q->start).cost;
    require(verdict->solves && !verdict->illegal && verdict->minimality.lower_bound <= least);
    require(verdict->minimality.verdict == (verdict->cost == least ? LO_MINIMAL : LO_NOT_MINIMAL));
    lo_attempt shorter = {&verdict->shorter, verdict->shorter_moves, verdict->shorter_turns};
    require(verdict->cost == least || replay(q->start, shorter).cost < verdict->cost);
}

static void check_verdict(lo_context *ctx, const question *q, const lo_solution *hasty)
{
    lo_verification verdict;
    lo_attempt made = attempt_of(hasty);
    uint64_t least = oracle_price(&truth, q->start).cost;
    require(hasty->minimality.lower_bound <= least);
    require(hasty->minimality.verdict != LO_MINIMAL || hasty->cost == least);
    require_ok(lo_verify(ctx, &q->puzzle, &made, NULL, &verdict));
    require(verdict.cost == replay(q->start, answer_of(hasty)).cost);
    require_verdict(q, &verdict);
    lo_verification_clear(ctx, &verdict);
}

enum { LONGEST_WALK = 1024 };

typedef struct {
    int64_t moves[LONGEST_WALK][2];
    int8_t turns[LONGEST_WALK];
    size_t count;
    uint64_t cost;
    uint8_t lights[ORACLE_CELLS];
} walk;

/* Adds a move, and says whether it was legal. */
static bool add_move(walk *w, size_t button, int turn)
{
    size_t cols = model.buttons / model.rows;
    require(w->count < LONGEST_WALK);
    w->moves[w->count][0] = (int64_t)(button / cols);
    w->moves[w->count][1] = (int64_t)(button % cols);
    w->turns[w->count++] = (int8_t)turn;
    w->cost += price_of_press(&model, button).cost;
    return model_move(&model, button, turn, w->lights);
}

static void walk_to_target(walk *w)
{
    while (oracle_price(&truth, w->lights).presses > 0) {
        uint8_t after[ORACLE_CELLS];
        size_t button = below(&random_bits, model.buttons);
        int turn = below(&random_bits, 2) ? 1 : -1;
        if (oracle_move_closer(&truth, button, turn, memcpy(after, w->lights, model.lights)))
            add_move(w, button, turn);
    }
}

/* A few moves at random. Unless one of them is illegal, a best line follows, if there is any. */
static void check_walk(lo_context *ctx, const question *q)
{
    static walk w;
    uint8_t result[ORACLE_CELLS];
    bool legal = true;
    w.count = w.cost = 0;
    memcpy(w.lights, q->start, model.lights);
    for (unsigned tries = below(&random_bits, 5); tries > 0 && legal; tries--) {
        size_t button = below(&random_bits, model.buttons);
        int turn = model.shape.reversible && below(&random_bits, 2) ? -1 : 1;
        legal = model.unusable[button] || add_move(&w, button, turn);
    }
    bool solves = legal && oracle_price(&truth, w.lights).cost != UINT64_MAX;
    if (solves)
        walk_to_target(&w);
    lo_verification verdict;
    lo_attempt made = {NULL, {(const int64_t(*)[2])w.moves, w.count}, w.turns};
    require_ok(lo_verify(ctx, &q->puzzle, &made, NULL, &verdict));
    model_read(&verdict.result, result);
    require(memcmp(result, w.lights, model.lights) == 0);
    require(verdict.solves == solves);
    require(verdict.press_count == w.count && verdict.cost == w.cost);
    require(legal ? !verdict.illegal : verdict.illegal && verdict.illegal_move == w.count - 1);
    if (solves)
        require_verdict(q, &verdict);
    lo_verification_clear(ctx, &verdict);
}

/* Follows every best line. `pressed` has the first button in its highest bit, so that the least
 * number is the first in reading order. */
static uint32_t first_of_best(const uint8_t *lights, uint32_t pressed, bool *visited)
{
    lo_price left = truth.best[oracle_number(&model, lights)];
    uint32_t first = left.presses == 0 ? pressed : UINT32_MAX;
    visited[pressed] = true;
    for (size_t button = 0; button < model.buttons; button++) {
        uint8_t after[ORACLE_CELLS], one[ORACLE_CELLS] = {0};
        uint32_t next = pressed ^ 1U << (model.buttons - 1 - button);
        if (visited[next] || model.unusable[button] || (model.shape.lit_only && !lights[button]))
            continue;
        one[button] = 1;
        model_press(&model, one, memcpy(after, lights, model.lights));
        lo_price rest = truth.best[oracle_number(&model, after)];
        if (rest.cost != UINT64_MAX &&
            lo_price_compare(lo_price_plus(rest, price_of_press(&model, button)), left) == 0) {
            uint32_t found = first_of_best(after, next, visited);
            first = found < first ? found : first;
        }
    }
    return first;
}

static void require_first_unless_open(const uint8_t *start, const lo_board *board,
                                      lo_minimality minimality)
{
    static bool visited[1 << ORACLE_CELLS];
    if (model.states > 2 || model.shape.stops || minimality.verdict != LO_MINIMAL ||
        minimality.ties_open)
        return;
    uint8_t presses[MODEL_CELLS];
    uint32_t pressed = 0;
    model_read(board, presses);
    for (size_t button = 0; button < model.buttons; button++)
        pressed = 2 * pressed + presses[button];
    require(pressed == first_of_best(start, 0, memset(visited, 0, (size_t)1 << model.buttons)));
}

static void check_solution(lo_context *ctx, const question *q)
{
    lo_solution answer;
    require_ok(lo_solve(ctx, &q->puzzle, NULL, &answer));
    require(answer.solvable == (truth.best[oracle_number(&model, q->start)].cost != UINT64_MAX));
    if (answer.solvable) {
        require_best(q->start, answer_of(&answer), (lo_price){answer.cost, answer.press_count},
                     answer.minimality);
        require(!answer.minimality.ties_open);
        require_first_unless_open(q->start, &answer.presses, answer.minimality);
        lo_solution_clear(ctx, &answer);
        require_ok(lo_solve(ctx, &q->puzzle, &(lo_options){.skip_search = true}, &answer));
        require_first_unless_open(q->start, &answer.presses, answer.minimality);
        check_verdict(ctx, q, &answer);
    } else if (!q->puzzle.uniform &&
               (answer.certificate.words || !lo_order_matters(&model.shape))) {
        require_certificate(&model, &answer.certificate, q->change);
    }
    require(!answer.only_order_lacks || (!answer.solvable && !answer.certificate.words));
    lo_solution_clear(ctx, &answer);
}

static uint64_t most_presses(void)
{
    uint64_t most = 0;
    for (size_t state = 0; state < truth.states; state++)
        most = truth.best[state].presses > most ? truth.best[state].presses : most;
    return most;
}

static void require_best_level(const lo_level *level)
{
    uint8_t start[MODEL_CELLS];
    model_read(&level->start, start);
    require_best(start, (lo_attempt){&level->presses, level->moves, level->turns},
                 (lo_price){level->cost, level->press_count}, level->minimality);
    require_first_unless_open(start, &level->presses, level->minimality);
}

/* Where the order matters every state is charted, so the hardest is known. */
static void check_hardest(lo_context *ctx, const question *q)
{
    lo_analysis analysis;
    require_ok(lo_analyze_puzzle(ctx, &q->puzzle, &(lo_options){.hardest = true}, &analysis));
    require_best_level(&analysis.hardest);
    require(analysis.hardest.press_count == most_presses() &&
            analysis.upper_bound == most_presses());
    lo_analysis_clear(ctx, &analysis);
}

static size_t check_level(lo_context *ctx, const question *q, bool exact)
{
    lo_level level;
    bool any_count = model.shape.stops || (model.shape.reversible && !model.shape.lit_only);
    lo_order order = {"rules", exact,
                      .press_count = any_count ? below(&random_bits, most_presses() + 2) : 2};
    lo_status status = lo_generate(ctx, &q->puzzle, &order, NULL, &level);
    if (status == LO_NOT_REACHED) {
        require(!model.shape.stops || most_presses() < (exact ? order.press_count : 1));
        require(!exact || ctx->fault.upper_bound >= most_presses());
        return 0;
    }
    require_ok(status);
    require(exact ? level.press_count == order.press_count : level.press_count > 0);
    require_best_level(&level);

    lo_level hasty;
    ctx->search_deadline_ns = 1;
    require_ok(lo_generate(ctx, &q->puzzle, &order, &(lo_options){.skip_search = true}, &hasty));
    ctx->search_deadline_ns = 0;
    require(lo_board_compare(&hasty.start, &level.start) == 0);
    lo_level_clear(ctx, &hasty);
    lo_level_clear(ctx, &level);
    return 1;
}

/* With stops a step keeps its sign, and one that always passes a stop may have any such size. */
static void check_diagram(const lo_diagram *diagram)
{
    int64_t states = model.states;
    for (size_t button = 0; button < model.buttons; button++) {
        int64_t steps[ORACLE_CELLS] = {0};
        bool is_jammed = false, looks_jammed = false, is_same = true;
        for (size_t i = diagram->first[button]; i < diagram->first[button + 1]; i++)
            steps[diagram->reach[i]] += diagram->steps ? diagram->steps[i] : 1;
        for (size_t i = 0; i < model.lights; i++) {
            is_jammed |= model.shape.stops && abs(model.step[button][i]) >= states;
            looks_jammed |= llabs(steps[i]) >= states;
            is_same &=
                steps[i] == (model.shape.stops ? model.step[button][i] : model.effect[button][i]);
        }
        require(is_jammed ? looks_jammed : is_same);
    }
}

static void check_analysis(lo_context *ctx, const question *q)
{
    lo_analysis analysis;
    uint64_t layers[1024] = {0}, reached = 0, alike = 1;
    bool in_order = lo_order_matters(&model.shape);
    oracle_solve(&truth, &model, q->puzzle.uniform && in_order ? NULL : q->target, false);
    for (size_t state = 0; state < truth.states; state++)
        if (truth.best[state].cost != UINT64_MAX) {
            layers[truth.best[state].cost]++;
            reached++;
        }
    for (size_t i = 0; i < model.lights; i++)
        alike *= model.ignored[i] && !in_order ? model.states : 1;
    require_ok(lo_analyze_puzzle(ctx, &q->puzzle, &(lo_options){.distances = true, .diagram = true},
                                 &analysis));
    require((in_order ? strtoull(analysis.playable_states.decimal, NULL, 10)
                      : lo_count_value(&analysis.reachable_states)) *
                alike ==
            reached);
    require(analysis.all_reachable == (lo_count_value(&analysis.total_states) * alike == reached));
    for (size_t d = 0; d <= analysis.distance_count; d++)
        require(layers[d] == (d < analysis.distance_count ? analysis.distances[d] * alike : 0));
    check_diagram(&analysis.diagram);
    lo_analysis_clear(ctx, &analysis);
}

static void compare(unsigned states, size_t cells, unsigned rules, size_t rounds)
{
    static question q;
    lo_context ctx = {0};
    size_t levels = 0;
    for (size_t round = 0; round < rounds; round++) {
        draw_question(&ctx, &q, states, cells, rules);
        check_analysis(&ctx, &q);
        oracle_solve(&truth, &model, q.puzzle.uniform ? NULL : q.target, true);
        for (unsigned i = 0; i < 6; i++) {
            pose(&ctx, &q, i > 0);
            check_solution(&ctx, &q);
            check_walk(&ctx, &q);
        }
        if (lo_order_matters(&model.shape))
            check_hardest(&ctx, &q);
        levels += check_level(&ctx, &q, round % (model.shape.stops ? 2 : 8) == 0);
        forget(&ctx, &q);
    }
    require(levels > rounds / 3);
}

static void free_play_agrees_with_search(void **state)
{
    (void)state;
    compare(2, 11, FREE, 200);
    compare(3, 7, FREE, 100);
    compare(4, 5, FREE, 100);
    compare(6, 4, FREE, 100);
    compare(12, 3, FREE, 100);
    compare(72, 2, FREE, 50);
}

static void lit_only_play_agrees_with_search(void **state)
{
    (void)state;
    compare(2, 6, LIT_ONLY, 300);
    compare(2, 13, LIT_ONLY, 200);
    compare(2, 8, LIT_ONLY | REVERSIBLE, 50);
}

/* For each number of states, the most cells that keep the oracle quick. */
static const size_t cells_for[] = {[2] = 11, 7, 6, 5, 4, 4, 4};

static void reversible_play_agrees_with_search(void **state)
{
    (void)state;
    for (unsigned states = 2; states < COUNT_OF(cells_for); states++)
        compare(states, cells_for[states], REVERSIBLE, 60);
    compare(12, 3, REVERSIBLE, 40);
    compare(72, 2, REVERSIBLE, 20);
}

static void play_with_stops_agrees_with_search(void **state)
{
    (void)state;
    for (unsigned ways = FREE; ways <= REVERSIBLE; ways += REVERSIBLE) {
        for (unsigned states = 2; states < COUNT_OF(cells_for); states++) {
            compare(states, cells_for[states], STOPS | ways, 80);
            compare(states, cells_for[states] * 3 / 4, STOPS | LOCK | ways, 40);
        }
        /* These have charts of several rows, and hunts that run out of budget. */
        compare(3, 8, STOPS | LOCK | ways, 12);
        compare(7, 5, STOPS | LOCK | ways, 12);
        compare(50, 2, STOPS | LOCK | ways, 12);
        compare(200, 1, STOPS | LOCK | ways, 12);
    }
}

/* Too large for the oracle, but large enough for checks to be settled along the way. */
static void larger_answers_hold(void **state)
{
    static const unsigned states[] = {2, 2, 3, 8, 30};
    static question q;
    lo_context ctx = {0};
    (void)state;
    for (size_t round = 0; round < 150; round++) {
        lo_solution answer;
        draw_question(&ctx, &q, states[round % COUNT_OF(states)], 300,
                      round % 3 ? FREE : REVERSIBLE);
        q.puzzle.uniform = false;
        pose(&ctx, &q, round % 2);
        require_ok(lo_solve(&ctx, &q.puzzle, &(lo_options){.skip_search = true}, &answer));
        require(answer.solvable || round % 2 == 0);
        if (answer.solvable)
            require_presses_make(&model, &answer.presses, q.change);
        else
            require_certificate(&model, &answer.certificate, q.change);
        lo_solution_clear(&ctx, &answer);
        forget(&ctx, &q);
    }
}

static lo_status ask_everything(lo_context *ctx, const question *q)
{
    lo_solution answer;
    lo_verification verdict = {0};
    lo_analysis analysis = {0};
    lo_level level = {0};
    lo_status status = lo_solve(ctx, &q->puzzle, NULL, &answer);
    if (status == LO_OK && answer.solvable) {
        lo_price best = truth.best[oracle_number(&model, q->start)];
        require(replay(q->start, answer_of(&answer)).cost == answer.cost);
        require(answer.minimality.lower_bound <= best.cost);
        require(answer.minimality.verdict != LO_MINIMAL || answer.cost == best.cost);
        lo_attempt made = attempt_of(&answer);
        status = lo_verify(ctx, &q->puzzle, &made, NULL, &verdict);
    } else if (status == LO_OK) {
        require(truth.best[oracle_number(&model, q->start)].cost == UINT64_MAX);
    }
    lo_options options = {.distances = true, .diagram = true, .hardest = model.shape.stops};
    if (status == LO_OK)
        status = lo_analyze_puzzle(ctx, &q->puzzle, &options, &analysis);
    if (status == LO_OK && lo_count_value(&analysis.reachable_states) > 8 &&
        !(analysis.playable_states.power && strcmp(analysis.playable_states.power, "1") == 0))
        status = lo_generate(ctx, &q->puzzle, &(lo_order){.seed = "rules"}, NULL, &level);
    lo_solution_clear(ctx, &answer);
    lo_verification_clear(ctx, &verdict);
    lo_analysis_clear(ctx, &analysis);
    lo_level_clear(ctx, &level);
    require(ctx->memory_used == 0);
    return status == LO_NOT_REACHED ? LO_OK : status;
}

static void anything_may_fail_or_stop(void **state)
{
    static const struct {
        unsigned states, cells, rules;
    } kinds[] = {{6, 4, FREE},
                 {2, 9, FREE},
                 {2, 9, LIT_ONLY},
                 {5, 4, REVERSIBLE},
                 {4, 5, STOPS | REVERSIBLE},
                 {4, 4, STOPS | LOCK},
                 {5, 5, STOPS | LOCK | REVERSIBLE}};
    static question q;
    lo_context ctx = {0};
    (void)state;
    for (size_t round = 0; round < 12 * COUNT_OF(kinds); round++) {
        size_t kind = round % COUNT_OF(kinds);
        draw_question(&ctx, &q, kinds[kind].states, kinds[kind].cells, kinds[kind].rules);
        oracle_solve(&truth, &model, q.puzzle.uniform ? NULL : q.target, true);
        pose(&ctx, &q, true);
        rigged_context whole = {0};
        require_ok(ask_everything(rig(&whole), &q));
        for (size_t cue = 1; cue <= whole.allocations; cue += 1 + cue / 500) {
            lo_status status = ask_everything(rig(&(rigged_context){.fail_allocation = cue}), &q);
            require(status == LO_NO_MEMORY || status == LO_OK);
        }
        for (size_t cue = 1; cue <= whole.polls; cue += 1 + cue / 100) {
            require(ask_everything(rig(&(rigged_context){.signal_from = cue, .signal = LO_ABANDON}),
                                   &q) == LO_CANCELLED);
            lo_status status = ask_everything(
                rig(&(rigged_context){.signal_from = cue, .signal = LO_WRAP_UP}), &q);
            require(status == LO_OK || (status == LO_TIMED_OUT && lo_order_matters(&model.shape)));
        }
        forget(&ctx, &q);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(free_play_agrees_with_search),
                                       cmocka_unit_test(lit_only_play_agrees_with_search),
                                       cmocka_unit_test(reversible_play_agrees_with_search),
                                       cmocka_unit_test(play_with_stops_agrees_with_search),
                                       cmocka_unit_test(larger_answers_hold),
                                       cmocka_unit_test(anything_may_fail_or_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
