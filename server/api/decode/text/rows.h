/* Reads a board from its rows, once those are known. */
#ifndef SERVER_API_DECODE_TEXT_ROWS_H
#define SERVER_API_DECODE_TEXT_ROWS_H

#include "api/decode/base/draft.h"
#include "api/decode/text/cells.h"

enum { POLL_ROWS = 1 << 12 };

typedef struct {
    span *lines;
    size_t count;
    const char *origin; /* of the text, for lines and columns in errors; NULL for row strings */
    size_t cut_into;    /* unless 0, the lines are one run of cells, which makes so many rows */
    bool listed;        /* each word is a cell, even alone in its row */
    bool parted;        /* something stands between the rows, so they may be of several boards */
} text_rows;

bool read_text_rows(api_call *call, text_rows rows, const board_draft *draft);

#endif
