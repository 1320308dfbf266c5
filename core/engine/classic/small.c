#include "engine/classic/small.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/cpu.h"
#include "engine/classic/chase.h"

static const uint64_t first_column = 0x0101010101010101U;

static uint64_t pack(const uint64_t *words, size_t rows)
{
    uint64_t board = 0;
    for (size_t row = 0; row < rows; row++)
        board |= words[row] << (8 * row);
    return board;
}

/* A single light may have no solution, but its entry adds up rightly in every board that has. */
static lo_status tabulate_light(lo_context *ctx, const lo_plan *plan, size_t row, size_t col,
                                lo_small_table *table)
{
    uint64_t scratch[LO_CHASE_SCRATCH_ROWS] = {0};
    lo_board lights = {plan->rows, plan->cols, 2, 1, (uint64_t[LO_SMALL_SIDE]){0}};
    lo_board presses = {plan->rows, plan->cols, 2, 1, (uint64_t[LO_SMALL_SIDE]){0}};
    bool solvable = false;
    lo_board_set(&lights, row, col, 1);
    presses.words[0] = *lo_chase_leftover(&lights, scratch);
    LO_TRY(lo_plan_first_row(ctx, plan, presses.words, &solvable));
    lo_chase_presses(&lights, &presses, &(uint64_t){0});
    for (unsigned lit = 0; lit < 16; lit++)
        if (lit >> (col % 4) & 1)
            table->presses[row][col / 4][lit] ^= pack(presses.words, plan->rows);
    table->cells |= pack(lights.words, plan->rows);
    return LO_OK;
}

lo_status lo_small_tabulate(lo_context *ctx, const lo_plan *plan, lo_small_table *table)
{
    for (size_t row = 0; row < plan->rows; row++)
        for (size_t col = 0; col < plan->cols; col++)
            LO_TRY(tabulate_light(ctx, plan, row, col, table));
    table->nullity = (unsigned)lo_poly_degree(&plan->gcd);
    for (unsigned i = 0; i < table->nullity; i++) {
        uint64_t scratch[LO_CHASE_SCRATCH_ROWS] = {(uint64_t)1 << i};
        lo_board pattern = {plan->rows, plan->cols, 2, 1, (uint64_t[LO_SMALL_SIDE]){0}};
        LO_TRY(lo_plan_quiet_row(ctx, plan, scratch));
        lo_chase_quiet(&pattern, scratch, false);
        table->quiet[i] = pack(pattern.words, plan->rows);
    }
    return LO_OK;
}

/* Visits every solution in Gray-code order. A tie goes to the one without the first press in
 * which the two differ. */
LO_KERNEL uint64_t shortest(const lo_small_table *table, uint64_t presses)
{
    uint64_t best = presses;
    for (unsigned step = 1; step < 1U << table->nullity; step++) {
        presses ^= table->quiet[lo_lowest_bit(step)];
        unsigned wins_tie = best >> lo_lowest_bit(best ^ presses) & 1;
        if (lo_popcount(presses) < lo_popcount(best) + wins_tie)
            best = presses;
    }
    return best;
}

LO_KERNEL uint64_t flipped_by(uint64_t presses)
{
    return presses ^ presses << 8 ^ presses >> 8 ^ (presses << 1 & ~first_column) ^
           (presses & ~first_column) >> 1;
}

LO_DISPATCHED(extern, bool, lo_small_solve,
              (const lo_small_table *table, size_t rows, const uint64_t *lights, uint64_t *presses,
               uint64_t *press_count),
              (table, rows, lights, presses, press_count))
{
    uint64_t lit = 0, pressed = 0;
#pragma GCC unroll 8
    for (size_t row = 0; row < LO_SMALL_SIDE && row < rows; row++) {
        lit |= lights[row] << (8 * row);
        pressed ^= table->presses[row][0][lights[row] & 15] ^
                   table->presses[row][1][lights[row] >> 4 & 15];
    }
    pressed = shortest(table, pressed) & table->cells;
#pragma GCC unroll 8
    for (size_t row = 0; row < LO_SMALL_SIDE && row < rows; row++)
        presses[row] = pressed >> (8 * row) & UINT8_MAX;
    *press_count = lo_popcount(pressed);
    return (flipped_by(pressed) & table->cells) == lit;
}
