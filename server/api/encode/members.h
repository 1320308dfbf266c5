/* The JSON members that several replies share. Unless said otherwise, each starts with a comma. */
#ifndef SERVER_API_ENCODE_MEMBERS_H
#define SERVER_API_ENCODE_MEMBERS_H

#include "api/encode/boards.h"

void write_pairs(output *out, const char *prefix, const lo_pair_list *list);
void write_rank(output *out, const lo_rank *rank);
void write_count(output *out, const char *prefix, const lo_count *count);

/* Null without a verdict. The verdict is added to the call's tally. */
void write_minimality(api_call *call, const lo_minimality *minimality);

/* All of an analysis but its lists. */
void write_analysis(output *out, const lo_analysis *analysis);

/* A whole object, with no comma: a body for solve that starts from the given board. */
bool write_puzzle(api_call *call, const lo_puzzle *puzzle, const lo_board *start,
                  board_format format);

#endif
