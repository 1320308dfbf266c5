/* Boards written as numbers, with one bit for each light. */
#ifndef SERVER_API_DECODE_TEXT_MASKS_H
#define SERVER_API_DECODE_TEXT_MASKS_H

#include "api/decode/base/draft.h"
#include "api/decode/text/text_rows.h"

/* Whether the text starts with 0x or 0b, and a digit. */
bool has_base_prefix(span text);

/* Whether a line among masks is a title, rather than a number gone wrong, such as FF or B101, or
 * one with a label, as in "top: 5". */
bool is_title_of_masks(span line);

/* Each of the lines is one number. */
bool read_masks(api_call *call, text_rows numbers, const board_draft *draft);

/* For a board that was refused: each adds advice to the problem, and is false. The second does so
 * only if the rows could be masks. */
bool suggest_masks(api_call *call, const board_draft *draft);
bool suggest_masks_for(api_call *call, text_rows rows, const board_draft *draft);

#endif
