/* One request made from the command line: a file, a part of one, or just fields. */
#ifndef SERVER_CLI_PIECE_H
#define SERVER_CLI_PIECE_H

#include "api/base/output.h"
#include "api/call/exchange.h"

#include <stdatomic.h>

/* Exit statuses. A run ends with the highest that it met. */
enum { EXIT_UNSOLVED = 1, EXIT_BAD_INPUT = 2, EXIT_PAST_LIMIT = 3, EXIT_INTERRUPTED = 130 };

/* What all the pieces of a run share. */
typedef struct {
    const char *method, *target;
    service_limits limits;
    lo_cache *cache;
    bool as_json, many;
    const atomic_bool *interrupted;
} errand;

typedef struct {
    const errand *errand;
    const char *file; /* for messages */
    span text;        /* a NUL follows it */
    size_t lines_before;
    bool alone; /* it may use every core, and the terminal */

    lo_context ctx;
    reply out;
    output complaints;
    int status;
    uint64_t start_ns, drawn_ns;
    lo_progress progress;
} piece;

/* With `whole_lines` it only finds where the text can be cut, as local_caller says. */
void piece_answer(piece *p, size_t *whole_lines);
void piece_clear(piece *p);

#endif
