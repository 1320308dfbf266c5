/* Every legal line is a free solution plus pairs of presses. A piece that cannot be ordered needs a
 * pair on one of its helpers: its own buttons, and those that reach their lights. */
#include "search/lit/methods.h"
#include "search/lit/order.h"

enum { DEEPEST = 300 };

typedef struct {
    lo_play_state *play;
    lo_orderer orderer;
    lo_line line;
    uint8_t *barred; /* an earlier branch had all the lines with more pairs there */
    uint64_t *claimed,
        round; /* for each button, the last round in which a piece had it as a helper */
    lo_price limit, beyond; /* of this pass, and the least that a line past it can cost */
    uint64_t most_presses;  /* in a line that is of any use */
    lo_play_state rival;    /* played in place of the real one, to break a tie */
} climber;

static lo_price pair_price(const climber *c, size_t button)
{
    lo_price one = lo_game_price(c->play->game, button);
    return lo_price_plus(one, one);
}

/* Pushes them on the stack, as a piece is. Marks at or after `since` show other pieces' helpers. */
static uint16_t *push_helpers(climber *c, const uint16_t *piece, uint64_t since, bool *shared)
{
    const lo_links links = c->play->game->buttons_of;
    uint16_t *helpers = c->orderer.top++;
    c->round++;
    for (size_t at = 1; at <= *piece; at++)
        for (uint32_t i = links.first[piece[at]], end = links.first[piece[at] + 1]; i <= end; i++) {
            uint32_t helper = i < end ? links.reach[i] : piece[at];
            if (c->claimed[helper] == c->round || c->barred[helper] || !c->play->live[helper])
                continue;
            *shared |= c->claimed[helper] >= since;
            c->claimed[helper] = c->round;
            *c->orderer.top++ = (uint16_t)helper;
        }
    *helpers = (uint16_t)(c->orderer.top - helpers - 1);
    return helpers;
}

/* Finds the stuck piece with the fewest helpers, or NULL, and leaves those on top of the stack.
 * Stuck pieces that share no helper each add a pair to the bound. */
static lo_ending find_stuck(climber *c, uint16_t **fewest, lo_price *bound)
{
    lo_orderer *o = &c->orderer;
    uint16_t *pieces = NULL;
    uint64_t since = c->round + 1;
    LO_TRY(lo_find_pieces(o, NULL, o->game->cells, &pieces));
    *fewest = NULL;
    for (bool can = false; *pieces && bound->cost != UINT64_MAX; pieces = lo_next_piece(pieces)) {
        LO_TRY(lo_can_order(o, pieces, &can));
        if (can)
            continue;
        if ((size_t)(o->end - o->top) <= o->game->cells)
            return LO_OVER_BUDGET;
        bool shared = false;
        uint16_t *helpers = push_helpers(c, pieces, since, &shared);
        lo_price cheapest = LO_UNREACHABLE;
        for (size_t i = 1; i <= *helpers; i++)
            if (lo_price_compare(pair_price(c, helpers[i]), cheapest) < 0)
                cheapest = pair_price(c, helpers[i]);
        *bound = !*helpers ? LO_UNREACHABLE : shared ? *bound : lo_price_plus(*bound, cheapest);
        if (!*fewest || *helpers < **fewest)
            *fewest =
                memmove(*fewest ? *fewest : helpers, helpers, (1U + *helpers) * sizeof *helpers);
        o->top = lo_next_piece(*fewest);
    }
    return LO_FINISHED;
}

static lo_ending offer(climber *c)
{
    LO_TRY(lo_put_in_order(&c->orderer, &c->line));
    lo_play_offer(c->play, &c->line);
    return LO_FINISHED;
}

static bool is_within_reach(climber *c, lo_price bound)
{
    if (lo_price_compare(bound, c->play->price) >= 0 || lo_play_is_settled(c->play) ||
        bound.presses > c->most_presses)
        return false;
    if (lo_price_compare(bound, c->limit) <= 0)
        return true;
    c->beyond = lo_price_compare(bound, c->beyond) < 0 ? bound : c->beyond;
    return false;
}

