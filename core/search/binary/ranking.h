/* The highest scores that one parity class can reach, in order.
 *
 * Scores are rounded up to levels: a score of level l is at most base + l × unit. Every index of
 * level 1 or more is listed. All the rest, nearly all there are, have level 0. */
#ifndef LO_SEARCH_BINARY_RANKING_H
#define LO_SEARCH_BINARY_RANKING_H

#include "search/binary/columns.h"

enum { LO_MAX_CLASS_RANK = 32, LO_MAX_LEVEL = 255, LO_CEILINGS = 3 };

/* For each value of a hash, the highest level of any index that has it. */
typedef struct {
    uint8_t *levels;
    uint32_t multiplier;
    unsigned shift;
} lo_ceiling;

static inline uint32_t lo_ceiling_bucket(const lo_ceiling *ceiling, uint32_t index)
{
    return index * ceiling->multiplier >> ceiling->shift;
}

typedef struct {
    uint32_t index;
    int32_t score;
} lo_scored;

typedef struct {
    int32_t base;
    int32_t highest; /* score */
    size_t count;
    lo_scored *unsorted; /* between collecting and sorting */

    unsigned top_level;
    uint32_t *indices; /* those of level l start at first[l] */
    uint32_t first[LO_MAX_LEVEL + 2];

    lo_ceiling ceilings[LO_CEILINGS]; /* each larger and sharper than the one before */
} lo_ranking;

/* About how many bytes a ranking with room for 2^list_bits indices takes. */
size_t lo_ranking_size(unsigned list_bits);

/* Scores one class on origin + subspace and keeps up to 2^list_bits of the best. Start from all
 * zero, and clear the ranking also after a failure. */
lo_status lo_ranking_collect(lo_searcher *searcher, lo_ranking *ranking, const lo_columns *columns,
                             unsigned parity_class, uint64_t origin, const lo_subspace *subspace,
                             unsigned list_bits);

/* The smallest unit that leaves no level past LO_MAX_LEVEL. */
int32_t lo_ranking_least_unit(const lo_ranking *ranking);

lo_status lo_ranking_sort(lo_searcher *searcher, lo_ranking *ranking, unsigned rank, int32_t unit);
void lo_ranking_clear(lo_context *ctx, lo_ranking *ranking);

static inline size_t lo_ranking_count(const lo_ranking *ranking, unsigned level)
{
    return level > ranking->top_level ? 0 : ranking->first[level + 1] - ranking->first[level];
}

#endif
