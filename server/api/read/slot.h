/* Where a board is to go, and what is known about it beforehand. Every form of board fills one. */
#ifndef SERVER_API_READ_SLOT_H
#define SERVER_API_READ_SLOT_H

#include "api/call.h"

typedef struct {
    lo_board *board;
    const char *field;
    unsigned states;
    const char *on;      /* the characters that mean lit, or NULL */
    uint64_t rows, cols; /* the size that it must have; 0 where any will do */
    lo_shape *shape;     /* if not NULL, it takes the board's size, which is checked first */
} board_slot;

/* A ring's or a graph's board has one row, and one index. */
static inline bool boards_are_flat(const api_call *call)
{
    return call->family != LO_GRID;
}

static inline place slot_row(const api_call *call, const board_slot *slot, size_t row)
{
    return boards_are_flat(call) ? AT(slot->field) : place_within(AT(slot->field), row);
}

static inline place slot_cell(const api_call *call, const board_slot *slot, size_t row, size_t col)
{
    return place_within(slot_row(call, slot, row), col);
}

/* Makes the board, all zero, once a reader knows its size. */
bool slot_open(api_call *call, const board_slot *slot, uint64_t rows, uint64_t cols);

/* Fills a zeroed row from one digit a light. Any other text spoils it and gives false. */
bool slot_take_digits(const board_slot *slot, size_t row, span text);

/* Each records its problem and is false. */
bool refuse_ragged(api_call *call, const board_slot *slot, size_t row, size_t cells, size_t wanted);
bool refuse_cell(api_call *call, const board_slot *slot, size_t row, size_t col);

#endif
