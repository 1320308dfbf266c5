/* What this process may use: the machine's resources, less whatever a container withholds. */
#ifndef SERVICE_MACHINE_H
#define SERVICE_MACHINE_H

#include <stdint.h>

typedef struct {
    uint64_t cpus, memory;
} machine;

/* `root` is "" but in tests, which lay out a /proc and a /sys of their own. */
machine machine_measure(const char *root);

/* Raises the limit on open files towards `wanted`, and returns as much of that as is allowed. */
uint64_t machine_claim_files(uint64_t wanted);

#endif
