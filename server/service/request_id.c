#include "service/request_id.h"

#include "service/units.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/random.h>

static bool is_safe(const char *id)
{
    size_t length = 0;
    for (; id[length]; length++)
        if (!isalnum((unsigned char)id[length]) && !strchr("-_.:/+=@", id[length]))
            return false;
    return length > 0 && length < REQUEST_ID_SIZE;
}

/* Each thread counts on from a random 128-bit number: unique across replicas, and no secret. */
static void make_id(char *id)
{
    static _Thread_local uint64_t counter[2];
    if (!counter[0] && getrandom(counter, sizeof counter, GRND_NONBLOCK) != sizeof counter) {
        counter[0] = read_clock(CLOCK_REALTIME);
        counter[1] = (uintptr_t)counter;
    }
    counter[1]++;
    for (unsigned i = 0; i < 32; i++)
        id[i] = "0123456789abcdef"[counter[i / 16] >> (60 - i % 16 * 4) & 15];
    id[32] = '\0';
}

void request_id_choose(char id[REQUEST_ID_SIZE], const char *offered)
{
    if (offered && is_safe(offered))
        memcpy(id, offered, strlen(offered) + 1);
    else
        make_id(id);
}
