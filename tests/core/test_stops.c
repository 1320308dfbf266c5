/* What test_rules.c leaves out about stops: who is to blame, games too large to chart, refusals,
 * and symmetric levels. */
#include "oracle.h"

#include <string.h>

static puzzle_model model;
static oracle truth;
static lo_random random_bits = {72};

static void draw_lock(unsigned states, size_t lights, size_t buttons, bool reversible)
{
    model_draw_lock(&model, &random_bits, states, lights, buttons);
    model.shape.stops = true;
    model.shape.reversible = reversible;
}

static lo_status solve(lo_context *ctx, const uint8_t *start, const uint8_t *target,
                       lo_solution *answer)
{
    lo_context plain = {0};
    lo_board from = model_board(&plain, &model, start, model.lights);
    lo_board to = model_board(&plain, &model, target, model.lights);
    lo_puzzle puzzle = {model.shape, .start.board = &from, .target.board = &to};
    lo_status status = lo_solve(ctx, &puzzle, &(lo_options){.explain = true}, answer);
    lo_board_clear(&plain, &from);
    lo_board_clear(&plain, &to);
    return status;
}

/* Plays the answer to the target, and returns its price. */
static lo_price replay(const uint8_t *start, const uint8_t *target, const lo_solution *answer)
{
    uint8_t lights[MODEL_CELLS];
    lo_attempt line = {&answer->presses, answer->moves, answer->turns};
    lo_price price = play_answer(&model, &line, memcpy(lights, start, model.lights));
    require(memcmp(lights, target, model.lights) == 0);
    require(price.cost == answer->cost && price.presses == answer->press_count);
    return price;
}

static void three_sliders_take_eighteen_moves_in_four_runs(void **state)
{
    static const size_t first[] = {0, 2, 4, 5};
    static const uint64_t reach[] = {0, 1, 1, 2, 2};
    static const int64_t steps[] = {1, -1, 1, 1, 1};
    static const uint8_t start[] = {0, 0, 6}, target[] = {3, 3, 3};
    lo_context ctx = {0};
    lo_solution answer;
    (void)state;
    model.shape = (lo_shape){LO_GRAPH, 7, .graph = {3, 3, first, reach, .steps = steps},
                             .stops = true, .reversible = true};
    model_wire(&model);
    require_ok(solve(&ctx, start, target, &answer));
    require(replay(start, target, &answer).presses == 18 && runs_in(answer.moves) == 4);
    require(strstr(answer.explanation, "18 presses, in an order that passes no stop"));
    lo_solution_clear(&ctx, &answer);
}

/* ---- The counts, or only the stops ---- */

enum { FIELD = 101 };

/* Floods the changes that presses can make to two lights that have no stops. By Steinitz's lemma
 * some order of any such presses stays well inside this field. */
static void flood(bool made[FIELD][FIELD])
{
    static int pending[FIELD * FIELD][2];
    memset(made, 0, sizeof(bool[FIELD][FIELD]));
    pending[0][0] = pending[0][1] = FIELD / 2;
    made[FIELD / 2][FIELD / 2] = true;
    for (size_t at = 0, count = 1; at < count; at++)
        for (size_t move = 0; move < 2 * model.buttons; move += 2U - model.shape.reversible) {
            int turn = move % 2 ? -1 : 1;
            int x = pending[at][0] + turn * model.step[move / 2][0];
            int y = pending[at][1] + turn * model.step[move / 2][1];
            if (x < 0 || y < 0 || x >= FIELD || y >= FIELD || made[x][y])
                continue;
            made[x][y] = true;
            pending[count][0] = x;
            pending[count++][1] = y;
        }
}

/* One-way buttons whose counts are loose may leave the stops with more blame than is theirs. */
static bool blame_is_exact(void)
{
    return model.shape.reversible || model.buttons == 1 ||
           (model.buttons == 2 &&
            model.step[0][0] * model.step[1][1] != model.step[0][1] * model.step[1][0]);
}

