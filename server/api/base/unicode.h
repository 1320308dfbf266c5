/* Characters, and runs of them. */
#ifndef SERVER_API_BASE_UNICODE_H
#define SERVER_API_BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *start, *end;
} span;

static inline size_t span_size(span text)
{
    return (size_t)(text.end - text.start);
}

static inline bool is_digit(uint32_t code)
{
    return code - '0' < 10;
}

static inline bool is_digit_at(const char *at)
{
    return is_digit((uint8_t)*at);
}

static inline bool is_json_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

/* The value of `count` hexadecimal digits, or -1. It stops at the first that is not one. */
long hex_value(const char *digits, size_t count);

/* Reads the character at the start of a text that is not empty. Returns its size, or 0 if it is
 * not strictly UTF-8. */
size_t utf8_decode(const char *at, const char *end, uint32_t *code);
char *utf8_encode(char *text, uint32_t code); /* up to four bytes; returns the end */

/* Writes up to three bytes for every two. Returns the end, or NULL if the text is not UTF-16. */
char *utf16_to_utf8(char *into, span text, bool big_endian);

/* The line and column of a position, each from 1. Columns count characters. */
void locate(const char *text, const char *at, size_t *line, size_t *column);

/* How many insertions, deletions and replacements turn a text into a word of up to 31 lower-case
 * ASCII characters, ignoring case. */
size_t edit_distance(span text, const char *word);

#endif
