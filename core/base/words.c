#include "base/words.h"

#include "base/count.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void lo_say(lo_words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misfires after an earlier file
    vsnprintf(words->text + words->length, sizeof words->text - words->length, format, arguments);
    va_end(arguments);
    words->length += strlen(words->text + words->length);
}

void lo_say_number(lo_words *words, const char *before, uint64_t number, const char *noun)
{
    const char *ending = number == 1 ? "" : noun[strlen(noun) - 1] == 's' ? "es" : "s";
    lo_say(words, "%s%" PRIu64 " %s%s", before, number, noun, ending);
}

void lo_say_count(lo_words *words, const char *before, const lo_count *count)
{
    uint64_t value = lo_count_value(count);
    if (value < 1000000000000000) {
        lo_say(words, "%s%" PRIu64, before, value);
        return;
    }
    for (unsigned i = 0; i < count->factors; i++)
        lo_say(words, "%s%u to the power of %" PRIu64, i ? " times " : before, count->prime[i],
               count->exponent[i]);
}
