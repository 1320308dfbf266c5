#ifndef LO_SEARCH_LIT_PLAY_H
#define LO_SEARCH_LIT_PLAY_H

#include "search/game/game.h"

/* Improves the best line and the floor, given the best solution known for free play, until they
 * meet or time ends. */
lo_ending lo_play_lit_only(lo_context *ctx, lo_play_state *play, const lo_quiet_space *quiet,
                           lo_board *free_solution);

#endif
