/* A tour, followed modulo one prime power: once with symbols, then with numbers for each board.
 * Boards are a byte a cell here, numbered as in the wiring. */
#ifndef LO_ENGINE_SPARSE_CHASE_H
#define LO_ENGINE_SPARSE_CHASE_H

#include "engine/sparse/journal.h"
#include "engine/sparse/tour.h"

typedef struct {
    const lo_wiring *wiring;
    const lo_tour *tour;
    lo_journal journal;
    /* The row of the tableau that held each button and each check. It is LO_NONE for a check that
     * mentioned no symbol from the start. */
    uint32_t *row_of;
    uint32_t *visit_of; /* for each light, where the quiet patterns are many and so likely small */
} lo_sparse_chase;

/* Clear the chase even if this fails. */
lo_status lo_sparse_chase_init(lo_context *ctx, lo_sparse_chase *chase, const lo_wiring *wiring,
                               const lo_tour *tour, unsigned q);
void lo_sparse_chase_clear(lo_context *ctx, lo_sparse_chase *chase);

/* The answer starts as zeros, and becomes the presses if solvable and otherwise a certificate. If
 * `solvable` is NULL it is always presses, which leave wrong the lights that contradict the rest.
 */
lo_status lo_sparse_chase_solve(lo_context *ctx, const lo_sparse_chase *chase,
                                const uint8_t *change, uint8_t *answer, bool *solvable);

/* The pattern starts as zeros, and becomes Σ digits[i] × generator i, all within `pressed`. */
lo_status lo_sparse_chase_quiet(lo_context *ctx, const lo_sparse_chase *chase,
                                const uint8_t *digits, uint8_t *pattern, lo_range *pressed);

#endif
