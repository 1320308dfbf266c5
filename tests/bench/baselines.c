#include "baselines.h"

#include "base/bits.h"
#include "base/cpu.h"
#include "measure.h"

#include <m4ri/m4ri.h>
#include <string.h>

static bool first_row_works(bordered_board lights, bordered_board presses)
{
    for (int r = 1; r < 5; r++)
        for (int c = 1; c <= 6; c++)
            presses[r + 1][c] = lights[r][c] ^ presses[r][c] ^ presses[r - 1][c] ^
                                presses[r][c - 1] ^ presses[r][c + 1];
    for (int c = 1; c <= 6; c++)
        if ((presses[5][c - 1] ^ presses[5][c] ^ presses[5][c + 1] ^ presses[4][c]) != lights[5][c])
            return false;
    return true;
}

bool enumerate_first_rows(bordered_board lights, bordered_board presses)
{
    memset(presses, 0, sizeof(bordered_board));
    for (int first = 0; first < 64; first++) {
        for (int c = 1; c <= 6; c++)
            presses[1][c] = first >> (c - 1) & 1;
        if (first_row_works(lights, presses))
            return true;
    }
    return false;
}

/* above += the row's left and right neighbours + extra. Rows have a zero word on either side. */
LO_DISPATCHED_VOID(static, spread,
                   (uint64_t *restrict above, const uint64_t *row, const uint64_t *extra,
                    const uint64_t *more, size_t cols),
                   (above, row, extra, more, cols))
{
    size_t words = lo_words_for(cols);
    const uint64_t *before = row - 1;
    for (size_t i = 0; i < words; i++)
        above[i] ^=
            (row[i] << 1 | before[i] >> 63) ^ (row[i] >> 1 | row[i + 1] << 63) ^ extra[i] ^ more[i];
    above[words - 1] &= lo_last_word_mask(cols);
}

/* Runs the three-term recurrence from `first` and leaves the final row there. `centre` chooses
 * between chasing (T + I) and stepping along the unit vectors (T). */
static void recur(uint64_t *first, size_t steps, size_t cols, bool centre, const lo_board *lights,
                  lo_board *trace)
{
    size_t words = lo_words_for(cols);
    uint64_t *block = calloc(3 * (words + 2), sizeof *block);
    check(block);
    uint64_t *row = block + 1, *above = row + words + 2, *dark = above + words + 2;
    memcpy(row, first, words * sizeof *row);
    for (size_t i = 0; i < steps; i++) {
        if (trace)
            memcpy(lo_board_row(trace, i), row, words * sizeof *row);
        spread(above, row, centre ? row : dark, lights ? lo_board_row(lights, i) : dark, cols);
        uint64_t *next = above;
        above = row;
        row = next;
    }
    memcpy(first, row, words * sizeof *row);
    free(block);
}

/* The matrix commutes with T, so one chase gives its first row and a recurrence gives the rest. */
static mzd_t *reduced_system(size_t rows, size_t cols)
{
    lo_context ctx = {0};
    lo_board matrix;
    uint64_t *row = calloc(lo_words_for(cols), sizeof *row);
    check(row && lo_board_init(&ctx, &matrix, cols, cols, 2) == LO_OK);
    row[0] = 1;
    recur(row, rows, cols, true, NULL, NULL);
    recur(row, cols, cols, false, NULL, &matrix);
    mzd_t *system = mzd_init((rci_t)cols, (rci_t)cols + 1);
    for (size_t i = 0; i < cols; i++)
        memcpy(mzd_row(system, (rci_t)i), lo_board_row(&matrix, i), matrix.stride * sizeof *row);
    lo_board_clear(&ctx, &matrix);
    free(row);
    return system;
}

