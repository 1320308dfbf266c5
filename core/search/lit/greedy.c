/* A press that is still owed is made as soon as it is legal, as the next move from the start or as
 * the move before the rest at the end. When none is, a chain of presses carries a light to one of
 * them, and those presses are then owed again. */
#include "search/lit/methods.h"

enum { FORWARDS, BACKWARDS, SIDES };

typedef struct {
    lo_play_state *play;
    uint8_t *lights[SIDES];
    lo_line lines[SIDES];
    uint32_t *owed, *place; /* a list, and for each button its place there plus 1 */
    size_t owed_count;
    uint32_t *queue, *onwards, *seen, round; /* for finding a chain */
    size_t done;
} greedy;

static bool is_legal(const greedy *g, unsigned side, size_t button)
{
    return side == FORWARDS ? g->lights[side][button]
                            : lo_game_can_undo(g->play->game, button, g->lights[side]);
}

static void flip_debt(greedy *g, uint32_t button)
{
    if (!g->place[button]) {
        g->owed[g->owed_count++] = button;
        g->place[button] = (uint32_t)g->owed_count;
        return;
    }
    uint32_t last = g->owed[--g->owed_count];
    g->owed[g->place[button] - 1] = last;
    g->place[last] = g->place[button];
    g->place[button] = 0;
}

static lo_ending press(greedy *g, unsigned side, uint32_t button)
{
    lo_searcher *searcher = g->play->searcher;
    const uint32_t *first = g->play->game->lights_of.first;
    size_t work = 16 + first[button + 1] - first[button];
    lo_game_press(g->play->game, button, g->lights[side]);
    flip_debt(g, button);
    searcher->spent += work;
    LO_TRY(lo_ending_of(lo_pace(searcher->ctx, &g->done, work)));
    return lo_line_add(searcher->ctx, &g->lines[side], button);
}

static lo_ending pay_what_is_legal(greedy *g)
{
    lo_searcher *searcher = g->play->searcher;
    size_t at = lo_random_next(&searcher->random) % g->owed_count;
    for (size_t idle = 0; idle < g->owed_count; at++, searcher->spent += 4) {
        uint32_t button = g->owed[at % g->owed_count];
        unsigned side = is_legal(g, FORWARDS, button) ? FORWARDS : BACKWARDS;
        idle = is_legal(g, side, button) ? 0 : idle + 1;
        if (idle == 0)
            LO_TRY(press(g, side, button));
    }
    return LO_FINISHED;
}

/* Breadth first from an owed button, to the nearest that is legal. LO_NO_USE if none is. */
static lo_ending press_a_chain(greedy *g)
{
    lo_searcher *searcher = g->play->searcher;
    const lo_links links = g->play->game->buttons_of;
    uint64_t draw = lo_random_next(&searcher->random);
    uint32_t goal = g->queue[0] = g->owed[draw % g->owed_count];
    g->seen[goal] = ++g->round;
    for (size_t at = 0, count = 1; at < count; at++) {
        uint32_t button = g->queue[at];
        unsigned side = (draw >> 63) ? FORWARDS : BACKWARDS;
        side = is_legal(g, side, button) ? side : !side;
        if (is_legal(g, side, button)) {
            for (; button != goal && is_legal(g, side, button); button = g->onwards[button])
                LO_TRY(press(g, side, button));
            return is_legal(g, side, goal) ? press(g, side, goal) : LO_FINISHED;
        }
        uint32_t first = links.first[button], causes = links.first[button + 1] - first;
        for (uint32_t i = 0; i < causes; i++) {
            uint32_t cause = links.reach[first + (i + (draw >> 32)) % causes];
            if (g->play->live[cause] && g->seen[cause] != g->round) {
                g->seen[cause] = g->round;
                g->onwards[cause] = button;
                g->queue[count++] = cause;
            }
        }
        searcher->spent += 8 * causes;
        LO_TRY(lo_ending_of(lo_pace(searcher->ctx, &g->done, 8 * causes)));
    }
    return LO_NO_USE;
}

lo_ending lo_play_greedily(lo_play_state *play)
{
    lo_context *ctx = play->searcher->ctx;
    size_t cells = play->game->cells;
    LO_WORKSPACE(ctx, uint32_t, numbers, 5 * cells);
    LO_WORKSPACE(ctx, uint8_t, lights, SIDES * cells);
    greedy g = {play,
                {lights, lights + cells},
                .owed = numbers,
                .place = numbers + cells,
                .queue = numbers + 2 * cells,
                .onwards = numbers + 3 * cells,
                .seen = numbers + 4 * cells};
    LO_FREE_AT_END(ctx, g.lines[FORWARDS].moves);
    LO_FREE_AT_END(ctx, g.lines[BACKWARDS].moves);
    memcpy(g.lights[FORWARDS], play->start, cells);
    memcpy(g.lights[BACKWARDS], play->start, cells);
    for (uint32_t button = 0; button < cells; button++)
        if (lo_bit(play->solution, button)) {
            lo_game_press(play->game, button, g.lights[BACKWARDS]);
            flip_debt(&g, button);
        }
    lo_line *line = &g.lines[FORWARDS], *rest = &g.lines[BACKWARDS];
    while (g.owed_count > 0) {
        LO_TRY(pay_what_is_legal(&g));
        lo_ending ending = g.owed_count > 0 ? press_a_chain(&g) : LO_FINISHED;
        if (ending != LO_FINISHED ||
            line->count + rest->count > LO_LONGEST_GREEDY_LINE * (cells + 8))
            return ending == LO_NO_USE ? LO_FINISHED : ending;
    }
    while (rest->count > 0)
        LO_TRY(lo_line_add(ctx, line, rest->moves[--rest->count]));
    lo_play_offer(play, line);
    return LO_FINISHED;
}
