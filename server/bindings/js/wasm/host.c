/* What the module has in place of an operating system, and its door for instance.js. */
#include "api/embedded.h"
#include "bindings/lightsout_call.h"
#include "os/machine.h"

#include <locale.h>

/* Imported from instance.js. */
lightsout_listener host_listen;

/* No route under /v1/ serves a file. */
const embedded_file embedded_files[] = {{0}};

/* A call may use half of this, which leaves room for its body and its reply in 32 bits. */
machine machine_measure(const char *root)
{
    (void)root;
    return (machine){.cpus = 1, .memory = UINT64_C(2) << 30};
}

/* The locale is always "C". The library's own functions would ask the host for an environment. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
locale_t newlocale(int categories, const char *name, locale_t base)
{
    (void)categories, (void)name, (void)base;
    return LC_GLOBAL_LOCALE;
}

locale_t uselocale(locale_t locale)
{
    return locale;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

typedef struct {
    char *body;
    size_t size;
} host_reply;

/* JavaScript has no pointer to a function, so the listener is named here. */
int host_call(const char *route, const void *body, size_t body_size, host_reply *reply)
{
    return lightsout_call(route, body, body_size, &reply->body, &reply->size, host_listen, NULL);
}
