/* A grid's patterns: its own, and those of its tiles. */
#ifndef SERVER_API_FAMILY_TILES_H
#define SERVER_API_FAMILY_TILES_H

#include "api/decode/fields.h"

/* A name or offsets; and in a legend, "hole" or "locked" too. */
bool read_pattern(api_call *call, const cJSON *node, place where, bool in_legend, lo_tile *tile);
void write_pattern(output *out, const lo_tile *tile);

/* `tiles` and `legend`. Sides of the grid that are still 0 are taken from the tiles. */
bool read_tiles(api_call *call, const field_values *fields, lo_shape *shape);
void write_tiles(output *out, const lo_grid *grid);

#endif
