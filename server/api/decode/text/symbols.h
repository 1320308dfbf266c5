/* Which symbols a typed board uses, and which of them mean lit. */
#ifndef SERVER_API_DECODE_TEXT_SYMBOLS_H
#define SERVER_API_DECODE_TEXT_SYMBOLS_H

#include "api/decode/text/cells.h"

typedef struct {
    size_t count;
    cell first;
    size_t row, col; /* of the first */
} symbol_use;

/* A board with more kinds than this is refused anyway. */
enum { MOST_SYMBOLS = 6 };

typedef struct {
    const board_alphabet *named;
    bool digits_are_symbols; /* if `on` or `symbols` names one */
    bool has_digits, has_wildcards;
    size_t holes;
    size_t known, distinct; /* cells that the request has named, and other kinds of symbol */
    symbol_use symbols[MOST_SYMBOLS];
    symbol_use zeros, others; /* numbers */
} symbol_survey;

symbol_survey survey_begin(const board_alphabet *named);
void survey_cell(symbol_survey *survey, const cell *seen, size_t row, size_t col);

/* For a target: makes "?" a light that may end any way, unless it could be one of two symbols.
 * Returns it if it is then ambiguous, and otherwise NULL. */
const symbol_use *survey_take_wildcards(symbol_survey *survey);
bool is_wildcard(const symbol_survey *survey, const cell *seen);

/* NULL if every cell has a meaning; otherwise the one to blame. It is `ambiguous` if the board is
 * consistent, but does not say which symbol is lit. */
const symbol_use *survey_fault(const symbol_survey *survey, bool *ambiguous);

bool is_hole(const symbol_survey *survey, const cell *seen);
unsigned cell_meaning(const symbol_survey *survey, const cell *seen);

#endif
