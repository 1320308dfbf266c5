/* Symmetric levels, from symmetric presses. An orbit is a cell with its images. */
#include "base/board.h"
#include "question/maker.h"

#include <stdlib.h>

enum { FRESH_STARTS = 256 };

static size_t image_of(lo_symmetry symmetry, const lo_board *board, size_t cell)
{
    size_t row = cell / board->cols, col = cell % board->cols;
    return symmetry == LO_MIRROR      ? row * board->cols + board->cols - 1 - col
           : symmetry == LO_HALF_TURN ? board->rows * board->cols - 1 - cell
                                      : col * board->cols + board->cols - 1 - row;
}

static unsigned value_at(const lo_board *board, size_t cell)
{
    return lo_board_get(board, cell / board->cols, cell % board->cols);
}

static lo_status require_symmetry(lo_context *ctx, lo_symmetry symmetry, const lo_board *board,
                                  const char *otherwise)
{
    for (size_t cell = 0; board && cell < board->rows * board->cols; cell++)
        if (value_at(board, cell) != value_at(board, image_of(symmetry, board, cell)))
            return lo_bad_field(ctx, "symmetry", otherwise);
    return LO_OK;
}

static lo_status check_symmetry(lo_context *ctx, const lo_maker *maker, lo_symmetry symmetry)
{
    static const char uneven[] = "the \"holes\" and \"locked\" cells must have this symmetry too";
    const lo_model *model = &maker->task.model;
    if (model->table->axes != 2 || (unsigned)symmetry > LO_QUARTER_TURN)
        return lo_bad_field(ctx, "symmetry",
                            "only a grid can be mirrored, or given a half or a quarter turn");
    if (symmetry == LO_QUARTER_TURN && model->layout.rows != model->layout.lights_per_row)
        return lo_bad_field(ctx, "symmetry", "a quarter turn needs as many \"rows\" as \"cols\"");
    LO_TRY(lo_check_size(ctx, "symmetry", model->layout.rows * model->layout.lights_per_row,
                         LO_MAX_GRID_CELLS, "the grid has too many cells for a symmetric level"));
    LO_TRY(require_symmetry(ctx, symmetry, &model->holes.cells, uneven));
    LO_TRY(require_symmetry(ctx, symmetry, &model->locked.cells, uneven));
    return require_symmetry(ctx, symmetry, maker->target.board,
                            "the \"target\" must have this symmetry too");
}

/* Returns the change in the number of presses, which may be negative. */
static int64_t set_orbit(lo_maker *maker, lo_symmetry symmetry, size_t cell, unsigned value)
{
    lo_board *presses = &maker->scramble;
    const lo_model *model = &maker->task.model;
    int64_t added = 0;
    if (lo_mask_has(&model->locked, cell / presses->cols, cell % presses->cols))
        return 0;
    for (unsigned turn = 0; turn < 4; turn++, cell = image_of(symmetry, presses, cell)) {
        added +=
            (int64_t)lo_presses_for(model, value) - lo_presses_for(model, value_at(presses, cell));
        lo_board_set(presses, cell / presses->cols, cell % presses->cols, value);
    }
    return added;
}

/* Solves the scramble's level. One that has no legal order gets a count of 0. */
static lo_status judge(lo_context *ctx, lo_maker *maker, const lo_order *order)
{
    lo_level *level = maker->level;
    lo_board_copy(&level->presses, &maker->scramble);
    LO_TRY(lo_maker_set_start(ctx, maker, &maker->scramble));
    LO_TRY(require_symmetry(ctx, order->symmetry, &level->start,
                            "the \"pattern\", \"tiles\" and \"wrap\" must have this symmetry too"));
    if (!lo_order_matters(&maker->blank.shape))
        return lo_maker_solve(ctx, maker);
    lo_effort effort = maker->effort;
    effort.must_decide = true; /* the next draws depend on whether there is any line */
    return lo_maker_find_line(ctx, maker, effort, NULL);
}

