/* Two states and the plus pattern on a cylinder or a torus, with no holes or locks.
 *
 * Rows run round the board, and are chased a word at a time. The unknowns are the first row and, on
 * a torus, the row before it; as many rows are left over after the last. Turning the board turns
 * what is left over, so one chase for each unknown row gives the whole dense system. */
#include "base/board.h"
#include "base/context.h"
#include "engine/engine.h"
#include "engine/sparse/tableau.h"

#include <string.h>

enum { MAX_WIDTH = LO_MAX_GIRTH, MAX_WORDS = MAX_WIDTH / 64 };

typedef struct {
    bool turned; /* the chase works on the transposed board */
    size_t width, height, unknowns;
    lo_journal journal; /* it starts with the birth of each unknown */
    uint32_t row_of[2 * MAX_WIDTH];
} cylinder;

/* A row, and the one before it in the direction of the chase. */
typedef struct {
    uint64_t rows[2][MAX_WORDS];
} front;

static void advance(size_t width, front *at, const uint64_t *change)
{
    uint64_t *row = at->rows[0], *before = at->rows[1];
    size_t last = (width - 1) / 64;
    uint64_t carried = lo_bit(row, width - 1), wrapped = (row[0] & 1U) << ((width - 1) % 64);
    for (size_t i = 0; i <= last; i++) {
        uint64_t word = row[i], from_right = word >> 1 | (i < last ? row[i + 1] << 63 : wrapped);
        row[i] = before[i] ^ word ^ (word << 1 | carried) ^ from_right ^ (change ? change[i] : 0);
        before[i] = word;
        carried = word >> 63;
    }
    row[last] &= lo_last_word_mask(width);
}

/* Adds each row of the chase to `trail`, and returns what is left over. A board may be NULL. */
static front chase(const cylinder *c, front start, const lo_board *change, lo_board *trail,
                   bool upwards)
{
    front at = start;
    for (size_t i = 0; i < c->height; i++) {
        size_t row = upwards ? c->height - 1 - i : i;
        for (size_t word = 0; trail && word < trail->stride; word++)
            lo_board_row(trail, row)[word] ^= at.rows[0][word];
        advance(c->width, &at, change ? lo_board_row(change, row) : NULL);
    }
    for (size_t side = 0; c->unknowns > c->width && side < 2; side++)
        lo_words_xor(at.rows[side], start.rows[side], MAX_WORDS);
    return at;
}

/* The pattern is symmetric, so an equation is what one unknown leaves over, turned to its cell. */
static void write_equation(const cylinder *c, const front *effects, size_t index, uint64_t *entries)
{
    size_t width = c->width, turn = index % width;
    for (size_t side = 0; side * width < c->unknowns; side++) {
        const uint64_t *effect = effects[side].rows[index / width];
        lo_bits_xor(entries, side * width + turn, effect, 0, width - turn);
        lo_bits_xor(entries, side * width, effect, width - turn, turn);
    }
}

static lo_status eliminate(lo_context *ctx, cylinder *c)
{
    lo_tableau tableau;
    LO_TRY(lo_tableau_init(ctx, &tableau, &c->journal, c->unknowns, c->unknowns));
    LO_FREE_AT_END(ctx, tableau.block);
    front effects[2] = {{{{1}, {0}}}, {{{0}, {1}}}};
    for (size_t side = 0; side * c->width < c->unknowns; side++) {
        LO_TRY(lo_checkpoint(ctx));
        effects[side] = chase(c, effects[side], NULL, NULL, false);
    }
    for (uint32_t i = 0; i < c->unknowns; i++)
        LO_TRY(lo_tableau_add_symbol(&tableau, i, &c->row_of[i]));
    for (size_t i = 0; i < c->unknowns; i++) {
        uint64_t *entries = lo_matrix_row(&tableau.matrix, c->row_of[i]);
        write_equation(c, effects, i, memset(entries, 0, tableau.matrix.words * sizeof *entries));
        LO_TRY(lo_tableau_add_check(&tableau, c->row_of[i]));
    }
    return lo_tableau_finish(&tableau);
}

