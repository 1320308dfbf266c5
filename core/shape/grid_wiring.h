#ifndef LO_SHAPE_GRID_WIRING_H
#define LO_SHAPE_GRID_WIRING_H

#include "shape/model.h"

/* The tile that has this number in grid->tiles. */
lo_tile lo_grid_tile(const lo_grid *grid, size_t number);

/* Whether any kind of button changes its whole row and column. */
bool lo_grid_has_lines(const lo_grid *grid);

lo_status lo_grid_wire(lo_context *ctx, const lo_model *model, lo_wiring *wiring);

#endif
