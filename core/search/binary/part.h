/* A part's share of the solutions: those in which some sums of presses are odd or even, as the bits
 * of its number say. The sums depend on the puzzle alone, so the shares fit together whatever
 * method, memory or first solution each machine has. */
#ifndef CORE_SEARCH_BINARY_PART_H
#define CORE_SEARCH_BINARY_PART_H

#include "search/binary/view.h"

/* Narrows the region to the share, and the motions `within` to those that keep it. Every solution
 * of the region has an image in some part's share. */
void lo_narrow_to_part(lo_region *region, lo_motions *motions, const lo_columns *columns,
                       lo_part part);

#endif
