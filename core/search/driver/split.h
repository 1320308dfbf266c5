/* Sorts generators into components. */
#ifndef LO_SEARCH_DRIVER_SPLIT_H
#define LO_SEARCH_DRIVER_SPLIT_H

#include "search/component.h"

typedef struct {
    lo_component *list;
    size_t count;
    size_t basis_bytes;
    bool are_tangled; /* memory ran short, so a component may really be several */
} lo_components;

/* Reorders the generators, none of which is zero, and may change them for others that generate the
 * same. Clear the components also after a failure. */
lo_ending lo_split(lo_searcher *searcher, lo_generator *generators, size_t count,
                   lo_components *components);
/* Loads the basis, which may improve the searcher's board, splits it, and does the work on that. */
lo_ending lo_with_components(lo_searcher *searcher,
                             lo_ending (*work)(lo_searcher *searcher,
                                               const lo_components *components, void *user),
                             void *user);

void lo_components_clear(lo_context *ctx, lo_components *components);

#endif
