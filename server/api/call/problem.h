/* Errors as RFC 9457 problem details. */
#ifndef SERVER_API_CALL_PROBLEM_H
#define SERVER_API_CALL_PROBLEM_H

#include "api/base/output.h"
#include "api/call/exchange.h"

/* Name, status, the published code, and the detail given when there is nothing more exact. */
#define PROBLEM_KINDS(X)                                                                           \
    X(BAD_REQUEST, 400, "bad_request", "The request line or its headers cannot be accepted.")      \
    X(INVALID_JSON, 400, "invalid_json", "The body is not valid JSON.")                            \
    X(INVALID_QUERY, 400, "invalid_query", "The query string cannot be decoded.")                  \
    X(INVALID_TEXT, 400, "invalid_text", "The text cannot be read.")                               \
    X(INVALID_VALUE, 400, "invalid_value", "A field has the wrong type or value.")                 \
    X(MISSING_FIELD, 400, "missing_field", "A field is missing.")                                  \
    X(UNKNOWN_FIELD, 400, "unknown_field", "A field is not known to this route.")                  \
    X(DUPLICATE_FIELD, 400, "duplicate_field", "A field is given twice.")                          \
    X(CONFLICTING_FIELDS, 400, "conflicting_fields", "Two fields contradict each other.")          \
    X(RAGGED_ROWS, 400, "ragged_rows", "The rows differ in length.")                               \
    X(AMBIGUOUS_BOARD, 400, "ambiguous_board", "The board can be read in more than one way.")      \
    X(TOO_DEEP, 400, "too_deep", "The JSON is nested too deeply.")                                 \
    X(NOT_BATCHABLE, 400, "not_batchable", "This route cannot be part of a batch.")                \
    X(NOT_FOUND, 404, "not_found", "There is no such route. GET /openapi.yaml lists them.")        \
    X(METHOD_NOT_ALLOWED, 405, "method_not_allowed",                                               \
      "This route does not take that method. The Allow header lists those it takes.")              \
    X(BODY_TOO_LARGE, 413, "body_too_large",                                                       \
      "The body is too large. Row strings and packed boards are smaller than numbers.")            \
    X(TOO_MANY_VALUES, 413, "too_many_values",                                                     \
      "The body has too many JSON values. Send boards as strings, or packed.")                     \
    X(ENCODED_BODY, 415, "unsupported_encoding",                                                   \
      "The body is compressed, as its Content-Encoding says. Send it as it is.")                   \
    X(PUZZLE_TOO_LARGE, 422, "too_large", "The request is past a size limit.")                     \
    X(REPLY_TOO_LARGE, 422, "reply_too_large", "The reply would be too large.")                    \
    X(MEMORY_LIMIT, 422, "memory_limit",                                                           \
      "The request needs more memory than this server ever gives to one.")                         \
    X(TIMED_OUT, 422, "timed_out", "The request was not done within the server's time ceiling.")   \
    X(NOT_REACHED, 422, "not_reached", "No puzzle of that difficulty was found.")                  \
    X(INTERNAL, 500, "internal_error",                                                             \
      "An answer failed its own check and was withheld. Please report this request.")              \
    X(QUEUE_FULL, 503, "queue_full", "Too many requests are waiting. Try again shortly.")          \
    X(MEMORY_FULL, 503, "memory_full", "The server is short of memory. Try again shortly.")        \
    X(SHUTTING_DOWN, 503, "shutting_down", "The server is shutting down. Try again shortly.")      \
    X(UNAVAILABLE, 503, "unavailable",                                                             \
      "The request was stopped before it had an answer. Try again shortly.")

#define PROBLEM_ENUMERATOR(name, status, code, detail) PROBLEM_##name,
typedef enum { PROBLEM_KINDS(PROBLEM_ENUMERATOR) PROBLEM_KIND_COUNT } problem_kind;

typedef struct problem {
    problem_kind kind;
    char detail[400];    /* empty for the kind's own */
    char pointer[200];   /* empty for none */
    size_t line, column; /* in the text, from 1; 0 for none */
    uint64_t row, cell;  /* in a board, likewise */
    bool has_limit;
    uint64_t limit, received;            /* a received of 0 is left out */
    uint64_t hardest_found, upper_bound; /* with PROBLEM_NOT_REACHED */
} problem;

unsigned problem_status(problem_kind kind);

/* Sets the status, content type, body and block of a reply. It needs no memory. */
void problem_reply(problem_kind kind, reply *out);

/* The same with all the particulars, in a block from ctx; without memory, as problem_reply.
 * Either way a NUL follows the body. */
void problem_reply_with(lo_context *ctx, const problem *what, reply *out);

void problem_write(output *out, const problem *what);

/* For a person: "line:column: detail", as far as those are known. */
void problem_tell(output *out, const problem *what);

#endif
