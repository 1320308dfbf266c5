/* The driver over the engines: verdicts, lists, faults, the self-check, and failing cleanly. */
#include "support.h"

#include "base/count.h"
#include "question/shortcut.h"
#include "question/shortest.h"
#include "search/objective.h"
#include "shape/rules.h"

#include <string.h>

#define PAIRS(...)                                                                                 \
    {                                                                                              \
        (const int64_t[][2]){__VA_ARGS__}, COUNT_OF(((const int64_t[][2]){__VA_ARGS__}))           \
    }

static const lo_puzzle all_on_5x5 = {.shape.grid = {.rows = 5, .cols = 5}, .start.value = 1};

static void pressing_everything_is_not_minimal_on_ring_9_3(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_puzzle ring = {.shape = {LO_RING, .ring = {.n = 9, .k = 3}}, .target.value = 1};
    lo_board everything = {1, 9, 2, 1, &(uint64_t){0777}};
    lo_verification verdict;
    require_ok(lo_verify(&ctx, &ring, &(lo_attempt){.presses = &everything}, NULL, &verdict));
    require(verdict.solves && verdict.press_count == 9 && verdict.result.words[0] == 0777);
    require(verdict.minimality.verdict == LO_NOT_MINIMAL && verdict.minimality.lower_bound == 3);
    require(verdict.shorter.words[0] == 0444);
    lo_verification_clear(&ctx, &verdict);

    /* As short as the best, though not the smallest: still minimal. */
    lo_attempt tie = {.moves = PAIRS({0, 0}, {0, 3}, {0, 6})};
    require_ok(lo_verify(&ctx, &ring, &tie, NULL, &verdict));
    require(verdict.minimality.verdict == LO_MINIMAL && !verdict.shorter.words);
    require(verdict.minimality.proof == LO_PROOF_CLOSED_FORM);
    lo_verification_clear(&ctx, &verdict);
}

static void repeated_moves_count(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_puzzle single = {.shape.grid = {.rows = 1, .cols = 1}, .start.value = 1};
    lo_verification verdict;
    require_ok(
        lo_verify(&ctx, &single, &(lo_attempt){.moves = PAIRS({0, 0}, {0, 0})}, NULL, &verdict));
    require(!verdict.solves && verdict.press_count == 2 && verdict.result.words[0] == 1);
    lo_verification_clear(&ctx, &verdict);
    lo_attempt thrice = {.moves = PAIRS({0, 0}, {0, 0}, {0, 0})};
    require_ok(lo_verify(&ctx, &single, &thrice, NULL, &verdict));
    require(verdict.solves && verdict.press_count == 3);
    require(verdict.minimality.verdict == LO_NOT_MINIMAL && verdict.shorter.words[0] == 1);
    lo_verification_clear(&ctx, &verdict);
}

/* The list holds every solution, so it also shows what each verdict must be. */
static void every_listed_solution_gets_its_verdict(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_puzzle puzzle = {.shape.grid = {.rows = 9, .cols = 9}, .start.value = 1};
    lo_solution answer;
    require_ok(lo_solve(&ctx, &puzzle, &(lo_options){.max_solutions = 1000}, &answer));
    const lo_board *boards = answer.all_solutions.boards;
    require(answer.all_solutions.count == 256 && lo_board_compare(boards, &answer.presses) == 0);
    for (size_t i = 0; i < 256; i++) {
        require(i == 0 || lo_objective_compare(&(lo_tariff){0}, &boards[i - 1], &boards[i]) < 0);
        lo_verification verdict;
        require_ok(lo_verify(&ctx, &puzzle, &(lo_attempt){.presses = &boards[i]}, NULL, &verdict));
        bool minimal = lo_board_sum(&boards[i]) == answer.press_count;
        require(verdict.solves && lo_board_is_zero(&verdict.result));
        require(verdict.minimality.verdict == (minimal ? LO_MINIMAL : LO_NOT_MINIMAL));
        require(minimal || lo_board_sum(&verdict.shorter) < verdict.press_count);
        lo_verification_clear(&ctx, &verdict);
    }
    lo_solution_clear(&ctx, &answer);

    lo_options too_many = {.max_solutions = 200, .max_listed_boards = 100};
    require(lo_solve(&ctx, &puzzle, &too_many, &answer) == LO_TOO_LARGE);
    require(ctx.fault.limit == 100 && ctx.fault.received == 200 && ctx.memory_used == 0);
}

