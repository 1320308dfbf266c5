/* Explanations number and name the lights as the caller does, and keep to the rules in force. */
#include "support.h"

#include <string.h>

static void require_said(lo_puzzle puzzle, lo_options options, const char *words)
{
    lo_context ctx = {0};
    lo_solution answer;
    options.explain = true;
    require_ok(lo_solve(&ctx, &puzzle, &options, &answer));
    if (!strstr(answer.explanation, words))
        fail_msg("\"%s\" lacks \"%s\"", answer.explanation, words);
    lo_solution_clear(&ctx, &answer);
}

/* No button of the graph changes light 1 without light 2. */
static void lights_are_numbered_or_named_as_asked(void **state)
{
    static const size_t first[] = {0, 1, 3};
    static const uint64_t reach[] = {0, 1, 2};
    static const char *const names[] = {"A", "100%s", "C"};
    uint64_t lit = 2;
    lo_board start = {1, 3, 2, 1, &lit};
    lo_puzzle graph = {{LO_GRAPH, .graph = {3, 2, first, .reach = reach}}, .start.board = &start};
    (void)state;
    require_said(graph, (lo_options){0}, ": light 1; and light 2 (counting from 0).");
    require_said(graph, (lo_options){.count_from = 1}, ": light 2; and light 3 (counting from 1).");
    require_said(graph, (lo_options){.light_names = names}, ": 100%s; and C. Every");

    start.cols = 2;
    lo_puzzle grid = {.shape.grid = {1, .cols = 2}, .start.board = &start};
    require_said(grid, (lo_options){0}, "row 0, column 0; and row 0, column 1 (counting from 0)");
    require_said(grid, (lo_options){.count_from = 1, .light_names = names},
                 "row 1, column 1; and row 1, column 2 (counting from 1)");
}

/* The longest list of names must leave room for the sentences after it. */
static void the_longest_names_fit(void **state)
{
    enum { LIGHTS = 12 };
    size_t first[LIGHTS] = {0};
    uint64_t reach[2 * LIGHTS];
    char name[LO_MAX_NAME + 1] = {0};
    const char *names[LIGHTS];
    (void)state;
    for (size_t i = 0; i < LIGHTS; i++) {
        names[i] = memset(name, 'n', LO_MAX_NAME);
        first[i] = 2 * i;
        reach[2 * i] = i;
        reach[2 * i + 1] = i + 1;
    }
    uint64_t lit = 1;
    lo_puzzle chain = {{LO_GRAPH, .graph = {LIGHTS, LIGHTS - 1, first, .reach = reach}},
                       .start.board = &(lo_board){1, LIGHTS, 2, 1, &lit}};
    require_said(chain, (lo_options){.light_names = names}, "n; and n");
    require_said(chain, (lo_options){.light_names = names}, "never add up to an odd one.");
}

static void one_dial_is_explained_by_its_rules(void **state)
{
    lo_puzzle dial = {{LO_GRID, 5, .grid = {1, .cols = 1}}, .start.value = 1};
    (void)state;
    require_said(dial, (lo_options){0},
                 "4 presses, in any order. That is the only way, short of pressing");
    dial.shape.reversible = true;
    require_said(dial, (lo_options){0}, "1 press. That is the only way, short of turning");
    dial.shape.stops = true;
    require_said(dial, (lo_options){0}, "1 press, in an order that passes no stop.");
    dial.shape.reversible = false;
    require_said(dial, (lo_options){0}, "No counts of presses add up");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(lights_are_numbered_or_named_as_asked),
                                       cmocka_unit_test(the_longest_names_fit),
                                       cmocka_unit_test(one_dial_is_explained_by_its_rules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
