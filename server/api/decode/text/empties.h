/* Without `blank`, empty margins and rows are left out of a board. They may have been lights. */
#ifndef SERVER_API_DECODE_TEXT_EMPTIES_H
#define SERVER_API_DECODE_TEXT_EMPTIES_H

#include "api/decode/base/draft.h"
#include "api/decode/text/text_rows.h"

/* Refuses the board that has been read if its empty cells would make it square, or if no other cell
 * is off. A side that the request gives is not in doubt. */
bool check_empty_cells(api_call *call, const text_rows *rows, const board_draft *draft);

/* Refuses a first line of one cell among empty ones, which is how a sheet saves a title too. */
bool check_padded_head(api_call *call, const text_rows *rows, const board_draft *draft);

/* Refuses the shortest of some uneven rows, if only their empty cells make them uneven. */
bool check_short_row(api_call *call, const text_rows *rows, size_t row, const board_draft *draft);

/* Refuses rows of this width if it takes their empty cells to reach the size that is given. */
bool check_size_without_empties(api_call *call, const text_rows *rows, size_t width,
                                const board_draft *draft);

#endif
