/* Sends a request and aborts if anything about the reply is wrong. */
#ifndef TESTS_FUZZ_REFEREE_H
#define TESTS_FUZZ_REFEREE_H

#include "../server/client.h"
#include "api/call/naming.h"

#include <cJSON.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A copy with a NUL after it, to free. */
char *terminated(const uint8_t *data, size_t size);

/* Checks the status, the JSON, leaks, and every solution and certificate. The request's context is
 * replaced. Returns the reply's JSON, to delete, or NULL if it has none. */
cJSON *referee(request in);

/* Reads a board of a reply, in any format, into one byte a light. Returns how many there are. */
size_t flatten(const cJSON *board, uint8_t *values);

/* Checks the presses, the moves or the certificate in a reply against the puzzle's rules alone. */
void check_answer(const lo_puzzle *puzzle, const lo_layout *layout, const naming *names,
                  const cJSON *answer);

#endif
