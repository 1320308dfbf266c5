/* Boards as people type, save and paste them. Whatever could be read in two ways is refused. */
#ifndef SERVER_API_DECODE_TEXT_TEXT_BOARD_H
#define SERVER_API_DECODE_TEXT_TEXT_BOARD_H

#include "api/decode/base/draft.h"

/* Reads one board from a text, which is either a request's body or a string in it. */
bool read_text_board(api_call *call, span text, bool is_body, const board_draft *draft);

/* Whether the text starts with a whole literal from source code, which could be a board. */
bool starts_with_literal(api_call *call, span text);

#endif
