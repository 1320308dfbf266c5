/* What the executable can do. A command that returns false has said why. */
#ifndef SERVER_CLI_COMMANDS_H
#define SERVER_CLI_COMMANDS_H

#include "cli/settings.h"

bool serve(const settings *chosen); /* until SIGTERM or SIGINT */

/* Answers one route without a socket, and returns the exit status. NULL ends the words. */
int ask(char **words);

/* Asks the server that these settings would start for /healthz: a probe for images without curl. */
bool healthcheck(const http_settings *server);

#endif
