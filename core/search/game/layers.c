/* Makes a chart by Dijkstra's method, a word of states at a time. Each move has one price, so it
 * takes the finished layers in their own order, and no heap is needed: the next layer comes from
 * the moves whose next layer, plus their price, is the least. Without costs that is a breadth-first
 * search. */
#include "search/game/chart.h"

enum { LEAST_ROW_BITS = 2048 };

/* The states in which each light lies in a range. The targets are such, and under either rule so
 * are the states in which a move may end. */
typedef struct {
    int least[LO_MOST_CHARTED], most[LO_MOST_CHARTED];
} box;

/* A box, as the states in a row that it has, and the rows that have them. */
typedef struct {
    uint64_t *in_row;
    uint8_t *rows;
} box_table;

/* A move, taken back. */
typedef struct {
    lo_price price;
    box_table ends;
    int64_t
        shift; /* how many bits on it goes; in lit-only play, the bits of a place that it flips */
    size_t layer; /* the next that it is to be taken back from */
} undoing;

/* The states of a layer that share a word. */
typedef struct {
    uint64_t states;
    uint32_t word;
    uint16_t row, column;
} clump;

typedef struct {
    lo_context *ctx;
    lo_chart *chart;
    lo_searcher *searcher;
    size_t words, done;
    uint8_t *flags; /* room for a row, a byte to each state */
    undoing *moves;
    size_t move_count;

    uint64_t *next;    /* the layer in hand */
    uint32_t *touched; /* its words that are not zero */
    size_t touched_count;
    clump *clumps; /* of the layers that some move has yet to take */
    size_t clump_count, clump_capacity;
    uint64_t dropped; /* clumps that came before those */
} charter;

static void lay_out(lo_chart *chart, const lo_game *game)
{
    *chart = (lo_chart){game, .row_bits = 1, .rows = 1};
    for (uint32_t cell = 0; cell < game->cells; cell++) {
        if (!(game->traits[cell] & LO_HAS_LIGHT))
            continue;
        chart->cell_of[chart->lights] = cell;
        if (chart->row_bits < LEAST_ROW_BITS) {
            chart->weight[chart->lights++] = chart->row_bits;
            chart->row_bits *= game->states;
            chart->row_lights++;
        } else {
            chart->weight[chart->lights++] = 64 * lo_words_for(chart->row_bits) * chart->rows;
            chart->rows *= game->states;
        }
    }
    chart->row_words = lo_words_for(chart->row_bits);
}

static lo_ending spend(charter *c, size_t work)
{
    return c->searcher ? lo_spend(c->searcher, work)
                       : lo_ending_of(lo_pace(c->ctx, &c->done, work));
}

/* ---- Boxes ---- */

static box whole_box(const lo_chart *chart)
{
    box all = {0};
    for (size_t light = 0; light < chart->lights; light++)
        all.most[light] = (int)chart->game->states - 1;
    return all;
}

/* A flag for each choice of values of these lights, the first running fastest. */
static void flag_box(const box *within, size_t first, size_t end, unsigned states, uint8_t *flags)
{
    flags[0] = 1;
    for (size_t light = first, size = 1; light < end; light++, size *= states)
        for (int value = (int)states - 1; value >= 0; value--) {
            if (value >= within->least[light] && value <= within->most[light])
                memmove(flags + (size_t)value * size, flags, size);
            else
                memset(flags + (size_t)value * size, 0, size);
        }
}

static lo_ending tabulate(charter *c, const box *within, box_table table)
{
    const lo_chart *chart = c->chart;
    flag_box(within, chart->row_lights, chart->lights, chart->game->states, table.rows);
    flag_box(within, 0, chart->row_lights, chart->game->states, c->flags);
    uint8_t *bytes = (uint8_t *)table.in_row;
    for (size_t i = 0; i < 8 * chart->row_words; i++) {
        uint64_t eight;
        memcpy(&eight, c->flags + 8 * i, sizeof eight);
        bytes[i] = (uint8_t)(eight * 0x0102040810204080U >> 56); /* the lowest bit of each byte */
    }
    return spend(c, chart->row_bits / 4 + chart->rows);
}

static size_t light_of(const lo_chart *chart, size_t cell)
{
    size_t light = 0;
    while (chart->cell_of[light] != cell)
        light++;
    return light;
}

/* The two rules of legality, seen from the state after the move. */
static box box_after(const lo_chart *chart, size_t move, int64_t *shift)
{
    const lo_game *game = chart->game;
    const lo_links links = game->lights_of;
    size_t button = lo_button_of(game, move);
    box ends = whole_box(chart);
    for (uint32_t i = links.first[button]; i < links.first[button + 1]; i++) {
        size_t light = light_of(chart, links.reach[i]);
        int step = game->stops ? lo_way_of(game, move) * game->steps[i] : -1;
        *shift -= step * (int64_t)chart->weight[light];
        if (game->stops)
            (step > 0 ? ends.least : ends.most)[light] += step;
    }
    if (!game->stops) {
        size_t own = light_of(chart, button);
        ends.least[own] = ends.most[own] = !(game->traits[button] & LO_FLIPS_ITSELF);
    }
    return ends;
}

