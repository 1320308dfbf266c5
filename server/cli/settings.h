/* Flags and environment variables. */
#ifndef SERVER_CLI_SETTINGS_H
#define SERVER_CLI_SETTINGS_H

#include "http/http.h"
#include "os/machine.h"

typedef enum { COMMAND_SERVE, COMMAND_HEALTHCHECK, COMMAND_VERSION, COMMAND_HELP } command;

typedef struct {
    command command;
    http_settings http;
    uint64_t workers, max_queue, max_body, max_memory, max_time_ms;
    uint64_t log; /* a log_format */
    uint64_t cpu; /* 0 for the best available, or else 1 + a lo_cpu */
} settings;

/* On failure it has printed one line that says why. */
bool settings_read(settings *chosen, int argc, char **argv, machine available);
void settings_print_help(void);

#endif
