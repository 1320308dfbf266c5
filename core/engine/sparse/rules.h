/* The rules of the game, for any engine whose data starts with a lo_wiring. They work on whole
 * boards, and know nothing of chasing. */
#ifndef LO_ENGINE_SPARSE_RULES_H
#define LO_ENGINE_SPARSE_RULES_H

#include "engine/engine.h"
#include "engine/sparse/wiring.h"

lo_status lo_rules_press(lo_context *ctx, const lo_system *system, const lo_board *presses,
                         lo_board *lights);
lo_status lo_rules_conserves(lo_context *ctx, const lo_system *system, const lo_board *weights,
                             bool *conserved);

#endif
