/* A task of the join: some indices of two classes, each with each. */
#ifndef LO_SEARCH_BINARY_MATCH_H
#define LO_SEARCH_BINARY_MATCH_H

#include "search/binary/join_plan.h"
#include "search/crew.h"

enum { LO_CHUNK = 1024, LO_PAIRS = 6 /* of classes */ };

/* The solutions whose highest class, `outer`, and second, `inner`, have two given levels. */
typedef struct {
    uint8_t outer, inner;
    uint8_t outer_level, inner_level;
    /* A task is a chunk of the inner indices with a run of the outer heads, among which each comes
     * once for every vector that neither class sees. */
    uint32_t chunk_length, run_length;
    uint64_t runs, first_task;
} lo_block;

typedef struct {
    lo_searcher *searcher;
    lo_columns *columns;
    const lo_join_plan *plan;
    lo_ranking rankings[LO_CLASSES];
    lo_columns parts[LO_CLASSES]; /* just the list of each class */
    lo_pairing pairings[LO_PAIRS];
    int64_t base; /* of all four classes */
    int32_t unit;
    bool classes_move, in_part;
    lo_block blocks[2 * LO_PAIRS * LO_MAX_LEVEL]; /* of the band in hand */
    size_t block_count;
} lo_joiner;

static inline size_t lo_pair_number(unsigned a, unsigned b)
{
    size_t high = lo_most(a, b);
    return high * (high - 1) / 2 + lo_least(a, b);
}

/* It reads the best score, and so needs the lock. */
static inline int64_t lo_levels_needed(const lo_joiner *join, const lo_block *b)
{
    int64_t gap = lo_columns_floor(join->columns, join->columns->best_score) - join->base;
    return (gap > 0 ? gap + join->unit - 1 : gap) / join->unit - b->outer_level - b->inner_level;
}

/* For lo_share, with a joiner for the job. Offers each solution that could equal the best. */
lo_ending lo_match(void *job, const lo_hand *hand, uint64_t task);

#endif
