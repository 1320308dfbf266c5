/* The fields that say how lights and buttons are wired, for each family. */
#ifndef SERVER_API_READ_SHAPE_H
#define SERVER_API_READ_SHAPE_H

#include "api/read/fields.h"

/* The published words, by value. Each list ends with NULL. */
extern const char *const wrap_names[], *const pattern_names[], *const anchor_names[];

field_set shape_fields(lo_family family);

/* A size that is not given is left at 0, for the start board to set. */
bool read_shape(api_call *call, const field_values *fields, lo_shape *shape);

bool read_pairs(api_call *call, const cJSON *node, place where, lo_pair_list *list);

/* Pairs for a grid; for the others indices, each of which becomes a pair in row 0. */
bool read_moves(api_call *call, const cJSON *node, place where, lo_pair_list *list);

#endif
