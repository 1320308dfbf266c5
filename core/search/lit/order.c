#include "search/lit/order.h"

_Static_assert(LO_MAX_LIT_ONLY <= UINT16_MAX, "buttons are numbered in 16 bits");

enum { STACK = 1 << 17, MOST_PRESSES = 400 /* in a piece; it bounds the recursion */ };

static bool is_symmetric(const lo_game *game)
{
    const lo_links a = game->lights_of, b = game->buttons_of;
    for (size_t cell = 0; cell < game->cells; cell++) {
        if (!(game->traits[cell] & LO_HAS_BUTTON))
            continue;
        uint32_t j = b.first[cell];
        for (uint32_t i = a.first[cell]; i < a.first[cell + 1]; i++)
            if ((game->traits[a.reach[i]] & LO_HAS_BUTTON) &&
                (j == b.first[cell + 1] || b.reach[j++] != a.reach[i]))
                return false;
        if (j < b.first[cell + 1])
            return false;
    }
    return true;
}

lo_ending lo_orderer_init(lo_orderer *orderer, const lo_play_state *play, uint64_t budget)
{
    size_t cells = play->game->cells, size = lo_least(budget / 256 + 1, 1 << 20);
    size_t stack = lo_least(STACK, 4 * cells * cells + budget / 64) + 4 * cells;
    size_t zeroed = size * sizeof(lo_remembered) + cells * (sizeof(uint64_t) + sizeof(uint16_t));
    lo_remembered *memory = lo_alloc(play->searcher->ctx, zeroed + 2 * stack + cells, 1);
    if (!memory)
        return LO_NO_ROOM;
    *orderer = (lo_orderer){play->game,
                            play->searcher,
                            play->searcher->spent + budget,
                            is_symmetric(play->game),
                            .memory = memory,
                            .memory_size = size};
    orderer->seen = (uint64_t *)(memory + size);
    orderer->presses = (uint16_t *)(orderer->seen + cells);
    orderer->stack = orderer->top = orderer->presses + cells;
    orderer->end = orderer->stack + stack;
    orderer->lights = memcpy(orderer->end, play->start, cells);
    return lo_searcher_fill(play->searcher, memory, NULL, zeroed);
}

static size_t gather(lo_orderer *o, const lo_links *links, size_t button)
{
    for (uint32_t i = links->first[button]; i < links->first[button + 1]; i++) {
        uint32_t other = links->reach[i];
        if (o->presses[other] && o->seen[other] != o->round) {
            o->seen[other] = o->round;
            *o->top++ = (uint16_t)other;
        }
    }
    return links->first[button + 1] - links->first[button];
}

lo_ending lo_find_pieces(lo_orderer *o, const uint16_t *buttons, size_t count, uint16_t **pieces)
{
    if (o->searcher->spent > o->limit || (size_t)(o->end - o->top) <= 2 * o->game->cells)
        return LO_OVER_BUDGET;
    uint64_t links = 0;
    *pieces = o->top;
    o->round++;
    for (size_t i = 0; i < count; i++) {
        uint16_t button = buttons ? buttons[i] : (uint16_t)i;
        if (!o->presses[button] || o->seen[button] == o->round)
            continue;
        uint16_t *piece = o->top++;
        o->seen[button] = o->round;
        *o->top++ = button;
        for (const uint16_t *at = piece + 1; at < o->top; at++) {
            links += gather(o, &o->game->lights_of, *at);
            links += o->symmetric ? 0 : gather(o, &o->game->buttons_of, *at);
        }
        *piece = (uint16_t)(o->top - piece - 1);
    }
    *o->top++ = 0;
    return lo_spend(o->searcher, 16 + count + 6 * links);
}

/* A piece needs a first move and a last. With symmetric links, no legal move changes the parity of
 * Σ over linked pairs of r·r′ + Σ over buttons of (C(r, 2) if it flips itself, + r if it is off),
 * where r counts presses. That sum must end at 0. */
