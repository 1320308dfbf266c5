#include "search/driver/tiles.h"

#include "search/form.h"

typedef struct {
    lo_searcher *searcher;
    lo_component *component;
    lo_form whole, tile;
    uint32_t *rows, *cols, *members, *costs;
    size_t size; /* of the tile in hand */
    uint16_t *radix;
} tiler;

static lo_status add_rows(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                          lo_board *presses)
{
    const lo_form *tile = space->owner;
    (void)ctx;
    for (size_t row = 0; row < space->generators; row++)
        lo_form_add(tile, row, digits[row], presses->words);
    return LO_OK;
}

/* Takes in hand the cells of one tile, and the patterns as it sees them. Counts those in
 * `solutions`. */
static lo_ending take_tile(tiler *t, size_t top, size_t left, size_t side, double *solutions)
{
    const lo_component *component = t->component;
    t->size = 0;
    for (uint32_t cell = 0; cell < component->cells && t->rows[cell] < top + side; cell++)
        if (t->rows[cell] >= top && t->cols[cell] - left < side)
            t->members[t->size++] = cell;
    t->tile.rows = t->size ? t->whole.rows : 0;
    t->tile.primes = t->whole.primes;
    t->tile.matrix.words = lo_residues_words(t->tile.matrix.q, t->size);
    for (size_t row = 0; row < t->tile.rows; row++) {
        uint64_t *entries =
            memset(lo_matrix_row(&t->tile.matrix, row), 0, 8 * t->tile.matrix.words);
        for (size_t i = 0; i < t->size; i++)
            lo_residue_set(t->tile.matrix.q, entries, i,
                           lo_form_entry(&t->whole, row, t->members[i]));
    }
    LO_TRY(lo_spend(t->searcher, component->cells + 3 * t->size * t->whole.rows));
    LO_TRY(lo_form_echelon(&t->tile, NULL, t->size, NULL));
    *solutions = 1;
    for (size_t row = 0; row < t->tile.rows; row++)
        *solutions *= t->radix[row] = (uint16_t)lo_form_radix(&t->tile, row);
    return LO_FINISHED;
}

static double work_for(const tiler *t, double solutions)
{
    return 2e4 + solutions * (t->tile.matrix.q == 2 ? 0.25 : 4);
}

/* Tries ever larger tiles in the middle of the component. */
static lo_ending choose_side(tiler *t, uint64_t budget, size_t *side)
{
    size_t cells = t->component->cells, middle = cells / 2 + (t->rows[cells - 1] - t->rows[0]) / 2;
    size_t top = t->rows[lo_least(middle, cells - 1)] / 2,
           left = t->cols[lo_least(middle, cells - 1)] / 2;
    for (size_t next = 2; next <= LO_LARGEST_TILE; next++) {
        double solutions = 0;
        LO_TRY(take_tile(t, top, left, next, &solutions));
        if (t->size > 0 &&
            work_for(t, solutions) * (double)cells / (double)t->size > (double)budget)
            break;
        *side = t->size >= 2 * t->tile.rows && t->size > 0 ? next : *side;
    }
    return LO_FINISHED;
}

static lo_ending add_up(tiler *t, size_t side, uint64_t budget)
{
    const lo_board *board = t->searcher->board;
    const lo_tariff *tariff = &t->component->tariff;
    LO_WORKSPACE(t->searcher->ctx, uint64_t, words, t->tile.matrix.stride);
    uint64_t sum = 0;
    for (size_t top = t->rows[0]; top <= t->rows[t->component->cells - 1]; top += side)
        for (size_t left = 0; left < board->cols; left += side) {
            double solutions = 0;
            LO_TRY(take_tile(t, top, left, side, &solutions));
            if (t->tile.rows == 0 || work_for(t, solutions) > (double)budget)
                continue;
            lo_board presses = {1, t->size, board->states, t->tile.matrix.words,
                                memset(words, 0, 8 * t->tile.matrix.words)};
            for (size_t i = 0; i < t->size; i++) {
                lo_board_set(&presses, 0, i, lo_board_get(&t->component->best, 0, t->members[i]));
                t->costs[i] = lo_press_cost(tariff, t->members[i]);
            }
            lo_quiet_space quiet = {t->tile.rows, t->radix, add_rows, &t->tile};
            lo_search_outcome outcome;
            lo_search_goal goal = {&quiet, .costs = tariff->costs ? t->costs : NULL,
                                   .turn_presses = tariff->turn_presses,
                                   .unhurried = t->searcher->goal->unhurried};
            LO_TRY(lo_search(t->searcher->ctx, &goal, &presses, &outcome));
            lo_prove_cost(t->searcher, sum += outcome.lower_bound);
            LO_TRY(lo_spend(t->searcher, (uint64_t)work_for(t, solutions)));
        }
    return LO_FINISHED;
}

lo_ending lo_bound_by_tiles(lo_searcher *searcher, lo_component *component, uint64_t budget)
{
    enum { MOST = LO_LARGEST_TILE * LO_LARGEST_TILE };
    size_t cells = component->cells, count = component->generator_count, side = 0;
    if (budget < LO_LEAST_TILE_BUDGET || (4 * (uint64_t)count + cells / 32) * cells > budget)
        return LO_FINISHED;
    size_t capacity = count * (lo_prime_count(searcher->board->states) + 1);
    LO_WORKSPACE(searcher->ctx, uint32_t, numbers, 2 * cells + 2 * (size_t)MOST);
    LO_WORKSPACE(searcher->ctx, uint16_t, radix, capacity);
    tiler t = {searcher,
               component,
               .rows = numbers,
               .cols = numbers + cells,
               .members = numbers + 2 * cells,
               .costs = numbers + 2 * cells + MOST,
               .radix = radix};
    LO_FREE_AT_END(searcher->ctx, t.whole.matrix.base);
    LO_FREE_AT_END(searcher->ctx, t.tile.matrix.base);
    lo_component_places(component, searcher->board, t.rows, t.cols);
    LO_TRY(lo_form_of_component(&t.whole, searcher, component));
    LO_TRY(lo_form_init(&t.tile, searcher, MOST, capacity));
    LO_TRY(choose_side(&t, budget, &side));
    if (side <= component->tile_side)
        return LO_FINISHED;
    component->tile_side = side;
    return add_up(&t, side, budget);
}
