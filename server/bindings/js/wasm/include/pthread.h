/* A WebAssembly instance has one thread: its locks guard nothing, and it can start no other. */
#ifndef WASM_PTHREAD_H
#define WASM_PTHREAD_H

#include <errno.h>

#define pthread_t int
#define pthread_attr_t int
#define pthread_mutex_t int
#define pthread_once_t int
#define PTHREAD_MUTEX_INITIALIZER 0
#define PTHREAD_ONCE_INIT 0

#define pthread_once(done, run) (*(done) ? (void)0 : (*(done) = 1, (run)()))
#define pthread_mutex_init(lock, attributes) 0
#define pthread_mutex_destroy(lock) (void)(lock)
#define pthread_mutex_lock(lock) (void)(lock)
#define pthread_mutex_unlock(lock) (void)(lock)
#define pthread_attr_init(attributes) (void)(attributes)
#define pthread_attr_destroy(attributes) (void)(attributes)
#define pthread_attr_setstacksize(attributes, size) (void)(size)
#define pthread_create(thread, attributes, run, argument) ((void)(run), EAGAIN)
#define pthread_join(thread, result) (void)(thread)

#endif
