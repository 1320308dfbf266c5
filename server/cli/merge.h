/* The files of a proof's parts make one request. */
#ifndef SERVER_CLI_MERGE_H
#define SERVER_CLI_MERGE_H

#include "cli/errand.h"

/* NULL ends the paths; without any, standard input is read. Returns an exit status. */
int answer_merge(const errand *e, char *const *paths);

#endif
