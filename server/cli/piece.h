/* One request made from the command line: a file, a part of one, or just fields. */
#ifndef SERVER_CLI_PIECE_H
#define SERVER_CLI_PIECE_H

#include "api/base/output.h"
#include "cli/bar.h"
#include "cli/errand.h"

/* One of several files whose texts were joined. */
typedef struct {
    const char *name;
    size_t lines_before;
} text_source;

typedef struct {
    const errand *errand;
    const char *file; /* for messages */
    span text;        /* a NUL follows it */
    size_t lines_before;
    bool alone; /* it may use every core, and the terminal */
    const text_source *sources;
    size_t source_count;

    lo_context ctx;
    reply out;
    output complaints;
    int status;
    progress_bar bar;
} piece;

/* With `whole_lines` it only finds where the text can be cut, as local_caller says. */
void piece_answer(piece *p, size_t *whole_lines);
void piece_clear(piece *p);

#endif
