#include "question/shortcut.h"

#include "base/bits.h"
#include "base/count.h"
#include "engine/classic/cache.h"

#include <string.h>

/* The only fields that the shortcut reads, each with every bit set. All other bytes must be zero,
 * which is every field's default, so a field that is added later cannot be ignored: setting it
 * sends the puzzle the long way. So does stray padding, which costs only time. */
static const lo_puzzle puzzle_fields = {
    .shape = {.states = UINT32_MAX, .grid = {.rows = UINT64_MAX, .cols = UINT64_MAX}},
    .start.board = (const lo_board *)UINTPTR_MAX}; // NOLINT(performance-no-int-to-ptr)
static const lo_options option_fields = {.max_listed_boards = SIZE_MAX};

_Static_assert(sizeof(lo_puzzle) % 8 == 0 && sizeof(lo_options) % 8 == 0, "they are read in words");

static inline uint64_t bits_outside(const void *object, const void *fields, size_t size)
{
    uint64_t outside = 0;
#pragma GCC unroll 64
    for (size_t at = 0; at < size; at += sizeof outside) {
        uint64_t word, allowed;
        memcpy(&word, (const char *)object + at, sizeof word);
        memcpy(&allowed, (const char *)fields + at, sizeof allowed);
        outside |= word & ~allowed;
    }
    return outside;
}

static bool is_small_and_plain(const lo_puzzle *puzzle, const lo_options *options)
{
    const lo_shape *shape = &puzzle->shape;
    const lo_board *start = puzzle->start.board;
    return start && start->rows - 1 < LO_SMALL_SIDE && start->cols - 1 < LO_SMALL_SIDE &&
           start->states == 2 && start->stride == 1 && start->rows == shape->grid.rows &&
           start->cols == shape->grid.cols && (shape->states == 0 || shape->states == 2) &&
           !bits_outside(puzzle, &puzzle_fields, sizeof *puzzle) &&
           !(options && bits_outside(options, &option_fields, sizeof *options));
}

bool lo_solve_by_shortcut(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                          lo_solution *solution)
{
    if (!ctx->cache || !is_small_and_plain(puzzle, options))
        return false;
    const lo_board *start = puzzle->start.board;
    size_t rows = start->rows, cols = start->cols;
    const lo_small_table *table = lo_cached_small_table(ctx, rows, cols);
    uint64_t *presses = table ? lo_alloc(ctx, rows, sizeof *presses) : NULL;
    uint64_t press_count = 0;
    if (!presses || !lo_small_solve(table, rows, start->words, presses, &press_count)) {
        lo_free(ctx, presses);
        return false;
    }
    /* Zeroed in pieces: compilers give a larger block a string instruction, which is slow. */
#pragma GCC unroll 16
    for (size_t at = 0; at < sizeof *solution; at += 64)
        memset((char *)solution + at, 0, lo_least(64, sizeof *solution - at));
    uint64_t nullity = table->nullity, rank = rows * cols - nullity;
    solution->solvable = solution->all_solutions_proved = true;
    solution->presses = (lo_board){rows, cols, 2, 1, presses};
    solution->press_count = solution->cost = press_count;
    solution->minimality = (lo_minimality){LO_MINIMAL, nullity ? LO_PROOF_SEARCH : LO_PROOF_UNIQUE,
                                           .lower_bound = press_count};
    solution->rank = (lo_rank){true, rank, nullity};
    lo_count_set_power_of_two(&solution->solutions, nullity);
    lo_count_set_power_of_two(&solution->reachable_states, rank);
    return true;
}
