/* Boards as people type, save and paste them. Whatever could be read in two ways is refused. */
#ifndef SERVER_API_DECODE_TEXT_TEXT_BOARD_H
#define SERVER_API_DECODE_TEXT_TEXT_BOARD_H

#include "api/decode/base/draft.h"

typedef enum {
    IN_STRING,
    IN_BODY,
    IN_UNENDED_BODY /* it has no line end at all, which is how `curl -d @file` leaves a file */
} text_source;

bool read_text_board(api_call *call, span text, text_source source, const board_draft *draft);

/* Whether the text starts with a whole literal from source code, which could be a board. */
bool starts_with_literal(api_call *call, span text, bool masks);

#endif
