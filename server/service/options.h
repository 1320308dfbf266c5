/* The command line and the environment. */
#ifndef SERVICE_OPTIONS_H
#define SERVICE_OPTIONS_H

#include "service/machine.h"

#include <stdbool.h>

enum { MAX_IO_THREADS = 16 };

typedef enum { COMMAND_SERVE, COMMAND_HEALTHCHECK, COMMAND_VERSION, COMMAND_HELP } command;

typedef struct {
    command command;
    const char *host, *cors_origin;
    uint64_t port, workers, max_body, max_memory, max_time_ms;
    uint64_t max_queue, max_connections, client_timeout_ms;
    uint64_t log; /* a log_format */
    uint64_t cpu; /* 0 for the best available, or else 1 + a lo_cpu */
    uint64_t io_threads;
} options;

/* On failure it has printed one line that says why. */
bool options_read(options *settings, int argc, char **argv, machine available);
void options_print_help(void);

#endif
