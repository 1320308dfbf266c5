/* Some cells of the board, in reading order, with the quiet patterns on them as rows of bits. */
#ifndef LO_SEARCH_BINARY_PART_H
#define LO_SEARCH_BINARY_PART_H

#include "base/bits.h"
#include "search/binary/progress.h"

typedef struct {
    size_t cells, words;
    size_t dimension;
    uint64_t **rows;
    uint64_t *presses;
    uint64_t *odd_row, *odd_col; /* the cells in odd rows of the board, and in odd columns */
    uint64_t *spare[2];          /* for whichever method is running */
} lo_part;

/* About how many bytes a part takes. */
size_t lo_part_size(size_t dimension, size_t cells);

/* Each of these two makes a part that the caller clears, also after a failure.
 * load: the cells of some rows of the board, with the generators of the quiet space in order.
 * extract: the cells of a part that lie in the mask. */
lo_status lo_part_load(lo_progress *progress, lo_part *part, const lo_board *presses,
                       size_t first_row, size_t row_count);
lo_status lo_part_extract(lo_progress *progress, lo_part *part, const lo_part *whole,
                          const uint64_t *mask);
void lo_part_clear(lo_context *ctx, lo_part *part);

/* Each writes the part's presses back where they came from; store needs all of the board's rows. */
void lo_part_store(const lo_part *part, lo_board *presses);
void lo_part_deposit(const lo_part *part, lo_part *whole, const uint64_t *mask);

#endif