static void an_unsolvable_lock_says_what_is_to_blame(void **state)
{
    static bool made[FIELD][FIELD];
    lo_context ctx = {0};
    size_t blamed[2] = {0};
    (void)state;
    for (size_t round = 0; round < 600; round++) {
        unsigned states = 2 + (unsigned)round % 7;
        draw_lock(states, 2, 1 + round % 3, round % 2);
        for (size_t i = 0; i < model.first[model.buttons]; i++)
            model.steps[i] *= 1 + below(&random_bits, states - 1);
        model_wire(&model);
        flood(made);
        for (size_t tries = 0; tries < 8; tries++) {
            uint8_t start[2], target[2];
            lo_solution answer;
            model_random_lights(&model, &random_bits, start);
            model_random_lights(&model, &random_bits, target);
            bool counts_work =
                made[FIELD / 2 + target[0] - start[0]][FIELD / 2 + target[1] - start[1]];
            require_ok(solve(&ctx, start, target, &answer));
            if (!answer.solvable) {
                require(answer.only_order_lacks == counts_work ||
                        (!counts_work && !blame_is_exact()));
                require(answer.only_order_lacks == !!strstr(answer.explanation, "into a stop"));
                blamed[answer.only_order_lacks] += !answer.certificate.words;
            }
            lo_solution_clear(&ctx, &answer);
        }
    }
    require(blamed[0] >= 100 && blamed[1] >= 100);
}

/* ---- Past the limit of a chart ---- */

typedef struct {
    uint8_t start[MODEL_CELLS], target[MODEL_CELLS];
    lo_price best;
    uint64_t runs;
} lock_row;

/* Sets small locks side by side, in the model, so that the oracle's answers add up. All but the
 * last can be opened. */
static lock_row join_locks(size_t count, size_t buttons, bool reversible, bool has_costs)
{
    enum { STATES = 5, LIGHTS = 4 };
    static puzzle_model piece;
    lock_row row = {0};
    size_t links = model.first[0] = 0;
    for (size_t at = 0; at < count; at++) {
        uint8_t *start = row.start + at * LIGHTS, *target = row.target + at * LIGHTS;
        model_draw_lock(&piece, &random_bits, STATES, LIGHTS, buttons);
        piece.shape.stops = true;
        piece.shape.reversible = reversible;
        piece.shape.costs = has_costs ? model.costs + at * buttons : NULL;
        for (size_t button = 0; button < buttons; button++) {
            for (size_t i = piece.first[button]; i < piece.first[button + 1]; i++) {
                model.reach[links] = at * LIGHTS + piece.reach[i];
                model.steps[links++] = piece.steps[i];
            }
            model.costs[at * buttons + button] = below(&random_bits, 4);
            model.first[at * buttons + button + 1] = links;
        }
        model_random_lights(&piece, &random_bits, target);
        oracle_solve(&truth, &piece, target, true);
        unsigned tries = at + 1 < count ? UINT32_MAX : 30;
        do
            model_random_lights(&piece, &random_bits, start);
        while (oracle_price(&truth, start).cost == UINT64_MAX && --tries > 0);
        lo_price own = oracle_price(&truth, start);
        row.best = own.cost == UINT64_MAX ? own : lo_price_plus(row.best, own);
        row.runs += oracle_runs(&truth, start);
    }
    model.shape = (lo_shape){
        LO_GRAPH,
        STATES,
        .graph = {count * LIGHTS, count * buttons, model.first, model.reach, .steps = model.steps},
        .costs = has_costs ? model.costs : NULL,
        .stops = true,
        .reversible = reversible};
    model_wire(&model);
    return row;
}

/* Says whether the answer was a line that was proved. */
static bool require_sound(const lock_row *row, const lo_solution *answer)
{
    require(answer->solvable == (row->best.cost != UINT64_MAX));
    if (!answer->solvable)
        return false;
    lo_price price = replay(row->start, row->target, answer);
    require(answer->minimality.lower_bound <= row->best.cost);
    if (answer->minimality.verdict != LO_MINIMAL)
        return false;
    require(price.cost == row->best.cost);
    require(answer->minimality.ties_open ||
            (price.presses == row->best.presses && runs_in(answer->moves) == row->runs));
    return true;
}