static lo_status make_any(lo_context *ctx, lo_maker *maker, const lo_order *order)
{
    const lo_board *presses = &maker->scramble;
    LO_TEMPORARY_BOARD(ctx, none);
    LO_TRY(lo_board_init(ctx, &none, presses->rows, presses->cols, presses->states));
    for (unsigned tries = 0; tries < FRESH_STARTS; tries++) {
        bool solved = false;
        for (size_t cell = 0; cell < presses->rows * presses->cols; cell++)
            set_orbit(maker, order->symmetry, cell,
                      (unsigned)lo_random_below(&maker->random, presses->states));
        LO_TRY(lo_checkpoint(ctx));
        LO_TRY(judge(ctx, maker, order));
        LO_TRY(lo_try_presses(ctx, &maker->task.aim, &none, &solved, &(uint64_t){0}));
        if (!solved && maker->level->press_count > 0)
            return LO_OK;
    }
    return lo_none_unsolved(ctx, "symmetry", "no unsolved puzzle with this symmetry was found");
}

typedef struct {
    lo_maker *maker;
    const lo_order *order;
    lo_board *kept; /* the scramble from which each step starts */
    int64_t aim;    /* the wanted count, or the ceiling if that is less */
    int64_t lack;   /* how far the kept scramble's level is below the aim */
    int64_t stride;
} orbit_walker;

static void change_orbits(const orbit_walker *w)
{
    lo_maker *maker = w->maker;
    const lo_board *presses = &maker->scramble;
    size_t cells = presses->rows * presses->cols;
    int64_t changed = 0, enough = w->stride ? w->stride : 1;
    for (size_t draws = 0; draws < cells && w->aim > 0 && changed < enough; draws++) {
        size_t cell = lo_random_index(&maker->random, cells);
        unsigned value = (unsigned)lo_random_below(&maker->random, presses->states);
        bool adds = lo_presses_for(&maker->task.model, value) >
                    lo_presses_for(&maker->task.model, value_at(presses, cell));
        if (w->stride <= 4 || adds == (w->lack >= 0))
            changed += llabs(set_orbit(maker, w->order->symmetry, cell, value));
    }
}

/* Changes random orbits by about as many presses as the count is off. It keeps what is no worse,
 * and one in eight of the rest. */
static lo_status step_by_orbits(lo_context *ctx, void *walker, lo_ascent *ascent)
{
    orbit_walker *w = walker;
    lo_maker *maker = w->maker;
    change_orbits(w);
    LO_TRY(lo_checkpoint(ctx));
    LO_TRY(judge(ctx, maker, w->order));
    ascent->height = maker->level->press_count;
    if (ascent->height == ascent->wanted) {
        ascent->state = LO_ARRIVED;
        return LO_OK;
    }
    int64_t lack = w->aim - (int64_t)ascent->height;
    w->stride = llabs(lack) < llabs(w->lack) ? llabs(lack) : w->stride / 2;
    if (llabs(lack) <= llabs(w->lack) || lo_random_below(&maker->random, 8) == 0) {
        w->lack = lack;
        lo_board_copy(w->kept, &maker->scramble);
    }
    lo_board_copy(&maker->scramble, w->kept);
    return LO_OK;
}

static lo_status make_exact(lo_context *ctx, lo_maker *maker, const lo_order *order)
{
    uint64_t ceiling = lo_maker_ceiling(maker);
    int64_t aim = (int64_t)lo_least(order->press_count, ceiling);
    LO_TEMPORARY_BOARD(ctx, kept);
    lo_board_fill(&maker->scramble, 0);
    LO_TRY(lo_board_clone(ctx, &kept, &maker->scramble));
    orbit_walker walker = {maker, order, &kept, .aim = aim, .lack = aim, .stride = aim};
    lo_ascent ascent = {.wanted = order->press_count};
    LO_TRY(lo_climb(ctx, step_by_orbits, &walker, &ascent));
    if (ascent.state == LO_ARRIVED)
        return LO_OK;
    return lo_not_reached(ctx, maker, ascent.wanted, ascent.record, ascent.record, ceiling);
}

lo_status lo_make_symmetric(lo_context *ctx, lo_maker *maker, const lo_order *order)
{
    LO_TRY(check_symmetry(ctx, maker, order->symmetry));
    return order->exact ? make_exact(ctx, maker, order) : make_any(ctx, maker, order);
}
