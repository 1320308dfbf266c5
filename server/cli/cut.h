/* Where a text of `many` puzzles can be cut while the rest of it is still to come. */
#ifndef SERVER_CLI_CUT_H
#define SERVER_CLI_CUT_H

#include "api/base/span.h"
#include "cli/errand.h"

#define CUT_REFUSED SIZE_MAX /* the request is refused, whatever text follows */

/* How many bytes hold all the levels but the last, which more text may add to. The text is changed
 * and put back, and needs a byte to spare after it. */
size_t cut_before_last_level(const errand *e, char *text, size_t size);

/* Whether the text is one JSON value and its line end, and nothing can add to it. A NUL must
 * follow it. */
bool is_whole_json_level(const errand *e, span text);

#endif
