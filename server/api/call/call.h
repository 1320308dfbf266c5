/* One use of one route: a whole request, or one entry of a batch. */
#ifndef SERVER_API_CALL_CALL_H
#define SERVER_API_CALL_CALL_H

#include "api/base/arena.h"
#include "api/base/output.h"
#include "api/base/span.h"
#include "api/call/naming.h"
#include "api/call/problem.h"
#include "api/call/vocabulary.h"

#include <cJSON.h>

#define MAX_JSON_VALUES 2000000
#define MAX_JSON_DEPTH 16
#define MAX_BATCH_REQUESTS 10000
#define MAX_MASK_DIGITS 1000 /* of a decimal one */
#define MAX_RING_TABLE 300
#define MAX_GRID_TABLE 500
#define DEFAULT_TIME_LIMIT_MS 2000
#define NS_PER_MS UINT64_C(1000000)
/* Larger whole numbers lose digits in JSON as most programs read it. */
#define LARGEST_EXACT_INTEGER INT64_C(9007199254740991)

typedef struct api_call api_call;
typedef struct field_values field_values;

/* One side of a family's boards: the field that gives it, and its offset in an lo_shape. */
typedef struct {
    field_id field;
    size_t offset;
} board_side;

/* All that the API knows of a family. Each has its table in family/. */
typedef struct api_family {
    lo_family id;
    const char *name; /* as in its routes */
    field_set shape_fields;
    field_id start_field;
    unsigned default_start, default_target; /* the value of every light */
    bool flat;                              /* a board is one row, and a light has one index */
    board_side rows, cols;                  /* a flat family has no `rows` */
    /* Leaves a side that is not given at 0, for the start board to set. */
    bool (*read_shape)(api_call *call, const field_values *fields, lo_shape *shape);
    /* Optional: reads what must fit the start board, and may set the sides if there is none. */
    bool (*read_cells)(api_call *call, const field_values *fields, lo_shape *shape);
    /* Opens a reply's object with the shape's size. */
    void (*write_size)(output *out, const lo_shape *shape);
    /* The shape's other fields, each after a comma, as read_shape takes them. */
    void (*write_rules)(const api_call *call, const lo_shape *shape);
} api_family;

static inline uint64_t *side_in(lo_shape *shape, board_side side)
{
    return (uint64_t *)((char *)shape + side.offset);
}

static inline bool format_suits(board_format format, const api_family *family, unsigned states)
{
    if (format == FORMAT_PACKED)
        return !family->flat && states == 2;
    return format == FORMAT_NUMBERS || states <= 10;
}

struct api_call {
    const request *in; /* in a batch, the batch's */
    lo_context *ctx;
    const api_family *family; /* NULL for batch and info, and until merge has found it */
    const char *query;        /* after the question mark, or empty */
    span text;                /* the body as UTF-8; a NUL follows it */
    const cJSON *entry; /* in a batch, the entry's body in place of the text; otherwise NULL */
    const field_values *shared; /* for one of `many` puzzles, the fields that they all have */
    uint64_t start_ns;          /* time_limit_ms counts from here */
    uint64_t search_ceiling_ns; /* no search runs past this, whatever time_limit_ms says */

    output *out;
    size_t room;  /* how many bytes of boards and lists the reply may hold */
    size_t spent; /* and how many it does */
    reply_report *report;
    size_t size_before; /* the output and the tally as the call found them */
    verdict_tally verdicts_before;

    /* The puzzle's ignored lights, of which those from `listed` on were marked in its target. */
    struct {
        const lo_pair_list *all;
        size_t listed;
    } ignored;

    naming naming;
    problem problem; /* set by a refusal */
    arena memory;
};

/* Writes the reply's body and returns true, or records a problem and returns false. */
typedef bool api_handler(api_call *call);

/* Starts a call that has no text, and must be done by the deadline. */
void call_begin(api_call *call, const request *in, output *out, reply_report *report,
                uint64_t start_ns, uint64_t deadline_ns);

/* Takes the handler's result and frees the call's memory. A failure takes back what it wrote. */
bool call_end(api_call *call, bool handled);

/* Where in the request something is: a field, and up to two indices. */
typedef struct {
    const char *field; /* as in a JSON Pointer, without the first slash; NULL for nowhere */
    unsigned depth;
    uint64_t index[2];
    unsigned board_axes; /* if the field is a board, how many indices name a cell */
} place;

#define NOWHERE ((place){0})
#define AT(name) ((place){.field = (name)})

static inline place place_within(place outer, uint64_t index)
{
    assert(outer.depth < 2);
    outer.index[outer.depth++] = index;
    return outer;
}

/* The place of a key, escaped as RFC 6901 says, in a parent or NULL. A long key is cut short. */
enum { LONGEST_KEY = 60 };
place place_of_key(char path[sizeof(problem){0}.pointer], const char *parent, const char *key);

/* The detail starts with the place, and ends with a full stop. */
__attribute__((format(printf, 4, 5))) void record_problem(api_call *call, problem_kind kind,
                                                          place where, const char *format, ...);
void record_limit(api_call *call, uint64_t limit, uint64_t received);
void record_position(api_call *call, const char *text, const char *at);
void record_status(api_call *call, lo_status status);
void record_misnumbered(api_call *call, place where, const char *complaint);

/* Each records a problem and evaluates to false, for the caller to return. */
#define REFUSE(call, ...) (record_problem(call, __VA_ARGS__), false)
#define REFUSE_VALUE(call, ...) REFUSE(call, PROBLEM_INVALID_VALUE, __VA_ARGS__)
#define REFUSE_IN_TEXT(call, text, at, ...)                                                        \
    (record_problem(call, __VA_ARGS__), record_position(call, text, at), false)
#define REFUSE_OVER(call, limit, received, ...)                                                    \
    (record_problem(call, __VA_ARGS__), record_limit(call, limit, received), false)

/* True for LO_OK; anything else becomes the call's problem. */
static inline bool succeeded(api_call *call, lo_status status)
{
    if (status != LO_OK)
        record_status(call, status);
    return status == LO_OK;
}

/* For the result of an allocation. */
static inline bool allocated(api_call *call, const void *block)
{
    return succeeded(call, block ? LO_OK : LO_NO_MEMORY);
}

/* False once the request is out of time or abandoned. */
static inline bool may_continue(api_call *call)
{
    return succeeded(call, lo_checkpoint(call->ctx));
}

/* Clears a buffer, having moved its bytes to the call's memory if they are wanted. NULL if they are
 * not, or after recording a problem. */
void *keep_output(api_call *call, output *buffer, bool wanted);

/* Whether the reply has room for so many more bytes; if not, the advice is given. */
bool reply_has_room(api_call *call, uint64_t size, place where, const char *advice);

#endif
