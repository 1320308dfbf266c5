/* Cuts a text of many puzzles into one text for each. None is read yet, so that a mistake in one
 * cannot fail the others. */
#ifndef SERVER_API_DECODE_TEXT_LEVELS_H
#define SERVER_API_DECODE_TEXT_LEVELS_H

#include "api/decode/base/draft.h"

typedef struct {
    span title; /* empty for none */
    span text;
    bool titled_by_file; /* the title would not be one in a part of the text */
    bool title_in_doubt; /* unlike most levels it has no title, unless that is its first line */
} level_text;

typedef struct {
    span text;
    bool has_before, has_after; /* it is a piece of a longer text */
} level_source;

/* Adds a level_text to `levels` for each: boards parted by blank lines, fences, rules or titles,
 * the elements of a JSON array, or JSON Lines. */
bool find_levels(api_call *call, level_source source, const board_draft *draft, output *levels);

/* Refuses a level whose title is in doubt. */
bool check_title(api_call *call, const level_text *level);

#endif
