#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv)
{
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
