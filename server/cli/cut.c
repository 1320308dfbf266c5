#include "cli/cut.h"

#include "api/decode/base/scan.h"
#include "api/decode/body.h"
#include "api/decode/question/level_list.h"
#include "api/router.h"
#include "cli/reading.h"

#include <stdlib.h>

#define TAIL (2 * KIB)
#define LONGEST_PROMPT_LEVEL MIB /* each read of a longer one would parse all of it again */

/* More text may add to the last level. An array that spans lines cannot be cut at all, nor can a
 * text whose titles were decided by the whole of it. */
static size_t lines_before_last(span text, const level_text *levels, size_t count)
{
    span rest = trimmed(text), first = take_line(&rest);
    ptrdiff_t open = 0;
    for (const char *at = first.start; at < first.end; at++)
        open += (*at == '[') - (*at == ']');
    size_t line = 0, last = 0, column = 0;
    if (count < 2 || open != 0 || levels[0].titled_by_file)
        return 0;
    locate(text.start, levels[count - 2].text.end, &line, &column);
    locate(levels[count - 2].text.end, levels[count - 1].text.start, &last, &column);
    return last > 1 ? line : 0;
}

/* How many lines hold all the levels but the last. Any field is let through here: the request
 * itself refuses those that its route does not take. */
static bool count_whole_lines(const errand *e, span bytes, size_t *lines)
{
    text_reading reading;
    api_call *call = reading_begin(&reading, bytes, &e->limits);
    call->family = route_family_of_many(route_of(e->path));
    call->query = e->query;
    question asked = {0};
    output levels = {.ctx = call->ctx};
    bool read = !call->family || span_size(bytes) == 0 ||
                (read_fields(call, ~(field_set)0, &asked.fields) &&
                 read_levels(call, &asked, (level_source){call->text, .has_after = true}, &levels));
    *lines = lines_before_last(call->text, (const level_text *)levels.bytes,
                               read ? levels.size / sizeof(level_text) : 0);
    output_clear(&levels);
    return call_end(call, read);
}

/* Where the whole levels from `start` end, counted from `text`. `end` is at a line end. */
static size_t cut_from(const errand *e, const char *text, const char *start, char *end)
{
    size_t lines = 0;
    *end = '\0';
    bool read = count_whole_lines(e, (span){start, end}, &lines);
    *end = '\n';
    if (!read)
        return CUT_REFUSED;
    span rest = {start, end + 1};
    for (size_t i = 0; i < lines; i++)
        take_line(&rest);
    return lines > 0 ? (size_t)(rest.start - text) : 0;
}

/* Where no bracket, quote or fence can be open, the last lines are enough to go by, once the first
 * have shown that the text has no titles that depend on all of it. UTF-16 is never cut, since its
 * line ends are not bytes. */
size_t cut_before_last_level(const errand *e, char *text, size_t size)
{
    char *end = memrchr(text, '\n', size);
    if (!end || (uint8_t)*text >= 0xFE)
        return 0;
    text[size] = '\0';
    char *tail = (size_t)(end - text) > TAIL && !strpbrk(text, "[{(\"`")
                     ? memmem(end - TAIL, TAIL, "\n\n", 2)
                     : NULL;
    char *opening_end = tail ? memrchr(text, '\n', TAIL) : NULL;
    bool by_tail = opening_end && tail + 2 < end && cut_from(e, text, text, opening_end) > 0;
    size_t cut = by_tail ? cut_from(e, text, tail + 2, end) : 0;
    return cut > 0 ? cut : cut_from(e, text, text, end);
}

/* A bare number or word is left out: it may as well be a title. */
static bool is_one_json_value(const errand *e, span bytes)
{
    text_reading reading;
    api_call *call = reading_begin(&reading, bytes, &e->limits);
    return call_end(call, decode_body(call) && scan_json(call, call->text, NULL) &&
                              strpbrk(call->text.start, "[{\""));
}

/* [0,1,0] is a whole ring, but may be just one row of a grid. The reader tells which, by whether it
 * parts the value from a copy of it on the next line. */
bool is_whole_json_level(const errand *e, span text)
{
    size_t size = span_size(text);
    if (size == 0 || size > LONGEST_PROMPT_LEVEL || text.end[-1] != '\n' ||
        !is_one_json_value(e, text))
        return false;
    span value = trimmed(text);
    char *twice = malloc(size + span_size(value) + 1);
    if (!twice)
        return false;
    char *end = mempcpy(mempcpy(twice, text.start, size), value.start, span_size(value));
    size_t cut = cut_from(e, twice, twice, end);
    free(twice);
    return cut > (size_t)(value.end - text.start) && cut <= size;
}
