#include "api/decode/base/scan.h"

#include "api/base/characters.h"

#include <unistr.h>

/* cJSON 1.7.15 reads no more than 63 characters of a number. */
enum { LONGEST_NUMBER = 60, SHORT_STRING = 24, FEWEST_FOLDED_DIGITS = 3, POLL_VALUES = 1 << 16 };

typedef struct {
    api_call *call;
    span text;
    const char *at;
    size_t values, next_poll;
    output *outline;
    const char *outlined; /* the outline has all before this */
} scanner;

static bool scan_value(scanner *scan, unsigned depth);

/* Names what other readers allow and JSON does not, if that is what stands here. */
static const char *leniency_at(const scanner *scan)
{
    span rest = {scan->at, scan->text.end}, before = trimmed((span){scan->text.start, scan->at});
    if (starts_with(rest, "//") || starts_with(rest, "/*") || starts_with(rest, "#"))
        return "it has no comments; remove this one";
    if (starts_with(rest, "```"))
        return "remove the Markdown fence round it";
    if (span_size(before) && before.end[-1] == '0' &&
        (starts_with(rest, "x") || starts_with(rest, "b")))
        return "put a number that starts with 0x or 0b in quotes";
    if (is_digit_at(scan->at) && spans_equal(before, span_of("{")))
        return "expected a key in double quotes; a list with a number for each row needs \"masks\"";
    if ((*scan->at == '}' || *scan->at == ']') && span_size(before) && before.end[-1] == ',')
        return "remove the trailing comma before this";
    if (*scan->at == '{' && span_size(before) && before.end[-1] == '}')
        return !strpbrk(scan->call->in->body, "\r\n")
                   ? "a second object starts here; curl -d strips the "
                     "line ends of JSON Lines, and --data-binary does not"
                   : "a second object starts here; a list needs commas, "
                     "and JSON Lines needs \"many\"";
    return NULL;
}

static bool malformed(scanner *scan, const char *message)
{
    if (scan->at == scan->text.end)
        message = "the text ends too soon";
    else if (leniency_at(scan))
        message = leniency_at(scan);
    return REFUSE_IN_TEXT(scan->call, scan->text.start, scan->at, PROBLEM_INVALID_JSON, NOWHERE,
                          "not valid JSON: %s", message);
}

static const char *after_space(const char *at)
{
    while ((uint8_t)*at <= ' ' && is_json_space(*at))
        at++;
    return at;
}

static bool take(scanner *scan, char mark)
{
    scan->at = after_space(scan->at);
    if (*scan->at != mark)
        return false;
    scan->at++;
    return true;
}

/* Puts a reference in place of the value that was just scanned. */
static void fold(scanner *scan, const char *value)
{
    if (!scan->outline)
        return;
    char reference[REFERENCE_DIGITS + 3] = {'"', (char)REFERENCE_MARK};
    size_t offset = (size_t)(value - scan->text.start);
    for (size_t i = 0; i < REFERENCE_DIGITS; i++, offset >>= 7)
        reference[2 + i] = (char)(offset | 0x80);
    reference[sizeof reference - 1] = '"';
    put_bytes(scan->outline, scan->outlined, (size_t)(value - scan->outlined));
    put_bytes(scan->outline, reference, sizeof reference);
    scan->outlined = scan->at;
}

static long escaped_unit(const char *at)
{
    return at[0] == '\\' && at[1] == 'u' ? hex_value(at + 2, 4) : -1;
}

static bool scan_escape(scanner *scan)
{
    if (scan->at[1] && strchr("\"\\/bfnrt", scan->at[1])) {
        scan->at += 2;
        return true;
    }
    long unit = escaped_unit(scan->at);
    if (unit <= 0)
        return malformed(scan, unit ? "there is no such escape" : "a string cannot hold a NUL");
    if (unit >> 11 == 0xD800 >> 11) {
        if (unit >= 0xDC00 || (escaped_unit(scan->at + 6) & ~0x3FFL) != 0xDC00)
            return malformed(scan, "this is half of a surrogate pair");
        scan->at += 6;
    }
    scan->at += 6;
    return true;
}

/* Most strings are short, and end before a kernel could pay for its call. */
static const char *after_plain(const char *at, const char *end)
{
    for (size_t i = 0; i < SHORT_STRING; i++, at++)
        if ((int8_t)*at < ' ' || *at == '"' || *at == '\\')
            return at;
    return at + plain_prefix(at, (size_t)(end - at));
}

/* Starts after the opening quote. */
static bool scan_string(scanner *scan, bool may_fold)
{
    const char *start = scan->at;
    while (*(scan->at = after_plain(scan->at, scan->text.end)) != '"') {
        uint32_t code = 0;
        if (*scan->at == '\\') {
            may_fold = false;
            if (!scan_escape(scan))
                return false;
        } else if ((uint8_t)*scan->at < ' ') {
            return malformed(scan, "a control character in a string must be escaped");
        } else {
            int size =
                u8_mbtoucr(&code, (const uint8_t *)scan->at, (size_t)(scan->text.end - scan->at));
            if (size < 0)
                return malformed(scan, "this is not UTF-8");
            scan->at += size;
        }
    }
    if (++scan->at - start > SHORT_STRING && may_fold)
        fold(scan, start - 1);
    return true;
}

static bool scan_digits(scanner *scan)
{
    if (!is_digit_at(scan->at))
        return malformed(scan, "expected a digit");
    while (is_digit_at(scan->at))
        scan->at++;
    return true;
}

