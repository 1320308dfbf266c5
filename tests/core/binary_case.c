#include "binary_case.h"

#include "base/bits.h"

static lo_status add(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                     lo_board *presses)
{
    /* An engine may need memory for this. */
    void *scratch = lo_alloc(ctx, 1, 1);
    if (!scratch)
        return LO_NO_MEMORY;
    lo_free(ctx, scratch);
    const binary_case *c = space->owner;
    for (size_t i = 0; i < space->generators; i++)
        lo_board_add(presses, &c->basis[i], digits[i]);
    return LO_OK;
}

static binary_case *begin(lo_random *random, size_t rows, size_t cols, size_t most_generators)
{
    binary_case *c = calloc(1, sizeof *c);
    require(c);
    c->basis = calloc(most_generators, sizeof *c->basis);
    require(c->basis);
    c->quiet = (lo_quiet_space){.add = add, .owner = c};
    c->presses = random_board(&c->ctx, random, rows, cols, 2);
    return c;
}

static lo_board blank(binary_case *c)
{
    lo_board board;
    require_ok(lo_board_init(&c->ctx, &board, c->presses.rows, c->presses.cols, 2));
    return board;
}

static size_t first_bit(const lo_board *board)
{
    return lo_words_first_bit(board->words, lo_board_words(board));
}

static void reduce(const lo_board *echelon, size_t count, lo_board *pattern)
{
    for (size_t i = 0; i < count; i++)
        lo_board_add(pattern, &echelon[i], lo_bit(pattern->words, first_bit(&echelon[i])));
}

/* Takes a pattern into a basis in echelon form, unless it adds nothing. */
static void extend(binary_case *c, lo_board *echelon, size_t *count, lo_board pattern)
{
    reduce(echelon, *count, &pattern);
    if (lo_board_is_zero(&pattern))
        lo_board_clear(&c->ctx, &pattern);
    else
        echelon[(*count)++] = pattern;
}

static binary_case *mixed(binary_case *c, lo_random *random)
{
    size_t count = c->quiet.generators;
    for (size_t i = 0; i < 3 * count; i++) {
        size_t into = lo_random_below(random, count);
        size_t from = lo_random_below(random, count);
        if (into != from)
            lo_board_add(&c->basis[into], &c->basis[from], 1);
    }
    return c;
}

static void press_somewhere(lo_board *board, lo_random *random)
{
    size_t row = lo_random_below(random, board->rows);
    lo_board_set(board, row, lo_random_below(random, board->cols), 1);
}

binary_case *case_random(lo_random *random, size_t rows, size_t cols, size_t generators,
                         unsigned sparseness)
{
    binary_case *c = begin(random, rows, cols, generators);
    while (c->quiet.generators < generators && c->quiet.generators < rows * cols) {
        lo_board pattern = blank(c);
        for (size_t i = 0; i <= rows * cols / sparseness; i++)
            press_somewhere(&pattern, random);
        extend(c, c->basis, &c->quiet.generators, pattern);
        if (rows * cols < 2 * generators && lo_random_below(random, generators) == 0)
            break;
    }
    return mixed(c, random);
}

binary_case *case_joinable(lo_random *random, size_t rows, size_t cols, unsigned rank,
                           unsigned extra)
{
    unsigned digits = 2 * rank + extra;
    binary_case *c = begin(random, rows, cols, digits);
    uint64_t seen[2][64]; /* for each diagonal pair, a random basis of the digits */
    for (unsigned pair = 0; pair < 2; pair++) {
        for (unsigned i = 0; i < digits; i++)
            seen[pair][i] = (uint64_t)1 << i;
        for (unsigned i = 0; i < 10 * digits; i++) {
            size_t into = lo_random_below(random, 2 * rank);
            size_t from = lo_random_below(random, digits);
            seen[pair][into] ^= into == from ? 0 : seen[pair][from];
        }
    }
    bool extra_is_hidden = lo_random_below(random, 2);
    lo_board patterns[64];
    for (unsigned i = 0; i < digits; i++)
        patterns[i] = blank(c);
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++) {
            size_t pair = (row + col) % 2;
            uint64_t signature =
                pair == 0 && extra_is_hidden ? 0 : lo_random_below(random, 1U << extra) << 2 * rank;
            for (unsigned i = 0; i < rank; i++)
                signature ^= lo_random_below(random, 2) * seen[pair][row % 2 * rank + i];
            for (unsigned i = 0; i < digits; i++)
                lo_board_set(&patterns[i], row, col, signature >> i & 1U);
        }
    for (unsigned i = 0; i < digits; i++)
        extend(c, c->basis, &c->quiet.generators, patterns[i]);
    return mixed(c, random);
}

/* Fills in the rows that a first row forces, and returns the lights left in the last. */
static uint64_t chase(lo_board *presses, uint64_t row)
{
    uint64_t above = 0;
    for (size_t i = 0; i < presses->rows; i++) {
        presses->words[i] = row;
        row = (row ^ row << 1 ^ row >> 1 ^ above) & lo_low_bits(presses->cols);
        above = presses->words[i];
    }
    return row;
}

