/* The named values of a request, gathered from its body and its query string. */
#ifndef SERVER_API_DECODE_FIELDS_H
#define SERVER_API_DECODE_FIELDS_H

#include "api/decode/json.h"

struct field_values {
    const cJSON *node[NO_FIELD]; /* NULL where a field is not given */
    field_set from_query;
    span typed;   /* the body, where that is the start board as text, or holds `many` puzzles */
    bool unended; /* `typed` is from a body that has no line end */
    bool is_pack; /* the body is a pack from generate, which is many puzzles without `many` */
};

/* A field's node and place, as two arguments of a reader in json.h. */
#define GIVEN(fields, name) (fields)->node[FIELD_##name], AT(field_names[FIELD_##name])

/* Refuses any field that is not allowed. If the start board is, the body may be a bare one.
 * Where the query says `many`, the body is left as text. */
bool read_fields(api_call *call, field_set allowed, field_values *fields);

/* The same, but the body is left alone. */
bool read_query_fields(api_call *call, field_set allowed, field_values *fields);

/* The same for an object within the body, whose pointer without the first slash is `parent`. */
bool read_members(api_call *call, const cJSON *object, const char *parent, field_set allowed,
                  field_values *fields);

#endif
