#include "cli/field.h"

#include "cli/text_file.h"
#include "monitor/log.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define FIELD_READING(id, name, reading) reading,
static const query_reading readings[NO_FIELD] = {FIELDS(FIELD_READING)};

static span name_in(const char *word)
{
    return (span){word, strchr(word, '=')};
}

field_id field_of(const char *word)
{
    unsigned id = 0;
    while (id < NO_FIELD && !spans_equal(name_in(word), span_of(field_names[id])))
        id++;
    return id;
}

static void put_value(output *query, field_id id, span value, errand *e)
{
    static const char digits[] = "0123456789ABCDEF";
    for (const char *at = value.start; at < value.end; at++) {
        uint8_t byte = (uint8_t)*at;
        if (isalnum(byte))
            put_bytes(query, at, 1);
        else
            put_bytes(query, (char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3);
    }
    put_text(query, "&");
    e->many |= id == FIELD_MANY && spans_equal(value, span_of("true"));
    if (id == FIELD_OUTPUT)
        e->lists_in_json = spans_equal(value, span_of("json"));
}

/* An @ can also be a light, as in grid=@.@/.@. on=@, or the start of a seed. So a file's name has a
 * letter or a digit, and fields of plain text take no file. */
static bool names_file(field_id id, const char *value)
{
    if (*value != '@' || id == NO_FIELD || readings[id] == QUERY_TEXT)
        return false;
    for (const char *at = value + 1; *at; at++)
        if (isalnum((uint8_t)*at) || (uint8_t)*at >= 0x80)
            return true;
    return is_standard_input(value + 1);
}

/* Other white space may be cells, and stays. */
static span without_wrapping(span text)
{
    span inner = trimmed(text);
    if (starts_with(inner, "[") || starts_with(inner, "{"))
        return inner;
    while (span_size(text) > 0 && (text.end[-1] == '\n' || text.end[-1] == '\r'))
        text.end--;
    return text;
}

static int put_file(output *query, field_id id, const char *path, errand *e)
{
    int file = is_standard_input(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        complain("cannot open %s for %s: %s; if the @ is a cell, write the rows as a JSON list",
                 path, field_names[id], strerror(errno));
        return EXIT_BAD_INPUT;
    }
    output text = {.ctx = &(lo_context){0}};
    const char *name = e->field_files[id] = name_of_file(path);
    int status = add_text_file(&text, file, name, &e->limits);
    if (!is_standard_input(path))
        close(file);
    span value =
        text.size ? without_wrapping((span){text.bytes, text.bytes + text.size}) : (span){0};
    if (status == 0 && span_size(value) == 0) {
        complain("%s is empty; give it the value of %s", name, field_names[id]);
        status = EXIT_BAD_INPUT;
    }
    if (status == 0)
        put_value(query, id, value, e);
    output_clear(&text);
    return status;
}

int put_field(output *query, const char *word, errand *e)
{
    field_id id = field_of(word);
    const char *value = name_in(word).end + 1;
    put_bytes(query, word, (size_t)(value - word));
    if (names_file(id, value))
        return put_file(query, id, value + 1, e);
    put_value(query, id, span_of(value), e);
    return 0;
}
