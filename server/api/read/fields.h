/* The named values of a request, gathered from its body and its query string. */
#ifndef SERVER_API_READ_FIELDS_H
#define SERVER_API_READ_FIELDS_H

#include "api/read/json.h"

/* Keys are looked up in this order, so the commonest come first. */
typedef enum {
    FIELD_GRID,
    FIELD_PATH,
    FIELD_BODY,
    FIELD_ROWS,
    FIELD_COLS,
    FIELD_N,
    FIELD_K,
    FIELD_STATE,
    FIELD_FORMAT,
    FIELD_TIME_LIMIT_MS,
    FIELD_STATES,
    FIELD_TARGET,
    FIELD_WRAP,
    FIELD_PATTERN,
    FIELD_HOLES,
    FIELD_LOCKED,
    FIELD_ANCHOR,
    FIELD_LIGHTS,
    FIELD_BUTTONS,
    FIELD_EDGES,
    FIELD_ON,
    FIELD_MOVES,
    FIELD_MAX_SOLUTIONS,
    FIELD_PRESSES,
    FIELD_QUIET_PATTERNS,
    FIELD_DISTANCES,
    FIELD_SEED,
    FIELD_PRESS_COUNT,
    FIELD_BITS,
    FIELD_REQUESTS,
    FIELD_MAX_N,
    FIELD_MAX_SIDE,
    FIELD_COUNT
} field_id;

typedef uint64_t field_set;
#define ONLY(name) ((field_set)1 << FIELD_##name)

extern const char *const field_names[FIELD_COUNT];

typedef struct {
    const cJSON *node[FIELD_COUNT]; /* NULL where a field is not given */
    field_set from_query;
    bool text_body; /* the call's text is the grid */
} field_values;

/* A field's node and place, as two arguments of a reader in json.h. */
#define GIVEN(fields, name) (fields)->node[FIELD_##name], AT(field_names[FIELD_##name])

/* Refuses any field that is not allowed. If `grid` is, the body may be a bare board. */
bool read_fields(api_call *call, field_set allowed, field_values *fields);

/* The same for an object within the body, whose pointer without the first slash is `parent`. */
bool read_members(api_call *call, const cJSON *object, const char *parent, field_set allowed,
                  field_values *fields);

/* Sets the call's text from the request's body, in whichever encoding that is. */
bool decode_body(api_call *call);

#endif
