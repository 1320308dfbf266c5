#include "cli/text_file.h"

#include "api/decode/body.h"
#include "cli/reading.h"
#include "monitor/log.h"
#include "os/units.h"

#include <errno.h>
#include <unistd.h>

#define CHUNK (64 * KIB)

int refuse_large_file(const char *name)
{
    complain("%s is too large for the memory here", name);
    return EXIT_PAST_LIMIT;
}

/* Leaves a NUL after the bytes. Returns an exit status. */
static int read_whole(int file, const char *name, size_t most, output *bytes)
{
    for (;;) {
        char *space = bytes->size > most ? NULL : output_space(bytes, CHUNK);
        if (!space)
            return refuse_large_file(name);
        ssize_t got = read(file, space, CHUNK);
        if (got < 0) {
            complain("cannot read %s: %s", name, strerror(errno));
            return EXIT_BAD_INPUT;
        }
        space[got] = '\0';
        output_end(bytes, space + got);
        if (got == 0)
            return 0;
    }
}

static bool add_decoded(output *text, const output *bytes, const service_limits *limits)
{
    text_reading reading;
    api_call *call =
        reading_begin(&reading, (span){bytes->bytes, bytes->bytes + bytes->size}, limits);
    bool is_text = decode_body(call) && !memchr(call->text.start, '\0', span_size(call->text));
    if (is_text)
        put_bytes(text, call->text.start, span_size(call->text));
    return call_end(call, is_text);
}

int add_text_file(output *text, int file, const char *name, const service_limits *limits)
{
    output bytes = {.ctx = &(lo_context){0}};
    int status = read_whole(file, name, limits->max_body, &bytes);
    if (status == 0 && !add_decoded(text, &bytes, limits)) {
        complain("cannot read %s as text; save it as UTF-8", name);
        status = EXIT_BAD_INPUT;
    }
    output_clear(&bytes);
    return status == 0 && (text->failed || text->size > limits->max_memory)
               ? refuse_large_file(name)
               : status;
}
