/* The presses still to be made are a point in a box, and a run of one button is a stride along one
 * of its axes. A button with n presses left needs at least n / longest runs, rounded up. A run that
 * does not lower that number is a spare one. The walk finds every point that no spare run reaches,
 * then those that need one, and so on: A* with two ranks at a time, and so without a heap. */
#include "search/stops/walk.h"

enum { WORD_BITS = 64, MOST_PLACES = 1 << 29, MOST_POINTS = 1 << 21 };

/* Each light and each count has a field in its word, so a press adds a constant to all three. */
typedef struct {
    uint64_t lights, left;
    uint64_t place; /* its bit in the table of points seen */
} position;

typedef struct {
    position at;
    uint32_t parent;
    uint32_t below; /* on the stack of points whose runs are yet to be tried */
} point;

typedef struct {
    position press;
    uint32_t move, longest;
    uint32_t shift, mask; /* of its count */
} axis;

typedef struct {
    lo_play_state *play;
    /* A light's field has a guard bit on top. It is set if the light is below 0; or, once the
     * headroom is added, if it is past the upper stop. */
    uint64_t guards, headroom;
    axis axes[WORD_BITS];
    size_t axis_count;
    uint64_t *seen;
    point *points;
    size_t count, capacity;
    uint32_t top; /* of the stack; 0 once it is empty, since the start is never put back */
} walker;

static uint32_t left_on(const axis *a, position at)
{
    return (uint32_t)(at.left >> a->shift) & a->mask;
}

/* ---- Packing ---- */

static bool pack_counts(walker *w, const lo_guide *guide, position *start)
{
    const lo_game *game = guide->game;
    uint32_t shift = 0;
    for (size_t button = 0; button < game->buttons; button++) {
        int32_t net = guide->counts->net[button];
        if (net == 0)
            continue;
        uint32_t count = (uint32_t)(net < 0 ? -net : net), width = lo_highest_bit(count) + 1;
        if (shift + width > WORD_BITS)
            return false;
        uint64_t unit = lo_low_bits(shift) + 1;
        w->axes[w->axis_count++] = (axis){{.left = -unit},
                                          (uint32_t)lo_move_of(game, button, net < 0 ? -1 : 1),
                                          guide->longest[button],
                                          shift,
                                          (uint32_t)lo_low_bits(width)};
        start->left += count * unit;
        shift += width;
    }
    return true;
}

/* What a press adds to a number that has the lights for its digits. */
static uint64_t change_in_base(const lo_game *game, size_t move, const uint64_t *powers)
{
    const lo_links links = game->lights_of;
    size_t button = lo_button_of(game, move);
    uint64_t change = 0;
    for (uint32_t i = links.first[button]; i < links.first[button + 1]; i++)
        change += (uint64_t)(lo_way_of(game, move) * game->steps[i]) * powers[links.reach[i]];
    return change;
}

static bool pack_lights(walker *w, position *start)
{
    const lo_game *game = w->play->game;
    unsigned bits = lo_highest_bit(game->states - 1) + 1;
    uint64_t powers[WORD_BITS];
    if (game->cells * (bits + 1) > WORD_BITS)
        return false;
    for (size_t cell = 0; cell < game->cells; cell++) {
        powers[cell] = (uint64_t)1 << cell * (bits + 1);
        w->guards += powers[cell] << bits;
        w->headroom += powers[cell] * ((1U << bits) - game->states);
        start->lights += powers[cell] * w->play->start[cell];
    }
    for (axis *a = w->axes; a < w->axes + w->axis_count; a++)
        a->press.lights = change_in_base(game, a->move, powers);
    return true;
}

/* Either the counts or the lights tell the points apart. These two number them, and say how many
 * numbers that takes, or something above MOST_PLACES. */
static uint64_t place_by_counts(walker *w, position start)
{
    uint64_t places = 1;
    for (axis *a = w->axes; a < w->axes + w->axis_count && places <= MOST_PLACES; a++) {
        a->press.place = places;
        places *= left_on(a, start) + 1;
    }
    return places;
}

