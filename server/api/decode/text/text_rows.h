/* The rows of one typed board, and what stood around them. */
#ifndef SERVER_API_DECODE_TEXT_TEXT_ROWS_H
#define SERVER_API_DECODE_TEXT_TEXT_ROWS_H

#include "api/decode/text/cells.h"

enum { POLL_ROWS = 1 << 12, LONGEST_ECHO = 24 };

/* How much of a word an error repeats. */
static inline int echo_size(span word)
{
    return span_size(word) < LONGEST_ECHO ? (int)span_size(word) : LONGEST_ECHO;
}

/* Rows of empty cells that were left out of a board. */
typedef struct {
    size_t count, inner; /* the second are not below the last row */
    const char *first;
    size_t first_row;
} empty_rows;

typedef struct {
    span *lines;
    size_t count;
    const char *origin; /* of the text, for lines and columns in errors; NULL for row strings */
    uint64_t cut_into;  /* unless 0, the lines are one run of cells, which makes so many rows */
    bool listed;        /* each word is a cell, even alone in its row */
    bool parted;        /* something stands between the rows, so they may be of several boards */
    bool sized;         /* a size line agrees with them */
    empty_rows empties;
} text_rows;

#endif
