/* The order of a chase. Each visit takes one light. Of its buttons that no earlier visit has met,
 * the last whose step is a unit is forced by the light, and the others are free. A light with none
 * to force is a check. */
#ifndef LO_ENGINE_SPARSE_TOUR_H
#define LO_ENGINE_SPARSE_TOUR_H

#include "engine/sparse/journal.h"
#include "shape/wiring.h"

typedef struct {
    uint32_t light;
    uint32_t result; /* the forced button; for the i-th check, the number of buttons plus i */
} lo_visit;

typedef struct {
    lo_visit *visits;
    uint32_t count, checks;
    uint32_t *last_use; /* for each button, the last visit that needs it, or LO_NONE */
    uint32_t *idle;     /* usable buttons that reach no light */
    uint32_t idle_count;
    unsigned states;

    /* Estimates, which suppose that every check removes a free unknown while there is one. */
    size_t rows, symbols;
    uint64_t work, bytes;
} lo_tour;

lo_status lo_tour_init(lo_context *ctx, lo_tour *tour, const lo_wiring *wiring, unsigned states);
void lo_tour_clear(lo_context *ctx, lo_tour *tour);

/* What a visit's equation is multiplied by, modulo q, to give its forced button a step of 1. */
static inline unsigned lo_visit_scale(lo_visit visit, const uint32_t *buttons, const uint8_t *steps,
                                      size_t count, unsigned q)
{
    for (size_t i = 0; steps && i < count; i++)
        if (buttons[i] == visit.result)
            return lo_inverse(q, steps[i] % q);
    return 1;
}

/* Keeps a running count of the symbols, given how many unknown buttons a visit has. Returns false
 * once a square tableau of them would be past the limit, which `bytes` then is too. */
static inline bool lo_tour_count_symbols(lo_tour *tour, size_t *symbols, size_t unknown)
{
    if (unknown == 0 && *symbols > 0)
        --*symbols;
    if (unknown < 2)
        return true;
    *symbols += unknown - 1;
    uint64_t bytes = (uint64_t)*symbols * 8 * lo_residues_words(tour->states, *symbols);
    if (bytes > LO_MAX_SPARSE_BYTES)
        tour->bytes = bytes;
    return tour->bytes == 0;
}

/* Each fills in the lights of the visits, and their count. The second may give up as above. */
void lo_order_by_sweep(const lo_wiring *wiring, lo_tour *tour);
lo_status lo_order_greedily(lo_context *ctx, const lo_wiring *wiring, lo_tour *tour);

#endif
