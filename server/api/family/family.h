/* The families. Each file here reads one family's fields, writes them back, and holds its table. */
#ifndef SERVER_API_FAMILY_FAMILY_H
#define SERVER_API_FAMILY_FAMILY_H

#include "api/call/call.h"

extern const api_family grid_family, ring_family, graph_family;

#endif
