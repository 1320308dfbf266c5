#include "search/binary/rows.h"

#include "base/cpu.h"

size_t lo_rows_pick(lo_progress *progress, const lo_part *part, size_t row, const uint64_t *avoid)
{
    size_t start = lo_random_below(&progress->random, part->cells);
    for (size_t left = part->words, i = start / 64; left > 0; left--) {
        uint64_t cells = part->rows[row][i] & (avoid ? ~avoid[i] : UINT64_MAX);
        uint64_t later = cells & ~lo_low_bits(start % 64);
        if (cells)
            return i * 64 + lo_lowest_bit(later ? later : cells);
        i = i + 1 < part->words ? i + 1 : 0;
    }
    return SIZE_MAX;
}

lo_status lo_rows_pivot(lo_progress *progress, lo_part *part, size_t row, size_t cell,
                        uint64_t *solution)
{
    if (solution && lo_bit(solution, cell))
        lo_words_xor(solution, part->rows[row], part->words);
    for (size_t other = 0; other < part->dimension; other++)
        if (other != row && lo_bit(part->rows[other], cell)) {
            lo_words_xor(part->rows[other], part->rows[row], part->words);
            LO_TRY(lo_spend(progress, lo_row_work(part)));
        }
    return lo_spend(progress, 4 * part->dimension + lo_row_work(part));
}

LO_KERNEL size_t lo_rows_find_light_body(const lo_part *part, size_t row, const uint64_t *solution,
                                         uint64_t limit)
{
    enum { STEP = 8 }; /* words between looks at the limit */
    size_t words = part->words;
    for (; row < part->dimension; row++) {
        const uint64_t *pattern = part->rows[row];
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
            (const lo_part *part, size_t row, const uint64_t *solution, uint64_t limit),
            (part, row, solution, limit))

void lo_rows_offer(lo_progress *progress, lo_part *part, uint64_t *solution)
{
    lo_board best = {1, part->cells, 2, part->words, part->presses};
    lo_board offered = {1, part->cells, 2, part->words, solution};
    lo_progress_offer(progress, &best, &offered);
}
