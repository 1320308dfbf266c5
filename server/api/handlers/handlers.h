/* One function for each thing that the API does. The call says for which family. */
#ifndef SERVER_API_HANDLERS_HANDLERS_H
#define SERVER_API_HANDLERS_HANDLERS_H

#include "api/call/call.h"

api_handler handle_solve, handle_verify, handle_analyze, handle_generate, handle_merge;
api_handler handle_ring_table, handle_grid_table, handle_judge, handle_info;

/* Gives the handler for an entry's path and sets the call's family and query, or records a problem
 * and gives NULL. The table of routes passes it in, so that no handler depends on that table. */
typedef api_handler *entry_router(api_call *call, const char *path);
bool answer_batch(api_call *call, entry_router *route_entry);

#endif
