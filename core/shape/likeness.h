/* Hashes of lights that are equal for boards which a player would call the same. Stored packs
 * depend on which boards those are, though not on the values. */
#ifndef LO_SHAPE_LIKENESS_H
#define LO_SHAPE_LIKENESS_H

#include "shape/model.h"

lo_status lo_grid_fingerprint(lo_context *ctx, const lo_model *model, const lo_board *lights,
                              uint64_t *hash);
lo_status lo_ring_fingerprint(lo_context *ctx, const lo_model *model, const lo_board *lights,
                              uint64_t *hash);
lo_status lo_graph_fingerprint(lo_context *ctx, const lo_model *model, const lo_board *lights,
                               uint64_t *hash);

#endif
