#ifndef SERVER_CLI_FILE_H
#define SERVER_CLI_FILE_H

#include "cli/piece.h"

/* Prints the answers to a file, "-" or, for NULL, the fields alone. Returns an exit status. */
int answer_file(const errand *e, const char *path);

#endif
