/* A growing buffer of text. A failure to grow is remembered, so writers need not check each put. */
#ifndef SERVER_API_BASE_OUTPUT_H
#define SERVER_API_BASE_OUTPUT_H

#include "api/base/span.h"
#include "lightsout.h"

#include <assert.h>
#include <string.h>

typedef struct {
    lo_context *ctx;
    char *bytes;
    size_t size, capacity;
    bool failed;
} output;

char *output_grow(output *out, uint64_t size);
void output_clear(output *out);

/* Where up to `size` more bytes may be written, or NULL. output_end says how far they went. */
static inline char *output_space(output *out, uint64_t size)
{
    return size < out->capacity - out->size ? out->bytes + out->size : output_grow(out, size);
}

static inline void output_end(output *out, const char *end)
{
    out->size = (size_t)(end - out->bytes);
    assert(out->size < out->capacity);
}

static inline void put_bytes(output *out, const char *bytes, size_t size)
{
    char *space = output_space(out, size);
    if (space) {
        memcpy(space, bytes, size);
        out->size += size;
    }
}

static inline void put_text(output *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

enum { MAX_DIGITS = 20 };

size_t decimal_length(uint64_t value);
char *write_decimal(char *text, uint64_t value); /* returns the end */

/* These put the value after a prefix, which is most often a JSON key. */
static inline void put_number(output *out, const char *prefix, uint64_t value)
{
    put_text(out, prefix);
    char *space = output_space(out, MAX_DIGITS);
    if (space)
        output_end(out, write_decimal(space, value));
}

static inline void put_flag(output *out, const char *prefix, bool value)
{
    put_text(out, prefix);
    if (value)
        put_text(out, "true");
    else
        put_text(out, "false");
}

/* A JSON string, quoted and escaped. A NUL, and whatever is not UTF-8, becomes U+FFFD. */
void put_string(output *out, const char *prefix, const char *text);
void put_span(output *out, span whole);

/* A user's text, made harmless to a terminal or to XML: control characters become U+FFFD. */
void put_plain(output *out, span text, bool as_xml);

/* As printf, for up to 255 bytes. */
__attribute__((format(printf, 2, 3))) void put_format(output *out, const char *format, ...);

#endif
