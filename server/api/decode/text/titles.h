/* Tells titles and rules from rows. Skipping a row by mistake would solve the wrong board in
 * silence, while keeping a title only gives an error, so a line that is much like a row is a row.
 */
#ifndef SERVER_API_DECODE_TEXT_TITLES_H
#define SERVER_API_DECODE_TEXT_TITLES_H

#include "api/decode/base/draft.h"

enum { LONGEST_TITLE = 1000, SAMPLE_SYMBOLS = 8 };

/* What the rows near a line look like. */
typedef struct {
    const board_draft *draft;
    size_t width;
    bool compact, has_numbers, has_flags; /* a compact row has no separators */
    uint32_t symbols[SAMPLE_SYMBOLS];
    size_t symbol_count;
} row_sample;

row_sample sample_row(span row, const board_draft *draft);

/* Whether the line has three different letters that are no cells. One slip cannot do that to a row.
 */
bool has_words(span line, const board_alphabet *named);

/* Whether the line has only the characters of rules and borders, and some length of one. */
bool is_drawn_line(span line, const board_alphabet *named);

/* Each is for a line that has passed the test above. With `numbered`, a title's number may be
 * as long as a row. */
bool is_title(span line, const row_sample *rows, bool numbered);
bool is_rule(span line, const row_sample *rows);

/* Whether a rule belongs to a table, rather than stands between two boards. */
bool is_border(span rule);

#endif
