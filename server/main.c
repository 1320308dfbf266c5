#include "lightsout.h"
#include "service/healthcheck.h"
#include "service/options.h"
#include "service/service.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv)
{
    options settings;
    if (!options_read(&settings, argc, argv, machine_measure("")))
        return EXIT_USAGE;
    switch (settings.command) {
    case COMMAND_HELP:
        options_print_help();
        return EXIT_SUCCESS;
    case COMMAND_VERSION:
        puts("lightsout " LO_VERSION);
        return EXIT_SUCCESS;
    case COMMAND_HEALTHCHECK:
        return healthcheck(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    default:
        return service_run(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
}
