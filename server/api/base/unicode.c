#include "api/base/unicode.h"

#include <ctype.h>
#include <string.h>

long hex_value(const char *digits, size_t count)
{
    long value = 0;
    for (const char *at = digits; at < digits + count; at++) {
        if (!isxdigit((uint8_t)*at))
            return -1;
        value = value * 16 + (is_digit_at(at) ? *at - '0' : tolower((uint8_t)*at) - 'a' + 10);
    }
    return value;
}

static bool is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

size_t utf8_decode(const char *at, const char *end, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t value = (uint8_t)*at;
    *code = value;
    if (value < 0x80)
        return 1;
    size_t size = value >= 0xF0 ? 4 : value >= 0xE0 ? 3 : 2;
    if (value < 0xC0 || value > 0xF4 || size > (size_t)(end - at))
        return 0;
    value &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if (((uint8_t)at[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)at[i] & 0x3FU);
    }
    if (value < least[size] || value > 0x10FFFF || is_surrogate(value))
        return 0;
    *code = value;
    return size;
}

char *utf8_encode(char *text, uint32_t code)
{
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *text++ = (char)(lead[more] | code >> (6 * more));
    while (more-- > 0)
        *text++ = (char)(0x80 | (code >> (6 * more) & 0x3F));
    return text;
}

static uint32_t utf16_unit(const char *at, bool big_endian)
{
    return (uint32_t)(uint8_t)at[!big_endian] << 8 | (uint8_t)at[big_endian];
}

char *utf16_to_utf8(char *into, span text, bool big_endian)
{
    if (span_size(text) % 2)
        return NULL;
    for (const char *at = text.start; at < text.end; at += 2) {
        uint32_t code = utf16_unit(at, big_endian);
        if (is_surrogate(code)) {
            at += 2;
            uint32_t low = at < text.end ? utf16_unit(at, big_endian) : 0;
            if (code >= 0xDC00 || low < 0xDC00 || low > 0xDFFF)
                return NULL;
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        into = utf8_encode(into, code);
    }
    return into;
}

void locate(const char *text, const char *at, size_t *line, size_t *column)
{
    *line = *column = 1;
    for (; text < at; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            ++*line;
            *column = 1;
        } else if (((uint8_t)*text & 0xC0) != 0x80) {
            ++*column;
        }
    }
}

size_t edit_distance(span text, const char *word)
{
    size_t costs[32] = {0}, length = strlen(word);
    for (size_t i = 0; i <= length; i++)
        costs[i] = i;
    for (const char *at = text.start; at < text.end; at++) {
        size_t diagonal = costs[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (tolower((uint8_t)*at) != word[i - 1]);
            size_t shifted = 1 + (costs[i] < costs[i - 1] ? costs[i] : costs[i - 1]);
            diagonal = costs[i];
            costs[i] = replaced < shifted ? replaced : shifted;
        }
    }
    return costs[length];
}
