/* A draft is a board being read: where it is to go, and what is known about it beforehand.
 * The readers of JSON, packed and typed boards all fill one. */
#ifndef SERVER_API_DECODE_BASE_DRAFT_H
#define SERVER_API_DECODE_BASE_DRAFT_H

#include "api/call/alphabet.h"
#include "api/call/call.h"

typedef struct {
    lo_board *board;
    const char *field;
    unsigned states;
    const board_alphabet *named;
    lo_pair_list *holes; /* if not NULL, it gains the holes that are drawn */
    uint64_t rows, cols; /* the size that it must have; 0 where any will do */
    lo_shape *shape;     /* if not NULL, it takes the board's size, which is checked first */
    output *ignored;     /* if not NULL, it gains a pair for each light that may end any way */
    bool negatives;      /* −1 stands for states − 1, and so on */
} board_draft;

/* What draft_value gives for a number that stands for no light. */
enum { NO_VALUE = LO_MAX_STATES + 1, NEGATIVE_VALUE };

/* The light for which a number stands. It may be past `states`. */
unsigned draft_value(const board_draft *draft, double number);

static inline place draft_row(const api_call *call, const board_draft *draft, size_t row)
{
    place board = {draft->field, .board_axes = call->family->flat ? 1 : 2};
    return call->family->flat ? board : place_within(board, row);
}

static inline place draft_cell(const api_call *call, const board_draft *draft, size_t row,
                               size_t col)
{
    return place_within(draft_row(call, draft, row), col);
}

static inline bool is_one_mask(const api_call *call, const board_alphabet *named)
{
    return named->masks == MASK_OF_BOARD || (named->masks && call->family->flat);
}

/* Makes the board, all zero, once a reader knows its size. */
bool draft_open(api_call *call, const board_draft *draft, uint64_t rows, uint64_t cols);

/* The same, with room for so many holes, each of which is then added. */
bool draft_open_with_holes(api_call *call, const board_draft *draft, uint64_t rows, uint64_t cols,
                           uint64_t holes);
void draft_add_hole(const board_draft *draft, size_t row, size_t col);

static inline void draft_ignore(const board_draft *draft, size_t row, size_t col)
{
    put_bytes(draft->ignored, (const char *)(int64_t[]){(int64_t)row, (int64_t)col},
              sizeof(int64_t[2]));
}

/* Fills a zeroed row from one digit a light. Any other text gives false, and leaves rubbish. */
bool draft_take_digits(const board_draft *draft, size_t row, span text);

/* Each records its problem and is false. */
bool refuse_ragged(api_call *call, const board_draft *draft, size_t row, size_t cells,
                   size_t wanted, const char *advice);
bool refuse_cell(api_call *call, const board_draft *draft, place where, unsigned value);

#endif
