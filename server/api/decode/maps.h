/* Fields that say something of each cell, other than its light: costs and tiles. */
#ifndef SERVER_API_DECODE_MAPS_H
#define SERVER_API_DECODE_MAPS_H

#include "api/decode/json.h"

/* One of the two is set. */
typedef struct {
    const cJSON *array;
    span text;
} map_row;

/* The rows of an array, or of a string with line ends or slashes between them. Unless `wanted` is 0
 * there must be so many. A flat family has one. */
bool read_map_rows(api_call *call, const cJSON *node, place where, uint64_t wanted, map_row **rows,
                   size_t *count);

/* Replaces such a string by an array of its rows that are not blank; tabs part empty cells. Any
 * other node is left alone.
 */
bool list_text_rows(api_call *call, const cJSON **node, place where);

bool refuse_map_row(api_call *call, place row, size_t cells, uint64_t wanted);

bool read_costs(api_call *call, const cJSON *node, place where, const lo_layout *layout,
                const uint32_t **costs);

#endif
