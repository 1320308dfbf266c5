/* Boards pasted from source code: nested lists of values, lists of row strings, and MATLAB's rows
 * between semicolons. Only the brackets are followed here; the cells are read as any row's are. */
#ifndef SERVER_API_DECODE_TEXT_LITERAL_H
#define SERVER_API_DECODE_TEXT_LITERAL_H

#include "api/decode/text/line.h"

typedef enum {
    NO_LITERAL,
    LITERAL_TAKEN, /* its lines were added */
    LITERAL_BROKEN
} literal_outcome;

typedef struct {
    literal_outcome outcome;
    const char *end;   /* of what was read */
    const char *fault; /* if it is broken */
} literal_found;

/* Looks for a literal that starts in the line, and may run on to `end`. Where boards are flat, a
 * list that spans lines is still one row. A number is a row by itself if it starts with 0x or 0b,
 * or with `masks`. */
literal_found take_literal(span line, const char *end, bool flat, bool masks, output *lines);

/* Adds a line of such numbers, which is a literal without its brackets. Any other gives false. */
bool take_bare_numbers(span line, bool masks, output *lines);

bool is_comment(span line);

#endif
