/* Lights and buttons as a request refers to them: by number, or in a graph by name. */
#ifndef SERVER_API_DECODE_NAMES_H
#define SERVER_API_DECODE_NAMES_H

#include "api/decode/json.h"

/* Each fills an empty list: from an array of strings, or from an object's keys. */
bool read_names(api_call *call, const cJSON *node, place where, name_list *list);
bool read_keys(api_call *call, const cJSON *object, const char *field, name_list *list);

/* The position of a light or a button in the list, from 0. While the lights' names are open, a new
 * one is added. A number is not checked against the list, or the puzzle. */
bool read_name(api_call *call, const char *name, place where, name_list *list, int64_t *position);
bool read_position(api_call *call, const cJSON *node, place where, name_list *list,
                   int64_t *position);

/* An array of pairs of those; or if `flat`, of single ones, each of which becomes a pair in row 0.
 */
bool read_pairs(api_call *call, const cJSON *node, place where, bool flat, name_list *names,
                lo_pair_list *list);

/* Replaces an object by an array of its values, in the order of the names. A key may be left out
 * only if there is a `fallback`. Any other node is left alone, and so is a grid's packed board. */
bool list_by_name(api_call *call, const cJSON **node, const char *field, name_list *names,
                  const double *fallback);

#endif