static void skipping_the_search_claims_only_what_counting_proves(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_solution answer;
    require_ok(lo_solve(&ctx, &all_on_5x5, &(lo_options){.skip_search = true}, &answer));
    require(answer.minimality.verdict == LO_UNKNOWN && answer.minimality.lower_bound == 5);
    lo_solution_clear(&ctx, &answer);

    /* Three presses that do not overlap light 15 cells, and no two can. */
    lo_board presses, start;
    require_ok(lo_board_init(&ctx, &presses, 4096, 4096, 2));
    require_ok(lo_board_init(&ctx, &start, 4096, 4096, 2));
    for (size_t i = 1; i <= 3; i++)
        lo_board_set(&presses, 1000 * i, 700 * i, 1);
    lo_classic_press(&presses, &start);
    lo_puzzle sparse = {.shape.grid = {.rows = 4096, .cols = 4096}, .start.board = &start};
    require_ok(lo_solve(&ctx, &sparse, &(lo_options){.skip_search = true}, &answer));
    require(answer.minimality.verdict == LO_MINIMAL &&
            lo_board_compare(&answer.presses, &presses) == 0);
    lo_solution_clear(&ctx, &answer);
    lo_board_clear(&ctx, &presses);
    lo_board_clear(&ctx, &start);
}

