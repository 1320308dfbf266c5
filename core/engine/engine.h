/* An engine does the linear algebra for models of some structure. The questions are written over
 * this table, and check whatever it returns. Boards reach an engine already validated. */
#ifndef LO_ENGINE_ENGINE_H
#define LO_ENGINE_ENGINE_H

#include "base/big.h"
#include "base/quiet.h"
#include "shape/model.h"

typedef struct lo_engine lo_engine;

/* A model, factored. */
typedef struct {
    const lo_engine *engine;
    const lo_model *model;

    /* Set by the engine. */
    uint64_t widest_press; /* the most that one press adds to the lights in all */
    lo_count reachable_states, solutions_per_state;
    lo_quiet_space quiet;
    lo_ring_facts ring;
    void *data;
} lo_system;

struct lo_engine {
    lo_status (*open)(lo_context *ctx, lo_system *system);
    /* Optional: frees what `data` points to, also after a failed open. */
    void (*close)(lo_context *ctx, void *data);

    /* Makes one of two boards: presses with A·presses = change, or a certificate that there are
     * none. Both come in empty, and the caller clears them, also on failure. */
    lo_status (*solve)(lo_context *ctx, const lo_system *system, const lo_board *change,
                       lo_board *presses, lo_board *certificate);

    /* Optional: turns a solution into the first of the best, with no need of a search. */
    lo_status (*shorten)(lo_context *ctx, const lo_system *system, bool uniform, lo_board *presses);
    bool has_closed_form; /* and so quickly that it does even when the search is to be skipped */
    /* Optional, with it: multiplies the count by how many solutions tie with the best. */
    lo_status (*count_ties)(lo_context *ctx, const lo_system *system, const lo_board *best,
                            lo_product *count);
    /* Optional: marks the fewest lights without which a change could be made. `wrong` starts as 0.
     */
    void (*mend)(const lo_system *system, const lo_board *change, lo_board *wrong);
    bool symmetric; /* the quiet patterns are all the certificates */
};

extern const lo_engine lo_classic_engine, lo_cylinder_engine, lo_ring_engine, lo_colour_ring_engine,
    lo_sparse_engine;

/* Factors the model, which must outlive the system, with the engine for its structure.
 * Closing is harmless after a failure, and on a zeroed system. */
lo_status lo_system_open(lo_context *ctx, lo_system *system, const lo_model *model);
void lo_system_close(lo_context *ctx, lo_system *system);

lo_rank lo_system_rank(const lo_system *system);

/* One solve by the sparse engine, for a model of any structure with up to LO_MAX_GRID_CELLS.
 * Without a certificate to make, it always makes presses, and leaves wrong the lights that
 * contradict the rest. */
lo_status lo_solve_sparsely(lo_context *ctx, const lo_model *model, const lo_board *change,
                            lo_board *presses, lo_board *certificate);

/* For the two-state engines: sets the counts from the buttons and the nullity. */
void lo_system_count_binary(lo_system *system, uint64_t nullity);

#endif
