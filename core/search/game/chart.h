/* A chart gives, for every state of a small game, the price of the best line from there to a
 * target. It is the one search of every state, for both rules of legality.
 *
 * The states of one price are a layer. Layers are found in order of price, back from the targets,
 * and each state's layer is kept as a number. */
#ifndef LO_SEARCH_GAME_CHART_H
#define LO_SEARCH_GAME_CHART_H

#include "search/game/game.h"

enum { LO_MOST_CHARTED = LO_MAX_LIT_ONLY_ANALYSIS }; /* lights, and bits in a layer's number */

typedef struct {
    lo_price price;
    uint64_t states;
    uint64_t first_clump; /* while the chart is being made */
} lo_chart_layer;

/* A state is a bit in a table. The first lights choose the bit in a row of whole words, and the
 * others choose the row. So a move takes all the states of a word the same way. */
typedef struct {
    const lo_game *game;
    size_t lights, row_lights;
    uint32_t cell_of[LO_MOST_CHARTED];
    size_t weight[LO_MOST_CHARTED]; /* how many bits further on a light's next value is */
    size_t row_bits, row_words, rows;

    uint64_t *reached;
    uint64_t *planes[LO_MOST_CHARTED]; /* plane p has bit p of the layers' numbers, or is NULL */
    lo_chart_layer *layers;
    size_t count, capacity;
    uint64_t most_presses; /* of any layer */
} lo_chart;

/* Whether the game has at most LO_MAX_CHARTED_STATES. If so, `states` gets how many. */
bool lo_chart_fits(const lo_game *game, uint64_t *states);

/* These two take a zeroed chart of a game that fits. Clear it even if they fail. The first charts
 * every state. The second goes only as far as the start, and settles the search.
 *
 * Where the game has costs, a chart without them has fuller layers and is far quicker. It settles
 * whether there is any line, but not which is the cheapest. */
lo_status lo_chart_whole(lo_context *ctx, lo_chart *chart, const lo_game *game, bool with_costs);
lo_ending lo_play_by_chart(lo_play_state *play, lo_chart *chart, bool with_costs);
void lo_chart_clear(lo_context *ctx, lo_chart *chart);

/* Settles the search from a chart that has the game's costs, and the start if it has a line. */
lo_ending lo_follow_chart(lo_play_state *play, const lo_chart *chart);

/* LO_UNREACHABLE for a state that is not on the chart. */
lo_price lo_chart_price(const lo_chart *chart, const uint8_t *lights);

/* Sets the lights to one of the states whose best line has so many presses. There must be one. */
void lo_chart_pick(const lo_chart *chart, uint64_t least, uint64_t most, uint64_t draw,
                   uint8_t *lights);

/* ---- In layers.c ---- */

/* Makes the chart until it has the start; or all of it, for a start of NULL. Without a searcher,
 * only the context's deadline applies. */
lo_ending lo_chart_make(lo_context *ctx, lo_chart *chart, const lo_game *game, bool with_costs,
                        const uint8_t *start, lo_searcher *searcher);

static inline size_t lo_chart_place(const lo_chart *chart, const uint8_t *lights)
{
    size_t place = 0;
    for (size_t light = 0; light < chart->lights; light++)
        place += lights[chart->cell_of[light]] * chart->weight[light];
    return place;
}

#endif
