/* Boards in replies. Each is checked against the reply's room first. */
#ifndef SERVER_API_ENCODE_BOARDS_H
#define SERVER_API_ENCODE_BOARDS_H

#include "api/call/call.h"

/* The most bytes that a board of this size can take; only its size and states are read. */
uint64_t board_text_size(const api_call *call, const lo_board *board, board_format format);

bool room_for_boards(api_call *call, uint64_t size, unsigned states, board_format format);

/* A board with no words is written as null. */
bool write_board(api_call *call, const lo_board *board, board_format format);
bool write_row(api_call *call, const lo_board *row, board_format format); /* never packed */
bool write_board_list(api_call *call, const lo_board_list *list, board_format format);

#endif
