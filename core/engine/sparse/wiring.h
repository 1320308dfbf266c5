/* A shape as equations: for each light, the buttons that reach it. Cells are numbered row by row.
 *
 * Grids and rings are a stencil, and their equations are made on request. Graphs are stored.
 * So is row_column, which would be dense: it gains a button and a light for each row and column,
 * numbered after the cells. With y = −x, a cell says y + R + C = change, and a row Σy + R = 0. */
#ifndef LO_ENGINE_SPARSE_WIRING_H
#define LO_ENGINE_SPARSE_WIRING_H

#include "lightsout.h"

#define LO_NONE UINT32_MAX

_Static_assert((uint64_t)LO_MAX_GRAPH *LO_MAX_GRAPH < LO_NONE, "links are numbered in 32 bits");

enum { LO_NO_LIGHT = 1, LO_NO_BUTTON = 2, LO_INTERIOR = 4 /* no offset crosses an edge */ };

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

typedef struct {
    lo_layout layout;
    uint32_t lights, buttons; /* numbers in use, holes and locked buttons included */
    uint8_t *flags;           /* for each number */
    size_t longest;           /* no equation has more buttons */
    bool line_sums;           /* row_column */

    lo_stencil stencil;      /* if first is NULL */
    uint32_t *first, *reach; /* light l has buttons reach[first[l]] up to reach[first[l + 1]] */
} lo_wiring;

lo_status lo_wiring_init(lo_context *ctx, lo_wiring *wiring, const lo_shape *shape);
void lo_wiring_clear(lo_context *ctx, lo_wiring *wiring);

/* Of the shape itself: without holes, locked buttons or line sums. */
lo_status lo_wiring_census(lo_context *ctx, const lo_wiring *wiring, uint64_t *lights,
                           uint64_t *buttons, uint64_t *widest_press);

/* Brings a coordinate that is less than one side out back onto the board, if it wraps. */
static inline bool lo_land(int32_t *at, int32_t side, bool wraps)
{
    if (*at >= 0 && *at < side)
        return true;
    *at += *at < 0 ? side : -side;
    return wraps;
}

/* The cells that lie `direction` (1 or −1) times an offset away and lack the flag. */
size_t lo_stencil_neighbours(const lo_wiring *wiring, uint32_t cell, int32_t direction,
                             unsigned unwanted, uint32_t *found);

/* Writes a light's buttons, at most `longest`, and returns how many. */
static inline size_t lo_wiring_equation(const lo_wiring *wiring, uint32_t light,
                                        uint32_t *restrict buttons)
{
    size_t count = 0;
    if (wiring->first) {
        for (uint32_t i = wiring->first[light]; i < wiring->first[light + 1]; i++)
            buttons[count++] = wiring->reach[i];
        return count;
    }
    if (!(wiring->flags[light] & LO_INTERIOR))
        return lo_stencil_neighbours(wiring, light, -1, LO_NO_BUTTON, buttons);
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

/* The part of lo_wiring_init for grids and rings, once the layout and flags are there. */
lo_status lo_wire_stencil(lo_context *ctx, lo_wiring *wiring, const lo_shape *shape);

#endif