static bool might_be_ordered(const lo_orderer *o, const uint16_t *piece, size_t *total)
{
    const lo_links links = o->game->buttons_of;
    unsigned parity = 0, can_start = 0, can_end = 0;
    for (size_t at = 1; at <= *piece; at++) {
        unsigned button = piece[at], presses = o->presses[button], lit = o->lights[button];
        unsigned self = !!(o->game->traits[button] & LO_FLIPS_ITSELF), flips = 0, earlier = 0;
        for (uint32_t i = links.first[button]; i < links.first[button + 1]; i++) {
            flips += o->presses[links.reach[i]];
            earlier += links.reach[i] < button ? o->presses[links.reach[i]] : 0;
        }
        can_start |= lit;
        can_end |= (lit + flips + self) % 2;
        parity += presses * (earlier + 1 + lit) + self * (presses / 2);
        *total += presses;
    }
    return can_start && can_end && !(o->symmetric && parity % 2);
}

static lo_remembered key_of(const lo_orderer *o, const uint16_t *piece)
{
    lo_remembered found = {0};
    for (size_t at = 1; at <= *piece; at++) {
        lo_random hash = {(uint64_t)o->presses[piece[at]] << 17 | (uint64_t)piece[at] << 1 |
                          o->lights[piece[at]]};
        found.key[0] += 2 * lo_random_next(&hash);
        found.key[1] += lo_random_next(&hash);
    }
    return found;
}

/* Finds a legal first press of the piece that leaves the rest able to be ordered, or SIZE_MAX. */
static lo_ending find_first(lo_orderer *o, const uint16_t *piece, size_t *first)
{
    *first = SIZE_MAX;
    for (size_t at = 1; at <= *piece && *first == SIZE_MAX; at++) {
        uint16_t button = piece[at], *top = o->top, *rest = NULL;
        if (!o->lights[button])
            continue;
        lo_game_press(o->game, button, o->lights);
        o->presses[button]--;
        LO_TRY(lo_find_pieces(o, piece + 1, *piece, &rest));
        bool can = true;
        for (uint16_t *each = rest; can && *each; each = lo_next_piece(each))
            can = might_be_ordered(o, each, &(size_t){0});
        for (uint16_t *each = rest; can && *each; each = lo_next_piece(each))
            LO_TRY(lo_can_order(o, each, &can));
        o->top = top;
        o->presses[button]++;
        lo_game_press(o->game, button, o->lights);
        *first = can ? button : SIZE_MAX;
    }
    return LO_FINISHED;
}

lo_ending lo_can_order(lo_orderer *o, const uint16_t *piece, bool *can)
{
    size_t total = 0, first = SIZE_MAX;
    *can = might_be_ordered(o, piece, &total);
    if (!*can || total == 1)
        return LO_FINISHED;
    if (total > MOST_PRESSES)
        return LO_OVER_BUDGET;
    lo_remembered sought = key_of(o, piece), *slot = &o->memory[sought.key[1] % o->memory_size];
    if (slot->key[1] != sought.key[1] || (slot->key[0] ^ sought.key[0]) > 1) {
        LO_TRY(find_first(o, piece, &first));
        sought.key[0] |= first != SIZE_MAX;
        *slot = sought;
    }
    *can = slot->key[0] & 1U;
    return LO_FINISHED;
}

lo_ending lo_put_in_order(lo_orderer *o, lo_line *line)
{
    uint16_t *top = o->top, *pieces = NULL;
    uint64_t limit = o->limit;
    o->limit = UINT64_MAX;
    for (size_t made = SIZE_MAX; made != line->count; o->top = top) {
        made = line->count;
        LO_TRY(lo_find_pieces(o, NULL, o->game->cells, &pieces));
        for (size_t first = 0; *pieces; pieces = lo_next_piece(pieces)) {
            LO_TRY(find_first(o, pieces, &first));
            if (first == SIZE_MAX)
                return LO_BROKEN;
            LO_TRY(lo_line_add(o->searcher->ctx, line, first));
            lo_game_press(o->game, first, o->lights);
            o->presses[first]--;
        }
    }
    o->limit = limit;
    for (size_t i = 0; i < line->count; i++) {
        lo_game_press(o->game, line->moves[i], o->lights);
        o->presses[line->moves[i]]++;
    }
    return LO_FINISHED;
}
