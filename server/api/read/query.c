#include "api/read/query.h"

#include <stdio.h>
#include <strings.h>

#define BOARDS (ONLY(GRID) | ONLY(STATE) | ONLY(TARGET) | ONLY(PRESSES))
#define TEXTS (ONLY(SEED) | ONLY(ON))

static bool is_utf8(span text)
{
    uint32_t code = 0;
    for (size_t size = 0; text.start < text.end; text.start += size)
        if ((size = utf8_decode(text.start, text.end, &code)) == 0)
            return false;
    return true;
}

static bool percent_decode(api_call *call, span raw, char plus, place where, span *text)
{
    char *start = arena_alloc(&call->memory, span_size(raw) + 1), *end = start;
    if (!allocated(call, start))
        return false;
    for (const char *at = raw.start; at < raw.end; at++) {
        long byte = *at == '%' ? hex_value(at + 1, 2) : *at == '+' ? plus : (uint8_t)*at;
        if (byte <= 0)
            return REFUSE(call, PROBLEM_INVALID_QUERY, where,
                          "in a query string, %% must have two hexadecimal digits after it, "
                          "other than 00");
        at += *at == '%' ? 2 : 0;
        *end++ = (char)byte;
    }
    *end = '\0';
    *text = (span){start, end};
    return is_utf8(*text) ||
           REFUSE(call, PROBLEM_INVALID_QUERY, where, "the query string is not UTF-8");
}

bool query_next(api_call *call, const char **query, const char **key, span *value)
{
    span raw_key = {*query, *query + strcspn(*query, "=&")}, text = {0};
    value->start = raw_key.end + (*raw_key.end == '=');
    *query = value->end = value->start + strcspn(value->start, "&");
    if (!percent_decode(call, raw_key, ' ', NOWHERE, &text))
        return false;
    *key = text.start;
    return true;
}

/* Whether the text would be a board of signs, were its pluses taken as they stand. */
static bool only_signs(span text)
{
    return strspn(text.start, "+-./,;|[]\" \t\r\n") == span_size(text);
}

/* A form would have sent a real plus as %2B, and sends the space in ["..", ".."] as %2C+%22. */
static bool has_doubtful_plus(span raw)
{
    bool doubtful = false;
    for (const char *at = raw.start; at < raw.end; at++) {
        if (strncasecmp(at, "%2B", 3) == 0)
            return false;
        if (strncasecmp(at, "%2C+%22", 7) == 0)
            at += 3;
        else
            doubtful |= *at == '+';
    }
    return doubtful;
}

/* A plus is a space, as forms send it, except as a symbol typed into a URL: state=+--+, or any
 * board beside on=+. Signs that are partly encoded could have come from either. */
static bool decode_value(api_call *call, const char *query, field_id id, span raw, span *text)
{
    place where = AT(field_names[id]);
    if (!((BOARDS | ONLY(ON)) >> id & 1) || !has_doubtful_plus(raw))
        return percent_decode(call, raw, ' ', where, text);
    if (!percent_decode(call, raw, '+', where, text))
        return false;
    if (strstr(query, "on=+"))
        return true;
    if (!only_signs(*text))
        return percent_decode(call, raw, ' ', where, text);
    return span_size(*text) == span_size(raw) ||
           REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, where,
                  "a + here could be a light or a space; write %%2B for the one, or %%20 for the "
                  "other");
}

static bool is_json_literal(const char *text)
{
    const char *digits = text + (*text == '-');
    bool number = is_digit_at(digits) && !digits[strspn(digits, "0123456789.")];
    return number || strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
}

const cJSON *query_value(api_call *call, const char *query, field_id id, span value)
{
    field_set field = (field_set)1 << id;
    span text = {0};
    if (!decode_value(call, query, id, value, &text))
        return NULL;
    bool structured = *text.start == '[' || *text.start == '{';
    if (field & TEXTS || !(structured || (!(field & BOARDS) && is_json_literal(text.start))))
        return json_string(call, text.start);
    const cJSON *node = json_parse_text(call, text);
    if (!node && call->problem.line)
        snprintf(call->problem.pointer, sizeof call->problem.pointer, "/%s", field_names[id]);
    return node;
}
