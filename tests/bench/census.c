/* How many of the boards that people play are proved within a limit: one seeded random solvable
 * board for each side from 3 to 20, 2 to 6 colours, and seven kinds of press. Each is searched on
 * one thread.
 *
 *     census [MS]     the limit; 2000 by default
 */
#include "lightsout.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    lo_pattern pattern;
    lo_wrap wrap;
} kinds[] = {{"plus", LO_PLUS, LO_WRAP_NONE},
             {"plus torus", LO_PLUS, LO_WRAP_TORUS},
             {"x", LO_X, LO_WRAP_NONE},
             {"x torus", LO_X, LO_WRAP_TORUS},
             {"square", LO_SQUARE, LO_WRAP_NONE},
             {"square torus", LO_SQUARE, LO_WRAP_TORUS},
             {"row_column", LO_ROW_COLUMN, LO_WRAP_NONE}};

/* Prints the boards that are not proved, or take over a tenth of the limit. */
static bool prove(size_t kind, uint64_t side, unsigned states, uint64_t limit_ms)
{
    lo_context ctx = {.memory_limit = (size_t)1 << 30};
    lo_level level;
    lo_solution answer;
    lo_puzzle puzzle = {
        {LO_GRID, states, .grid = {side, side, kinds[kind].wrap, .pattern = kinds[kind].pattern}},
        .start.board = &level.start};
    if (lo_generate(&ctx, &puzzle, &(lo_order){.seed = "census"},
                    &(lo_options){.skip_search = true}, &level) != LO_OK)
        exit(2);
    uint64_t start = lo_now_ns();
    ctx.search_deadline_ns = start + limit_ms * 1000000;
    if (lo_solve(&ctx, &puzzle, NULL, &answer) != LO_OK)
        exit(2);
    uint64_t ms = (lo_now_ns() - start) / 1000000;
    bool proved = answer.minimality.verdict == LO_MINIMAL;
    char solutions[LO_POWER_SIZE];
    lo_count_power(&answer.solutions, solutions);
    if (!proved || ms > limit_ms / 10)
        printf("%-12s %2" PRIu64 " %u colours %-12s %4" PRIu64 " / %-4" PRIu64 " %-7s %5" PRIu64
               " ms\n",
               kinds[kind].name, side, states, solutions, answer.press_count,
               answer.minimality.lower_bound, proved ? "minimal" : "unknown", ms);
    lo_solution_clear(&ctx, &answer);
    lo_level_clear(&ctx, &level);
    return proved;
}

int main(int argc, char **argv)
{
    enum { SURE_SIDE = 8, AT_LEAST = 585 };
    unsigned proved = 0, all = 0, small_missed = 0;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        for (unsigned states = 2; states <= 6; states++)
            for (uint64_t side = 3; side <= 20; side++, all++) {
                bool done =
                    prove(kind, side, states, argc > 1 ? strtoull(argv[1], NULL, 10) : 2000);
                proved += done;
                small_missed += !done && side <= SURE_SIDE;
            }
    printf("Census: %u of %u proved, target %d; missed with a side up to %d: %u.\n", proved, all,
           AT_LEAST, SURE_SIDE, small_missed);
    return proved < AT_LEAST || small_missed > 0;
}
