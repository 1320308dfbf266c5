/* The threads that accept connections and move their bytes. Each drives a libmicrohttpd daemon of
 * its own, and all share one listening socket. */
#ifndef SERVICE_IO_THREADS_H
#define SERVICE_IO_THREADS_H

#include "service/connection.h"

/* Each thread completes its own copy of the site. After a failure nothing is left running. */
bool io_threads_start(const site *shared, int listener);

void io_threads_stop_accepting(void);
void io_threads_stop(void); /* libmicrohttpd aborts if a connection is still with the pool */

#endif
