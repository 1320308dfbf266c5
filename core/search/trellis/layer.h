/* A layer: the minimal trellis of some of the lights, with the least that is left to pay from each
 * of its states.
 *
 * A state is the digits of the patterns whose spans are open, as one number with the oldest digit
 * lowest. A stage is a column at which digits may open, and the next few, whose presses are then
 * forced. What a column presses is the sum of what the low digits add there and what the high ones
 * do, so two short lists describe a stage of millions of states. */
#ifndef LO_SEARCH_TRELLIS_LAYER_H
#define LO_SEARCH_TRELLIS_LAYER_H

#include "search/trellis/spans.h"

enum {
    LO_STAGE_COLUMNS = 8,
    LO_MOST_LOW_STATES = 2048,
    LO_TABLE_MARGIN = 16 /* entries that a kernel may read past the end of a table */
};

#define LO_MOST_STATES ((uint32_t)1 << 28) /* of a stage, with the digits that it opens */

typedef struct {
    uint32_t first, columns; /* among the layer's columns */
    uint32_t size;           /* states before it */
    uint32_t choices;        /* of the digits that it opens, which come above the high ones */
    uint32_t lows, highs;    /* their product is the size */

    uint8_t *low_presses;  /* [column][low] */
    uint8_t *high_presses; /* [column][choice][high] */
    uint16_t *low_next;    /* the next state is the sum of an entry here... */
    uint32_t *high_next;   /* ...and one here, by [choice][high] */
    uint8_t *choice_for;   /* each amount that the new digits can add to the first column */

    uint16_t *table; /* for each state, the least weight of the columns that are left */
    uint16_t least;  /* in the table. The stage before takes it off, so that entries stay small. */
    bool is_kept;    /* the others share their memory, and are made again when they are needed */
    uint16_t *home;  /* where the table is put when it is made to be read */
} lo_stage;

typedef struct {
    unsigned states;
    lo_spans spans;
    lo_stage *stages; /* and one more after the last, with one state */
    size_t stage_count;
    size_t ready_stage; /* from this one, tables can be read up to the next that is kept */

    int32_t *shares;   /* [column][presses]: this layer's part of the cost, set by the caller */
    uint16_t *weights; /* those, less the least of each column */
    int64_t bound;     /* no way through the layer has shares that add up to less */
    int64_t unweighed; /* the least shares of all the columns together */
    void *lists;
    uint16_t *tables; /* the shared memory comes first, and has room for two of the largest */
    size_t largest;
} lo_layer;

/* What a layer takes, before it is made. `work` is DBL_MAX if a stage would be too large. */
typedef struct {
    double work;
    uint64_t bytes;
} lo_layer_size;

lo_ending lo_measure_layer(lo_searcher *searcher, const lo_spans *spans, lo_layer_size *size);

/* Makes the stages from the layer's spans. A state of 0 throughout has the presses of `origin`, a
 * vector of the component. With `keep_all`, no table is ever made twice. */
lo_ending lo_layer_open(lo_searcher *searcher, lo_layer *layer, const lo_lineup *lineup,
                        const uint64_t *origin, bool keep_all);
void lo_layer_clear(lo_context *ctx, lo_layer *layer);

/* Works out the weights, the tables and the bound from the shares. Stage 0 is then ready. */
lo_ending lo_layer_fill(lo_searcher *searcher, lo_layer *layer);

/* Makes the tables again from a stage that is kept to the next. */
lo_ending lo_layer_refill(lo_searcher *searcher, lo_layer *layer, size_t stage);

static inline unsigned lo_wrap_presses(unsigned states, unsigned sum)
{
    return sum < states ? sum : sum - states;
}

static inline uint32_t lo_stage_highs(const lo_stage *stage)
{
    return stage->highs * stage->choices;
}

/* In nanoseconds, about. */
static inline double lo_stage_work(const lo_stage *stage, unsigned states)
{
    double each = 0.1 + 0.02 * stage->columns;
    return 100 + (2.0 + stage->columns * states) * stage->lows +
           (8 + each * stage->lows) * lo_stage_highs(stage);
}

#endif