/* ---- Layers ---- */

static inline void reach(charter *c, size_t word, uint64_t states)
{
    uint64_t fresh = states & ~c->chart->reached[word];
    c->touched[c->touched_count] = (uint32_t)word;
    c->touched_count += (fresh != 0) & (c->next[word] == 0);
    c->next[word] |= fresh;
}

static lo_ending reach_targets(charter *c, box_table table)
{
    const lo_chart *chart = c->chart;
    const lo_game *game = chart->game;
    for (int raised = 0; raised < (game->uniform ? (int)game->states : 1); raised++) {
        box targets = whole_box(chart);
        for (size_t light = 0; light < chart->lights; light++)
            if (lo_game_heeds(game, chart->cell_of[light]))
                targets.least[light] = targets.most[light] =
                    game->target[chart->cell_of[light]] + raised;
        LO_TRY(tabulate(c, &targets, table));
        for (size_t row = 0; row < chart->rows; row++)
            for (size_t i = 0; table.rows[row] && i < chart->row_words; i++)
                reach(c, row * chart->row_words + i, table.in_row[i]);
    }
    return LO_FINISHED;
}

/* Moves each bit of a word to its index xor the lowest six of the flips. */
static inline uint64_t permute(uint64_t word, uint64_t flips)
{
    static const uint64_t lower[] = {0x5555555555555555U, 0x3333333333333333U, 0x0F0F0F0F0F0F0F0FU,
                                     0x00FF00FF00FF00FFU, 0x0000FFFF0000FFFFU, 0x00000000FFFFFFFFU};
    for (uint64_t left = flips % 64; left; left &= left - 1) {
        unsigned bit = lo_lowest_bit(left);
        word = (word & lower[bit]) << (1U << bit) | (word >> (1U << bit) & lower[bit]);
    }
    return word;
}

/* A shift parts a word's states between two words. Only a part that is empty can miss the table. */
static void undo(charter *c, const undoing *move, const clump *from, const clump *end)
{
    charter own = *c; /* which no write to a table can change */
    const undoing m = *move;
    bool stops = c->chart->game->stops;
    unsigned up = (unsigned)(m.shift & 63);
    size_t hop = (size_t)((m.shift - up) / 64);
    for (; from < end; from++) {
        uint64_t states = m.ends.rows[from->row] ? from->states & m.ends.in_row[from->column] : 0;
        if (!states)
            continue;
        if (!stops) {
            reach(&own, from->word ^ hop, permute(states, up));
            continue;
        }
        uint64_t low = states << up, high = states >> 1 >> (63 - up);
        reach(&own, low ? from->word + hop : from->word, low);
        reach(&own, high ? from->word + hop + 1 : from->word, high);
    }
    c->touched_count = own.touched_count;
}

static lo_ending undo_layer(charter *c, undoing *move)
{
    enum { STRETCH = 4096 };
    const lo_chart *chart = c->chart;
    size_t at = (size_t)(chart->layers[move->layer++].first_clump - c->dropped);
    size_t end = move->layer < chart->count
                     ? (size_t)(chart->layers[move->layer].first_clump - c->dropped)
                     : c->clump_count;
    for (size_t count; at < end; at += count) {
        count = lo_least(STRETCH, end - at);
        undo(c, move, c->clumps + at, c->clumps + at + count);
        LO_TRY(spend(c, 4 * count));
    }
    return LO_FINISHED;
}

/* Drops the clumps that every move has taken, and makes room for those of the layer in hand. */
static lo_ending make_room(charter *c)
{
    const lo_chart *chart = c->chart;
    if (c->clump_count + c->touched_count <= c->clump_capacity)
        return LO_FINISHED;
    size_t oldest = chart->count;
    for (size_t i = 0; i < c->move_count; i++)
        oldest = lo_least(oldest, c->moves[i].layer);
    size_t dead = oldest < chart->count ? (size_t)(chart->layers[oldest].first_clump - c->dropped)
                                        : c->clump_count;
    size_t kept = c->clump_count - dead, needed = 2 * kept + c->touched_count;
    clump *room = c->clumps;
    if (needed > c->clump_capacity) {
        c->clump_capacity = needed + needed / 2;
        if (!(room = lo_alloc(c->ctx, c->clump_capacity, sizeof *room)))
            return LO_NO_ROOM;
    }
    if (kept > 0)
        memmove(room, c->clumps + dead, kept * sizeof *room);
    if (room != c->clumps)
        lo_free(c->ctx, c->clumps);
    c->clumps = room;
    c->clump_count = kept;
    c->dropped += dead;
    return LO_FINISHED;
}