/* Echelon form only, then back-substitution a word at a time: less work than a full reduction. */
bool chase_and_eliminate(const lo_board *lights, lo_board *presses)
{
    size_t cols = lights->cols;
    uint64_t *row = calloc(lights->stride, sizeof *row);
    check(row);
    recur(row, lights->rows, cols, true, lights, NULL);
    mzd_t *system = reduced_system(lights->rows, cols);
    for (size_t i = 0; i < cols; i++)
        mzd_write_bit(system, (rci_t)i, (rci_t)cols, lo_bit(row, i));
    bool regular = (size_t)mzd_echelonize(system, 0) == cols &&
                   mzd_read_bit(system, (rci_t)cols - 1, (rci_t)cols - 1);

    memset(row, 0, lights->stride * sizeof *row);
    for (size_t i = cols; regular && i-- > 0;) {
        const word *equation = mzd_row(system, (rci_t)i);
        uint64_t sum = lo_bit(equation, cols);
        for (size_t j = i / 64; j < lights->stride; j++)
            sum ^= equation[j] & row[j];
        row[i / 64] |= (uint64_t)__builtin_parityll(sum) << (i % 64);
    }
    recur(row, lights->rows, cols, true, lights, presses);
    mzd_free(system);
    free(row);
    return regular;
}

/* The first three patterns' eight sums are tabled, so most steps only read memory. */
LO_DISPATCHED(extern, uint64_t, gray_code_minimum,
              (const uint64_t *solution, const uint64_t *basis, unsigned steps),
              (solution, basis, steps))
{
    enum { TABLED = 3 };
    uint64_t current[GRAY_WORDS], sums[1 << TABLED][GRAY_WORDS] = {0}, fewest = UINT64_MAX;
    memcpy(current, solution, sizeof current);
    for (unsigned sum = 1; sum < 1 << TABLED; sum++)
        for (size_t i = 0; i < GRAY_WORDS; i++)
            sums[sum][i] = sums[sum & (sum - 1)][i] ^ basis[lo_lowest_bit(sum) * GRAY_WORDS + i];
    for (uint64_t step = 1;; step++) {
        uint64_t counts[1 << TABLED] = {0};
        for (size_t i = 0; i < GRAY_WORDS; i++)
            for (unsigned sum = 0; sum < 1 << TABLED; sum++)
                counts[sum] += lo_popcount(current[i] ^ sums[sum][i]);
        for (unsigned sum = 0; sum < 1 << TABLED; sum++)
            fewest = counts[sum] < fewest ? counts[sum] : fewest;
        if (step >> (steps - TABLED))
            return fewest;
        for (size_t i = 0; i < GRAY_WORDS; i++)
            current[i] ^= basis[(TABLED + lo_lowest_bit(step)) * GRAY_WORDS + i];
    }
}

/* One more than the degree, searching down from a known bound. */
LO_KERNEL size_t bit_length(const uint64_t *poly, size_t at_most)
{
    size_t words = lo_words_for(at_most);
    while (words > 0 && poly[words - 1] == 0)
        words--;
    return words ? (words - 1) * 64 + lo_highest_bit(poly[words - 1]) + 1 : 0;
}

LO_KERNEL void add_shifted(uint64_t *restrict into, const uint64_t *restrict from, size_t words,
                           unsigned shift)
{
    into[0] ^= from[0] << shift;
    if (shift == 0)
        for (size_t i = 1; i < words; i++)
            into[i] ^= from[i];
    else
        for (size_t i = 1; i <= words; i++)
            into[i] ^= from[i] << shift | from[i - 1] >> (64 - shift);
}

LO_DISPATCHED(extern, size_t, shift_and_xor_gcd_degree, (uint64_t * a, uint64_t *b, size_t words),
              (a, b, words))
{
    uint64_t *poly[2] = {a, b};
    size_t length[2] = {bit_length(a, words * 64), bit_length(b, words * 64)};
    while (length[0] && length[1]) {
        size_t big = length[1] > length[0], shift = length[big] - length[!big];
        add_shifted(poly[big] + shift / 64, poly[!big], lo_words_for(length[!big]), shift % 64);
        length[big] = bit_length(poly[big], length[big]);
    }
    return length[0] + length[1] - 1;
}