static void locks_too_large_to_chart_get_sound_answers(void **state)
{
    size_t proved = 0;
    (void)state;
    for (size_t round = 0; round < 48; round++) {
        rigged_context rigged = {.signal_from = 100, .signal = LO_WRAP_UP};
        lock_row row = join_locks(3 + round % 5 / 4, round % 3 ? 4 : 5, round % 2, round % 8 < 2);
        lo_solution answer;
        lo_status status = solve(rig(&rigged), row.start, row.target, &answer);
        require(status == LO_OK || status == LO_TIMED_OUT);
        proved += status == LO_OK && require_sound(&row, &answer);
        lo_solution_clear(&rigged.ctx, &answer);
        require(rigged.ctx.memory_used == 0);
    }
    require(proved >= 12);
}

static lo_status solve_soundly(rigged_context *rigged, const lock_row *row)
{
    lo_solution answer;
    lo_status status = solve(rig(rigged), row->start, row->target, &answer);
    if (status == LO_OK)
        require_sound(row, &answer);
    lo_solution_clear(&rigged->ctx, &answer);
    require(rigged->ctx.memory_used == 0);
    return status;
}

/* Two locks fit a chart, and three do not. */
static void a_long_search_may_fail_or_stop(void **state)
{
    (void)state;
    for (size_t round = 0; round < 12; round++) {
        lock_row row = join_locks(2 + round % 2, round % 4 ? 4 : 6, round % 3, round % 8 == 0);
        rigged_context whole = {.signal_from = 40, .signal = LO_ABANDON};
        lo_status status = solve_soundly(&whole, &row);
        require(status == LO_OK || status == LO_CANCELLED);
        for (size_t cue = 1; cue <= whole.allocations; cue++) {
            status = solve_soundly(
                &(rigged_context){.fail_allocation = cue, .signal_from = 40, .signal = LO_ABANDON},
                &row);
            require(status == LO_OK || status == LO_NO_MEMORY || status == LO_CANCELLED);
        }
        for (size_t cue = 1; cue <= whole.polls; cue += 1 + cue / 8) {
            require(solve_soundly(&(rigged_context){.signal_from = cue, .signal = LO_ABANDON},
                                  &row) == LO_CANCELLED);
            status =
                solve_soundly(&(rigged_context){.signal_from = cue, .signal = LO_WRAP_UP}, &row);
            require(status == LO_OK || status == LO_TIMED_OUT);
        }
    }
}

static void require_refusal(const lo_context *ctx, lo_status status)
{
    require(status == LO_TOO_LARGE && ctx->fault.limit == LO_MAX_CHARTED_STATES);
    require(ctx->fault.received > LO_MAX_CHARTED_STATES && ctx->memory_used == 0);
}

/* Light 0 moves by 2 or by 3, and each other light freely. */
static void what_needs_every_state_is_refused_past_the_limit(void **state)
{
    enum { LIGHTS = 20 };
    lo_context ctx = {0};
    (void)state;
    for (size_t button = 0; button <= LIGHTS; button++) {
        model.first[button + 1] = button + 1;
        model.reach[button] = button % LIGHTS;
        model.steps[button] = button == 0 ? 2 : button == LIGHTS ? 3 : 1;
    }
    lo_puzzle puzzle = {
        {LO_GRAPH, 3, .graph = {LIGHTS, LIGHTS + 1, model.first, model.reach, .steps = model.steps},
         .stops = true, .reversible = true},
        .start.value = 1};
    lo_analysis analysis;
    lo_level level;
    require_refusal(&ctx,
                    lo_analyze_puzzle(&ctx, &puzzle, &(lo_options){.distances = true}, &analysis));
    require_refusal(&ctx,
                    lo_analyze_puzzle(&ctx, &puzzle, &(lo_options){.hardest = true}, &analysis));
    require_refusal(&ctx, lo_generate(&ctx, &puzzle, &(lo_order){.seed = "stops"}, NULL, &level));
    require_ok(lo_analyze_puzzle(&ctx, &puzzle, NULL, &analysis));
    require(!analysis.playable_states.power);
    lo_analysis_clear(&ctx, &analysis);

    lo_solution answer;
    require_ok(lo_solve(&ctx, &puzzle, NULL, &answer)); /* the step of 3 can never be made */
    require(!answer.solvable && answer.only_order_lacks);
    lo_solution_clear(&ctx, &answer);

    /* With five states, and steps of 3 and 4, the counts work. But light 0 is stuck at 2, and the
     * others have too many states to rule out. */
    puzzle.shape.states = 5;
    puzzle.start.value = 2;
    model.steps[0] = 4;
    require_refusal(&ctx, lo_solve(&ctx, &puzzle, NULL, &answer));
}

