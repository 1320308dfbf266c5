#include "search/stops/hunt.h"

enum { MOST_BYTES = 256 << 20, FIRST_SLOTS = 256, GUESS_WEIGHT = 4 };

/* A state, and the best way to it so far. After it come its net counts, and then its lights. */
typedef struct {
    uint64_t hash;
    lo_price made;
    uint32_t runs, parent;
    uint16_t move, times; /* the last run */
    bool closed;
} node;

_Static_assert(2 * LO_MAX_GRAPH <= UINT16_MAX, "moves are numbered in 16 bits");

/* A node that waits. The least rank goes first, and of those the one that is furthest on. */
typedef struct {
    lo_price rank;
    uint32_t runs, depth, node;
} waiting;

typedef struct {
    lo_play_state *play;
    const lo_guide *guide;
    lo_quarry quarry;
    size_t stride;
    char *nodes;
    size_t count, capacity;
    uint32_t *slots; /* a hash table of nodes, each plus 1 */
    size_t slot_count;
    waiting *heap;
    size_t heap_count, heap_capacity;
    uint64_t *move_hashes; /* a state's hash is the sum of its lights, each times a number */
    node *spare;           /* the state being tried */
} hunter;

static node *node_at(const hunter *h, size_t index)
{
    return (node *)(h->nodes + index * h->stride);
}

static int32_t *net_of(node *n)
{
    return (int32_t *)(n + 1);
}

static uint8_t *lights_of(const hunter *h, node *n)
{
    return (uint8_t *)(net_of(n) + h->play->game->buttons);
}

/* ---- The heap ---- */

static bool goes_before(const waiting *a, const waiting *b)
{
    int order = lo_price_compare(a->rank, b->rank);
    if (order != 0 || a->runs != b->runs)
        return order ? order < 0 : a->runs < b->runs;
    return a->depth != b->depth ? a->depth > b->depth : a->node > b->node;
}

static lo_ending push(hunter *h, waiting next)
{
    if (h->heap_count == h->heap_capacity)
        LO_TRY(lo_ending_of(lo_grow(h->play->searcher->ctx, &h->heap, h->heap_count,
                                    &h->heap_capacity, sizeof *h->heap)));
    size_t at = h->heap_count++;
    for (; at > 0 && goes_before(&next, &h->heap[(at - 1) / 2]); at = (at - 1) / 2)
        h->heap[at] = h->heap[(at - 1) / 2];
    h->heap[at] = next;
    return LO_FINISHED;
}

static waiting pop(hunter *h)
{
    waiting first = h->heap[0], last = h->heap[--h->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < h->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < h->heap_count && goes_before(&h->heap[child + 1], &h->heap[child]);
        if (!goes_before(&h->heap[child], &last))
            break;
        h->heap[at] = h->heap[child];
    }
    h->heap[at] = last;
    return first;
}

/* ---- The states ---- */

/* The slot that has the state, or else the empty one where it would go. */
static uint32_t *slot_of(const hunter *h, node *sought)
{
    for (size_t at = (size_t)(sought->hash >> 32);; at++) {
        uint32_t *slot = &h->slots[at & (h->slot_count - 1)];
        if (!*slot)
            return slot;
        node *held = node_at(h, *slot - 1);
        if (held->hash == sought->hash &&
            memcmp(lights_of(h, held), lights_of(h, sought), h->play->game->cells) == 0)
            return slot;
    }
}

static lo_ending make_room(hunter *h)
{
    lo_searcher *searcher = h->play->searcher;
    if (h->count < h->capacity)
        return LO_FINISHED;
    if (h->count * h->stride > MOST_BYTES / 2)
        return LO_OVER_BUDGET;
    LO_TRY(lo_ending_of(lo_grow(searcher->ctx, &h->nodes, h->count, &h->capacity, h->stride)));
    if (2 * h->capacity <= h->slot_count)
        return LO_FINISHED;
    lo_free(searcher->ctx, h->slots);
    h->slot_count = lo_most(FIRST_SLOTS, (size_t)4 << lo_highest_bit(h->capacity));
    if (!(h->slots = lo_alloc_zeroed(searcher->ctx, h->slot_count, sizeof *h->slots)))
        return LO_NO_ROOM;
    for (uint32_t i = 0; i < h->count; i++) {
        *slot_of(h, node_at(h, i)) = i + 1;
        LO_TRY(lo_spend(searcher, 16));
    }
    return LO_FINISHED;
}

