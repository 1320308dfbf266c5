/* What a graph's buttons do, in each of the ways that people write it down. */
#ifndef SERVER_API_DECODE_WIRING_H
#define SERVER_API_DECODE_WIRING_H

#include "api/decode/base/draft.h"
#include "api/decode/json.h"

bool read_buttons(api_call *call, const cJSON *node, lo_graph *graph);

/* `blank` is the step that an empty cell stands for, or NULL if a cell may not be empty. */
bool read_matrix(api_call *call, const cJSON *node, const cJSON *blank, lo_graph *graph);

/* Each observation is read like the draft, whose shape gains the wiring. `last` is the final one.
 */
bool read_observed(api_call *call, const cJSON *node, const board_draft *like, const cJSON **last);

#endif
