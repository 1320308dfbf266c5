/* Finds the turns and mirrors that leave a component's puzzle alone. */
#ifndef CORE_SEARCH_BINARY_MOTIONS_H
#define CORE_SEARCH_BINARY_MOTIONS_H

#include "search/binary/view.h"

/* The columns are those of the coset, which is the component's. */
lo_ending lo_find_motions(lo_searcher *searcher, lo_component *component, const lo_bit_coset *coset,
                          const lo_columns *columns, lo_motions *motions);

#endif
