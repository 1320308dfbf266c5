/* The engine for any shape. It chases once for each prime power in the number of states, and joins
 * the answers by the Chinese remainder theorem. See docs/sparse.md. */
#include "engine/engine.h"

#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "engine/sparse/chase.h"

#include <string.h>

typedef struct {
    lo_wiring wiring;
    unsigned states;
    lo_tour tour;
    lo_sparse_chase chases[4];
    unsigned chase_count;
    uint16_t *radix;   /* the generators of each chase in turn, then one for each idle button */
    uint8_t *patterns; /* one for each chase, kept zero so that a small one costs little */
} sparse_system;

/* What carries a chase's presses over to the puzzle: 1 modulo its prime power and 0 modulo the
 * others, or minus that where the wiring holds the presses negated. */
static unsigned lift_of(const sparse_system *sparse, const lo_sparse_chase *chase)
{
    unsigned q = chase->journal.q, others = sparse->states / q;
    unsigned lift = others * lo_inverse(q, others % q);
    return sparse->wiring.line_sums ? sparse->states - lift : lift;
}

static const lo_range every_cell = {0, UINT32_MAX};

/* board += factor × cells, which are residues modulo a divisor of the states, and 0 outside the
 * range. */
static void add_cells(lo_board *board, const uint8_t *cells, lo_range range, unsigned factor)
{
    const lo_board b = *board;
    size_t row = lo_least(range.first / b.cols, b.rows);
    for (cells += row * b.cols; row < b.rows && row * b.cols < range.end; row++, cells += b.cols)
        for (size_t start = 0; start < b.cols; start += 8) {
            size_t end = start + 8 < b.cols ? start + 8 : b.cols;
            uint64_t eight = 1, bits = 0;
            if (end == start + 8)
                memcpy(&eight, cells + start, 8);
            if (eight == 0)
                continue;
            uint8_t *bytes = lo_board_bytes(&b, row);
            for (size_t col = start; b.states > 2 && col < end; col++)
                bytes[col] = (uint8_t)((bytes[col] + factor * cells[col]) % b.states);
            for (size_t col = start; b.states == 2 && col < end; col++)
                bits |= (uint64_t)cells[col] << (col % 64);
            lo_board_row(&b, row)[start / 64] ^= bits;
        }
}

static lo_status add_quiet(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                           lo_board *presses)
{
    const sparse_system *sparse = space->owner;
    size_t size = sparse->wiring.buttons;
    lo_range pressed[LO_COUNT_OF(sparse->chases)] = {0};
    lo_status status = LO_OK;
    for (unsigned i = 0; i < sparse->chase_count && status == LO_OK; i++) {
        status = lo_sparse_chase_quiet(ctx, &sparse->chases[i], digits, sparse->patterns + i * size,
                                       &pressed[i]);
        digits += sparse->chases[i].journal.generators;
    }
    for (unsigned i = 0; i < sparse->chase_count; i++) {
        uint8_t *pattern = sparse->patterns + i * size;
        if (status == LO_OK)
            add_cells(presses, pattern, pressed[i], lift_of(sparse, &sparse->chases[i]));
        if (pressed[i].first < pressed[i].end)
            memset(pattern + pressed[i].first, 0,
                   lo_least(pressed[i].end, size) - pressed[i].first);
    }
    for (uint32_t i = 0; i < sparse->tour.idle_count && status == LO_OK; i++) {
        uint32_t button = sparse->tour.idle[i];
        lo_board_raise(presses, button / presses->cols, button % presses->cols, digits[i]);
    }
    return status;
}

/* Presses map onto the reachable states, and each state has as many solutions as there are quiet
 * patterns: so the two counts multiply to states^buttons. */
static void count_states(lo_system *system, const sparse_system *sparse)
{
    lo_count quiet = {0};
    for (size_t i = 0; i < system->quiet.generators; i++)
        lo_count_multiply(&quiet, sparse->radix[i], 1);
    lo_count_multiply(&system->reachable_states, sparse->states, system->model->buttons);
    lo_count_divide(&system->reachable_states, &quiet);
    system->solutions_per_state = quiet;
}

