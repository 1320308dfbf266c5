/* Chasing the lights of a plain grid down to its bottom row. What is left there is a puzzle of its
 * own: a graph whose lights are that row, and whose buttons are the top row, each with a chase. */
#ifndef CORE_SHAPE_CHASING_H
#define CORE_SHAPE_CHASING_H

#include "shape/model.h"

lo_status lo_check_chasable(lo_context *ctx, const lo_puzzle *puzzle);

/* Completes the presses below their top row, and sets the row that is left. NULL lights are dark.
 */
void lo_chase_down(const lo_board *lights, lo_board *presses, lo_board *left_over);

typedef struct {
    lo_shape shape;
    size_t *first;
    uint64_t *reach;
    int64_t *steps;
} lo_bottom_row;

/* Start from all zero, and clear it also after a failure. */
lo_status lo_bottom_row_init(lo_context *ctx, lo_bottom_row *bottom, const lo_model *grid);
void lo_bottom_row_clear(lo_context *ctx, lo_bottom_row *bottom);

#endif