static front unwind(const cylinder *c, const uint8_t *shares, const uint8_t *digits)
{
    uint64_t columns[2 * MAX_WORDS + LO_QUAD_WORDS];
    uint8_t values[2 * MAX_WIDTH] = {0};
    front start = {0};
    lo_journal_unwind(&c->journal, shares, digits, columns, values, NULL);
    for (size_t i = 0; i < c->unknowns; i++)
        lo_residue_set(2, start.rows[i / c->width], i % c->width, values[i]);
    return start;
}

/* Makes the board that a chase leaves behind, the right way round. */
static lo_status trace(lo_context *ctx, const cylinder *c, front start, const lo_board *change,
                       bool upwards, lo_board *board)
{
    LO_TRY(lo_board_init(ctx, board, c->height, c->width, 2));
    chase(c, start, change, board, upwards);
    return c->turned ? lo_board_turn(ctx, board) : LO_OK;
}

static lo_status add_quiet(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                           lo_board *presses)
{
    LO_TEMPORARY_BOARD(ctx, pattern);
    LO_TRY(trace(ctx, space->owner, unwind(space->owner, NULL, digits), NULL, false, &pattern));
    lo_board_add(presses, &pattern, 1);
    return LO_OK;
}

static lo_status open_cylinder(lo_context *ctx, lo_system *system)
{
    const lo_grid *grid = &system->model->shape->grid;
    cylinder *c = system->data = lo_alloc_zeroed(ctx, 1, sizeof *c);
    if (!c)
        return LO_NO_MEMORY;
    c->turned =
        grid->wrap == LO_WRAP_TORUS ? grid->rows < grid->cols : grid->wrap == LO_WRAP_VERTICAL;
    c->width = (size_t)(c->turned ? grid->rows : grid->cols);
    c->height = (size_t)(c->turned ? grid->cols : grid->rows);
    c->unknowns = grid->wrap == LO_WRAP_TORUS ? 2 * c->width : c->width;
    c->journal.q = 2;
    LO_TRY(eliminate(ctx, c));

    system->widest_press = 5;
    system->quiet = (lo_quiet_space){c->journal.generators, NULL, add_quiet, c};
    lo_system_count_binary(system, system->quiet.generators);
    return LO_OK;
}

static void close_cylinder(lo_context *ctx, void *data)
{
    lo_journal_clear(ctx, &((cylinder *)data)->journal);
}

/* The weights of a contradiction among the rows left over are the last rows of a certificate. */
static front blame(const cylinder *c, size_t event)
{
    uint64_t weights[2 * MAX_WORDS] = {0};
    front last = {0};
    lo_bit_flip(weights, c->journal.events[event].row);
    while (event-- > c->unknowns)
        lo_event_unapply(2, &c->journal.events[event], weights);
    for (size_t i = 0; i < c->unknowns; i++)
        lo_residue_set(2, last.rows[i / c->width], i % c->width, lo_bit(weights, c->row_of[i]));
    return last;
}

static lo_status solve_cylinder(lo_context *ctx, const lo_system *system, const lo_board *change,
                                lo_board *presses, lo_board *certificate)
{
    const cylinder *c = system->data;
    LO_TEMPORARY_BOARD(ctx, upright);
    if (c->turned) {
        LO_TRY(lo_board_transpose(ctx, &upright, change));
        change = &upright;
    }
    uint64_t constants[2 * MAX_WORDS] = {0};
    uint8_t shares[3 * 2 * MAX_WIDTH]; /* each unknown has a birth, a check, and may retire */
    front left = chase(c, (front){0}, change, NULL, false);
    LO_TRY(lo_checkpoint(ctx));
    for (size_t i = 0; i < c->unknowns; i++)
        lo_residue_set(2, constants, c->row_of[i], lo_bit(left.rows[i / c->width], i % c->width));
    for (size_t event = c->unknowns; event < c->journal.count; event++)
        if (lo_event_apply(2, &c->journal.events[event], constants, &shares[event]))
            return trace(ctx, c, blame(c, event), NULL, true, certificate);
    return trace(ctx, c, unwind(c, shares, NULL), change, false, presses);
}

const lo_engine lo_cylinder_engine = {
    .open = open_cylinder, .close = close_cylinder, .solve = solve_cylinder};
