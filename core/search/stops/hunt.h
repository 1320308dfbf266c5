/* A best-first search (A*) for a line within the stops. It keeps only the states that it meets, so
 * the game may have any number. */
#ifndef LO_SEARCH_STOPS_HUNT_H
#define LO_SEARCH_STOPS_HUNT_H

#include "search/stops/guide.h"

typedef enum {
    LO_HUNT_ANY,      /* goes by the guide's guess, and proves only that there is no line */
    LO_HUNT_SHORTEST, /* settles the search, and raises the floor as it goes */
    LO_HUNT_TIDIEST   /* of the lines as good as the best, one that changes button least often */
} lo_quarry;

/* LO_OVER_BUDGET once it has done so much work, or holds too many states. */
lo_ending lo_hunt(lo_play_state *play, const lo_guide *guide, lo_quarry quarry, uint64_t budget);

#endif
