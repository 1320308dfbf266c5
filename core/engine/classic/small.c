#include "engine/classic/small.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/cpu.h"
#include "engine/classic/cache.h"

enum { BOARD_WORDS = LO_SMALL_SIDE / 4 };

/* Writes the presses that follow from a first row, and returns what they leave lit. */
LO_KERNEL uint64_t chase(uint64_t row, const uint64_t *lights, size_t rows, size_t cols,
                         uint64_t *presses)
{
    uint64_t above = 0;
    for (size_t i = 0; i < rows; i++) {
        uint64_t below =
            ((row << 1 & lo_last_word_mask(cols)) ^ row >> 1) ^ (row ^ above ^ lights[i]);
        presses[i] = above = row;
        row = below;
    }
    return row;
}

LO_KERNEL lo_small_board pack(const uint64_t *presses, size_t rows)
{
    lo_small_board board = {0};
    for (size_t i = 0; i < rows; i++)
        board.words[i / 4] |= presses[i] << (i % 4 * 16);
    return board;
}

static lo_status tabulate(lo_context *ctx, const lo_plan *plan, lo_small_table *table)
{
    table->nullity = (unsigned)lo_poly_degree(&plan->gcd);
    for (size_t col = 0; col < plan->cols; col++) {
        uint64_t row = (uint64_t)1 << col;
        bool solvable = false;
        LO_TRY(lo_plan_first_row(ctx, plan, &row, &solvable));
        for (unsigned cells = 0; cells < 16; cells++)
            if (cells >> (col % 4) & 1)
                table->first_row[col / 4][cells] ^= (uint16_t)row;
    }
    for (unsigned i = 0; i < table->nullity && i < LO_SMALL_NULLITY; i++) {
        uint64_t row = (uint64_t)1 << i;
        LO_TRY(lo_plan_quiet_row(ctx, plan, &row));
        uint64_t dark[LO_SMALL_SIDE] = {0}, presses[LO_SMALL_SIDE];
        chase(row, dark, plan->rows, plan->cols, presses);
        table->quiet[i] = pack(presses, plan->rows);
    }
    return LO_OK;
}

__attribute__((cold)) static const lo_small_table *make_table(lo_context *ctx, size_t rows,
                                                              size_t cols)
{
    lo_plan plan;
    lo_small_table table = {0};
    bool made =
        lo_plan_init(ctx, &plan, rows, cols) == LO_OK && tabulate(ctx, &plan, &table) == LO_OK;
    lo_plan_clear(ctx, &plan);
    return made ? lo_cache_keep_small_table(ctx->cache, rows, cols, &table) : NULL;
}

LO_KERNEL unsigned weight(const lo_small_board *board)
{
    unsigned sum = 0;
    for (size_t i = 0; i < BOARD_WORDS; i++)
        sum += lo_popcount(board->words[i]);
    return sum;
}

LO_KERNEL bool precedes(const lo_small_board *a, const lo_small_board *b)
{
    for (size_t i = 0; i < BOARD_WORDS; i++)
        if (a->words[i] != b->words[i])
            return b->words[i] >> lo_lowest_bit(a->words[i] ^ b->words[i]) & 1;
    return false;
}

/* Visits every solution in Gray-code order. */
LO_KERNEL void shorten(const lo_small_table *table, uint64_t *presses, size_t rows)
{
    lo_small_board current = pack(presses, rows), best = current;
    unsigned fewest = weight(&best);
    for (unsigned step = 1; step < 1U << table->nullity; step++) {
        for (size_t i = 0; i < BOARD_WORDS; i++)
            current.words[i] ^= table->quiet[lo_lowest_bit(step)].words[i];
        unsigned count = weight(&current);
        if (count < fewest || (count == fewest && precedes(&current, &best))) {
            best = current;
            fewest = count;
        }
    }
    for (size_t i = 0; i < rows; i++)
        presses[i] = best.words[i / 4] >> (i % 4 * 16) & UINT16_MAX;
}

/* Plays the presses on the lights. */
LO_KERNEL bool clears(const lo_board *lights, const uint64_t *presses, uint64_t *press_count)
{
    uint64_t lit = 0, count = 0, above = 0;
    for (size_t i = 0; i < lights->rows; i++) {
        uint64_t row = presses[i];
        uint64_t below = i + 1 < lights->rows ? presses[i + 1] : 0;
        lit |= lights->words[i] ^ above ^ below ^ row ^ row >> 1 ^
               (row << 1 & lo_last_word_mask(lights->cols));
        count += lo_popcount(row);
        above = row;
    }
    *press_count = count;
    return lit == 0;
}

LO_KERNEL bool lo_small_solve_body(lo_context *ctx, const lo_board *lights, uint64_t *presses,
                                   uint64_t *press_count, unsigned *nullity)
{
    size_t rows = lights->rows, cols = lights->cols;
    const lo_small_table *table = lo_cache_small_table(ctx->cache, rows, cols);
    if (!table)
        table = make_table(ctx, rows, cols);
    if (!table || table->nullity > LO_SMALL_NULLITY)
        return false;

    uint64_t leftover = chase(0, lights->words, rows, cols, presses);
    uint64_t first = 0;
    for (size_t i = 0; i < LO_SMALL_SIDE / 4; i++)
        first ^= table->first_row[i][leftover >> (4 * i) & 15];
    if (chase(first, lights->words, rows, cols, presses) != 0)
        return false;
    if (table->nullity > 0)
        shorten(table, presses, rows);
    *nullity = table->nullity;
    return clears(lights, presses, press_count);
}
LO_DISPATCH(extern, bool, lo_small_solve,
            (lo_context * ctx, const lo_board *lights, uint64_t *presses, uint64_t *press_count,
             unsigned *nullity),
            (ctx, lights, presses, press_count, nullity))
