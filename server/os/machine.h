/* What this process may use: the machine's resources, less whatever a container withholds. */
#ifndef SERVER_OS_MACHINE_H
#define SERVER_OS_MACHINE_H

#include <stdint.h>

typedef struct {
    uint64_t cpus, memory;
} machine;

/* `root` is "" but in tests, which lay out a /proc and a /sys of their own. */
machine machine_measure(const char *root);

#endif
