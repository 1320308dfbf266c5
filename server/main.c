#include "cli/commands.h"
#include "cli/errand.h"
#include "cli/signals.h"
#include "cli/words.h"

#include <stdio.h>
#include <stdlib.h>

static int follow_options(int argc, char **argv)
{
    settings chosen;
    if (!settings_read(&chosen, argc, argv, machine_measure("")))
        return EXIT_BAD_INPUT;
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

int main(int argc, char **argv)
{
    int status =
        argc > 1 && words_are_question(argv + 1) ? ask(argv + 1) : follow_options(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write all of the answer");
        status = EXIT_PAST_LIMIT;
    }
    die_if_interrupted();
    return status;
}
