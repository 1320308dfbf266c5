/* Lit-only levels are made by undoing legal moves from the target. As in scramble.c, the draws
 * depend only on the rules and on proved counts, and never on which of the best lines a search
 * found. */
#include "base/board.h"
#include "question/maker.h"

enum { ENDINGS_TO_TRY = 4096 };

typedef struct {
    lo_maker *maker;
    const lo_game *game;
    uint8_t *lights; /* after the undoing */
    uint8_t *owed;   /* for each button, whether it has been undone an odd number of times */
    lo_line undone;  /* last move first */
} rewinder;

static void flip(rewinder *r, size_t button)
{
    lo_game_press(r->game, button, r->lights);
    r->owed[button] ^= 1;
}

static void take_back_to(rewinder *r, size_t count)
{
    while (r->undone.count > count)
        flip(r, r->undone.moves[--r->undone.count]);
}

static void draw_ending(rewinder *r)
{
    take_back_to(r, 0);
    bool all_on = r->game->uniform && lo_random_below(&r->maker->random, 2);
    for (size_t cell = 0; cell < r->game->cells; cell++) {
        unsigned traits = r->game->traits[cell];
        r->lights[cell] = traits & LO_ENDS_ANY_WAY ? (uint8_t)lo_random_below(&r->maker->random, 2)
                                                   : r->game->target[cell] || (traits && all_on);
    }
}

/* Stops early where no move can be undone. With `onwards` it prefers a button that is not owed,
 * since undoing an owed one cancels an earlier move. */
static lo_status undo_moves(lo_context *ctx, rewinder *r, uint64_t count, bool onwards)
{
    size_t done = 0, cells = r->game->cells;
    for (; count > 0; count--) {
        size_t chosen = SIZE_MAX, first = lo_random_index(&r->maker->random, cells), i = 0;
        for (; i < cells && (chosen == SIZE_MAX || (onwards && r->owed[chosen])); i++) {
            size_t button = (first + i) % cells;
            if ((r->game->traits[button] & LO_HAS_BUTTON) &&
                lo_game_can_undo(r->game, button, r->lights) &&
                (chosen == SIZE_MAX || !r->owed[button]))
                chosen = button;
        }
        if (chosen == SIZE_MAX)
            break;
        LO_TRY(lo_status_without_answer(ctx, lo_line_add(ctx, &r->undone, chosen)));
        flip(r, chosen);
        LO_TRY(lo_pace(ctx, &done, 8 * i + cells / 8));
    }
    return LO_OK;
}

/* Makes the lights the level's start, and finds its best line. */
static lo_status solve_level(lo_context *ctx, rewinder *r)
{
    lo_maker *maker = r->maker;
    lo_level *level = maker->level;
    size_t cols = level->start.cols;
    for (size_t cell = 0; cell < r->game->cells; cell++) {
        lo_board_set(&level->start, cell / cols, cell % cols, r->lights[cell]);
        lo_board_set(&level->presses, cell / cols, cell % cols, r->owed[cell]);
    }
    lo_attempt known = {0};
    LO_FREE_AT_END(ctx, known.moves.pairs);
    LO_TRY(lo_task_aim(ctx, &maker->task, (lo_lights){.board = &level->start}, maker->target));
    lo_line_reverse(&r->undone);
    LO_TRY(lo_line_as_attempt(ctx, r->game, &r->undone, cols, &known));
    lo_line_reverse(&r->undone);
    return lo_maker_find_line(ctx, maker, maker->effort, &known);
}

static bool is_solved(const rewinder *r)
{
    bool all_right = true, all_wrong = true;
    for (size_t cell = 0; cell < r->game->cells; cell++) {
        unsigned traits = r->game->traits[cell];
        if (traits && !(traits & LO_ENDS_ANY_WAY))
            *(r->lights[cell] == r->game->target[cell] ? &all_wrong : &all_right) = false;
    }
    return all_right || (r->game->uniform && all_wrong);
}

/* A long walk may always end among the targets, so later tries take shorter ones. */
static lo_status make_any(lo_context *ctx, rewinder *r)
{
    for (unsigned tries = 0; tries < ENDINGS_TO_TRY; tries++) {
        uint64_t length = 4 * r->game->cells >> tries % 16;
        draw_ending(r);
        LO_TRY(
            undo_moves(ctx, r, length + 1 + lo_random_below(&r->maker->random, length + 1), false));
        if (!is_solved(r))
            return solve_level(ctx, r);
        LO_TRY(lo_checkpoint(ctx));
    }
    return lo_none_unsolved(
        ctx, "target",
        "no unsolved puzzle was found that lit-only \"play\" can take there; where a "
        "press turns its own light off, a target needs some light off");
}

typedef struct {
    rewinder *rewinder;
    uint64_t stride, failures;
} lit_walker;

/* Undoes more moves, and keeps them if the best line grows. A climb that has failed once for each
 * light is on a local peak, and starts afresh. */
static lo_status step_back(lo_context *ctx, void *walker, lo_ascent *ascent)
{
    lit_walker *w = walker;
    rewinder *r = w->rewinder;
    if (w->failures > r->game->lights) {
        draw_ending(r);
        ascent->height = w->failures = 0;
        w->stride = r->game->lights;
    }
    size_t kept = r->undone.count;
    w->stride = lo_least(lo_least(w->stride, ascent->wanted - ascent->height), r->game->lights);
    LO_TRY(undo_moves(ctx, r, w->stride, w->failures % 2 == 0));
    LO_TRY(solve_level(ctx, r));
    uint64_t moves = r->maker->level->press_count;
    if (moves == ascent->wanted) {
        ascent->state = LO_ARRIVED;
        return LO_OK;
    }
    bool gained = moves > ascent->height && moves < ascent->wanted;
    w->stride = gained ? 2 * w->stride : (w->stride + 1) / 2;
    w->failures = gained ? 0 : w->failures + 1;
    if (gained)
        ascent->height = moves;
    else if (moves != ascent->height)
        take_back_to(r, kept);
    return LO_OK;
}

static lo_status make_exact(lo_context *ctx, rewinder *r, uint64_t wanted)
{
    lo_ascent ascent = {.wanted = wanted};
    LO_TRY(lo_climb(ctx, step_back, &(lit_walker){r, .failures = UINT64_MAX}, &ascent));
    if (ascent.state == LO_ARRIVED)
        return LO_OK;
    uint64_t bound = lo_maker_ceiling(r->maker);
    if (r->game->lights > LO_MAX_LIT_ONLY_ANALYSIS || r->game->costs)
        return lo_not_reached(ctx, r->maker, wanted, ascent.record, ascent.record, bound);
    LO_TRY(lo_make_by_chart(ctx, r->maker, wanted, wanted, &bound));
    return wanted <= bound ? LO_OK : lo_not_reached(ctx, r->maker, wanted, bound, bound, bound);
}

lo_status lo_make_lit_only(lo_context *ctx, lo_maker *maker, const lo_order *order)
{
    size_t cells = maker->game.cells;
    LO_TEMPORARY(ctx, uint8_t, bytes, 2 * cells);
    rewinder r = {maker, &maker->game, .lights = bytes, .owed = bytes + cells};
    LO_FREE_AT_END(ctx, r.undone.moves);
    return order->exact ? make_exact(ctx, &r, order->press_count) : make_any(ctx, &r);
}