static bool is_better_way(const hunter *h, const node *found, const node *known)
{
    int order = lo_price_compare(found->made, known->made);
    return order ? order < 0 : h->quarry == LO_HUNT_TIDIEST && found->runs < known->runs;
}

/* Keeps the spare state in its slot, for which there must be room. */
static lo_ending keep(hunter *h, uint32_t *slot, lo_outlook ahead)
{
    node *found = h->spare;
    if (!*slot)
        *slot = (uint32_t)++h->count;
    memcpy(node_at(h, *slot - 1), found, h->stride);
    waiting next = {lo_price_plus(found->made, ahead.price), 0, (uint32_t)found->made.presses,
                    *slot - 1};
    if (h->quarry == LO_HUNT_TIDIEST)
        next.runs = (uint32_t)lo_least(found->runs + ahead.runs, UINT32_MAX);
    if (h->quarry == LO_HUNT_ANY)
        next.rank =
            (lo_price){ahead.price.presses ? GUESS_WEIGHT * ahead.guess + next.depth : 0, 0};
    return push(h, next);
}

/* Whether a line through the spare state could be of use. If not, nor could one further on. */
static bool is_promising(const hunter *h, lo_outlook ahead)
{
    if (ahead.price.cost == UINT64_MAX)
        return false;
    int order = lo_price_compare(lo_price_plus(h->spare->made, ahead.price), h->play->price);
    return order < 0 || (order == 0 && h->quarry == LO_HUNT_TIDIEST);
}

/* Where every count is fixed and the best line makes no more, no move against them can be of use.
 */
static bool only_wastes(const hunter *h, node *from, size_t move, bool has_slack)
{
    const lo_game *game = h->play->game;
    return !has_slack && net_of(from)[lo_button_of(game, move)] * lo_way_of(game, move) <= 0;
}

/* In the hunt for the tidiest line, a step is a whole run of one move. */
static lo_ending try_run(hunter *h, uint32_t parent, size_t move, bool has_slack)
{
    const lo_game *game = h->play->game;
    node *next = memcpy(h->spare, node_at(h, parent), h->stride);
    *next = (node){next->hash, next->made, next->runs + 1, parent, (uint16_t)move, 0, false};
    do {
        if (only_wastes(h, next, move, has_slack) || !lo_game_try(game, move, lights_of(h, next)))
            break;
        next->times++;
        next->hash += h->move_hashes[move];
        next->made = lo_price_plus(next->made, lo_game_price(game, move));
        net_of(next)[lo_button_of(game, move)] -= lo_way_of(game, move);
        LO_TRY(make_room(h));
        uint32_t *slot = slot_of(h, next);
        const node *known = *slot ? node_at(h, *slot - 1) : NULL;
        if (known && is_better_way(h, known, next))
            break; /* a new run from there does as well as the rest of this one */
        if (known && (known->closed || !is_better_way(h, next, known)))
            continue;
        lo_outlook ahead = lo_look_ahead(h->guide, lights_of(h, next), net_of(next));
        if (!is_promising(h, ahead))
            break;
        LO_TRY(keep(h, slot, ahead));
    } while (h->quarry == LO_HUNT_TIDIEST);
    return lo_spend(h->play->searcher, h->stride / 8 + next->times * (48 + h->stride / 2));
}

