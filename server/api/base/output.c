#include "api/base/output.h"

#include <stdarg.h>
#include <stdio.h>
#include <unictype.h>
#include <unistr.h>

/* The spare room after a huge board takes the rest of its reply, which saves copying the board. */
enum { FIRST_CAPACITY = 960, SPARE_ROOM = 4096 };

char *output_grow(output *out, uint64_t size)
{
    if (out->failed)
        return NULL;
    uint64_t capacity = out->capacity ? 2 * (uint64_t)out->capacity : FIRST_CAPACITY;
    if (capacity <= out->size + size)
        capacity = out->size + size + SPARE_ROOM;
    char *bytes = lo_alloc(out->ctx, capacity, 1);
    if (!bytes) {
        out->failed = true;
        return NULL;
    }
    if (out->bytes)
        memcpy(bytes, out->bytes, out->size);
    lo_free(out->ctx, out->bytes);
    out->bytes = bytes;
    out->capacity = (size_t)capacity;
    return bytes + out->size;
}

void output_clear(output *out)
{
    lo_free(out->ctx, out->bytes);
    *out = (output){.ctx = out->ctx};
}

size_t decimal_length(uint64_t value)
{
    size_t length = 1;
    for (; value >= 10; value /= 10)
        length++;
    return length;
}

char *write_decimal(char *text, uint64_t value)
{
    char *end = text + decimal_length(value);
    for (char *digit = end; digit > text; value /= 10)
        *--digit = (char)('0' + value % 10);
    return end;
}

void put_string(output *out, const char *prefix, const char *text)
{
    put_text(out, prefix);
    put_span(out, span_of(text));
}

void put_span(output *out, span whole)
{
    static const char hex[] = "0123456789abcdef";
    const char *text = whole.start, *end = whole.end;
    put_text(out, "\"");
    while (text < end) {
        ucs4_t code = (uint8_t)*text;
        int size = code < 0x80 ? 1 : u8_mbtoucr(&code, (const uint8_t *)text, (size_t)(end - text));
        if (size < 0 || code == 0)
            put_text(out, "\\ufffd");
        else if (code == '"' || code == '\\')
            put_bytes(out, (char[]){'\\', *text}, 2);
        else if (code < ' ')
            put_bytes(out, (char[]){'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]}, 6);
        else
            put_bytes(out, text, (size_t)size);
        text += size < 0 ? 1 : size;
    }
    put_text(out, "\"");
}

void put_plain(output *out, span text, bool as_xml)
{
    for (size_t size = 0; text.start < text.end; text.start += size) {
        size = 0;
        while (!as_xml && size < span_size(text) && (uint8_t)(text.start[size] - ' ') < 0x7F - ' ')
            size++;
        put_bytes(out, text.start, size);
        if (size > 0)
            continue;
        ucs4_t code = 0;
        size = (size_t)u8_mbtouc(&code, (const uint8_t *)text.start, span_size(text));
        if (code == 0xFFFD || (uc_is_cntrl(code) && code != '\t') ||
            uc_is_property_bidi_control(code) || uc_is_property_not_a_character(code))
            put_text(out, "\uFFFD");
        else if (as_xml && (code == '<' || code == '>' || code == '&'))
            put_format(out, "&#%u;", code);
        else
            put_bytes(out, text.start, size);
    }
}

void put_format(output *out, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misfires after an earlier file
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_text(out, text);
}
