/* Sentences for people, in a buffer that is long enough for any explanation. */
#ifndef LO_BASE_WORDS_H
#define LO_BASE_WORDS_H

#include "lightsout.h"

typedef struct {
    char text[4096];
    size_t length;
} lo_words;

__attribute__((format(printf, 2, 3))) void lo_say(lo_words *words, const char *format, ...);

/* Each says what comes before, and then "1 light" or "3 presses"; or a count in digits or powers.
 */
void lo_say_number(lo_words *words, const char *before, uint64_t number, const char *noun);
void lo_say_count(lo_words *words, const char *before, const lo_count *count);

#endif
