/* A probe for images that hold no curl. */
#ifndef SERVICE_HEALTHCHECK_H
#define SERVICE_HEALTHCHECK_H

#include "service/options.h"

/* Asks the server that these settings would start for /healthz. Says why if it is not healthy. */
bool healthcheck(const options *settings);

#endif
