/* Linked into a copy of the server with --wrap, to make one allocation fail. $FAULT_FILE holds a
 * 64-bit countdown that a test may set at any time: the call that takes it to zero fails. */
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

void *__real_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset);

static _Atomic int64_t *countdown;

__attribute__((constructor)) static void map_countdown(void)
{
    const char *path = getenv("FAULT_FILE");
    int file = path ? open(path, O_RDWR) : -1;
    countdown = __real_mmap(NULL, sizeof *countdown, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
}

static bool fails(void)
{
    return atomic_fetch_sub(countdown, 1) == 1;
}

#define WRAP(type, name, parameters, arguments, failure)                                           \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return fails() ? (failure) : __real_##name arguments;                                      \
    }

/* clang-format off */
WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, mmap, (void *at, size_t size, int protection, int flags, int file, off_t offset),
     (at, size, protection, flags, file, offset), MAP_FAILED)
WRAP(int, pthread_create, (pthread_t *thread, const pthread_attr_t *with, void *(*run)(void *),
     void *argument), (thread, with, run, argument), EAGAIN)
WRAP(struct MHD_Response *, MHD_create_response_from_buffer,
     (size_t size, void *body, enum MHD_ResponseMemoryMode mode), (size, body, mode), NULL)
WRAP(enum MHD_Result, MHD_add_response_header,
     (struct MHD_Response *response, const char *name, const char *value),
     (response, name, value), MHD_NO)
/* clang-format on */
