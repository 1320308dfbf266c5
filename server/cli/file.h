/* Each of these prints its answers, and returns an exit status. */
#ifndef SERVER_CLI_FILE_H
#define SERVER_CLI_FILE_H

#include "cli/errand.h"

int answer_fields(const errand *e);                 /* with no input */
int answer_file(const errand *e, const char *path); /* "-" is standard input */

/* Standard input, or the fields alone if that is only white space. */
int answer_input_if_any(const errand *e, bool spaces_may_be_cells);

int open_input(const char *path); /* only opens it: a descriptor, or -1 after saying why */

#endif
