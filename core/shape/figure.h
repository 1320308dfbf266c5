/* Graphs known by their names. A figure is defined by its edges, and is then like any other graph.
 */
#ifndef LO_SHAPE_FIGURE_H
#define LO_SHAPE_FIGURE_H

#include "lightsout.h"

/* Checks the figure. The count is UINT64_MAX if it is that or more. */
lo_status lo_figure_count(lo_context *ctx, const lo_figure *figure, uint64_t *lights);

/* Writes the edges and the positions, each unless it is NULL, and returns how many edges there are.
 * Wrapping may give one twice. */
size_t lo_figure_draw(const lo_figure *figure, int64_t (*edges)[2], double (*positions)[2]);

#endif
