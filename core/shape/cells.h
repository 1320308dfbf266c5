/* Boards as they fit a model: its size, its states, its holes and its locked buttons. */
#ifndef LO_SHAPE_CELLS_H
#define LO_SHAPE_CELLS_H

#include "shape/model.h"

lo_status lo_lights_check(lo_context *ctx, const lo_model *model, const char *field,
                          lo_lights lights);
lo_status lo_presses_check(lo_context *ctx, const lo_model *model, const lo_board *presses);

/* Each makes a board for the caller to clear: of these lights, or of presses at this value on every
 * button that can be pressed. */
lo_status lo_lights_make(lo_context *ctx, const lo_model *model, lo_lights lights, lo_board *board);
lo_status lo_presses_make(lo_context *ctx, const lo_model *model, unsigned value,
                          lo_board *presses);

#endif
