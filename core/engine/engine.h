/* An engine does the linear algebra for some kind of shape. Solve, verify, analyze and generate
 * are written once, over this table. Shapes and boards reach an engine already validated. */
#ifndef LO_ENGINE_ENGINE_H
#define LO_ENGINE_ENGINE_H

#include "base/quiet.h"

typedef struct lo_engine lo_engine;

/* A shape, factored. */
typedef struct {
    /* Set before the engine opens it. */
    const lo_engine *engine;
    const lo_shape *shape;
    unsigned states;
    bool counts_only; /* nothing but the counts below will be asked for; layout is unset */
    lo_layout layout;

    /* Set by the engine. */
    uint64_t lights, buttons; /* without holes and locked buttons */
    uint64_t widest_press;    /* the most lights that one button reaches */
    lo_count reachable_states, solutions_per_state;
    lo_quiet_space quiet;
    void *data;
} lo_system;

struct lo_engine {
    /* close is called even if open fails. */
    lo_status (*open)(lo_context *ctx, lo_system *system);
    void (*close)(lo_context *ctx, lo_system *system);

    /* Makes one of two boards: presses with A·presses = change, or a certificate that there are
     * none. Both come in empty, and the caller clears them, also on failure. */
    lo_status (*solve)(lo_context *ctx, const lo_system *system, const lo_board *change,
                       lo_board *presses, lo_board *certificate);

    /* The rules of the game, which check what solve returns and so share none of its results.
     * Each is one pass and is not cancelled, so that a search's best so far can still be checked.
     * press: lights += A·presses. conserves: is weights·A zero? */
    lo_status (*press)(lo_context *ctx, const lo_system *system, const lo_board *presses,
                       lo_board *lights);
    lo_status (*conserves)(lo_context *ctx, const lo_system *system, const lo_board *weights,
                           bool *conserved);

    /* Optional: is A·presses = change, and how many presses are there? Faster than press. */
    bool (*check)(const lo_board *presses, const lo_board *change, uint64_t *press_count);
    /* Optional: turns a solution into the smallest of the shortest, by a closed form. */
    lo_status (*shorten)(lo_context *ctx, const lo_system *system, lo_board *presses);
};

extern const lo_engine lo_classic_engine; /* two states, plus, no wrap, holes or locks */
extern const lo_engine lo_ring_engine;    /* two-state rings and lines */
extern const lo_engine lo_sparse_engine;  /* any shape */

/* Two states and plus, wrapped, with no holes or locks, and not too far round. */
extern const lo_engine lo_cylinder_engine;
bool lo_shape_is_cylinder(const lo_shape *shape);

/* Entry d of *counts, which the caller frees, is how many states need exactly d presses.
 * The system may be of any engine and counts_only, with up to LO_MAX_DISTANCE_STATES reachable. */
lo_status lo_count_distances(lo_context *ctx, const lo_system *system, uint64_t **counts,
                             size_t *length);

#endif