static lo_ending expand(hunter *h, uint32_t index, bool has_slack)
{
    const lo_game *game = h->play->game;
    size_t moves = lo_move_count(game), last = node_at(h, index)->move;
    bool may_repeat = h->quarry != LO_HUNT_TIDIEST || index == 0;
    /* The last move comes last, and so is the first to be followed among equals. */
    for (size_t i = 1; i < moves + may_repeat; i++) {
        size_t move = last + i < moves ? last + i : last + i - moves;
        if (lo_game_has_move(game, move) && !only_wastes(h, node_at(h, index), move, has_slack))
            LO_TRY(try_run(h, index, move, has_slack));
    }
    return LO_FINISHED;
}

static lo_ending take_line(hunter *h, size_t index)
{
    lo_play_state *play = h->play;
    lo_line line = {0};
    LO_FREE_AT_END(play->searcher->ctx, line.moves);
    for (; index > 0; index = node_at(h, index)->parent)
        for (unsigned i = 0; i < node_at(h, index)->times; i++)
            LO_TRY(lo_line_add(play->searcher->ctx, &line, node_at(h, index)->move));
    lo_line_reverse(&line);
    play->price = LO_UNREACHABLE; /* it is no worse, and may only be tidier */
    lo_play_offer(play, &line);
    play->is_first = h->quarry == LO_HUNT_TIDIEST;
    return LO_FINISHED;
}

static lo_ending run(hunter *h, uint64_t limit)
{
    lo_play_state *play = h->play;
    lo_outlook ahead = lo_look_ahead(h->guide, lights_of(h, h->spare), net_of(h->spare));
    bool has_slack = !lo_counts_suffice(h->guide, play->price);
    LO_TRY(make_room(h));
    if (is_promising(h, ahead))
        LO_TRY(keep(h, slot_of(h, h->spare), ahead));
    while (h->heap_count > 0) {
        waiting next = pop(h);
        node *reached = node_at(h, next.node);
        if (reached->closed)
            continue;
        reached->closed = true;
        if (h->quarry != LO_HUNT_ANY)
            lo_play_raise_floor(play, next.rank);
        if (h->quarry == LO_HUNT_ANY ? next.rank.cost == 0
                                     : next.rank.presses == reached->made.presses)
            return take_line(h, next.node);
        if (h->quarry == LO_HUNT_SHORTEST && lo_play_is_settled(play))
            return LO_FINISHED;
        LO_TRY(play->searcher->spent > limit ? LO_OVER_BUDGET : expand(h, next.node, has_slack));
    }
    play->floor = play->price;
    return LO_FINISHED;
}

static void hash_moves(const lo_game *game, uint64_t *hashes)
{
    const lo_links links = game->lights_of;
    for (size_t move = 0; move < lo_move_count(game); move++) {
        size_t button = lo_button_of(game, move);
        for (uint32_t i = links.first[button]; i < links.first[button + 1]; i++)
            hashes[move] += (uint64_t)(lo_way_of(game, move) * game->steps[i]) *
                            lo_random_next(&(lo_random){links.reach[i]});
    }
}

lo_ending lo_hunt(lo_play_state *play, const lo_guide *guide, lo_quarry quarry, uint64_t budget)
{
    const lo_game *game = play->game;
    lo_context *ctx = play->searcher->ctx;
    size_t words = (sizeof(node) + game->buttons * sizeof(int32_t) + game->cells + 7) / 8;
    LO_WORKSPACE(ctx, uint64_t, spare, words);
    LO_WORKSPACE(ctx, uint64_t, move_hashes, lo_move_count(game));
    hunter h = {play, guide, quarry, 8 * words, .move_hashes = move_hashes, .spare = (node *)spare};
    LO_FREE_AT_END(ctx, h.nodes);
    LO_FREE_AT_END(ctx, h.slots);
    LO_FREE_AT_END(ctx, h.heap);
    hash_moves(game, move_hashes);
    memcpy(net_of(h.spare), guide->counts->net, game->buttons * sizeof(int32_t));
    memcpy(lights_of(&h, h.spare), play->start, game->cells);
    return run(&h, play->searcher->spent + budget);
}
