/* Whether so many presses of each button can be made in some legal order.
 *
 * A piece is pressed buttons that are tied by reaching each other's lights. Pieces can be ordered
 * one by one, and after each press what is left of a piece falls into pieces again. */
#ifndef LO_SEARCH_LIT_ORDER_H
#define LO_SEARCH_LIT_ORDER_H

#include "search/game/game.h"

typedef struct {
    uint64_t key[2]; /* the lowest bit is the verdict */
} lo_remembered;

typedef struct {
    const lo_game *game;
    lo_searcher *searcher;
    uint64_t limit; /* on the searcher's work */
    bool symmetric;
    uint16_t *presses; /* set by the caller */
    uint8_t *lights;

    uint16_t *stack, *top, *end; /* lists of buttons */
    uint64_t *seen, round;
    lo_remembered *memory; /* the caller frees this, which holds the rest too */
    size_t memory_size;
} lo_orderer;

lo_ending lo_orderer_init(lo_orderer *orderer, const lo_play_state *play, uint64_t budget);

/* Pushes a list of pieces on the stack: for each its size and its buttons, and then a 0. The pieces
 * are those that have any of these buttons, or of all for NULL. The caller puts `top` back. */
lo_ending lo_find_pieces(lo_orderer *orderer, const uint16_t *buttons, size_t count,
                         uint16_t **pieces);

static inline uint16_t *lo_next_piece(uint16_t *piece)
{
    return piece + 1 + *piece;
}

lo_ending lo_can_order(lo_orderer *orderer, const uint16_t *piece, bool *can);

/* Where every piece can be ordered: adds all the presses to the line. */
lo_ending lo_put_in_order(lo_orderer *orderer, lo_line *line);

#endif