static lo_ending branch(climber *c, lo_price price, unsigned depth)
{
    lo_orderer *o = &c->orderer;
    uint16_t *top = o->top, *helpers = NULL;
    lo_price bound = price;
    if (!is_within_reach(c, price))
        return LO_FINISHED;
    LO_TRY(depth < DEEPEST ? find_stuck(c, &helpers, &bound) : LO_OVER_BUDGET);
    if (!helpers)
        LO_TRY(offer(c));
    size_t taken = 0;
    while (helpers && taken < *helpers && is_within_reach(c, bound)) {
        uint16_t helper = helpers[++taken];
        o->presses[helper] += 2;
        LO_TRY(branch(c, lo_price_plus(price, pair_price(c, helper)), depth + 1));
        o->presses[helper] -= 2;
        c->barred[helper] = 1;
    }
    while (taken > 0)
        c->barred[helpers[taken--]] = 0;
    o->top = top;
    return LO_FINISHED;
}

static lo_price start_from(climber *c, const uint64_t *solution)
{
    lo_price price = {0};
    for (size_t cell = 0; cell < c->play->game->cells; cell++)
        if ((c->orderer.presses[cell] = lo_bit(solution, cell)))
            price = lo_price_plus(price, lo_game_price(c->play->game, cell));
    return price;
}

/* Passes over the free solutions in a Gray code, each time with a higher limit. */
static lo_ending climb(climber *c)
{
    lo_play_state *play = c->play;
    size_t dimension = play->dimension <= LO_ENUMERATED_AT_LAST ? play->dimension : 0;
    uint64_t first_cost = play->floor.cost;
    LO_WORKSPACE(play->searcher->ctx, uint64_t, walker, play->words);
    for (c->limit = play->floor; !lo_play_is_settled(play);) {
        c->beyond = LO_UNREACHABLE;
        memcpy(walker, play->solution, play->words * sizeof *walker);
        for (uint64_t step = 1; step <= (uint64_t)1 << dimension && !lo_play_is_settled(play);
             step++) {
            uint64_t presses = lo_words_weight(walker, play->words);
            if (play->game->costs || is_within_reach(c, (lo_price){presses, presses}))
                LO_TRY(branch(c, start_from(c, walker), 0));
            if (lo_lowest_bit(step) < dimension)
                lo_words_xor(walker, play->solution + (1 + lo_lowest_bit(step)) * play->words,
                             play->words);
            LO_TRY(lo_spend(play->searcher, 8 + (play->game->costs ? play->game->cells : 0)));
            if (play->searcher->spent > c->orderer.limit)
                return LO_OVER_BUDGET;
        }
        if (dimension == play->dimension && !lo_play_is_settled(play))
            lo_play_raise_floor(play, lo_price_compare(c->beyond, play->price) < 0 ? c->beyond
                                                                                   : play->price);
        if (c->beyond.cost == UINT64_MAX)
            break;
        c->limit = c->beyond;
        c->limit.cost += play->game->costs ? (c->beyond.cost - first_cost) / 4 : 0;
    }
    return LO_FINISHED;
}

static bool reads_earlier(const uint64_t *a, const uint64_t *b, size_t words)
{
    for (size_t i = 0; i < words; i++)
        if (a[i] != b[i])
            return b[i] >> lo_lowest_bit(a[i] ^ b[i]) & 1U;
    return false;
}

/* Each free solution that reads earlier than the best gets a search of its own, for any line at the
 * settled price. */
