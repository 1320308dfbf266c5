/* lightsout_call, with a listener that suits Python. */
#ifndef SERVER_BINDINGS_PYTHON_LISTENER_H
#define SERVER_BINDINGS_PYTHON_LISTENER_H

#include <stddef.h>

/* Gets a line of progress, or NULL for a tick, and answers as a lightsout_listener does. */
typedef int python_listener(const char *progress);

__attribute__((visibility("default"))) int lightsout_python_call(const char *route,
                                                                 const void *body, size_t body_size,
                                                                 char **reply, size_t *reply_size,
                                                                 python_listener *listener);

#endif
