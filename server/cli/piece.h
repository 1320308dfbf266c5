/* One use of lightsout_call by the command line: a file, a part of one, or just fields. */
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
    span text;
    size_t lines_before;
    bool alone;      /* it may use every core, and the terminal */
    output *entries; /* unless it is alone, this gets its levels' answers in place of the reply */
    const text_source *sources;
    size_t source_count;

    bool answered; /* the reply is no problem document */
    char *reply;
    size_t reply_size;
    lo_context memory;
    output complaints;
    int status;
    progress_bar bar;
} piece;

void piece_answer(piece *p);
void piece_clear(piece *p);

bool ask_for_limits(service_limits *limits); /* false if there is no memory */

#endif