static lo_ending break_tie(climber *c)
{
    lo_play_state *play = c->play, *rival = &c->rival;
    *rival = *play;
    size_t words = play->words;
    LO_WORKSPACE(play->searcher->ctx, uint64_t, walker, 2 * words);
    uint64_t *first = walker + words;
    memcpy(walker, play->solution, words * sizeof *walker);
    for (size_t i = 0; i < play->best.count; i++)
        lo_bit_flip(first, play->best.moves[i]);
    rival->best = (lo_line){0};
    LO_FREE_AT_END(play->searcher->ctx, rival->best.moves);
    c->play = rival;
    c->limit = play->price;
    c->most_presses = play->price.presses;
    for (uint64_t step = 1; step <= (uint64_t)1 << play->dimension; step++) {
        rival->price = LO_UNREACHABLE;
        if (reads_earlier(walker, first, words) &&
            lo_words_weight(walker, words) <= c->most_presses) {
            LO_TRY(branch(c, start_from(c, walker), 0));
            play->searcher->spent += play->game->cells;
        }
        if (lo_play_is_settled(rival)) {
            play->price = LO_UNREACHABLE;
            lo_play_offer(play, &rival->best);
            memcpy(first, walker, words * sizeof *first);
        }
        if (lo_lowest_bit(step) < play->dimension)
            lo_words_xor(walker, play->solution + (1 + lo_lowest_bit(step)) * words, words);
        LO_TRY(lo_spend(play->searcher, 8));
        if (play->searcher->spent > c->orderer.limit)
            return LO_OVER_BUDGET;
    }
    play->is_first = true;
    return LO_FINISHED;
}

/* Takes a helper that frees its piece, or failing that, any. */
static lo_ending add_a_pair(climber *c, const uint16_t *helpers, lo_price *price)
{
    lo_orderer *o = &c->orderer;
    uint64_t draw = lo_random_next(&c->play->searcher->random) >> 1;
    uint16_t helper = 0, *top = o->top, *piece = NULL;
    bool can = false;
    for (size_t i = 0; i < *helpers && !can; i++, o->top = top) {
        helper = helpers[1 + (draw + i) % *helpers];
        o->presses[helper] += 2;
        LO_TRY(lo_find_pieces(o, &helper, 1, &piece));
        LO_TRY(lo_can_order(o, piece, &can));
        o->presses[helper] -= 2;
    }
    o->presses[helper] += 2;
    *price = lo_price_plus(*price, pair_price(c, helper));
    return LO_FINISHED;
}

static lo_ending guess(climber *c)
{
    lo_play_state *play = c->play;
    c->limit = LO_UNREACHABLE;
    while (!lo_play_is_settled(play)) {
        lo_price price = start_from(c, play->solution), bound = price;
        uint16_t *helpers = NULL;
        for (;; bound = price) {
            c->orderer.top = c->orderer.stack;
            LO_TRY(find_stuck(c, &helpers, &bound));
            if (!helpers || !is_within_reach(c, bound))
                break;
            LO_TRY(add_a_pair(c, helpers, &price));
        }
        if (!helpers)
            LO_TRY(offer(c));
    }
    return LO_FINISHED;
}

static lo_ending run(lo_play_state *play, uint64_t budget, lo_ending (*method)(climber *c))
{
    lo_context *ctx = play->searcher->ctx;
    LO_WORKSPACE(ctx, uint8_t, barred, play->game->cells);
    LO_WORKSPACE(ctx, uint64_t, claimed, play->game->cells);
    climber c = {play, .barred = barred, .claimed = claimed, .most_presses = UINT64_MAX};
    LO_FREE_AT_END(ctx, c.orderer.memory);
    LO_FREE_AT_END(ctx, c.line.moves);
    LO_TRY(lo_orderer_init(&c.orderer, play, budget));
    return method(&c);
}

lo_ending lo_play_try_repeats(lo_play_state *play, uint64_t budget)
{
    return run(play, budget, climb);
}

lo_ending lo_play_break_tie(lo_play_state *play, uint64_t budget)
{
    return run(play, budget, break_tie);
}

lo_ending lo_play_guess_repeats(lo_play_state *play, uint64_t budget)
{
    return run(play, budget, guess);
}