/* A full layer is quicker to take in the order of its words. */
static void sort_touched(charter *c)
{
    if (c->touched_count < c->words / 32)
        return;
    c->touched_count = 0;
    for (uint32_t word = 0; word < c->words; word++) {
        c->touched[c->touched_count] = word;
        c->touched_count += c->next[word] != 0;
    }
}

static lo_ending close_layer(charter *c, lo_price price)
{
    lo_chart *chart = c->chart;
    size_t number = chart->count, count = c->touched_count;
    if (count == 0)
        return LO_FINISHED;
    LO_TRY(lo_ending_of(
        lo_grow(c->ctx, &chart->layers, number, &chart->capacity, sizeof *chart->layers)));
    uint64_t **top = &chart->planes[lo_highest_bit(number | 1)];
    if (!*top && !(*top = lo_alloc_zeroed(c->ctx, c->words, sizeof **top)))
        return LO_NO_ROOM;
    LO_TRY(make_room(c));
    sort_touched(c);
    lo_chart_layer layer = {price, 0, c->dropped + c->clump_count};
    for (size_t i = 0; i < count; i++) {
        uint32_t word = c->touched[i], row_words = (uint32_t)chart->row_words;
        uint64_t states = c->next[word];
        c->next[word] = 0;
        chart->reached[word] |= states;
        for (size_t left = number; left; left &= left - 1)
            chart->planes[lo_lowest_bit(left)][word] |= states;
        layer.states += lo_popcount(states);
        c->clumps[c->clump_count++] =
            (clump){states, word, (uint16_t)(word / row_words), (uint16_t)(word % row_words)};
    }
    chart->layers[chart->count++] = layer;
    chart->most_presses = lo_most(chart->most_presses, price.presses);
    c->touched_count = 0;
    return spend(c, 16 * count);
}

static lo_price price_before(const lo_chart *chart, const undoing *move)
{
    return move->layer < chart->count ? lo_price_plus(chart->layers[move->layer].price, move->price)
                                      : LO_UNREACHABLE;
}

static lo_ending find_layers(charter *c, const uint8_t *start)
{
    const lo_chart *chart = c->chart;
    for (lo_price price = {0}; price.cost != UINT64_MAX;) {
        LO_TRY(close_layer(c, price));
        if (start && lo_bit(chart->reached, lo_chart_place(chart, start)))
            break;
        price = LO_UNREACHABLE;
        for (size_t i = 0; i < c->move_count; i++)
            if (lo_price_compare(price_before(chart, &c->moves[i]), price) < 0)
                price = price_before(chart, &c->moves[i]);
        for (size_t i = 0; i < c->move_count && price.cost != UINT64_MAX; i++)
            if (lo_price_compare(price_before(chart, &c->moves[i]), price) == 0)
                LO_TRY(undo_layer(c, &c->moves[i]));
        LO_TRY(spend(c, 32 + 8 * c->move_count));
    }
    return LO_FINISHED;
}

lo_ending lo_chart_make(lo_context *ctx, lo_chart *chart, const lo_game *game, bool with_costs,
                        const uint8_t *start, lo_searcher *searcher)
{
    lay_out(chart, game);
    size_t words = chart->rows * chart->row_words, all_moves = lo_move_count(game);
    LO_WORKSPACE(ctx, undoing, moves, all_moves);
    LO_WORKSPACE(ctx, uint64_t, in_rows, (all_moves + 1) * chart->row_words);
    LO_WORKSPACE(ctx, uint8_t, rows, (all_moves + 1) * chart->rows);
    LO_WORKSPACE(ctx, uint8_t, flags, 64 * chart->row_words);
    LO_WORKSPACE(ctx, uint64_t, next, words);
    LO_WORKSPACE(ctx, uint32_t, touched, words + 1);
    if (!(chart->reached = lo_alloc_zeroed(ctx, words, sizeof *chart->reached)))
        return LO_NO_ROOM;
    charter c = {ctx, chart, searcher, words, 0, flags, moves, .next = next, .touched = touched};
    LO_FREE_AT_END(ctx, c.clumps);

    LO_TRY(reach_targets(&c, (box_table){in_rows, rows}));
    for (size_t move = 0; move < all_moves; move++) {
        if (!lo_game_has_move(game, move))
            continue;
        undoing *own = &moves[c.move_count++];
        own->price = with_costs ? lo_game_price(game, move) : (lo_price){1, 1};
        own->ends = (box_table){in_rows + c.move_count * chart->row_words,
                                rows + c.move_count * chart->rows};
        box ends = box_after(chart, move, &own->shift);
        LO_TRY(tabulate(&c, &ends, own->ends));
    }
    return find_layers(&c, start);
}
