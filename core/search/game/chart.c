/* What is read from a chart: prices, lines, and states to start from. */
#include "search/game/chart.h"

bool lo_chart_fits(const lo_game *game, uint64_t *states)
{
    *states = 1;
    for (size_t light = 0; light < game->lights && *states <= LO_MAX_CHARTED_STATES; light++)
        *states *= game->states;
    return *states <= LO_MAX_CHARTED_STATES;
}

lo_status lo_chart_whole(lo_context *ctx, lo_chart *chart, const lo_game *game, bool with_costs)
{
    return lo_status_without_answer(ctx, lo_chart_make(ctx, chart, game, with_costs, NULL, NULL));
}

void lo_chart_clear(lo_context *ctx, lo_chart *chart)
{
    for (size_t plane = 0; plane < LO_MOST_CHARTED; plane++)
        lo_free(ctx, chart->planes[plane]);
    lo_free(ctx, chart->reached);
    lo_free(ctx, chart->layers);
    *chart = (lo_chart){0};
}

lo_price lo_chart_price(const lo_chart *chart, const uint8_t *lights)
{
    size_t place = lo_chart_place(chart, lights), layer = 0;
    if (!lo_bit(chart->reached, place))
        return LO_UNREACHABLE;
    for (size_t plane = 0; plane < LO_MOST_CHARTED && chart->planes[plane]; plane++)
        layer |= (size_t)lo_bit(chart->planes[plane], place) << plane;
    return chart->layers[layer].price;
}

/* Makes the first move that keeps to a best line, trying the last move again before any other. */
static lo_ending step_closer(lo_play_state *play, const lo_chart *chart, bool with_costs,
                             uint8_t *lights, lo_line *line)
{
    const lo_game *game = play->game;
    uint8_t *after = lights + game->cells;
    lo_price left = lo_chart_price(chart, lights);
    size_t moves = lo_move_count(game), first = line->count ? line->moves[line->count - 1] : 0;
    for (size_t i = 0; i < moves; i++) {
        size_t move = (first + i) % moves;
        if (!lo_game_has_move(game, move) ||
            !lo_game_try(game, move, memcpy(after, lights, game->cells)))
            continue;
        lo_price own = with_costs ? lo_game_price(game, move) : (lo_price){1, 1};
        if (lo_price_compare(lo_chart_price(chart, after), lo_price_minus(left, own)) == 0) {
            memcpy(lights, after, game->cells);
            return lo_line_add(play->searcher->ctx, line, move);
        }
    }
    return LO_BROKEN;
}

static lo_ending follow(lo_play_state *play, const lo_chart *chart, bool with_costs)
{
    lo_context *ctx = play->searcher->ctx;
    lo_price price = lo_chart_price(chart, play->start);
    if (price.cost == UINT64_MAX) {
        play->floor = LO_UNREACHABLE;
        return LO_FINISHED;
    }
    LO_WORKSPACE(ctx, uint8_t, lights, 2 * play->game->cells);
    lo_line line = {0};
    LO_FREE_AT_END(ctx, line.moves);
    memcpy(lights, play->start, play->game->cells);
    for (size_t done = 0; line.count < price.presses;) {
        LO_TRY(step_closer(play, chart, with_costs, lights, &line));
        LO_TRY(lo_ending_of(lo_pace(ctx, &done, 64 * play->game->buttons)));
    }
    price.cost = with_costs ? price.cost : price.presses * play->searcher->tariff.cheapest;
    lo_play_raise_floor(play, price);
    lo_play_offer(play, &line);
    return LO_FINISHED;
}

lo_ending lo_follow_chart(lo_play_state *play, const lo_chart *chart)
{
    return follow(play, chart, true);
}

lo_ending lo_play_by_chart(lo_play_state *play, lo_chart *chart, bool with_costs)
{
    lo_searcher *searcher = play->searcher;
    LO_TRY(lo_chart_make(searcher->ctx, chart, play->game, with_costs, play->start, searcher));
    return follow(play, chart, with_costs);
}

/* The states of one word that are in a layer. */
static uint64_t word_of_layer(const lo_chart *chart, size_t layer, size_t word)
{
    uint64_t states = chart->reached[word];
    for (size_t plane = 0; plane < LO_MOST_CHARTED && chart->planes[plane] && states; plane++)
        states &= layer >> plane & 1 ? chart->planes[plane][word] : ~chart->planes[plane][word];
    return states;
}

static size_t place_in_layer(const lo_chart *chart, size_t layer, uint64_t skipped)
{
    size_t word = 0;
    uint64_t states = word_of_layer(chart, layer, 0);
    for (; skipped >= lo_popcount(states); states = word_of_layer(chart, layer, ++word))
        skipped -= lo_popcount(states);
    for (; skipped > 0; skipped--)
        states &= states - 1;
    return 64 * word + lo_lowest_bit(states);
}

static uint64_t states_within(const lo_chart_layer *layer, uint64_t least, uint64_t most)
{
    return layer->price.presses >= least && layer->price.presses <= most ? layer->states : 0;
}

void lo_chart_pick(const lo_chart *chart, uint64_t least, uint64_t most, uint64_t draw,
                   uint8_t *lights)
{
    uint64_t all = 0;
    size_t layer = 0;
    for (size_t i = 0; i < chart->count; i++)
        all += states_within(&chart->layers[i], least, most);
    for (draw %= lo_most(all, 1); draw >= states_within(&chart->layers[layer], least, most);
         layer++)
        draw -= states_within(&chart->layers[layer], least, most);
    size_t place = place_in_layer(chart, layer, draw);
    for (size_t light = chart->lights; light-- > 0; place %= chart->weight[light])
        lights[chart->cell_of[light]] = (uint8_t)(place / chart->weight[light]);
}
