#include "brute.h"

#include "support.h"

#include "base/bits.h"
#include "base/count.h"

typedef struct {
    uint32_t solutions, best;
} entry;

static uint32_t mask_of(const lo_board *board)
{
    uint32_t mask = 0;
    for (size_t row = 0; row < board->rows; row++)
        mask |= (uint32_t)lo_board_row(board, row)[0] << (row * board->cols);
    return mask;
}

static bool beats(uint32_t a, uint32_t b)
{
    if (lo_popcount(a) != lo_popcount(b))
        return lo_popcount(a) < lo_popcount(b);
    return b >> lo_lowest_bit(a ^ b) & 1;
}

static entry *try_everything(const uint32_t *reach, size_t cells)
{
    entry *table = calloc((size_t)1 << cells, sizeof *table);
    require(table);
    for (uint32_t presses = 0; presses < 1U << cells; presses++) {
        uint32_t lights = 0;
        bool allowed = true;
        for (size_t i = 0; i < cells; i++)
            if (presses >> i & 1) {
                lights ^= reach[i];
                allowed = allowed && reach[i];
            }
        if (allowed && (table[lights].solutions++ == 0 || beats(presses, table[lights].best)))
            table[lights].best = presses;
    }
    return table;
}

void compare_with_brute_force(lo_context *ctx, const lo_shape *shape, const uint32_t *reach)
{
    lo_layout layout;
    lo_board start;
    require_ok(lo_shape_layout(ctx, shape, &layout));
    require_ok(lo_board_init(ctx, &start, layout.rows, layout.lights_per_row, 2));
    size_t cells = start.rows * start.cols;
    entry *table = try_everything(reach, cells);
    uint64_t reachable = 0;

    for (uint32_t lights = 0; lights < 1U << cells; lights++) {
        for (size_t row = 0; row < start.rows; row++)
            start.words[row] = lights >> (row * start.cols) & lo_low_bits(start.cols);
        lo_solution answer;
        require_ok(lo_solve(ctx, &(lo_puzzle){*shape, .start.board = &start}, NULL, &answer));
        require(lo_count_value(&answer.solutions) == table[lights].solutions);
        require(answer.solvable == (table[lights].solutions > 0));
        if (answer.solvable) {
            reachable++;
            require(mask_of(&answer.presses) == table[lights].best);
            require(answer.press_count == lo_popcount(table[lights].best));
            require(answer.minimality.verdict == LO_MINIMAL);
            require(answer.minimality.lower_bound == answer.press_count);
        } else {
            uint32_t weights = mask_of(&answer.certificate);
            require(lo_popcount(weights & lights) % 2 == 1);
            for (size_t i = 0; i < cells; i++)
                require(lo_popcount(weights & reach[i]) % 2 == 0);
        }
        lo_solution_clear(ctx, &answer);
    }

    lo_analysis analysis;
    require_ok(lo_analyze(ctx, shape, NULL, &analysis));
    require(lo_count_value(&analysis.reachable_states) == reachable);
    require(lo_count_value(&analysis.solutions_per_state) == table[0].solutions);
    require(analysis.all_reachable == (reachable == 1U << cells));
    lo_analysis_clear(ctx, &analysis);
    lo_board_clear(ctx, &start);
    free(table);
    require(ctx->memory_used == 0);
}
