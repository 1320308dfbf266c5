/* The commonest request of all: turn a small classic board off. Opening a task would take several
 * times longer than solving it from a cached table. */
#ifndef LO_QUESTION_SHORTCUT_H
#define LO_QUESTION_SHORTCUT_H

#include "lightsout.h"

/* False leaves the puzzle to the engines, which also have the certificates and the faults. */
bool lo_solve_by_shortcut(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                          lo_solution *solution);

#endif
