/* The methods of lit-only play. One that has used its budget gives LO_OVER_BUDGET. */
#ifndef LO_SEARCH_LIT_METHODS_H
#define LO_SEARCH_LIT_METHODS_H

#include "search/game/game.h"

/* Works from both ends of a line towards the middle. It proves nothing, and heeds no search
 * deadline. */
lo_ending lo_play_greedily(lo_play_state *play);

/* Adds pairs of presses to free solutions until they can be ordered: the first at a guess, and the
 * second in every way, cheapest first. */
lo_ending lo_play_guess_repeats(lo_play_state *play, uint64_t budget);
lo_ending lo_play_try_repeats(lo_play_state *play, uint64_t budget);

/* Once the search is settled, takes the first of the lines that tie, by the parity of their presses
 * in reading order. For up to LO_ENUMERATED_AT_LAST dimensions. */
lo_ending lo_play_break_tie(lo_play_state *play, uint64_t budget);

#endif
