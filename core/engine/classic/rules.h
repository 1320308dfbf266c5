/* What pressing does to a classic grid. It checks the chase, and so shares no code with it. */
#ifndef LO_ENGINE_CLASSIC_RULES_H
#define LO_ENGINE_CLASSIC_RULES_H

#include "lightsout.h"

void lo_classic_press(const lo_board *presses, lo_board *lights);

/* Do the presses change exactly these lights? It counts them in the same pass. */
bool lo_classic_check(const lo_board *presses, const lo_board *change, uint64_t *press_count);

#endif
