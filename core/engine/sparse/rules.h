/* The rules of the game, applied to whole boards. Nothing here knows of chasing. */
#ifndef LO_ENGINE_SPARSE_RULES_H
#define LO_ENGINE_SPARSE_RULES_H

#include "engine/sparse/wiring.h"

/* lights += A·presses */
void lo_rules_press(const lo_wiring *wiring, const lo_shape *shape, const lo_board *presses,
                    lo_board *lights);

/* effects += weights·A: what each button adds to the weighted sum of the lights. */
void lo_rules_weigh(const lo_wiring *wiring, const lo_shape *shape, const lo_board *weights,
                    lo_board *effects);

/* Column c + right of one row gains column c of another, modulo the states. |right| < cols. */
void lo_row_add_shifted(lo_board *into, size_t into_row, const lo_board *from, size_t from_row,
                        int32_t right, bool wraps);

#endif
