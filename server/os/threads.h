/* Threads with a known stack, and waits by the monotonic clock. */
#ifndef SERVER_OS_THREADS_H
#define SERVER_OS_THREADS_H

#include "os/units.h"

#include <pthread.h>
#include <stdbool.h>

/* Where `thread` is NULL, nobody joins it. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

void condition_init(pthread_cond_t *condition);
void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t until_ns);

#endif