binary_case *case_classic(lo_random *random, size_t rows, size_t cols)
{
    binary_case *c = begin(random, rows, cols, cols);
    uint64_t first_row_leaving[64] = {0}; /* by the lowest light left */
    for (size_t col = 0; col < cols; col++) {
        lo_board pattern = blank(c);
        uint64_t first_row = (uint64_t)1 << col;
        uint64_t left = 0;
        while ((left = chase(&pattern, first_row)) && first_row_leaving[lo_lowest_bit(left)])
            first_row ^= first_row_leaving[lo_lowest_bit(left)];
        if (left) {
            first_row_leaving[lo_lowest_bit(left)] = first_row;
            lo_board_fill(&pattern, 0);
        }
        extend(c, c->basis, &c->quiet.generators, pattern);
    }
    return mixed(c, random);
}

void case_free(binary_case *c)
{
    for (size_t i = 0; i < c->quiet.generators; i++)
        lo_board_clear(&c->ctx, &c->basis[i]);
    lo_board_clear(&c->ctx, &c->presses);
    lo_board_clear(&c->ctx, &c->shortest);
    require(c->ctx.memory_used == 0);
    free(c->costs);
    free(c->basis);
    free(c);
}

void case_plant(binary_case *c, lo_random *random, unsigned press_count)
{
    lo_board_fill(&c->presses, 0);
    for (unsigned i = 0; i < press_count; i++)
        press_somewhere(&c->presses, random);
    for (size_t i = 0; i < c->quiet.generators; i++)
        lo_board_add(&c->presses, &c->basis[i], (unsigned)lo_random_below(random, 2));
}

void case_price(binary_case *c, lo_random *random, uint32_t least, uint32_t most)
{
    size_t cells = c->presses.rows * c->presses.cols;
    c->costs = calloc(cells, sizeof *c->costs);
    require(c->costs);
    for (size_t i = 0; i < cells; i++)
        c->costs[i] = least + (uint32_t)lo_random_below(random, most - least + 1);
}

static uint64_t cost_of(const binary_case *c, const lo_board *presses)
{
    if (!c->costs)
        return lo_board_sum(presses);
    uint64_t cost = 0;
    for (size_t row = 0; row < presses->rows; row++)
        for (size_t col = 0; col < presses->cols; col++)
            cost +=
                lo_bit(lo_board_row(presses, row), col) ? c->costs[row * presses->cols + col] : 0;
    return cost;
}

static bool wins_tie(const lo_board *a, const lo_board *b)
{
    if (lo_board_sum(a) != lo_board_sum(b))
        return lo_board_sum(a) < lo_board_sum(b);
    return lo_board_compare(a, b) < 0;
}

void case_enumerate(binary_case *c)
{
    lo_board walker;
    require_ok(lo_board_clone(&c->ctx, &walker, &c->presses));
    require_ok(lo_board_clone(&c->ctx, &c->shortest, &c->presses));
    c->minimum = cost_of(c, &walker);
    for (uint64_t step = 1; !(step >> c->quiet.generators); step++) {
        lo_board_add(&walker, &c->basis[lo_lowest_bit(step)], 1);
        uint64_t cost = cost_of(c, &walker);
        if (cost < c->minimum || (cost == c->minimum && wins_tie(&walker, &c->shortest))) {
            lo_board_copy(&c->shortest, &walker);
            c->minimum = cost;
        }
    }
    lo_board_clear(&c->ctx, &walker);
}

bool case_is_solved_by(binary_case *c, const lo_board *presses)
{
    lo_board *echelon = calloc(c->quiet.generators + 1, sizeof *echelon);
    require(echelon);
    size_t count = 0;
    for (size_t i = 0; i <= c->quiet.generators; i++) {
        lo_board pattern = blank(c);
        lo_board_add(&pattern, i < c->quiet.generators ? &c->basis[i] : presses, 1);
        lo_board_add(&pattern, &c->presses, i == c->quiet.generators);
        extend(c, echelon, &count, pattern);
    }
    for (size_t i = 0; i < count; i++)
        lo_board_clear(&c->ctx, &echelon[i]);
    free(echelon);
    return count == c->quiet.generators;
}

void case_check(binary_case *c, const lo_board *presses, const lo_search_outcome *outcome)
{
    require(case_is_solved_by(c, presses));
    require(outcome->price.presses == lo_board_sum(presses));
    require(outcome->price.cost == cost_of(c, presses));
    require(outcome->price.cost <= cost_of(c, &c->presses));
    require(outcome->lower_bound <= c->minimum);
    if (outcome->settled) {
        require(outcome->lower_bound == c->minimum);
        require(lo_board_compare(presses, &c->shortest) == 0);
    }
}
