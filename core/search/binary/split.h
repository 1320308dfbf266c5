/* Sorts the rows of a part into components: groups whose quiet patterns share no cell. */
#ifndef LO_SEARCH_BINARY_SPLIT_H
#define LO_SEARCH_BINARY_SPLIT_H

#include "search/binary/part.h"

typedef struct {
    size_t first_row, rows;
    /* For the search to keep. */
    uint64_t bound;
    bool settled;
} lo_component;

typedef struct {
    lo_component *list;
    size_t count;
    size_t most_rows; /* of any one */
} lo_components;

/* Changes the basis, and puts the rows of each component together. The caller frees the list. */
lo_status lo_split(lo_progress *progress, lo_part *whole, lo_components *components);

#endif
