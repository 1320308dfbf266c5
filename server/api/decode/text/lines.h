/* Sorts the lines of a text by what they are. docs/reading.md has the grammar. */
#ifndef SERVER_API_DECODE_TEXT_LINES_H
#define SERVER_API_DECODE_TEXT_LINES_H

#include "api/decode/base/draft.h"
#include "api/decode/text/line.h"

/* A line that could be a title or a row is taken for a title more readily in a text of many boards,
 * where the reply shows which it was. The caller clears `lines`, which holds text_line. */
bool sort_lines(api_call *call, span text, const board_draft *draft, bool many, output *lines);

#endif
