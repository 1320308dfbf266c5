/* Boards as they fit a shape: its size, its states, its holes and its locked buttons. */
#ifndef LO_QUESTION_CELLS_H
#define LO_QUESTION_CELLS_H

#include "engine/engine.h"

lo_status lo_lights_check(lo_context *ctx, const lo_system *system, const char *field,
                          lo_lights lights);
lo_status lo_presses_check(lo_context *ctx, const lo_system *system, const lo_board *presses);

/* A board of the lights, of the caller's own. */
lo_status lo_lights_make(lo_context *ctx, const lo_system *system, lo_lights lights,
                         lo_board *board);

/* A board of presses, all zero; and one with 1 at each button that can be pressed. */
lo_status lo_presses_make(lo_context *ctx, const lo_system *system, lo_board *presses);
lo_status lo_buttons_make(lo_context *ctx, const lo_system *system, lo_board *buttons);

#endif
