#include "service/log.h"

#include "service/log_buffer.h"
#include "service/units.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The first 256 bytes of a field are kept. Escaping may triple them, and four come from clients. */
enum { FIELD_LIMIT = 256, LINE_SIZE = 16 * FIELD_LIMIT };

static log_format chosen_format;

static char *put_text(char *end, const char *text)
{
    return mempcpy(end, text, strlen(text));
}

static char *put_number(char *end, uint64_t number, int least_digits)
{
    char digits[20];
    int count = 0;
    for (; number || count < least_digits; number /= 10)
        digits[count++] = (char)('0' + number % 10);
    while (count)
        *end++ = digits[--count];
    return end;
}

/* Percent-encodes whatever could end a field or a line in either format, or upset a terminal. */
static char *put_escaped(char *end, const char *text)
{
    size_t i = 0;
    for (; text[i] && i < FIELD_LIMIT; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c > ' ' && c <= '~' && c != '"' && c != '\\') {
            *end++ = (char)c;
            continue;
        }
        *end++ = '%';
        *end++ = "0123456789ABCDEF"[c >> 4];
        *end++ = "0123456789ABCDEF"[c & 15];
    }
    return text[i] ? put_text(end, "...") : end;
}

static char *put_time(char *end)
{
    static _Thread_local time_t cached_second;
    static _Thread_local char cached[32];
    uint64_t now = read_clock(CLOCK_REALTIME);
    time_t second = (time_t)(now / SECOND);
    struct tm parts;
    if (second != cached_second && gmtime_r(&second, &parts)) {
        strftime(cached, sizeof cached, "%Y-%m-%dT%H:%M:%S.", &parts);
        cached_second = second;
    }
    return put_text(put_number(put_text(end, cached), now % SECOND / MILLISECOND, 3), "Z");
}

/* What goes before each field, and after the last. */
typedef struct {
    const char *time, *client, *request_id, *method, *target;
    const char *status, *bytes_in, *bytes_out, *duration, *end;
} line_layout;

static const line_layout layouts[] = {
    [LOG_TEXT] = {"", " ", " ", " ", " ", " ", " ", " ", " ", "ms\n"},
    [LOG_JSON] = {"{\"time\":\"", "\",\"client\":\"", "\",\"request_id\":\"", "\",\"method\":\"",
                  "\",\"target\":\"", "\",\"status\":", ",\"bytes_in\":", ",\"bytes_out\":",
                  ",\"duration_ms\":", "}\n"},
};

void log_access(const access_entry *entry)
{
    if (chosen_format == LOG_OFF)
        return;
    const line_layout *before = &layouts[chosen_format];
    char line[LINE_SIZE];
    char *end = put_time(put_text(line, before->time));
    end = put_escaped(put_text(end, before->client), entry->client);
    end = put_escaped(put_text(end, before->request_id), entry->request_id);
    end = put_escaped(put_text(end, before->method), entry->method);
    end = put_escaped(put_text(end, before->target), *entry->target ? entry->target : "-");
    end = put_number(put_text(end, before->status), entry->status, 1);
    end = put_number(put_text(end, before->bytes_in), entry->bytes_in, 1);
    end = put_number(put_text(end, before->bytes_out), entry->bytes_out, 1);
    end = put_number(put_text(end, before->duration), entry->duration_ns / MILLISECOND, 1);
    end = put_number(put_text(end, "."), entry->duration_ns % MILLISECOND / MICROSECOND, 3);
    end = put_text(end, before->end);
    log_buffer_append(line, (size_t)(end - line));
}

void log_notice(const char *message)
{
    char line[LINE_SIZE];
    char *end = line;
    bool json = chosen_format == LOG_JSON;
    if (json)
        end = put_text(put_time(put_text(end, layouts[LOG_JSON].time)), "\",\"message\":\"");
    end = put_text(put_text(end, message), json ? "\"}\n" : "\n");
    log_buffer_append(line, (size_t)(end - line));
    log_buffer_hurry();
}

void log_use_format(log_format format)
{
    chosen_format = format;
}

bool complain(const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    fprintf(stderr, "lightsout: %s\n", line);
    return false;
}
