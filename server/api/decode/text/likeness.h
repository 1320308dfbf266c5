/* How much one line is like the rows near it. Skipping a row by mistake would solve the wrong board
 * in silence, while keeping a title only gives an error, so doubt counts for the row. */
#ifndef SERVER_API_DECODE_TEXT_LIKENESS_H
#define SERVER_API_DECODE_TEXT_LIKENESS_H

#include "api/decode/base/draft.h"

enum { LONGEST_TITLE = 1000, SAMPLE_SYMBOLS = 8 };

/* What the rows near a line look like. */
typedef struct {
    const board_draft *draft;
    span text;
    size_t width;
    uint32_t separator; /* 0 if the cells run together */
    bool has_numbers, has_flags;
    uint32_t symbols[SAMPLE_SYMBOLS];
    size_t symbol_count;
} row_sample;

row_sample sample_row(span row, const board_draft *draft);

/* Whether the line has three different letters that are no cells. One slip cannot do that to a row.
 */
bool has_words(span line, const board_alphabet *named);

/* Whether the line has only the characters of rules and borders, and some length of one. */
bool is_drawn_line(span line, const board_alphabet *named);

bool is_rule(span drawn_line, const row_sample *rows);

/* Whether the line is a whole board, with slashes between its rows. */
bool holds_rows(span line, const board_draft *draft);

/* Whether the line has empty cells, and with them could be a row like the other. */
bool is_padded_row(span line, span row, const board_draft *draft);

/* Whether the line starts with an empty cell that `blank` makes a light. */
bool is_inset(span line, const board_alphabet *named);

/* Whether the cells of both could stand in one board; for the second, at one width too. */
bool could_share_cells(span line, span row, const board_draft *draft);
bool could_share_board(span line, span row, const board_draft *draft);

/* Whether the line is too unlike a row to be one with a few slips. */
bool is_far_from_rows(span line, const row_sample *rows);

/* Whether the line is a word and more, as "Level 1011" is, and not laid out as the rows are. */
bool is_caption(span line, const row_sample *rows);

/* Whether a rule belongs to a table, rather than stands between two boards. */
bool is_border(span rule);

#endif
