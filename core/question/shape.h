/* What makes a shape sound, and which engine takes it. */
#ifndef LO_QUESTION_SHAPE_H
#define LO_QUESTION_SHAPE_H

#include "engine/engine.h"

static inline unsigned lo_shape_states(const lo_shape *shape)
{
    return shape->states ? shape->states : 2;
}

static inline bool lo_shape_is_classic(const lo_shape *shape)
{
    const lo_grid *grid = &shape->grid;
    return shape->family == LO_GRID && lo_shape_states(shape) == 2 && grid->pattern == LO_PLUS &&
           grid->wrap == LO_WRAP_NONE && grid->holes.count == 0 && grid->locked.count == 0;
}

static inline const lo_options *lo_options_or_default(const lo_options *options)
{
    static const lo_options defaults = {0};
    return options ? options : &defaults;
}

/* Sizes only. The fast engines can count far larger shapes than fit on a board. */
lo_status lo_shape_check_size(lo_context *ctx, const lo_shape *shape, bool counts_only);

/* The lists that describe a shape of a sound size. */
lo_status lo_shape_check_parts(lo_context *ctx, const lo_shape *shape);

/* Checks the shape, which must outlive the system, and chooses its engine. */
lo_status lo_system_init(lo_context *ctx, lo_system *system, const lo_shape *shape,
                         bool counts_only);

lo_rank lo_system_rank(const lo_system *system); /* once open */

#endif
