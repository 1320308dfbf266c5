/* Two-state rings and lines, a word at a time. Boards have one row of n cells.
 *
 * With g = gcd(n, k), the buttons fall into g classes by their index modulo g. Pressing a whole
 * class flips every light k/g times. */
#ifndef LO_ENGINE_RING_RING_H
#define LO_ENGINE_RING_RING_H

#include "base/residues.h"
#include "engine/engine.h"

/* How many lights before its own a button's run starts. On a line, also the first free button. */
static inline uint64_t lo_ring_lead(const lo_ring *ring)
{
    return ring->centered ? (ring->k - 1) / 2 : 0;
}

static inline uint64_t lo_ring_classes(const lo_ring *ring)
{
    return lo_gcd(ring->n, ring->k);
}

/* Whether k/g is odd, so that only an even number of classes together change nothing. */
static inline bool lo_ring_classes_pair_up(const lo_ring *ring)
{
    return ring->k / lo_ring_classes(ring) % 2;
}

typedef struct {
    size_t n, k, lead, classes;
} lo_ring_sizes;

/* For a ring that has boards. One that is only counted may be too long for a size_t. */
static inline lo_ring_sizes lo_ring_sizes_of(const lo_ring *ring)
{
    return (lo_ring_sizes){(size_t)ring->n, (size_t)ring->k, (size_t)lo_ring_lead(ring),
                           (size_t)lo_ring_classes(ring)};
}

/* Each makes presses or a certificate, as an engine's solve does. */
lo_status lo_ring_solve(lo_context *ctx, const lo_ring *ring, const lo_board *change,
                        lo_board *presses, lo_board *certificate);
lo_status lo_line_solve(lo_context *ctx, const lo_ring *line, const lo_board *change,
                        lo_board *presses, lo_board *certificate);

/* Turns a solution of a ring into the lexicographically smallest of the shortest. */
lo_status lo_ring_shorten(lo_context *ctx, const lo_system *system, bool uniform,
                          lo_board *presses);
lo_status lo_ring_count_ties(lo_context *ctx, const lo_system *system, const lo_board *best,
                             lo_product *count);

#endif
