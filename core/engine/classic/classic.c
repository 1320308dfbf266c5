/* The classic grid: chase once to see what is left lit, divide, and chase again. */
#include "engine/engine.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "engine/classic/cache.h"
#include "engine/classic/chase.h"

#include <string.h>

/* The algebra is quadratic in the length of a row, so rows run across the shorter side. But on a
 * board that is nearly square, or one word wide, turning it would cost more than it saves. */
static bool is_turned(const lo_layout *layout)
{
    return layout->lights_per_row > 64 && layout->lights_per_row > 4 * layout->rows;
}

static lo_status add_quiet(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                           lo_board *presses)
{
    const lo_plan *plan = space->owner;
    LO_TEMPORARY(ctx, uint64_t, scratch, LO_CHASE_SCRATCH_ROWS * lo_words_for(plan->cols));
    for (size_t i = 0; i < space->generators; i++)
        scratch[i / 64] |= (uint64_t)digits[i] << (i % 64);
    LO_TRY(lo_plan_quiet_row(ctx, plan, scratch));
    if (plan->cols == presses->cols) {
        lo_chase_quiet(presses, scratch, false);
        return LO_OK;
    }
    LO_TEMPORARY_BOARD(ctx, pattern);
    LO_TRY(lo_board_init(ctx, &pattern, plan->rows, plan->cols, 2));
    lo_chase_quiet(&pattern, scratch, false);
    LO_TRY(lo_board_turn(ctx, &pattern));
    lo_board_add(presses, &pattern, 1);
    return LO_OK;
}

static lo_status classic_open(lo_context *ctx, lo_system *system)
{
    size_t rows = system->model->layout.rows, cols = system->model->layout.lights_per_row;
    size_t nullity = 0;
    if (system->model->counts_only) {
        LO_TRY(lo_classic_nullity(ctx, rows, cols, &nullity));
    } else {
        lo_plan *plan = system->data = lo_alloc(ctx, 1, sizeof *plan);
        if (!plan)
            return LO_NO_MEMORY;
        bool turned = is_turned(&system->model->layout);
        LO_TRY(lo_cached_plan(ctx, plan, turned ? cols : rows, turned ? rows : cols));
        nullity = lo_poly_degree(&plan->gcd);
    }
    system->widest_press = (rows < 3 ? rows : 3) + (cols < 3 ? cols : 3) - 1;
    system->quiet =
        (lo_quiet_space){.generators = nullity, .add = add_quiet, .owner = system->data};
    lo_system_count_binary(system, nullity);
    return LO_OK;
}

static void classic_close(lo_context *ctx, void *plan)
{
    lo_free(ctx, ((lo_plan *)plan)->workspace);
}

/* A is symmetric, so a quiet pattern is also a conserved sum. It overlaps the lights just as its
 * last row overlaps the leftover, since the chase that lies between them conserved that sum. */
static lo_status certify(lo_context *ctx, const lo_plan *plan, uint64_t *scratch,
                         lo_board *certificate)
{
    LO_TRY(lo_plan_witness_row(ctx, plan, scratch));
    LO_TRY(lo_board_init(ctx, certificate, plan->rows, plan->cols, 2));
    lo_chase_quiet(certificate, scratch, true);
    return LO_OK;
}

static lo_status classic_solve(lo_context *ctx, const lo_system *system, const lo_board *change,
                               lo_board *presses, lo_board *certificate)
{
    const lo_plan *plan = system->data;
    bool turned = is_turned(&system->model->layout), solvable = false;
    LO_TEMPORARY_BOARD(ctx, upright);
    if (turned) {
        LO_TRY(lo_board_transpose(ctx, &upright, change));
        change = &upright;
    }
    LO_TEMPORARY(ctx, uint64_t, scratch, LO_CHASE_SCRATCH_ROWS * change->stride);
    size_t row_bytes = change->stride * sizeof *scratch;
    memmove(scratch, lo_chase_leftover(change, scratch), row_bytes);
    memset(scratch + change->stride, 0, 2 * row_bytes);
    LO_TRY(lo_checkpoint(ctx));

    LO_TRY(lo_board_reserve(ctx, presses, plan->rows, plan->cols, 2));
    memcpy(presses->words, scratch, row_bytes);
    LO_TRY(lo_plan_first_row(ctx, plan, presses->words, &solvable));
    if (solvable) {
        lo_chase_presses(change, presses, scratch + change->stride);
    } else {
        lo_board_clear(ctx, presses);
        LO_TRY(certify(ctx, plan, scratch, certificate));
    }
    lo_board_clear(ctx, &upright); /* before turning needs memory */
    return turned ? lo_board_turn(ctx, solvable ? presses : certificate) : LO_OK;
}

const lo_engine lo_classic_engine = {
    .open = classic_open, .close = classic_close, .solve = classic_solve, .symmetric = true};
