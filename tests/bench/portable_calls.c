/* The baseline of webassembly.js. Solves the grid request on each line of its input with the
 * portable kernels, and prints the milliseconds of processor time, a space, and the reply. */
#include "base/cpu.h"
#include "bindings/lightsout_call.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    lo_cpu_use(LO_CPU_PORTABLE);
    char *line = NULL;
    size_t room = 0;
    for (ssize_t size; (size = getline(&line, &room, stdin)) > 0;) {
        char *reply = NULL;
        size_t reply_size = 0;
        clock_t start = clock();
        if (lightsout_call("grid/solve", line, (size_t)size, &reply, &reply_size, NULL, NULL) !=
            200)
            return EXIT_FAILURE;
        printf("%f %s", (double)(clock() - start) * 1000 / CLOCKS_PER_SEC, reply);
        fflush(stdout);
        lightsout_free(reply);
    }
    free(line);
    return EXIT_SUCCESS;
}
