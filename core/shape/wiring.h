/* A model as equations: for each light, the buttons that reach it. Cells are numbered row by row.
 * A wiring is either a stencil, the same offsets for every button, or a stored list of links.
 *
 * Where a press changes a whole row and column, the equations would be dense. So the wiring gains
 * line sums: a button and a light for each row and column, numbered after the cells. With y = −x,
 * a cell's equation is y + R + C = change, and a row's is Σy + R = 0. The steps of any other
 * buttons are then negated too. */
#ifndef LO_SHAPE_WIRING_H
#define LO_SHAPE_WIRING_H

#include "base/links.h"
#include "base/residues.h"
#include "shape/model.h"

#define LO_NONE UINT32_MAX

_Static_assert((uint64_t)LO_MAX_GRAPH *LO_MAX_GRAPH < LO_NONE, "links are numbered in 32 bits");

enum {
    LO_NO_LIGHT = 1, /* or an ignored one */
    LO_NO_BUTTON = 2,
    LO_INTERIOR = 4, /* no offset crosses an edge */
    LO_IN_LINES = 8  /* the button acts through the line sums */
};

/* Which way a chase across a grid keeps the fewest buttons waiting. */
typedef enum { LO_NO_SWEEP, LO_SWEEP_DOWN, LO_SWEEP_RIGHT } lo_sweep;

typedef struct {
    int32_t down, right; /* from button to light; the shorter way round where the board wraps */
    int32_t cells;       /* the same, in the interior */
} lo_offset;

typedef struct {
    int32_t rows, cols;
    bool wrap_rows, wrap_cols;
    bool complete;      /* every cell has a button */
    lo_offset *offsets; /* distinct, and each reaches a light from somewhere */
    size_t count;
} lo_stencil;

struct lo_wiring {
    lo_layout layout;
    uint32_t lights, buttons; /* numbers in use, holes and locked buttons included */
    uint8_t *flags;           /* for each number */
    size_t longest;           /* no equation has more buttons */
    unsigned states;
    bool line_sums;
    lo_sweep sweep;

    lo_stencil stencil; /* if links.first is NULL */
    lo_links links;     /* the buttons of each light */
};

/* Clear the wiring even if this fails. */
lo_status lo_wiring_init(lo_context *ctx, lo_wiring *wiring, const lo_model *model);
void lo_wiring_clear(lo_context *ctx, lo_wiring *wiring);

/* The most that one press adds to the lights in all, line sums aside. */
lo_status lo_wiring_widest_press(lo_context *ctx, const lo_wiring *wiring, uint64_t *widest);

/* Writes the lights of a button, or the buttons of a light, but for those with the flag. */
size_t lo_stencil_neighbours(const lo_wiring *wiring, uint32_t cell, lo_direction direction,
                             unsigned unwanted, uint32_t *found);

/* Writes a light's buttons, at most `longest`, and returns how many. */
static inline size_t lo_wiring_equation(const lo_wiring *wiring, uint32_t light,
                                        uint32_t *restrict buttons)
{
    size_t count = 0;
    if (wiring->links.first) {
        for (uint32_t i = wiring->links.first[light]; i < wiring->links.first[light + 1]; i++)
            buttons[count++] = wiring->links.reach[i];
        return count;
    }
    if (!(wiring->flags[light] & LO_INTERIOR))
        return lo_stencil_neighbours(wiring, light, LO_LIGHTS_TO_BUTTONS, LO_NO_BUTTON, buttons);
    const lo_offset *offsets = wiring->stencil.offsets;
    if (wiring->stencil.complete) {
        for (size_t all = wiring->stencil.count; count < all; count++)
            buttons[count] = light - (uint32_t)offsets[count].cells;
        return count;
    }
    for (size_t i = 0; i < wiring->stencil.count; i++) {
        uint32_t button = light - (uint32_t)offsets[i].cells;
        buttons[count] = button;
        count += !(wiring->flags[button] & LO_NO_BUTTON);
    }
    return count;
}

/* The steps of those buttons, in order; NULL if all are 1. */
static inline const uint8_t *lo_wiring_steps(const lo_wiring *wiring, uint32_t light)
{
    return wiring->links.steps ? wiring->links.steps + wiring->links.first[light] : NULL;
}

/* A cell's equation in the puzzle's own buttons, without line sums: at most 3 × `longest`. */
size_t lo_wiring_terms(const lo_wiring *wiring, uint32_t light, uint32_t *buttons, uint8_t *steps);

/* Each button's lights, ignored or not, with steps; up to LO_MAX_LINKS. Clear them even on failure.
 */
lo_status lo_model_effects(lo_context *ctx, const lo_model *model, const char *field,
                           lo_links *lights_of);

/* The same without the ignored lights. */
lo_status lo_model_heeded_effects(lo_context *ctx, const lo_model *model, const char *field,
                                  lo_links *lights_of);

/* For stops: each button's lights, and beside each link its step as a whole number. A step of
 * `states` or more either way can never be made, and is given as `states`. The caller clears the
 * links and frees the steps, also after a failure. */
lo_status lo_model_signed_effects(lo_context *ctx, const lo_model *model, const char *field,
                                  lo_links *lights_of, int16_t **steps);

/* ---- For the families, whose `wire` calls one of the first two ---- */

lo_status lo_wire_stencil(lo_context *ctx, const lo_model *model, lo_wiring *wiring, lo_wrap wrap,
                          lo_pair_list offsets);

typedef enum { LO_STAYS, LO_RISES, LO_FALLS, LO_OVERSHOOTS } lo_step_sign;

/* What a wiring keeps of a step. A step of 1 is kept as 1 either way. */
static inline unsigned lo_wired_step(const lo_model *model, int64_t step)
{
    if (!model->wires_signs)
        return lo_residue_of(step, model->states);
    if (step >= model->states || step <= -(int64_t)model->states)
        return LO_OVERSHOOTS;
    return step > 0 ? LO_RISES : step < 0 ? LO_FALLS : LO_STAYS;
}

typedef struct {
    /* Calls lo_wiring_link for each link. It is run twice: to count them, then to store them. */
    void (*list)(const lo_model *model, lo_wiring *wiring);
    bool line_sums, has_steps;
} lo_link_source;

lo_status lo_wire_links(lo_context *ctx, const lo_model *model, lo_wiring *wiring,
                        lo_link_source source);

/* A link to a hole or from a locked button is left out. Of one given twice, the later counts. */
static inline void lo_wiring_link(lo_wiring *wiring, uint64_t button, uint64_t light, unsigned step)
{
    const lo_links links = wiring->links;
    if ((wiring->flags[light] & LO_NO_LIGHT) || (wiring->flags[button] & LO_NO_BUTTON))
        return;
    if (!links.reach) {
        links.first[light]++;
        return;
    }
    uint32_t at = --links.first[light];
    links.reach[at] = (uint32_t)button;
    if (links.steps)
        links.steps[at] = (uint8_t)step;
}

/* What both start with: it numbers the cells, and flags them by the model's masks. */
lo_status lo_wiring_begin(lo_context *ctx, const lo_model *model, lo_wiring *wiring,
                          bool line_sums);

#endif
