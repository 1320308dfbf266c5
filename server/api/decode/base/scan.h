/* One strict pass over JSON before cJSON sees it.
 *
 * It refuses what cJSON would misread or let through (NULs, bad escapes, bad UTF-8, loose numbers,
 * trailing text) and what would cost too much (depth, number of values).
 *
 * It also folds the bulk of a board away. cJSON spends a node and a strtod on each digit of
 * [0,1,1] and copies each string byte by byte, so it is given an outline of the text instead, in
 * which such arrays and long strings are short references to where they stand in the original. */
#ifndef SERVER_API_DECODE_BASE_SCAN_H
#define SERVER_API_DECODE_BASE_SCAN_H

#include "api/call/call.h"

/* A NUL must follow the text. The outline, if one is wanted, stays empty where nothing folds. */
bool scan_json(api_call *call, span text, output *outline);

/* The end of the value that a text starts with; NULL after recording a problem. */
const char *scan_first_json(api_call *call, span text);

/* Takes one value from the front: an element of an array, or with `in_lines` one of JSON Lines.
 * It only finds the value's end and checks nothing, so a damaged value cannot fail the next. */
span take_json_value(span *text, bool in_lines);

/* A reference is a string that starts with a byte that UTF-8 never has, so none can be forged.
 * Its other bytes each have the top bit set, over seven bits of the offset. */
enum { REFERENCE_MARK = 0xFF, REFERENCE_DIGITS = 6 };

/* The bracket or quote in the call's text that a node stands for; NULL for an ordinary node. */
static inline const char *folded_text(const api_call *call, const cJSON *node)
{
    if (!node->valuestring || (uint8_t)node->valuestring[0] != REFERENCE_MARK)
        return NULL;
    size_t offset = 0;
    for (size_t i = REFERENCE_DIGITS; i > 0; i--)
        offset = offset << 7 | ((uint8_t)node->valuestring[i] & 0x7FU);
    return call->text.start + offset;
}

#endif
