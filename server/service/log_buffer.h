/* Lines on their way to stderr. A thread of their own writes them, so that a request costs no
 * system call, and a blocked stderr loses lines instead of blocking requests. */
#ifndef SERVICE_LOG_BUFFER_H
#define SERVICE_LOG_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool log_buffer_start(void);
void log_buffer_stop(void); /* writes what is left, unless stderr stays blocked */

void log_buffer_append(const char *line, size_t size);
void log_buffer_hurry(void); /* has the lines so far written without the usual delay */
uint64_t log_buffer_dropped(void);

#endif
