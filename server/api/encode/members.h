/* The JSON members that several replies share. Unless said otherwise, each starts with a comma. */
#ifndef SERVER_API_ENCODE_MEMBERS_H
#define SERVER_API_ENCODE_MEMBERS_H

#include "api/encode/boards.h"

void write_rank(output *out, const lo_rank *rank);
void write_count(output *out, const char *prefix, const lo_count *count);
void write_written_count(output *out, const char *prefix, const lo_written_count *count);

/* `minimality`, null without a verdict. The second adds the verdict to the call's tally. */
void write_bound(output *out, const lo_minimality *minimality);
void write_minimality(api_call *call, const lo_minimality *minimality);
void note_minimality(api_call *call, const lo_minimality *minimality); /* in the report */

/* All of an analysis but its lists. */
void write_analysis(output *out, const lo_analysis *analysis, bool in_order);
bool write_diagram(api_call *call, const lo_diagram *diagram);

/* An object, with no comma and left open: a body for solve that starts from the given lights. */
bool write_puzzle(api_call *call, const lo_puzzle *puzzle, const lo_layout *layout, lo_lights start,
                  board_format format);

#endif
