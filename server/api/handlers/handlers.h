/* One function for each thing that the API does. The call says for which family. */
#ifndef SERVER_API_HANDLERS_HANDLERS_H
#define SERVER_API_HANDLERS_HANDLERS_H

#include "api/call.h"

api_handler handle_solve, handle_verify, handle_analyze, handle_generate;
api_handler handle_ring_table, handle_grid_table, handle_judge, handle_batch, handle_info;

#endif
