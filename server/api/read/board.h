/* Boards in JSON: matrices, row strings, flat arrays, text in a string, and the packed form. */
#ifndef SERVER_API_READ_BOARD_H
#define SERVER_API_READ_BOARD_H

#include "api/read/json.h"
#include "api/read/slot.h"

bool read_board(api_call *call, const cJSON *node, const board_slot *slot);
bool read_packed_board(api_call *call, const cJSON *node, const board_slot *slot);

#endif
