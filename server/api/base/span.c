#include "api/base/span.h"

#include <assert.h>
#include <ctype.h>

span trimmed(span text)
{
    while (text.start < text.end && is_json_space(*text.start))
        text.start++;
    while (text.start < text.end && is_json_space(text.end[-1]))
        text.end--;
    return text;
}

span take_line(span *text)
{
    span line = {text->start, text->start};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    text->start = line.end;
    text->start += starts_with(*text, "\r\n") ? 2 : span_size(*text) > 0;
    return line;
}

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
    assert(length < sizeof costs / sizeof *costs);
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
