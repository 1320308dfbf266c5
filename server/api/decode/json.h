/* cJSON's trees, in a call's arena, and typed values from them.
 * Nodes may be folded (see scan.h), so read them through these functions. */
#ifndef SERVER_API_DECODE_JSON_H
#define SERVER_API_DECODE_JSON_H

#include "api/decode/base/scan.h"

void json_init(void); /* once, before any thread starts */

/* Each gives NULL after recording a problem. A NUL must follow the text. */
const cJSON *json_parse_body(api_call *call);
const cJSON *json_parse_text(api_call *call, span text);
const cJSON *json_take(api_call *call, span *text);         /* the first value, from the front */
const cJSON *json_string(api_call *call, const char *text); /* borrows the text */

static inline bool json_is(const cJSON *node, int types)
{
    return (node->type & types) != 0;
}

bool json_is_array(const api_call *call, const cJSON *node);
size_t json_length(const cJSON *node);           /* of an array or object that is not folded */
bool json_equal(const cJSON *a, const cJSON *b); /* likewise, and in the same order */

/* False, with no problem recorded, unless the node is a string. No NUL need follow the text. */
bool json_text(const api_call *call, const cJSON *node, span *text);

/* The rest refuse a node of the wrong type. A missing node, NULL, leaves the value as it is. */
bool read_flag(api_call *call, const cJSON *node, place where, bool *value);
bool read_string(api_call *call, const cJSON *node, place where, const char **value);
bool read_integer(api_call *call, const cJSON *node, place where, int64_t *value);
bool read_count(api_call *call, const cJSON *node, place where, uint64_t least, uint64_t *value);

/* The index of a word in a list that ends with NULL. */
bool read_choice(api_call *call, const cJSON *node, place where, const char *const *words,
                 unsigned *value);

/* Unfolds the array, so that its children can be walked. */
bool read_array(api_call *call, const cJSON **node, place where, const char *of_what);

#endif
