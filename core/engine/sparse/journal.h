/* The record of an elimination modulo a prime power, replayed for each board.
 *
 * Each row of the tableau is a constant plus a combination of symbols, the free unknowns. The
 * combinations depend only on the shape, so they are worked once, and the journal keeps just enough
 * to work the constants forwards and then the values of the symbols backwards. */
#ifndef LO_ENGINE_SPARSE_JOURNAL_H
#define LO_ENGINE_SPARSE_JOURNAL_H

#include "base/context.h"
#include "base/residues.h"

typedef enum {
    LO_BIRTH,    /* a free button gets a row, and a new symbol gets a column */
    LO_RETIRE,   /* no row mentions a column any more, so its value is a digit of the quiet space */
    LO_PIVOT,    /* a row must be zero, which fixes a column in terms of the others */
    LO_REBASE,   /* a column now stands for itself plus a combination of the others */
    LO_REDUNDANT /* a row must be zero, and mentions no symbol */
} lo_event_kind;

typedef struct {
    uint8_t kind;
    uint8_t divisor, inverse; /* the pivot was divisor / inverse, a prime power times a unit */
    uint32_t time;            /* it comes before the visit of this number */
    uint32_t row, column, button;
    uint32_t generators; /* that earlier events left open */
    /* The vectors: `words` of the combination, which starts at `first_word`, scaled so that the
     * pivot is 1; then `factor_words` of the column's entries, divided by the divisor. */
    uint32_t first_word, words, factor_words;
    uint64_t *vectors;
} lo_event;

typedef struct {
    unsigned q;
    lo_event *events;
    size_t count, capacity;
    size_t generators;
    size_t rows, columns; /* the most that were in use */

    uint64_t *chunk; /* vectors are cut from chunks, each of which starts with a link to the last */
    size_t chunk_used, chunk_words, bytes;
} lo_journal;

lo_status lo_journal_append(lo_context *ctx, lo_journal *journal, lo_event event);
uint64_t *lo_journal_vectors(lo_context *ctx, lo_journal *journal, size_t words);
void lo_journal_clear(lo_context *ctx, lo_journal *journal);

/* How many values the event leaves open: 1, or the radix of its generator. */
static inline unsigned lo_event_radix(unsigned q, const lo_event *event)
{
    if (event->kind == LO_PIVOT)
        return event->divisor;
    return event->kind == LO_RETIRE ? q : 1;
}

/* Applies an event to the rows' constants, and gives a pivot's share of the solution. Returns 0,
 * or if the event cannot hold, a multiplier that turns its row into a contradiction. */
unsigned lo_event_apply(unsigned q, const lo_event *event, uint64_t *constants, uint8_t *share);

/* The transpose of lo_event_apply: takes weights on the rows back to before the event. */
void lo_event_unapply(unsigned q, const lo_event *event, uint64_t *weights);

typedef struct {
    uint32_t first, end;
} lo_range;

/* Gives each free button its value, which was zero, from the events' shares or from the digits of a
 * quiet pattern; the other is NULL. `columns` is scratch. Returns the visits at which those that
 * are pressed were born, and marks them in `born` unless it is NULL. */
lo_range lo_journal_unwind(const lo_journal *journal, const uint8_t *shares, const uint8_t *digits,
                           uint64_t *columns, uint8_t *values, uint64_t *born);

/* The fault for a shape whose elimination would be past the limits. */
static inline lo_status lo_too_entangled(lo_context *ctx, uint64_t limit, uint64_t received)
{
    return lo_too_large(ctx, NULL,
                        "the presses tie too many distant lights together to solve in time and "
                        "memory; use a smaller board, shorter offsets or fewer holes",
                        limit, received);
}

#endif
