#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv)
{
    if (argc > 1 && (argv[1][0] != '-' || strcmp(argv[1], "--json") == 0)) {
        if (strcmp(argv[argc - 1], "--help") != 0 && strcmp(argv[argc - 1], "-h") != 0)
            return ask(argv + 1, machine_measure(""));
        settings_print_help();
        return EXIT_SUCCESS;
    }
    settings chosen;
    if (!settings_read(&chosen, argc, argv, machine_measure("")))
        return EXIT_USAGE;
    switch (chosen.command) {
    case COMMAND_HELP:
        settings_print_help();
        return EXIT_SUCCESS;
    case COMMAND_VERSION:
        puts("lightsout " LO_VERSION);
        return EXIT_SUCCESS;
    case COMMAND_HEALTHCHECK:
        return healthcheck(&chosen.http) ? EXIT_SUCCESS : EXIT_FAILURE;
    default:
        return serve(&chosen) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
}