static uint64_t place_points(walker *w, position *start)
{
    const lo_game *game = w->play->game;
    uint64_t powers[WORD_BITS], states = 1, place = 0, box = place_by_counts(w, *start);
    for (size_t cell = 0; cell < game->cells; cell++, states *= game->states) {
        powers[cell] = states;
        place += states * w->play->start[cell];
    }
    if (box <= states)
        return box;
    start->place = place;
    for (axis *a = w->axes; a < w->axes + w->axis_count; a++)
        a->press.place = change_in_base(game, a->move, powers);
    return states;
}

/* ---- Walking ---- */

static inline lo_ending add_point(walker *w, position at, uint32_t parent)
{
    if (w->count == w->capacity) {
        if (w->count >= MOST_POINTS)
            return LO_OVER_BUDGET;
        LO_TRY(lo_ending_of(lo_grow(w->play->searcher->ctx, &w->points, w->count, &w->capacity,
                                    sizeof *w->points)));
    }
    w->seen[at.place / 64] |= (uint64_t)1 << at.place % 64;
    w->points[w->count] = (point){at, parent, w->top};
    w->top = (uint32_t)w->count++;
    return at.left == 0 ? LO_FOUND : LO_FINISHED;
}

/* The stops bound a convex region, so a run is legal if it ends within them. */
static inline lo_ending try_runs(walker *w, uint32_t from, bool spare)
{
    const position origin = w->points[from].at;
    for (const axis *a = w->axes; a < w->axes + w->axis_count; a++) {
        uint32_t left = left_on(a, origin);
        if (left == 0)
            continue;
        uint32_t enough = (left - 1) % a->longest + 1, most = spare ? enough - 1 : left;
        for (uint32_t times = spare ? 1 : enough; times <= most; times++) {
            position at = {origin.lights + times * a->press.lights,
                           origin.left + times * a->press.left,
                           origin.place + times * a->press.place};
            if ((at.lights | (at.lights + w->headroom)) & w->guards)
                break;
            if (!lo_bit(w->seen, (size_t)at.place))
                LO_TRY(add_point(w, at, from));
        }
    }
    return lo_spend(w->play->searcher, 8 * w->axis_count);
}

/* LO_FOUND with the far corner as the last point. */
static lo_ending walk(walker *w, position start)
{
    LO_TRY(add_point(w, start, 0));
    LO_TRY(try_runs(w, 0, false));
    for (uint32_t next = 0; next < w->count;) {
        while (w->top) {
            uint32_t from = w->top;
            w->top = w->points[from].below;
            LO_TRY(try_runs(w, from, false));
        }
        for (size_t end = w->count; next < end; next++)
            LO_TRY(try_runs(w, next, true));
    }
    return LO_BROKEN; /* the best line is a way there */
}

/* The new line is as long as the old one, and is written over it from the end. */
static void take_line(const walker *w)
{
    uint32_t *move = w->play->best.moves + w->play->best.count;
    for (const point *p = &w->points[w->count - 1]; p != w->points; p = &w->points[p->parent])
        for (const axis *a = w->axes; a < w->axes + w->axis_count; a++)
            for (uint32_t i = left_on(a, p->at); i < left_on(a, w->points[p->parent].at); i++)
                *--move = a->move;
    w->play->is_first = true;
}

lo_ending lo_walk_counts(lo_play_state *play, const lo_guide *guide)
{
    lo_context *ctx = play->searcher->ctx;
    walker w = {.play = play};
    position start = {0};
    if (!lo_counts_suffice(guide, play->price) || !pack_counts(&w, guide, &start) ||
        !pack_lights(&w, &start))
        return LO_FINISHED;
    uint64_t places = place_points(&w, &start);
    if (places > MOST_PLACES)
        return LO_FINISHED;
    LO_FREE_AT_END(ctx, w.seen);
    LO_FREE_AT_END(ctx, w.points);
    w.seen = lo_alloc_zeroed(ctx, lo_words_for((size_t)places), sizeof *w.seen);
    lo_ending ending = w.seen ? walk(&w, start) : LO_NO_ROOM;
    if (ending == LO_FOUND)
        take_line(&w);
    /* A hunt breaks ties in another way, so it may not stand in for want of memory. */
    return ending == LO_FOUND || ending == LO_OVER_BUDGET ? LO_FINISHED : ending;
}
