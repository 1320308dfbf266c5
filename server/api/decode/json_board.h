/* Boards in JSON: matrices, row strings, flat arrays, text in a string, and the packed form. */
#ifndef SERVER_API_DECODE_JSON_BOARD_H
#define SERVER_API_DECODE_JSON_BOARD_H

#include "api/decode/base/draft.h"
#include "api/decode/json.h"

bool read_board(api_call *call, const cJSON *node, const board_draft *draft);

#endif
