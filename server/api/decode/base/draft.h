/* A draft is a board being read: where it is to go, and what is known about it beforehand.
 * The readers of JSON, packed and typed boards all fill one. */
#ifndef SERVER_API_DECODE_BASE_DRAFT_H
#define SERVER_API_DECODE_BASE_DRAFT_H

#include "api/call/call.h"

typedef struct {
    lo_board *board;
    const char *field;
    unsigned states;
    const char *on;      /* the characters that mean lit, or NULL */
    uint64_t rows, cols; /* the size that it must have; 0 where any will do */
    lo_shape *shape;     /* if not NULL, it takes the board's size, which is checked first */
} board_draft;

static inline place draft_row(const api_call *call, const board_draft *draft, size_t row)
{
    return call->family->flat ? AT(draft->field) : place_within(AT(draft->field), row);
}

static inline place draft_cell(const api_call *call, const board_draft *draft, size_t row,
                               size_t col)
{
    return place_within(draft_row(call, draft, row), col);
}

/* Makes the board, all zero, once a reader knows its size. */
bool draft_open(api_call *call, const board_draft *draft, uint64_t rows, uint64_t cols);

/* Fills a zeroed row from one digit a light. Any other text gives false, and leaves rubbish. */
bool draft_take_digits(const board_draft *draft, size_t row, span text);

/* Each records its problem and is false. */
bool refuse_ragged(api_call *call, const board_draft *draft, size_t row, size_t cells,
                   size_t wanted);
bool refuse_cell(api_call *call, const board_draft *draft, size_t row, size_t col);

#endif
