/* The running service, from its first socket to its last reply. */
#ifndef SERVICE_SERVICE_H
#define SERVICE_SERVICE_H

#include "service/options.h"

/* Serves until SIGTERM or SIGINT. If it cannot start, it says why and returns false. */
bool service_run(const options *settings);

#endif