static lo_status describe_quiet_space(lo_context *ctx, lo_system *system, sparse_system *sparse)
{
    size_t generators = sparse->tour.idle_count, at = 0;
    for (unsigned i = 0; i < sparse->chase_count; i++)
        generators += sparse->chases[i].journal.generators;
    sparse->radix = lo_alloc(ctx, generators, sizeof *sparse->radix);
    sparse->patterns = lo_alloc_zeroed(ctx, sparse->chase_count, sparse->wiring.buttons);
    if (!sparse->radix || !sparse->patterns)
        return LO_NO_MEMORY;
    for (unsigned i = 0; i < sparse->chase_count; i++) {
        const lo_journal *journal = &sparse->chases[i].journal;
        for (size_t event = 0; event < journal->count; event++) {
            unsigned radix = lo_event_radix(journal->q, &journal->events[event]);
            if (radix > 1)
                sparse->radix[at++] = (uint16_t)radix;
        }
    }
    while (at < generators)
        sparse->radix[at++] = (uint16_t)sparse->states;
    bool prime = lo_least_prime(sparse->states) == sparse->states;
    system->quiet = (lo_quiet_space){generators, prime ? NULL : sparse->radix, add_quiet, sparse};
    count_states(system, sparse);
    return LO_OK;
}

static lo_status open_sparse(lo_context *ctx, lo_system *system)
{
    sparse_system *sparse = system->data = lo_alloc_zeroed(ctx, 1, sizeof *sparse);
    if (!sparse)
        return LO_NO_MEMORY;
    sparse->states = system->model->states;
    LO_TRY(lo_wiring_init(ctx, &sparse->wiring, system->model));
    LO_TRY(lo_wiring_widest_press(ctx, &sparse->wiring, &system->widest_press));
    LO_TRY(lo_tour_init(ctx, &sparse->tour, &sparse->wiring, sparse->states));
    for (unsigned rest = sparse->states; rest > 1;) {
        unsigned q = lo_prime_power_in(rest, lo_least_prime(rest));
        LO_TRY(lo_sparse_chase_init(ctx, &sparse->chases[sparse->chase_count++], &sparse->wiring,
                                    &sparse->tour, q));
        rest /= q;
    }
    return describe_quiet_space(ctx, system, sparse);
}

static void close_sparse(lo_context *ctx, void *data)
{
    sparse_system *sparse = data;
    for (unsigned i = 0; i < sparse->chase_count; i++)
        lo_sparse_chase_clear(ctx, &sparse->chases[i]);
    lo_tour_clear(ctx, &sparse->tour);
    lo_wiring_clear(ctx, &sparse->wiring);
    lo_free(ctx, sparse->radix);
    lo_free(ctx, sparse->patterns);
}

/* Without a certificate to make, it comes as near as the chase does. */
static lo_status solve_sparse(lo_context *ctx, const lo_system *system, const lo_board *change,
                              lo_board *presses, lo_board *certificate)
{
    const sparse_system *sparse = system->data;
    const lo_layout *layout = &sparse->wiring.layout;
    const lo_board from = *change;
    size_t size = lo_most(sparse->wiring.lights, sparse->wiring.buttons);
    LO_TEMPORARY(ctx, uint8_t, cells, 2 * size);
    uint8_t *answer = cells + size;
    for (size_t row = 0; row < from.rows; row++)
        for (size_t col = 0; col < from.cols; col++)
            cells[row * from.cols + col] = (uint8_t)lo_board_get(&from, row, col);
    LO_TRY(lo_board_init(ctx, presses, layout->rows, layout->buttons_per_row, sparse->states));
    for (unsigned i = 0; i < sparse->chase_count; i++) {
        const lo_sparse_chase *chase = &sparse->chases[i];
        bool solvable = true;
        memset(answer, 0, size);
        LO_TRY(lo_sparse_chase_solve(ctx, chase, cells, answer, certificate ? &solvable : NULL));
        if (certificate && !solvable) {
            lo_board_clear(ctx, presses);
            LO_TRY(lo_board_init(ctx, certificate, layout->rows, layout->lights_per_row,
                                 sparse->states));
            add_cells(certificate, answer, every_cell, sparse->states / chase->journal.q);
            break;
        }
        add_cells(presses, answer, every_cell, lift_of(sparse, chase));
    }
    return LO_OK;
}

const lo_engine lo_sparse_engine = {
    .open = open_sparse, .close = close_sparse, .solve = solve_sparse};

lo_status lo_solve_sparsely(lo_context *ctx, const lo_model *model, const lo_board *change,
                            lo_board *presses, lo_board *certificate)
{
    lo_system system = {.engine = &lo_sparse_engine, .model = model};
    lo_status status = open_sparse(ctx, &system);
    if (status == LO_OK)
        status = solve_sparse(ctx, &system, change, presses, certificate);
    lo_system_close(ctx, &system);
    return status;
}
