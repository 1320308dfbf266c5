/* The rules of each family, for the self-check. They are written from the shape's description
 * alone, and call nothing of the wiring or the engines, so a mistake there cannot check itself.
 *
 * Each adds `from`, taken through the rules in the given direction, to `into`. They leave holes and
 * locked buttons to the caller's masks. Each is one pass and is not cancelled, so that a search's
 * best so far can still be checked. */
#ifndef LO_SHAPE_RULES_H
#define LO_SHAPE_RULES_H

#include "shape/model.h"

lo_status lo_grid_spread(lo_context *ctx, const lo_model *model, lo_direction direction,
                         const lo_board *from, lo_board *into);
lo_status lo_ring_spread(lo_context *ctx, const lo_model *model, lo_direction direction,
                         const lo_board *from, lo_board *into);
lo_status lo_graph_spread(lo_context *ctx, const lo_model *model, lo_direction direction,
                          const lo_board *from, lo_board *into);

/* Each is its family's `give_steps`. */
lo_status lo_grid_steps(lo_context *ctx, const lo_model *model, size_t button, int64_t *steps);
lo_status lo_graph_steps(lo_context *ctx, const lo_model *model, size_t button, int64_t *steps);

/* The edges that describe a graph: its own, or those of its figure. */
static inline lo_pair_list lo_graph_edges(const lo_model *model)
{
    return model->edges ? (lo_pair_list){(const int64_t(*)[2])model->edges, model->edge_count}
                        : model->shape->graph.edges;
}

/* Faster, for LO_CLASSIC: do the presses change exactly these lights? It counts them too. */
bool lo_classic_check(const lo_board *presses, const lo_board *change, uint64_t *press_count);
void lo_classic_press(const lo_board *presses, lo_board *lights);

#endif