static bool scan_number(scanner *scan)
{
    const char *start = scan->at;
    scan->at += *scan->at == '-';
    if (*scan->at == '0' && is_digit_at(scan->at + 1))
        return malformed(scan,
                         "a number cannot start with 0; drop it, or put a row of digits in quotes");
    if (!scan_digits(scan))
        return false;
    if (*scan->at == '.') {
        scan->at++;
        if (!scan_digits(scan))
            return false;
    }
    if (*scan->at == 'e' || *scan->at == 'E') {
        scan->at += scan->at[1] == '+' || scan->at[1] == '-' ? 2 : 1;
        if (!scan_digits(scan))
            return false;
    }
    if (scan->at - start <= LONGEST_NUMBER)
        return true;
    scan->at = start;
    return malformed(scan, "this number is too long; a row of digits goes in quotes");
}

static bool count_values(scanner *scan, size_t count)
{
    scan->values += count;
    if (scan->values > MAX_JSON_VALUES)
        return REFUSE_OVER(scan->call, MAX_JSON_VALUES, 0, PROBLEM_TOO_MANY_VALUES, NOWHERE,
                           "the body has too many JSON values; send boards as strings, or packed");
    if (scan->values < scan->next_poll)
        return true;
    scan->next_poll = scan->values + POLL_VALUES;
    return may_continue(scan->call);
}

/* Passes over an array of single digits and returns how many it has; 0 for any other array. */
static size_t scan_digit_row(scanner *scan)
{
    const char *at = scan->at;
    for (size_t count = 1; is_digit_at(at = after_space(at)); count++) {
        at = after_space(at + 1);
        if (*at == ']') {
            scan->at = at + 1;
            return count;
        }
        if (*at++ != ',')
            break;
    }
    return 0;
}

static bool scan_array(scanner *scan, unsigned depth)
{
    const char *bracket = scan->at - 1;
    size_t digits = scan_digit_row(scan);
    if (digits >= FEWEST_FOLDED_DIGITS)
        fold(scan, bracket);
    if (digits > 0 || take(scan, ']'))
        return count_values(scan, digits);
    do {
        if (!scan_value(scan, depth))
            return false;
    } while (take(scan, ','));
    return take(scan, ']') || malformed(scan, "expected a comma or a closing bracket");
}

static bool scan_object(scanner *scan, unsigned depth)
{
    if (take(scan, '}'))
        return true;
    do {
        if (!take(scan, '"'))
            return malformed(scan, "expected a key in double quotes");
        if (!scan_string(scan, false))
            return false;
        if (!take(scan, ':'))
            return malformed(scan, "expected a colon");
        if (!scan_value(scan, depth))
            return false;
    } while (take(scan, ','));
    return take(scan, '}') || malformed(scan, "expected a comma or a closing brace");
}

static bool take_word(scanner *scan, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(scan->at, word, length) != 0)
        return false;
    scan->at += length;
    return true;
}

static bool scan_value(scanner *scan, unsigned depth)
{
    if (!count_values(scan, 1))
        return false;
    if (take(scan, '"'))
        return scan_string(scan, true);
    char first = *scan->at;
    if (first == '[' || first == '{') {
        if (depth == MAX_JSON_DEPTH) {
            record_problem(scan->call, PROBLEM_TOO_DEEP, NOWHERE, "the JSON is nested too deeply");
            record_position(scan->call, scan->text.start, scan->at);
            record_limit(scan->call, MAX_JSON_DEPTH, 0);
            return false;
        }
        scan->at++;
        return first == '[' ? scan_array(scan, depth + 1) : scan_object(scan, depth + 1);
    }
    if (first == '-' || is_digit_at(scan->at))
        return scan_number(scan);
    return take_word(scan, "true") || take_word(scan, "false") || take_word(scan, "null") ||
           malformed(scan, "expected a value");
}

const char *scan_first_json(api_call *call, span text)
{
    scanner scan = {call, text, text.start, 0, POLL_VALUES, NULL, text.start};
    return scan_value(&scan, 0) ? scan.at : NULL;
}

bool scan_json(api_call *call, span text, output *outline)
{
    scanner scan = {call, text, text.start, 0, POLL_VALUES, outline, text.start};
    if (!scan_value(&scan, 0))
        return false;
    const char *end = scan.at;
    scan.at = after_space(end);
    if (scan.at != text.end)
        return malformed(&scan, "there is more text after the value");
    if (scan.outlined == text.start)
        return true;
    put_bytes(outline, scan.outlined, (size_t)(end - scan.outlined));
    return succeeded(call, outline->failed ? LO_NO_MEMORY : LO_OK);
}

/* Takes text up to a comma or a closing bracket that is inside no brackets or string. In JSON Lines
 * the end of a line does that instead, and also ends a value that was left open, if a new object
 * starts the next line. */
span take_json_value(span *text, bool in_lines)
{
    const char *at = text->start;
    size_t depth = 0;
    for (bool in_string = false; at < text->end; at++) {
        if (*at == '\n' || *at == '\r') {
            in_string = false;
            if (in_lines && (depth == 0 || (at + 1 < text->end && at[1] == '{')))
                break;
        } else if (in_string) {
            in_string = *at != '"';
            at += *at == '\\' && at + 1 < text->end;
        } else if (!in_lines && depth == 0 && (*at == ',' || *at == ']')) {
            break;
        } else {
            in_string = *at == '"';
            depth += *at == '[' || *at == '{';
            depth -= depth > 0 && (*at == ']' || *at == '}');
        }
    }
    span value = trimmed((span){text->start, at});
    text->start = at;
    return value;
}
