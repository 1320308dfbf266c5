/* What a command line asks for, which all of its requests share. */
#ifndef SERVER_CLI_ERRAND_H
#define SERVER_CLI_ERRAND_H

#include "api/call/exchange.h"
#include "api/call/vocabulary.h"

/* Exit statuses. A run ends with the highest that it met. */
enum { EXIT_UNSOLVED = 1, EXIT_BAD_INPUT = 2, EXIT_PAST_LIMIT = 3 };

typedef struct {
    const char *path, *query; /* the path starts with /v1/ */
    service_limits limits;    /* as `info` gives them */
    bool as_json, many;
    bool lists_in_json;                /* `output` outranks --json */
    const char *field_files[NO_FIELD]; /* where each value came from, or NULL */
} errand;

static inline bool is_standard_input(const char *path)
{
    return path[0] == '-' && path[1] == '\0';
}

/* A file's name in messages, and what stands for it where there is none. */
#define NO_FILE_NAME "lightsout"
static inline const char *name_of_file(const char *path)
{
    return is_standard_input(path) ? "<stdin>" : path;
}

#endif
