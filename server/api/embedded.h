/* The files compiled into the executable by mk/embed. */
#ifndef SERVER_API_EMBEDDED_H
#define SERVER_API_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name; /* without its folder */
    const unsigned char *bytes;
    size_t size;
} embedded_file;

extern const embedded_file embedded_files[]; /* ends with a NULL name */

#endif
