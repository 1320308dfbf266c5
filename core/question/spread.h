/* The counts of a range, taken in turns in an order that halves the gaps between them. Stored seeds
 * and packs depend on that order. */
#ifndef LO_QUESTION_SPREAD_H
#define LO_QUESTION_SPREAD_H

#include "question/maker.h"

typedef struct {
    uint64_t least, span;
    size_t slots, open;
    uint64_t turn;
    uint32_t *made; /* for each open slot, how many levels; the owner frees it */
} lo_spread;

lo_status lo_spread_init(lo_context *ctx, const lo_maker *maker, const lo_order *order,
                         lo_spread *s);
uint64_t lo_spread_count(const lo_spread *s, size_t slot);

/* Some slot must be open. */
size_t lo_spread_next(lo_spread *s);

/* Closes the slot, and any whose count is over the hardest. */
void lo_spread_close(lo_spread *s, size_t slot, uint64_t hardest);

/* Where no count was reached: makes the last level's refusal that of the whole range. */
lo_status lo_spread_refuse(lo_context *ctx, const lo_order *order, const lo_spread *s);

#endif
