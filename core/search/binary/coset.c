#include "search/binary/coset.h"

#include "search/walk.h"

enum { EXTRA_ROWS = 5 /* the presses, two of parities and two spare */ };

uint64_t lo_bit_coset_size(size_t dimension, size_t cells)
{
    return ((uint64_t)dimension + EXTRA_ROWS) * (lo_words_for(cells) + 1) * sizeof(uint64_t);
}

size_t lo_coset_allowance(const lo_context *ctx)
{
    return lo_least(LO_MAX_BIT_COSET_BYTES, lo_memory_left(ctx) / 3);
}

bool lo_board_is_large(const lo_searcher *searcher)
{
    const lo_board *board = searcher->board;
    return board->states == 2 &&
           lo_bit_coset_size(searcher->goal->quiet->generators, board->rows * board->cols) >
               lo_coset_allowance(searcher->ctx);
}

/* One allocation holds the pointers to the rows, and then the rows. */
static lo_ending init(lo_searcher *searcher, lo_bit_coset *coset, size_t dimension, size_t cells)
{
    size_t words = lo_words_for(cells);
    uint64_t bytes = lo_bit_coset_size(dimension, cells);
    *coset = (lo_bit_coset){.cells = cells, .words = words, .dimension = dimension};
    uint64_t *memory = lo_alloc(searcher->ctx, bytes, 1);
    if (!memory)
        return LO_NO_ROOM;
    coset->rows = (uint64_t **)memory;
    LO_TRY(lo_searcher_fill(searcher, memory, NULL, (size_t)bytes));
    uint64_t *next = memory + dimension;
    for (size_t i = 0; i < dimension; i++, next += words)
        coset->rows[i] = next;
    coset->presses = next;
    coset->odd_row = next + words;
    coset->odd_col = next + 2 * words;
    coset->spare[0] = next + 3 * words;
    coset->spare[1] = next + 4 * words;
    return LO_FINISHED;
}

/* Lays rows of the board end to end. */
static lo_ending pack(lo_searcher *searcher, uint64_t *into, const lo_board *board,
                      size_t first_row, size_t row_count)
{
    for (size_t row = 0; row < row_count; row++) {
        lo_bits_xor(into, row * board->cols, lo_board_row(board, first_row + row), 0, board->cols);
        LO_TRY(lo_spend(searcher, 4 + board->cols / 16));
    }
    return LO_FINISHED;
}

static lo_ending label(lo_searcher *searcher, lo_bit_coset *coset, size_t cols, size_t first_row)
{
    uint64_t *ones = coset->spare[0];
    uint64_t *stripes = coset->spare[1];
    memset(ones, 0xFF, lo_words_for(cols) * sizeof *ones);
    memset(stripes, 0xAA, lo_words_for(cols) * sizeof *stripes);
    for (size_t cell = 0, row = first_row; cell < coset->cells; cell += cols, row++) {
        if (row % 2)
            lo_bits_xor(coset->odd_row, cell, ones, 0, cols);
        lo_bits_xor(coset->odd_col, cell, stripes, 0, cols);
        LO_TRY(lo_spend(searcher, 6 + cols / 10));
    }
    return LO_FINISHED;
}

lo_ending lo_bit_coset_of_strip(lo_searcher *searcher, lo_bit_coset *coset, size_t first_row,
                                size_t row_count)
{
    const lo_board *presses = searcher->board;
    LO_TRY(init(searcher, coset, searcher->goal->quiet->generators, row_count * presses->cols));
    if (searcher->goal->costs)
        coset->costs = searcher->goal->costs + first_row * presses->cols;
    LO_TRY(label(searcher, coset, presses->cols, first_row));
    LO_TRY(pack(searcher, coset->presses, presses, first_row, row_count));

    LO_TEMPORARY_SCRATCH(searcher, scratch, NULL);
    for (size_t i = 0; i < coset->dimension; i++) {
        LO_TRY(lo_scratch_add(searcher, &scratch, i));
        LO_TRY(pack(searcher, coset->rows[i], &scratch.board, first_row, row_count));
        LO_TRY(lo_searcher_fill(searcher, lo_board_row(&scratch.board, first_row), NULL,
                                row_count * presses->stride * sizeof(uint64_t)));
    }
    return LO_FINISHED;
}

lo_ending lo_bit_coset_of_component(lo_searcher *searcher, lo_bit_coset *coset,
                                    const lo_component *component)
{
    *coset = (lo_bit_coset){0};
    if (lo_bit_coset_size(component->generator_count, component->cells) > LO_MAX_BIT_COSET_BYTES)
        return lo_refuse_room(searcher->ctx);
    LO_TRY(init(searcher, coset, component->generator_count, component->cells));
    coset->presses = component->best.words;
    coset->costs = component->tariff.costs;
    for (size_t i = 0, filled = 0; i < component->mask_count; i++) {
        lo_patch mask = component->masks[i];
        bool odd_row = mask.place / searcher->board->stride % 2;
        lo_squeeze(coset->odd_row, filled, odd_row ? UINT64_MAX : 0, mask.bits);
        filled = lo_squeeze(coset->odd_col, filled, ~lo_lower_halves(1), mask.bits);
    }
    for (size_t i = 0; i < coset->dimension; i++)
        LO_TRY(lo_component_row(searcher, component, i, coset->rows[i]));
    return LO_FINISHED;
}

size_t lo_rows_pick(lo_searcher *searcher, const lo_bit_coset *coset, size_t row,
                    const uint64_t *avoid)
{
    size_t start = lo_random_index(&searcher->random, coset->cells);
    for (size_t left = coset->words, i = start / 64; left > 0; left--) {
        uint64_t cells = coset->rows[row][i] & (avoid ? ~avoid[i] : UINT64_MAX);
        uint64_t later = cells & ~lo_low_bits(start % 64);
        if (cells)
            return i * 64 + lo_lowest_bit(later ? later : cells);
        i = i + 1 < coset->words ? i + 1 : 0;
    }
    return SIZE_MAX;
}

lo_ending lo_rows_pivot(lo_searcher *searcher, lo_bit_coset *coset, size_t row, size_t cell,
                        uint64_t *solution)
{
    if (solution && lo_bit(solution, cell))
        lo_words_xor(solution, coset->rows[row], coset->words);
    for (size_t other = 0; other < coset->dimension; other++)
        if (other != row && lo_bit(coset->rows[other], cell)) {
            lo_words_xor(coset->rows[other], coset->rows[row], coset->words);
            LO_TRY(lo_spend(searcher, lo_row_work(coset)));
        }
    return lo_spend(searcher, 4 * coset->dimension + lo_row_work(coset));
}

LO_DISPATCHED(extern, size_t, lo_rows_find_light,
              (const lo_bit_coset *coset, size_t row, const uint64_t *solution, uint64_t limit),
              (coset, row, solution, limit))
{
    while (row < coset->dimension &&
           !lo_sum_is_light(solution, coset->rows[row], coset->words, limit))
        row++;
    return row;
}

void lo_rows_offer(lo_searcher *searcher, lo_bit_coset *coset, uint64_t *solution)
{
    lo_board best = {1, coset->cells, 2, coset->words, coset->presses};
    lo_board offered = {1, coset->cells, 2, coset->words, solution};
    lo_offer(searcher, &best, &offered);
}
