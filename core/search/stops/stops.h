#ifndef LO_SEARCH_STOPS_STOPS_H
#define LO_SEARCH_STOPS_STOPS_H

#include "search/game/chart.h"

/* Finds the best line, and of those one that changes button least often. The chart, if there is
 * one, is whole and has the game's costs. LO_OVER_BUDGET with no line means that the game has too
 * many states to chart, and that a short hunt found nothing. */
lo_ending lo_play_within_stops(lo_context *ctx, lo_play_state *play, const lo_chart *chart);

#endif
