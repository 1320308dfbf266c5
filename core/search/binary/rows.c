#include "search/binary/rows.h"

#include "base/cpu.h"

size_t lo_rows_pick(lo_searcher *searcher, const lo_bit_coset *coset, size_t row,
                    const uint64_t *avoid)
{
    size_t start = lo_random_below(&searcher->random, coset->cells);
    for (size_t left = coset->words, i = start / 64; left > 0; left--) {
        uint64_t cells = coset->rows[row][i] & (avoid ? ~avoid[i] : UINT64_MAX);
        uint64_t later = cells & ~lo_low_bits(start % 64);
        if (cells)
            return i * 64 + lo_lowest_bit(later ? later : cells);
        i = i + 1 < coset->words ? i + 1 : 0;
    }
    return SIZE_MAX;
}

lo_status lo_rows_pivot(lo_searcher *searcher, lo_bit_coset *coset, size_t row, size_t cell,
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

LO_KERNEL size_t lo_rows_find_light_body(const lo_bit_coset *coset, size_t row,
                                         const uint64_t *solution, uint64_t limit)
{
    enum { STEP = 8 }; /* words between looks at the limit */
    size_t words = coset->words;
    for (; row < coset->dimension; row++) {
        const uint64_t *pattern = coset->rows[row];
        uint64_t count = 0;
        size_t i = 0;
        for (; i + STEP <= words && count <= limit; i += STEP)
            for (size_t j = 0; j < STEP; j++)
                count += lo_popcount(solution[i + j] ^ pattern[i + j]);
        for (; i < words && count <= limit; i++)
            count += lo_popcount(solution[i] ^ pattern[i]);
        if (count <= limit)
            break;
    }
    return row;
}
LO_DISPATCH(extern, size_t, lo_rows_find_light,
            (const lo_bit_coset *coset, size_t row, const uint64_t *solution, uint64_t limit),
            (coset, row, solution, limit))

void lo_rows_offer(lo_searcher *searcher, lo_bit_coset *coset, uint64_t *solution)
{
    lo_board best = {1, coset->cells, 2, coset->words, coset->presses};
    lo_board offered = {1, coset->cells, 2, coset->words, solution};
    lo_offer(searcher, &best, &offered);
}
