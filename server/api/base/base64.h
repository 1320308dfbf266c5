/* Base64 in the standard alphabet of RFC 4648. */
#ifndef SERVER_API_BASE_BASE64_H
#define SERVER_API_BASE_BASE64_H

#include <stddef.h>
#include <stdint.h>

static inline size_t base64_length(size_t bytes)
{
    return (bytes + 2) / 3 * 4;
}

/* Writes base64_length(count) characters, padding included, and returns their end. */
char *base64_encode(char *text, const uint8_t *bytes, size_t count);

/* Decodes text that has no padding into length × 3 / 4 bytes. Returns the index of the first
 * character that is not in the alphabet, or the length if all are. */
size_t base64_decode(uint8_t *bytes, const char *text, size_t length);

#endif
