/* A model is a shape that has been checked, in terms that are the same for every family. Only the
 * files of this folder know the families; each fills in one lo_family_table. */
#ifndef LO_SHAPE_MODEL_H
#define LO_SHAPE_MODEL_H

#include "base/mask.h"
#include "base/words.h"

typedef struct lo_family_table lo_family_table;
typedef struct lo_wiring lo_wiring;

/* Structure that an engine can turn into speed. All but the first and the last have two states. */
typedef enum {
    LO_GENERAL,
    LO_CLASSIC,    /* the plus pattern on a whole, flat grid */
    LO_CYLINDER,   /* the same on a cylinder or a torus, up to LO_MAX_GIRTH round */
    LO_RUNS,       /* a ring or a line */
    LO_COLOUR_RUNS /* a long ring with more states */
} lo_structure;

enum {
    LO_MAX_GIRTH = 1024,
    LO_SHORT_RING = 256 /* lights, which the sparse engine takes in its stride */
};

typedef struct {
    const lo_shape *shape;
    const lo_family_table *table;
    unsigned states;
    lo_layout layout;
    lo_structure structure;
    bool counts_only; /* no board will be made, so a structured shape may be far larger */
    bool wires_signs; /* its wiring has an lo_step_sign for each step */

    lo_mask holes;            /* cells without a light */
    lo_mask locked;           /* buttons that cannot be pressed, those of holes included */
    lo_mask ignored;          /* cells whose end does not matter, holes included */
    uint64_t lights, buttons; /* how many are left */
    int64_t (*edges)[2];      /* of a figure */
    size_t edge_count;
} lo_model;

/* Which way the rules are applied to A, the matrix whose column b is what button b does. */
typedef enum {
    LO_BUTTONS_TO_LIGHTS = 1, /* A·presses: what the presses add to each light */
    LO_LIGHTS_TO_BUTTONS = -1 /* weights·A: what each button adds to a weighted sum of the lights */
} lo_direction;

struct lo_family_table {
    unsigned axes;           /* how many indices name a cell */
    const char *when_locked; /* the fault for pressing a locked button */

    /* Checks the limits on size, and sets the layout and the structure. It allocates nothing. */
    lo_status (*measure)(lo_context *ctx, lo_model *model);
    /* Checks the shape's lists, and marks the masks. */
    lo_status (*check)(lo_context *ctx, lo_model *model);
    /* Says which lights each button reaches, for the engines: see wiring.h. */
    lo_status (*wire)(lo_context *ctx, const lo_model *model, lo_wiring *wiring);
    /* Says it again, for the self-check: see rules.h. */
    lo_status (*spread)(lo_context *ctx, const lo_model *model, lo_direction direction,
                        const lo_board *from, lo_board *into);
    /* Optional, where steps may be other than 1: sets those of one button at its lights, as they
     * were given. It belongs with the rules. */
    lo_status (*give_steps)(lo_context *ctx, const lo_model *model, size_t button, int64_t *steps);
    /* Optional: makes the positions of the lights, if the shape has any, for the caller to free. */
    lo_status (*place)(lo_context *ctx, const lo_model *model, double (**positions)[2]);
    /* Optional: tells a player what the shape's numbers do to it, in sentences that end with a
     * space. */
    void (*describe)(const lo_model *model, lo_words *words);
    /* A hash of the lights that is the same when they are turned or mirrored: see likeness.h. */
    lo_status (*fingerprint)(lo_context *ctx, const lo_model *model, const lo_board *lights,
                             uint64_t *hash);
};

extern const lo_family_table lo_grid_family, lo_ring_family, lo_graph_family;

/* How many presses a button needs for a net turn, and the most that any turn needs. */
static inline unsigned lo_presses_for(const lo_model *model, unsigned turn)
{
    return model->shape->reversible && 2 * turn > model->states ? model->states - turn : turn;
}

static inline unsigned lo_furthest_turn(const lo_model *model)
{
    return model->shape->reversible ? model->states / 2 : model->states - 1;
}

/* The shape must outlive the model. Clear the model even if this fails. */
lo_status lo_model_init(lo_context *ctx, lo_model *model, const lo_shape *shape, bool counts_only);
void lo_model_clear(lo_context *ctx, lo_model *model);

/* For the families: sets the layout, and counts every cell as a light and a button. A shape that is
 * only counted may have a row too long for a size_t; the layout then has SIZE_MAX. */
void lo_set_layout(lo_model *model, uint64_t rows, uint64_t lights_per_row,
                   uint64_t buttons_per_row);

/* For the families: a size must be from 1 to its limit. */
lo_status lo_check_size(lo_context *ctx, const char *field, uint64_t size, uint64_t limit,
                        const char *too_large);
lo_status lo_check_links(lo_context *ctx, const char *field, uint64_t links);

/* For the families: adds cells to one of the model's masks. */
lo_status lo_mark_cells(lo_context *ctx, const lo_model *model, const char *field,
                        lo_pair_list cells, lo_mask *mask);

#endif
