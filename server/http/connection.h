/* One connection, and each request on it from its first line to its log entry. */
#ifndef SERVER_HTTP_CONNECTION_H
#define SERVER_HTTP_CONNECTION_H

#include "http/http.h"

#include <microhttpd.h>

/* A daemon that serves connections whenever this thread calls MHD_run, or NULL. */
struct MHD_Daemon *start_daemon(io_thread *thread, unsigned connection_limit);

#endif
