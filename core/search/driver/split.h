/* Sorts generators into components. */
#ifndef LO_SEARCH_DRIVER_SPLIT_H
#define LO_SEARCH_DRIVER_SPLIT_H

#include "search/methods.h"

typedef struct {
    lo_component *list;
    size_t count;
} lo_components;

/* Reorders the generators, none of which is zero, and may change them for others that generate the
 * same. Clear the components also after a failure. */
lo_status lo_split(lo_searcher *searcher, lo_generator *generators, size_t count,
                   lo_components *components);
void lo_components_clear(lo_context *ctx, lo_components *components);

#endif
