/* What one board shows of whether its first line is a title or a row. */
#ifndef SERVER_API_DECODE_TEXT_HEADS_H
#define SERVER_API_DECODE_TEXT_HEADS_H

#include "api/decode/base/draft.h"
#include "api/decode/text/line.h"

/* A head is the first line of a board, which may turn out to be its title. */
typedef struct {
    text_line *head;
    const text_line *last; /* the board's last row */
    size_t height;         /* without the head */
    bool under_title, in_literal;
    bool one_line; /* each line under the head is a whole level */
} block;

/* How a head compares with the board under it. */
typedef struct {
    bool foreign;   /* it cannot be a row as it stands */
    bool near;      /* it is a row, give or take a few slips */
    bool high;      /* it has a digit that is no light */
    bool all_cells; /* it holds nothing but the board's cells, though maybe too few */
    bool inset;     /* it starts with an empty cell, and the request gives those a value */
    bool padded;    /* with its empty cells it is a row */
    bool is_size;
    bool completes; /* the board is a row short without it: of `rows`, or else of a square */
    bool spare;     /* the board is whole without it */
} head_facts;

/* Level 100 has a title that could be a row of three, but it follows level 99. */
bool counts_on(const text_line *title, const text_line *line);

bool cannot_be_row(span line, span row, const board_draft *draft);

/* Whether a line is one word, with a digit that is no light. */
bool has_high_digit(span line, const board_draft *draft);

head_facts study_head(const block *board, const board_draft *draft);

bool is_above_given_rows(const block *board, const board_draft *draft);

/* The one rule for a head: if it might be a row of its board, only a count makes it a title. */
bool might_be_row(const block *board, head_facts head, const board_draft *draft);

/* Every board may have a slip in its first row, so some head must be more than that. */
bool is_more_than_slip(const block *board, head_facts head, const board_draft *draft);

#endif
