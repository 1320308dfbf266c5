/* A whole file, decoded as a body is. */
#ifndef SERVER_CLI_TEXT_FILE_H
#define SERVER_CLI_TEXT_FILE_H

#include "api/base/output.h"
#include "cli/errand.h"

/* Adds it to the text, in UTF-8. Returns an exit status, having said what went wrong. */
int add_text_file(output *text, int file, const char *name, const service_limits *limits);

int refuse_large_file(const char *name); /* says so, and returns the exit status */

#endif
