/* A game in which a move is legal only in some states, and so the order of moves matters. It has
 * one of two rules. In lit-only play, button i works only while light i is on. With stops, no move
 * may take a light past either end. docs/order.md has the arguments.
 *
 * Cells are numbered row by row, and take a byte each. A move is a button; or where buttons also
 * work backwards, twice the button, plus 1 for backwards. */
#ifndef LO_SEARCH_GAME_GAME_H
#define LO_SEARCH_GAME_GAME_H

#include "base/links.h"
#include "search/searcher.h"

/* Of the light and the button that have one number. */
enum {
    LO_HAS_LIGHT = 1,
    LO_HAS_BUTTON = 2,
    LO_FLIPS_ITSELF = 4, /* in lit-only play */
    LO_ENDS_ANY_WAY = 8  /* ignored */
};

typedef struct {
    size_t cells, lights, buttons; /* the second leaves out the holes */
    unsigned states;
    bool stops, two_way;
    bool uniform;          /* all lights alike are a target, whatever their value */
    bool has_jammed;       /* some button was left out, since it would always pass a stop */
    const uint32_t *costs; /* NULL: 1 each */
    uint8_t *traits, *target;
    lo_links lights_of;
    lo_links buttons_of; /* in lit-only play */
    int16_t *steps;      /* with stops: beside each of lights_of, what a press forwards adds */
} lo_game;

static inline size_t lo_move_count(const lo_game *game)
{
    return game->buttons << game->two_way;
}

static inline size_t lo_move_of(const lo_game *game, size_t button, int way)
{
    return game->two_way ? 2 * button + (way < 0) : button;
}

static inline size_t lo_button_of(const lo_game *game, size_t move)
{
    return move >> game->two_way;
}

/* 1, or −1 for backwards. */
static inline int lo_way_of(const lo_game *game, size_t move)
{
    return game->two_way && move % 2 ? -1 : 1;
}

static inline bool lo_game_has_move(const lo_game *game, size_t move)
{
    return game->traits[lo_button_of(game, move)] & LO_HAS_BUTTON;
}

static inline bool lo_game_heeds(const lo_game *game, size_t cell)
{
    return (game->traits[cell] & (LO_HAS_LIGHT | LO_ENDS_ANY_WAY)) == LO_HAS_LIGHT;
}

static inline lo_price lo_game_price(const lo_game *game, size_t move)
{
    return (lo_price){game->costs ? game->costs[lo_button_of(game, move)] : 1, 1};
}

/* In lit-only play a press is its own undoing. */
static inline void lo_game_press(const lo_game *game, size_t button, uint8_t *lights)
{
    const lo_links links = game->lights_of;
    for (uint32_t i = links.first[button]; i < links.first[button + 1]; i++)
        lights[links.reach[i]] ^= 1;
}

/* In lit-only play: whether the button could have been the last to be pressed. */
static inline bool lo_game_can_undo(const lo_game *game, size_t button, const uint8_t *lights)
{
    return lights[button] != !!(game->traits[button] & LO_FLIPS_ITSELF);
}

/* Under either rule: makes one of the game's moves if it is legal, and says whether it was. */
static inline bool lo_game_try(const lo_game *game, size_t move, uint8_t *lights)
{
    if (!game->stops) {
        bool is_lit = lights[move];
        if (is_lit)
            lo_game_press(game, move, lights);
        return is_lit;
    }
    const uint32_t *reach = game->lights_of.reach, *first = game->lights_of.first;
    const int16_t *steps = game->steps;
    uint32_t begin = first[lo_button_of(game, move)], end = first[lo_button_of(game, move) + 1];
    int way = lo_way_of(game, move);
    for (uint32_t i = begin; i < end; i++)
        if ((unsigned)(lights[reach[i]] + way * steps[i]) >= game->states)
            return false;
    for (uint32_t i = begin; i < end; i++)
        lights[reach[i]] = (uint8_t)(lights[reach[i]] + way * steps[i]);
    return true;
}

/* Moves in order. Zeroed, it has none; the owner frees the moves. */
typedef struct {
    uint32_t *moves;
    size_t count, capacity;
} lo_line;

static inline lo_ending lo_line_add(lo_context *ctx, lo_line *line, size_t move)
{
    LO_TRY(lo_ending_of(
        lo_grow(ctx, &line->moves, line->count, &line->capacity, sizeof *line->moves)));
    line->moves[line->count++] = (uint32_t)move;
    return LO_FINISHED;
}

static inline void lo_line_reverse(const lo_line *line)
{
    for (size_t i = 0; i < line->count / 2; i++) {
        uint32_t held = line->moves[i];
        line->moves[i] = line->moves[line->count - 1 - i];
        line->moves[line->count - 1 - i] = held;
    }
}

#define LO_UNREACHABLE ((lo_price){UINT64_MAX, UINT64_MAX})

/* One search for the best line from a start. */
typedef struct {
    const lo_game *game;
    const uint8_t *start;
    bool cost_only;   /* ties in cost need not be settled */
    bool wants_first; /* of the lines that tie in price */
    bool any_will_do; /* the search may stop at its first line */
    bool unhurried;   /* the search deadline does not apply */

    lo_line best;
    lo_price price;   /* of the best; LO_UNREACHABLE until there is one */
    lo_price floor;   /* no legal line is better; LO_UNREACHABLE if there is none */
    bool is_first;    /* no line that ties with the best would be preferred to it */
    bool counts_fail; /* with stops: there is no line, and the order is not to blame */
    lo_searcher *searcher;

    /* In lit-only play. All but the first are set by its driver, for its methods. */
    bool free_is_first; /* the free solution given is the first of the best in free play */
    uint8_t *live;      /* the buttons that some legal line might press */
    uint64_t *solution; /* a free solution on those, a bit a cell, and then a basis of the others */
    size_t words, dimension;
} lo_play_state;

static inline bool lo_play_has_line(const lo_play_state *play)
{
    return play->price.cost != UINT64_MAX;
}

static inline bool lo_play_is_settled(const lo_play_state *play)
{
    return play->cost_only ? play->floor.cost >= play->price.cost
                           : lo_price_compare(play->floor, play->price) >= 0;
}

static inline bool lo_play_is_done(const lo_play_state *play)
{
    return lo_play_is_settled(play) || (play->any_will_do && lo_play_has_line(play));
}

/* Takes the line if it is the best so far. Either way the caller is left with an empty one. */
static inline void lo_play_offer(lo_play_state *play, lo_line *line)
{
    lo_price price = {0};
    for (size_t i = 0; i < line->count; i++)
        price = lo_price_plus(price, lo_game_price(play->game, line->moves[i]));
    if (lo_price_compare(price, play->price) < 0) {
        lo_line beaten = play->best;
        play->best = *line;
        play->price = price;
        *line = beaten;
    }
    line->count = 0;
}

static inline void lo_play_raise_floor(lo_play_state *play, lo_price floor)
{
    if (lo_price_compare(floor, play->floor) > 0)
        play->floor = floor;
}

#endif
