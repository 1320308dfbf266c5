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

static uint64_t *new_scratch(lo_context *ctx, const lo_plan *plan)
{
    return lo_alloc_zeroed(ctx, LO_CHASE_SCRATCH_ROWS * lo_words_for(plan->cols), sizeof(uint64_t));
}

static lo_status turn(lo_context *ctx, lo_board *board)
{
    lo_board turned;
    LO_TRY(lo_board_transpose(ctx, &turned, board));
    lo_board_clear(ctx, board);
    *board = turned;
    return LO_OK;
}

static lo_status add_upright(lo_context *ctx, const lo_plan *plan, const uint8_t *digits,
                             lo_board *presses)
{
    uint64_t *scratch = new_scratch(ctx, plan);
    if (!scratch)
        return LO_NO_MEMORY;
    for (size_t i = 0, nullity = lo_poly_degree(&plan->gcd); i < nullity; i++)
        scratch[i / 64] |= (uint64_t)digits[i] << (i % 64);
    lo_status status = lo_plan_quiet_row(ctx, plan, scratch);
    if (status == LO_OK)
        lo_chase_quiet(presses, scratch, false);
    lo_free(ctx, scratch);
    return status;
}

static lo_status add_quiet(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                           lo_board *presses)
{
    const lo_plan *plan = space->owner;
    if (plan->cols == presses->cols)
        return add_upright(ctx, plan, digits, presses);
    lo_board pattern;
    LO_TRY(lo_board_init(ctx, &pattern, plan->rows, plan->cols, 2));
    lo_status status = add_upright(ctx, plan, digits, &pattern);
    if (status == LO_OK)
        status = turn(ctx, &pattern);
    if (status == LO_OK)
        lo_board_add(presses, &pattern, 1);
    lo_board_clear(ctx, &pattern);
    return status;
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
    system->lights = system->buttons = (uint64_t)rows * cols;
    system->widest_press = (rows < 3 ? rows : 3) + (cols < 3 ? cols : 3) - 1;
    system->quiet =
        (lo_quiet_space){.generators = nullity, .add = add_quiet, .owner = system->data};
    lo_system_count_binary(system);
    return LO_OK;
}

static void classic_close(lo_context *ctx, void *plan)
{
    lo_plan_clear(ctx, plan);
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

static lo_status solve_upright(lo_context *ctx, const lo_plan *plan, const lo_board *change,
                               uint64_t *scratch, lo_board *presses, lo_board *certificate)
{
    size_t row_bytes = change->stride * sizeof *scratch;
    memmove(scratch, lo_chase_leftover(change, scratch), row_bytes);
    memset(scratch + change->stride, 0, 2 * row_bytes);
    LO_TRY(lo_checkpoint(ctx));

    LO_TRY(lo_board_reserve(ctx, presses, plan->rows, plan->cols, 2));
    memcpy(presses->words, scratch, row_bytes);
    bool solvable = false;
    LO_TRY(lo_plan_first_row(ctx, plan, presses->words, &solvable));
    if (!solvable) {
        lo_board_clear(ctx, presses);
        return certify(ctx, plan, scratch, certificate);
    }
    lo_chase_presses(change, presses, scratch + change->stride);
    return LO_OK;
}

static lo_status classic_solve(lo_context *ctx, const lo_system *system, const lo_board *change,
                               lo_board *presses, lo_board *certificate)
{
    const lo_plan *plan = system->data;
    bool turned = is_turned(&system->model->layout);
    lo_board upright = {0};
    if (turned)
        LO_TRY(lo_board_transpose(ctx, &upright, change));
    uint64_t *scratch = new_scratch(ctx, plan);
    lo_status status = LO_NO_MEMORY;
    if (scratch)
        status =
            solve_upright(ctx, plan, turned ? &upright : change, scratch, presses, certificate);
    lo_free(ctx, scratch);
    lo_board_clear(ctx, &upright);
    if (status == LO_OK && turned)
        status = turn(ctx, presses->words ? presses : certificate);
    return status;
}

static bool classic_takes(const lo_model *model)
{
    return model->structure == LO_CLASSIC;
}

const lo_engine lo_classic_engine = {
    .takes = classic_takes, .open = classic_open, .close = classic_close, .solve = classic_solve};
