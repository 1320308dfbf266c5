/* Which of one kind of thing are tied to each of another: buttons to lights, or the reverse. */
#ifndef LO_BASE_LINKS_H
#define LO_BASE_LINKS_H

#include "lightsout.h"

/* Thing i has reach[first[i]] up to, but not including, reach[first[i + 1]]. */
typedef struct {
    uint32_t *first, *reach;
    uint8_t *steps; /* beside each entry of reach, what a press adds; NULL if all are 1 */
} lo_links;

/* The same links seen from the `others`, each list in rising order. Clear them even on failure. */
lo_status lo_links_turn(lo_context *ctx, const lo_links *links, size_t count, size_t others,
                        lo_links *turned);
void lo_links_clear(lo_context *ctx, lo_links *links);

#endif
