/* Where the best line makes just the presses that the equations fix, every legal order of those is
 * as short. This finds one that changes button least often, many times faster than a hunt. */
#ifndef LO_SEARCH_STOPS_WALK_H
#define LO_SEARCH_STOPS_WALK_H

#include "search/stops/guide.h"

/* For a search that has its best line. It sets `is_first` if it succeeds. It leaves alone a line
 * with other presses, and a game too large for a word or for the memory. */
lo_ending lo_walk_counts(lo_play_state *play, const lo_guide *guide);

#endif
