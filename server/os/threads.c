#include "os/threads.h"

#define THREAD_STACK_SIZE (2 * MIB)

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_t unjoined;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    if (!thread)
        pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    int error = pthread_create(thread ? thread : &unjoined, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return error == 0;
}

void condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t until_ns)
{
    struct timespec until = to_timespec(until_ns);
    pthread_cond_timedwait(condition, lock, &until);
}
