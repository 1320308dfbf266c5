#include "../core/support.h"
#include "plain.h"

#include <string.h>

static void writers_agree_at_every_length(void **state)
{
    (void)state;
    lo_random random = {0};
    for (size_t count = 1; count <= 300; count++) {
        uint8_t *bytes = malloc(count);
        require(bytes);
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)lo_random_next(&random);
        require(check_base64_encode(bytes, count));
        require(check_bit_kernels(bytes, count));
        free(bytes);
    }
}

/* Each byte in each place, in texts that end within, at and after a vector's width. */
static void try_every_intruder(const char *alphabet, bool (*check)(const uint8_t *, size_t))
{
    static const size_t lengths[] = {1, 2, 3, 7, 8, 31, 32, 33, 39, 40, 64, 75};
    lo_random random = {0};
    for (size_t n = 0; n < COUNT_OF(lengths); n++) {
        uint8_t *text = malloc(lengths[n]);
        require(text);
        for (size_t i = 0; i < lengths[n]; i++)
            text[i] = (uint8_t)alphabet[lo_random_below(&random, strlen(alphabet))];
        for (size_t at = 0; at < lengths[n]; at++)
            for (unsigned step = 0; step < 256; step++) {
                text[at]++;
                require(check(text, lengths[n]));
            }
        free(text);
    }
}

static void readers_stop_at_the_first_foreign_byte(void **state)
{
    (void)state;
    try_every_intruder("AZaz09+/Mm", check_base64_decode);
    try_every_intruder("01", check_text_kernels);
    try_every_intruder(" !#[]~\x7F", check_text_kernels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writers_agree_at_every_length),
        cmocka_unit_test(readers_stop_at_the_first_foreign_byte),
    };
    return run_on_every_cpu(tests);
}
