#include "api/decode/body.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <uniconv.h>
#include <unistr.h>

enum { LONGEST_CHARSET = 40 };

static const char utf8_or_latin1[] = "autodetect_utf8"; /* libunistring's name */

bool starts_as_json(span text)
{
    char first = text.start[strspn(text.start, " \t\r\n")];
    return first == '{' || first == '[';
}

/* The `charset` of a Content-Type, or an empty string. */
static void read_charset(const char *content_type, char charset[LONGEST_CHARSET + 1])
{
    const char *parameter = content_type ? strcasestr(content_type, "charset=") : NULL;
    const char *name = parameter ? parameter + strlen("charset=") : "";
    name += *name == '"';
    size_t size = 0;
    while (size < LONGEST_CHARSET && name[size] &&
           (isalnum((uint8_t)name[size]) || strchr("-_.:", name[size])))
        size++;
    *(char *)mempcpy(charset, name, size) = '\0';
}

static bool refuse_encoding(api_call *call, const char *encoding, int error)
{
    const char *name = encoding == utf8_or_latin1 ? "Latin-1" : encoding;
    if (error == ENOMEM)
        return succeeded(call, LO_NO_MEMORY);
    if (error == EILSEQ)
        return REFUSE(call, PROBLEM_INVALID_TEXT, NOWHERE,
                      "the text is marked as %s, but is cut short, damaged or in another encoding",
                      name);
    return REFUSE(call, PROBLEM_ENCODED_BODY, NOWHERE,
                  "this installation has no converter for %s; save the text as UTF-8", name);
}

/* Text that came through unchanged is read where it is, which leaves the memory to the puzzle. */
static bool keep_text(api_call *call, span text)
{
    if (spans_equal(text, call->text))
        return true;
    char *kept = arena_alloc(&call->memory, span_size(text) + 1);
    if (!allocated(call, kept))
        return false;
    call->text = (span){kept, mempcpy(kept, text.start, span_size(text))};
    kept[span_size(text)] = '\0';
    return true;
}

/* libunistring drops an unfinished last character in silence. So it is given the text with a NUL
 * character after it, which turns that into an error. The body's own NUL is only one byte wide. */
static bool convert(api_call *call, const char *encoding)
{
    enum { SLACK = 16 };
    size_t unit = strcasestr(encoding, "utf-32") ? 4 : strcasestr(encoding, "utf-16") ? 2 : 1;
    size_t size = span_size(call->text), length = size + SLACK;
    if (size % unit)
        return refuse_encoding(call, encoding, EILSEQ);
    char *room = lo_alloc(call->ctx, length, unit > 1 ? 2 : 1);
    if (!allocated(call, room))
        return false;
    const char *bytes = call->text.start;
    if (unit > 1) {
        memset(mempcpy(room + length, bytes, size), 0, unit);
        bytes = room + length;
    }
    char *text = (char *)u8_conv_from_encoding(encoding, iconveh_error, bytes, size + unit, NULL,
                                               (uint8_t *)room, &length);
    bool kept = text && length > 0 && text[length - 1] == '\0'
                    ? keep_text(call, (span){text, text + length - 1})
                    : refuse_encoding(call, encoding, text ? EILSEQ : errno);
    if (text != room)
        free(text); /* libunistring's own block, if the text outgrew ours */
    lo_free(call->ctx, room);
    return kept && may_continue(call);
}

/* A byte order mark outranks the header, as it does in a browser. */
bool decode_body(api_call *call)
{
    char charset[LONGEST_CHARSET + 1];
    call->text = (span){call->in->body, call->in->body + call->in->body_size};
    if (starts_with(call->text, "\xFF\xFE") || starts_with(call->text, "\xFE\xFF"))
        return convert(call, "UTF-16");
    read_charset(call->in->content_type, charset);
    if (starts_with(call->text, "\xEF\xBB\xBF")) {
        call->text.start += 3;
        memcpy(charset, "UTF-8", sizeof "UTF-8");
    }
    if ((!*charset || strcasecmp(charset, "UTF-8") == 0) &&
        (starts_as_json(call->text) ||
         !u8_check((const uint8_t *)call->text.start, span_size(call->text))))
        return true;
    return convert(call, *charset ? charset : utf8_or_latin1);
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