static void require_invalid(const lo_context *ctx, lo_status status, const char *field)
{
    require(status == LO_INVALID && strcmp(ctx->fault.field, field) == 0 && ctx->memory_used == 0);
}

static void contradictions_name_their_field(void **state)
{
    static const int64_t moves[][2] = {{0, 0}, {0, 1}};
    lo_context ctx = {0};
    lo_puzzle puzzle = {.shape = {.grid = {2, .cols = 2}, .stops = true}};
    lo_solution answer;
    lo_verification verdict;
    lo_attempt attempt = {NULL, {moves, 2}, (int8_t[]){1, -1}};
    (void)state;
    require_invalid(&ctx, lo_verify(&ctx, &puzzle, &attempt, NULL, &verdict), "turns");
    require(ctx.fault.index[0] == 1);
    puzzle.shape.reversible = true;
    attempt.turns = (int8_t[]){0, 1};
    require_invalid(&ctx, lo_verify(&ctx, &puzzle, &attempt, NULL, &verdict), "turns");
    attempt.presses = &(lo_board){2, 2, 2, 1, (uint64_t[2]){0}};
    require_invalid(&ctx, lo_verify(&ctx, &puzzle, &attempt, NULL, &verdict), "presses");
    require_invalid(&ctx, lo_solve(&ctx, &puzzle, &(lo_options){.nearest = true}, &answer),
                    "nearest");
    puzzle.shape.lit_only = true;
    require_invalid(&ctx, lo_solve(&ctx, &puzzle, NULL, &answer), "play");
}

/* ---- Levels ---- */

static void symmetric_levels_and_packs_have_their_minimum(void **state)
{
    lo_context ctx = {0};
    uint8_t start[ORACLE_CELLS], target[ORACLE_CELLS];
    (void)state;
    for (unsigned round = 0; round < 8; round++) {
        model.shape =
            (lo_shape){LO_GRID, 5, .grid = {2, .cols = 3}, .stops = round % 2, .reversible = true};
        model_wire(&model);
        oracle_solve(&truth, &model, memset(target, 2, sizeof target), true);
        lo_order order = {"stops", round % 4 < 2, 2, 4, round < 4 ? LO_MIRROR : LO_NO_SYMMETRY};
        lo_pack pack;
        require_ok(lo_generate_pack(&ctx, &(lo_puzzle){model.shape, .target.value = 2}, &order, 3,
                                    NULL, &pack));
        for (const lo_level *level = pack.levels; level < pack.levels + pack.count; level++) {
            model_read(&level->start, start);
            require(!order.symmetry || (start[0] == start[2] && start[3] == start[5]));
            require(level->press_count == oracle_price(&truth, start).presses);
            require(order.exact ? level->press_count >= 2 && level->press_count <= 4
                                : level->press_count > 0);
            lo_attempt line = {&level->presses, level->moves, level->turns};
            require(play_answer(&model, &line, start).presses == level->press_count);
            require(memcmp(start, target, model.lights) == 0);
        }
        lo_pack_clear(&ctx, &pack);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_sliders_take_eighteen_moves_in_four_runs),
        cmocka_unit_test(an_unsolvable_lock_says_what_is_to_blame),
        cmocka_unit_test(locks_too_large_to_chart_get_sound_answers),
        cmocka_unit_test(a_long_search_may_fail_or_stop),
        cmocka_unit_test(what_needs_every_state_is_refused_past_the_limit),
        cmocka_unit_test(contradictions_name_their_field),
        cmocka_unit_test(symmetric_levels_and_packs_have_their_minimum)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
