/* Boards as people type them. Whatever could be read in two ways is refused. */
#ifndef SERVER_API_DECODE_TEXT_TEXT_BOARD_H
#define SERVER_API_DECODE_TEXT_TEXT_BOARD_H

#include "api/decode/base/draft.h"
#include "api/decode/text/cells.h"

typedef struct {
    const span *lines;
    size_t count;
    const char *origin; /* of the text, for lines and columns in errors; NULL for row strings */
    bool joined;        /* one line holds all of the draft's rows */
} text_rows;

/* Finds the rows of a text, which is either a request's body or a string in it. */
bool read_text_board(api_call *call, span text, bool is_body, const board_draft *draft);

/* Drops the titles and the size line that may stand above the rows. */
bool skip_heading(api_call *call, text_rows *rows, const board_draft *draft);

bool read_text_rows(api_call *call, text_rows rows, const board_draft *draft);

#endif
