/* Any request to any route, as a line of tests/server/requests.txt. */
#include "referee.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *line = terminated(data, size);
    cJSON_Delete(referee(request_from_line(NULL, line, size)));
    free(line);
    return 0;
}
