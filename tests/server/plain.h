/* Slow and obvious forms of the kernels, to compare them with. Each check is true if they agree. */
#ifndef TESTS_SERVER_PLAIN_H
#define TESTS_SERVER_PLAIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* These take any bytes at all. Buffers are exactly as large as promised, so ASan sees overruns. */
bool check_base64_encode(const uint8_t *bytes, size_t count);
bool check_base64_decode(const uint8_t *text, size_t length);
bool check_text_kernels(const uint8_t *text, size_t length);
bool check_bit_kernels(const uint8_t *bytes, size_t count);

/* The value of a character of base64, or -1. */
int plain_sextet(uint8_t character);

#endif
