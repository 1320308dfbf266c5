/* Lights and buttons in JSON, called as the request called them. */
#ifndef SERVER_API_ENCODE_CELLS_H
#define SERVER_API_ENCODE_CELLS_H

#include "api/call/call.h"

/* A step that is not 1 is written as a third number. `steps` may be NULL. */
void write_offsets(output *out, const lo_pair_list *offsets, const int64_t *steps);

void write_names(output *out, const char *prefix, const name_list *list);
void write_buttons(const api_call *call, const char *prefix, const lo_graph *graph,
                   const naming *named);

/* The second writes a flat family's cells singly. */
void write_pairs(const api_call *call, const char *prefix, const lo_pair_list *list,
                 const name_list *names);
void write_cells(const api_call *call, const char *prefix, const lo_pair_list *cells,
                 const name_list *names);

/* Moves in their order, or where that is NULL, a board's presses in reading order. */
typedef struct {
    const lo_shape *shape;
    const lo_pair_list *in_order;
    const int8_t *turns;
    const lo_board *presses;
    uint64_t press_count;
} move_list;

/* How often a button is pressed for a net turn: negative if backwards. */
static inline int presses_for(const lo_shape *shape, unsigned turn)
{
    return shape->reversible && 2 * turn > shape->states ? (int)turn - (int)shape->states
                                                         : (int)turn;
}

/* The members `moves` and, if buttons are reversible, `turns`, with the qualifier before each name.
 * They are null if there are no moves. */
bool write_moves(api_call *call, const char *qualifier, const lo_layout *layout, move_list list);

#endif
