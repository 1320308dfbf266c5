#include "api/decode/body.h"

#include <errno.h>
#include <uniconv.h>
#include <unistr.h>

bool starts_as_json(span text)
{
    char first = text.start[strspn(text.start, " \t\r\n")];
    return first == '{' || first == '[';
}

/* Every huge typed board passes through here. Four distant quarters are read at once, because
 * memory delivers several streams faster than one. */
static bool is_ascii(span text)
{
    const uint8_t *bytes = (const uint8_t *)text.start;
    size_t quarter = span_size(text) / 4;
    uint8_t bits = 0;
    for (size_t i = 0; i < quarter; i++)
        bits |= bytes[i] | bytes[quarter + i] | bytes[2 * quarter + i] | bytes[3 * quarter + i];
    for (size_t i = 4 * quarter; i < span_size(text); i++)
        bits |= bytes[i];
    return bits < 0x80;
}

/* A file may have had a line added in another encoding, so there each line stands alone. */
static size_t next_piece(const char *text, size_t size, bool by_lines)
{
    size_t plain = 0;
    while (by_lines && plain < size && (uint8_t)text[plain] < 0x80)
        plain++;
    const char *end = by_lines ? memchr(text + plain, '\n', size - plain) : NULL;
    return end ? (size_t)(end + 1 - text) : size;
}

/* libunistring drops an unfinished last character in silence. So it is given a copy that ends with
 * a NUL character of `unit` bytes, which turns that into an error. Its result goes into the arena,
 * to count against the request: no byte of these encodings becomes more than two. */
static bool convert(api_call *call, const char *encoding, size_t unit)
{
    size_t size = span_size(call->text), room = 2 * (size + unit), used = 0;
    char *text = arena_alloc(&call->memory, room);
    char *copy = text ? lo_alloc_zeroed(call->ctx, size + unit, 1) : NULL;
    if (!allocated(call, copy))
        return false;
    memcpy(copy, call->text.start, size);
    bool by_lines = unit == 1 && u8_check((const uint8_t *)copy, size), done = true;
    for (size_t at = 0; done && at < size + unit;) {
        size_t piece = next_piece(copy + at, size + unit - at, by_lines), length = room - used;
        const uint8_t *result = u8_conv_from_encoding(encoding, iconveh_error, copy + at, piece,
                                                      NULL, (uint8_t *)text + used, &length);
        assert(!result || result == (uint8_t *)text + used);
        done = size % unit || (!result && errno == EILSEQ)
                   ? REFUSE(call, PROBLEM_INVALID_TEXT, NOWHERE,
                            "the body starts as UTF-16 but is cut short or damaged")
                   : allocated(call, result) && may_continue(call);
        at += piece;
        used += length;
    }
    lo_free(call->ctx, copy);
    if (done)
        call->text = (span){text, text + used - 1};
    return done;
}

/* Almost any even number of bytes is valid UTF-16, so only its mark can name that encoding. */
bool decode_body(api_call *call)
{
    const char *body = call->in->body;
    call->text = (span){body, body + call->in->body_size};
    if (strncmp(body, "\xFF\xFE", 2) == 0 || strncmp(body, "\xFE\xFF", 2) == 0)
        return convert(call, "UTF-16", 2);
    if (strncmp(body, "\xEF\xBB\xBF", 3) == 0)
        call->text.start += 3;
    return starts_as_json(call->text) || is_ascii(call->text) ||
           convert(call, "autodetect_utf8", 1);
}

bool is_one_string(span text)
{
    text = trimmed(text);
    if (span_size(text) < 2 || *text.start != '"')
        return false;
    return memchr(text.start + 1, '"', span_size(text) - 1) == text.end - 1;
}

bool hides_object(span text)
{
    enum { FURTHEST = 1000 };
    text = trimmed(text);
    if (!starts_with(text, "```") && !starts_with(text, "/") && !starts_with(text, "#"))
        return false;
    const char *brace =
        memchr(text.start, '{', span_size(text) < FURTHEST ? span_size(text) : FURTHEST);
    const char *key = brace ? brace + 1 + strspn(brace + 1, " \t\r\n") : "";
    const char *key_end = *key == '"' ? strchr(key + 1, '"') : NULL;
    return key_end && key_end[1 + strspn(key_end + 1, " ")] == ':' &&
           memchr(text.start, '\n', (size_t)(brace - text.start));
}
