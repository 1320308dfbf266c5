#include "api/decode/query.h"

#include "api/decode/text/text_board.h"

#include <stdio.h>
#include <unistr.h>

#define FIELD_READING(id, name, reading) reading,
static const query_reading readings[NO_FIELD] = {FIELDS(FIELD_READING)};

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
    return !u8_check((const uint8_t *)start, span_size(*text)) ||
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

/* Whether a plus stands where a light could. In a list of strings, that is only inside them. */
static bool has_plus_among_cells(span text)
{
    bool has_strings = starts_with(text, "[") && strchr(text.start, '"'), in_string = false;
    for (const char *at = text.start; at < text.end; at++) {
        in_string ^= *at == '"';
        if (*at == '+' && (in_string || !has_strings))
            return true;
    }
    return false;
}

/* Whether a parameter starts so. A value holds no bare ampersand, so what follows one is always a
 * field's name. */
static bool has_parameter(const char *query, const char *start)
{
    const char *at = strstr(query, start);
    while (at && at > query && at[-1] != '&')
        at = strstr(at + 1, start);
    return at != NULL;
}

/* A plus is a space, as forms send it, except as a symbol typed into a URL: state=+--+, or any
 * board beside on=+. A sender that escapes one plus escapes all that it means. Signs that are
 * otherwise partly escaped could have come from either. */
static bool decode_value(api_call *call, const char *query, field_id id, span raw, span *text)
{
    place where = AT(field_names[id]);
    span typed = {0};
    if (!percent_decode(call, raw, ' ', where, text))
        return false;
    if ((readings[id] != QUERY_BOARD && id != FIELD_ON) || strchr(text->start, '+') ||
        !memchr(raw.start, '+', span_size(raw)))
        return true;
    if (!percent_decode(call, raw, '+', where, &typed))
        return false;
    bool is_named = has_parameter(query, "on=+");
    if (!has_plus_among_cells(typed) || !(is_named || only_signs(typed)))
        return true;
    *text = typed;
    return is_named || span_size(typed) == span_size(raw) ||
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

static bool takes_literal(field_id id)
{
    return id == FIELD_GRID || id == FIELD_STATE || id == FIELD_TARGET || id == FIELD_PRESSES;
}

const cJSON *query_value(api_call *call, const char *query, field_id id, span value)
{
    span text = {0};
    if (!decode_value(call, query, id, value, &text))
        return NULL;
    bool is_json = *text.start == '[' || *text.start == '{' ||
                   (readings[id] == QUERY_VALUE && is_json_literal(text.start));
    if (readings[id] == QUERY_TEXT || !is_json)
        return json_string(call, text.start);
    const cJSON *node = json_parse_text(call, text);
    if (!node && call->problem.kind == PROBLEM_INVALID_JSON && takes_literal(id) && call->family &&
        starts_with_literal(call, text, has_parameter(query, "masks=")))
        return json_string(call, text.start);
    if (!node && call->problem.line)
        snprintf(call->problem.pointer, sizeof call->problem.pointer, "/%s", field_names[id]);
    return node;
}

/* Whether a board on one line stops where a row should start. Bars at both ends are a frame. */
static bool ends_before_row(span text)
{
    return span_size(text) > 1 && !has_line_end(text) &&
           (text.end[-1] == '/' || (text.end[-1] == '|' && *text.start != '|'));
}

bool check_uncut(api_call *call, field_id id, const cJSON *value, bool ends_url)
{
    span text = {0};
    if (readings[id] != QUERY_BOARD || !json_text(call, value, &text))
        return true;
    if (ends_url && ends_before_row(trimmed(text)))
        return REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT(field_names[id]),
                      "the board stops where a row should start, so it may have been cut short at "
                      "a #; in a URL, write # as %%23, and nothing after the last row");
    if (strspn(text.start, "./,;| \t\r\n") < span_size(text))
        return true;
    if (span_size(text) == 0)
        return REFUSE_VALUE(call, AT(field_names[id]),
                            "the board is empty; in a URL, write # as %%23");
    return id == FIELD_TILES || !strchr(text.start, '.') ||
           REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT(field_names[id]),
                  "a board of only dots may have been cut short at a #; in a URL, write # as %%23, "
                  "and a dark board with 0");
}