static void faults_say_where(void **state)
{
    (void)state;
    lo_board lit = {2, 2, 2, 1, (uint64_t[]){0, 2}}, high = {1, 2, 3, 1, (uint64_t[]){0x0300}};
    const struct {
        lo_puzzle puzzle;
        lo_status status;
        const char *field;
        uint64_t last_index;
    } cases[] = {
        {{.shape.grid = {.rows = 0, .cols = 2}}, LO_INVALID, "rows", 0},
        {{.shape.grid = {.rows = 1, .cols = 1000001}}, LO_TOO_LARGE, "cols", 0},
        {{.shape = {.states = 257, .grid = {.rows = 2, .cols = 2}}}, LO_INVALID, "states", 0},
        {{.shape.grid = {.rows = 2, .cols = 3}, .start.board = &lit}, LO_INVALID, "start", 0},
        {{.shape.grid = {.rows = 2, .cols = 2, .holes = PAIRS({1, 1})}, .target.board = &lit},
         LO_INVALID,
         "target",
         1},
        {{.shape.grid = {.rows = 2, .cols = 2, .locked = PAIRS({0, 0}, {-1, 0})}},
         LO_INVALID,
         "locked",
         1},
        {{.shape.grid = {.rows = 2,
                         .cols = 2,
                         .pattern = LO_OFFSETS,
                         .offsets = PAIRS({0, 1}, {1, 0}, {0, 1})}},
         LO_INVALID,
         "pattern",
         2},
        {{.shape = {LO_RING, .ring = {.n = 3, .k = 4}}}, LO_INVALID, "k", 0},
        {{.shape = {LO_RING, 3, .ring = {.n = 2, .k = 1}}, .start.board = &high},
         LO_INVALID,
         "start",
         1},
        {{.shape = {LO_GRAPH, .graph = {2, .edges = PAIRS({0, 2})}}}, LO_INVALID, "edges", 1},
        {{.shape = {LO_GRAPH,
                    .graph = {2, 1, .first = (size_t[]){0, 3}, .reach = (uint64_t[]){0, 1, 0}}}},
         LO_INVALID,
         "buttons",
         2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lo_context ctx = {0};
        lo_solution answer;
        require(lo_solve(&ctx, &cases[i].puzzle, NULL, &answer) == cases[i].status);
        assert_string_equal(ctx.fault.field, cases[i].field);
        require(ctx.fault.index[ctx.fault.depth == 2] == cases[i].last_index);
        require(ctx.memory_used == 0);
    }
}

static void the_self_check_sees_any_one_wrong_press(void **state)
{
    (void)state;
    lo_context ctx = {0};
    const lo_puzzle puzzles[] = {
        {.shape.grid = {.rows = 4, .cols = 700}, .start.value = 1},
        {.shape = {LO_RING, .ring = {.n = 201, .k = 67}}, .target.value = 1},
        {.shape.grid = {.rows = 5, .cols = 5, .wrap = LO_WRAP_TORUS}, .uniform = true},
    };
    for (size_t i = 0; i < COUNT_OF(puzzles); i++) {
        lo_task task;
        lo_board presses = {0}, certificate = {0};
        uint64_t count = 0;
        require_ok(lo_task_open(&ctx, &task, &puzzles[i]));
        require_ok(lo_task_aim(&ctx, &task, puzzles[i].start, puzzles[i].target));
        require_ok(lo_task_first_solution(&ctx, &task, &presses, &certificate));
        require_ok(lo_confirm_presses(&ctx, &task.aim, &presses, &count));
        for (size_t row = 0; row < presses.rows; row++)
            for (size_t col = 0; col < presses.cols; col++) {
                unsigned right = lo_board_get(&presses, row, col);
                lo_board_set(&presses, row, col, !right);
                require(lo_confirm_presses(&ctx, &task.aim, &presses, &count) == LO_INTERNAL);
                lo_board_set(&presses, row, col, right);
            }
        lo_board_clear(&ctx, &presses);
        lo_task_close(&ctx, &task);
    }
}

/* As the grid's own wiring, but it forgets that the board wraps. */
static lo_status wire_flat(lo_context *ctx, const lo_model *model, lo_wiring *wiring)
{
    lo_shape flat = *model->shape;
    lo_model mistaken = *model;
    flat.grid.wrap = LO_WRAP_NONE;
    mistaken.shape = &flat;
    return lo_grid_family.wire(ctx, &mistaken, wiring);
}

static void the_self_check_sees_a_mistake_in_the_wiring(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_puzzle torus = {.shape = {.states = 3, .grid = {3, 3, .wrap = LO_WRAP_TORUS}},
                       .start.value = 1};
    lo_family_table miswired = lo_grid_family;
    miswired.wire = wire_flat;
    lo_task task;
    lo_board presses = {0}, certificate = {0};
    uint64_t count = 0;
    require_ok(lo_task_open(&ctx, &task, &torus));
    lo_system_close(&ctx, &task.system);
    task.model.table = &miswired;
    require_ok(lo_system_open(&ctx, &task.system, &task.model));
    require_ok(lo_task_aim(&ctx, &task, torus.start, torus.target));
    require_ok(lo_task_first_solution(&ctx, &task, &presses, &certificate));
    require(lo_confirm_presses(&ctx, &task.aim, &presses, &count) == LO_INTERNAL);
    lo_board_clear(&ctx, &presses);
    lo_task_close(&ctx, &task);
}

static bool takes_shortcut(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options)
{
    lo_solution answer = {0};
    bool taken = lo_solve_by_shortcut(ctx, puzzle, options, &answer);
    lo_solution_clear(ctx, &answer);
    return taken;
}

/* Byte by byte, so that it covers fields that do not exist yet. */
static void the_shortcut_ignores_no_field(void **state)
{
    (void)state;
    lo_context ctx = {.cache = lo_cache_new()};
    lo_board start = {3, 3, 2, 1, (uint64_t[]){2, 7, 2}};
    lo_puzzle puzzle = {.shape.grid = {.rows = 3, .cols = 3}, .start.board = &start};
    lo_options options = {0};
    require(takes_shortcut(&ctx, &puzzle, &options) && takes_shortcut(&ctx, &puzzle, NULL));
    for (size_t at = 0; at < sizeof puzzle; at++) {
        if (at - offsetof(lo_puzzle, start.board) < sizeof(void *))
            continue;
        ((uint8_t *)&puzzle)[at] ^= 1;
        require(!takes_shortcut(&ctx, &puzzle, &options));
        ((uint8_t *)&puzzle)[at] ^= 1;
    }
    for (size_t at = 0; at < sizeof options; at++) {
        bool limits_lists = at - offsetof(lo_options, max_listed_boards) < sizeof(size_t);
        ((uint8_t *)&options)[at] ^= 1;
        require(takes_shortcut(&ctx, &puzzle, &options) == limits_lists);
        ((uint8_t *)&options)[at] ^= 1;
    }
    lo_cache_free(ctx.cache);
}

static bool is_all_zero(const void *result, size_t size)
{
    const uint8_t *bytes = result;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* Asks every question about a puzzle and returns the first failure. */
static lo_status ask_everything(lo_context *ctx, const lo_puzzle *puzzle)
{
    lo_options options = {.max_solutions = 3, .quiet_patterns = true};
    lo_solution answer;
    lo_verification verdict = {0};
    lo_analysis analysis = {0};
    lo_level any = {0}, exact = {0};
    lo_status status = lo_solve(ctx, puzzle, &options, &answer);
    require(status == LO_OK || is_all_zero(&answer, sizeof answer));
    if (status == LO_OK)
        status = lo_verify(ctx, puzzle,
                           &(lo_attempt){.presses = answer.solvable ? &answer.presses : NULL}, NULL,
                           &verdict);
    require(status != LO_OK || verdict.solves == answer.solvable);
    if (status == LO_OK)
        status = lo_analyze(ctx, &puzzle->shape, &options, &analysis);
    if (status == LO_OK)
        status = lo_generate(ctx, puzzle, &(lo_order){.seed = "any"}, NULL, &any);
    if (status == LO_OK)
        status =
            lo_generate(ctx, puzzle, &(lo_order){"exact", true, .press_count = 3}, NULL, &exact);
    lo_solution_clear(ctx, &answer);
    lo_verification_clear(ctx, &verdict);
    lo_analysis_clear(ctx, &analysis);
    lo_level_clear(ctx, &any);
    lo_level_clear(ctx, &exact);
    require(ctx->memory_used == 0);
    return status;
}

static void every_failure_is_clean(void **state)
{
    (void)state;
    lo_board corner = {5, 5, 2, 1, (uint64_t[5]){1}}, wide = {2, 67, 2, 2, (uint64_t[4]){1}};
    const lo_puzzle puzzles[] = {
        all_on_5x5,
        {.shape.grid = {.rows = 5, .cols = 5}, .start.board = &corner},
        {.shape.grid = {.rows = 2, .cols = 67}, .start.board = &wide},
        {.shape.grid = {.rows = 2, .cols = 67}, .start.value = 1, .uniform = true},
        {.shape = {LO_RING, .ring = {.n = 15, .k = 9}}, .uniform = true},
        {.shape = {LO_RING, .ring = {.n = 15, .k = 6}}, .target.value = 1},
        {.shape = {LO_RING, .ring = {.n = 12, .k = 3, .line = true}}, .target.value = 1},
        {.shape = {.states = 4, .grid = {.rows = 3, .cols = 3, .wrap = LO_WRAP_TORUS}},
         .start.value = 1,
         .uniform = true},
    };
    for (size_t i = 0; i < COUNT_OF(puzzles); i++) {
        rigged_context whole = {0};
        require_ok(ask_everything(rig(&whole), &puzzles[i]));
        for (size_t cue = 1; cue <= whole.allocations; cue++) {
            rigged_context rigged = {.fail_allocation = cue};
            lo_status status = ask_everything(rig(&rigged), &puzzles[i]);
            require(status == LO_NO_MEMORY || status == LO_OK);
        }
        for (size_t cue = 1; cue <= whole.polls; cue++) {
            rigged_context rigged = {.signal_from = cue, .signal = LO_ABANDON};
            require(ask_everything(rig(&rigged), &puzzles[i]) == LO_CANCELLED);
        }
    }
}

static void a_passed_deadline_stops_long_work(void **state)
{
    (void)state;
    lo_context ctx = {.deadline_ns = 1};
    lo_analysis analysis;
    require(lo_analyze(&ctx, &(lo_shape){.grid = {.rows = 1000000, .cols = 1000000}}, NULL,
                       &analysis) == LO_TIMED_OUT);
    require(ctx.memory_used == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pressing_everything_is_not_minimal_on_ring_9_3),
        cmocka_unit_test(repeated_moves_count),
        cmocka_unit_test(every_listed_solution_gets_its_verdict),
        cmocka_unit_test(skipping_the_search_claims_only_what_counting_proves),
        cmocka_unit_test(faults_say_where),
        cmocka_unit_test(the_self_check_sees_any_one_wrong_press),
        cmocka_unit_test(the_self_check_sees_a_mistake_in_the_wiring),
        cmocka_unit_test(the_shortcut_ignores_no_field),
        cmocka_unit_test(every_failure_is_clean),
        cmocka_unit_test(a_passed_deadline_stops_long_work),
    };
    return run_on_every_cpu(tests);
}
