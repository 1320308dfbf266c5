/* The cells of one typed row: "0110", "0, 1, 1, 0", "|#|.|", "TRUE;FALSE" and the like. */
#ifndef SERVER_API_DECODE_TEXT_CELLS_H
#define SERVER_API_DECODE_TEXT_CELLS_H

#include "api/base/span.h"
#include "api/call/alphabet.h"

typedef enum {
    CELL_NUMBER,
    CELL_SYMBOL, /* one character that is not a digit */
    CELL_EMPTY,  /* an error, unless the request gives `blank` */
    CELL_WORD,   /* anything longer that is not a number; this and the rest are errors */
    CELL_AFTER_OTHER_SEPARATOR
} cell_kind;

typedef struct {
    cell_kind kind;
    span text;
    uint32_t value; /* the number, or the symbol's code */
} cell;

typedef enum {
    SPLIT_NEVER,
    SPLIT_LONE_WORD, /* a row with no separators has a cell a character, unless "true" or "1.0" */
    SPLIT_LONE_SYMBOLS, /* the same, but "1.0" is three cells */
    SPLIT_ALWAYS,
    SPLIT_VERBATIM /* and separators are cells too, since the request has named one */
} splitting;

splitting splitting_for(const board_alphabet *named);

typedef struct {
    span rest, word;
    bool splits;
    uint32_t first_separator; /* after the first word; 0 if that is alone */
    size_t indent;            /* empty cells before the first, as from a spreadsheet's margin */
    uint32_t separator;       /* the first one seen; 0 before that */
    uint32_t divider;         /* if not 0, it ends each cell, so that a cell may be empty */
} cell_reader;

cell_reader cells_of(span row, splitting split);

/* The row as a sheet or a table has it, with the empty cells at both ends. */
cell_reader sheet_cells_of(span row, splitting split);

/* The second where the request gives `blank`, and otherwise the first. */
cell_reader row_cells(span row, splitting split, const board_alphabet *named);

bool next_cell(cell_reader *reader, cell *next);

size_t count_cells(cell_reader reader);

/* The same text as bare words, whatever stands between them. */
bool next_word(span *text, span *word);
span first_word(span text); /* its start is NULL if there is none */
cell word_cell(span word);
size_t count_words(span line);

/* In a table a symbol may be repeated to fill its cell, as in |██|  |██|. */
cell wide_cell(span word);

/* Reads a character and moves past it. A full-width form is taken as its ordinary character, and
 * U+FE0F after it, which only asks for an emoji style, is skipped. */
uint32_t take_character(span *text);

/* A comma, a semicolon, a tab or an upright line. */
bool is_divider(uint32_t code);

/* The row's first divider, or 0. A tab counts only in a row that has no other. */
uint32_t find_divider(span row);

/* Whether they are the same, in either case. */
bool is_word(span word, const char *wanted);

/* "7", "1.0", "False" or a spreadsheet's "WAHR". A number has at most seven digits and no leading
 * zero. */
bool word_value(span word, unsigned *value);

/* A cell's number, which may have a sign. */
bool signed_value(const cell *seen, int64_t *value);

/* Whether a word stands for a light or a missing one, such as "on" or "NaN", read or not. */
bool is_value_word(span word);

/* How many times "true" or "false" is in a word, or was before one slip. */
size_t flags_in_word(span word);

#endif
