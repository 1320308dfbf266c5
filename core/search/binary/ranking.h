/* The highest scores that one parity class can reach, in order.
 *
 * Scores are rounded up to levels: a score of level l is at most base + l × unit. Every index of
 * level 1 or more is listed. All the rest, nearly all there are, have level 0.
 *
 * Of each orbit under the motions, only the least index is stored: its head. A class that a motion
 * reaches from an earlier one stores nothing, and lists the images of that class's heads. */
#ifndef LO_SEARCH_BINARY_RANKING_H
#define LO_SEARCH_BINARY_RANKING_H

#include "search/binary/classes.h"

enum { LO_MAX_LEVEL = 255 };

/* A bit for each value of a print's top bits, set if an index of some level or more has them.
 * Taking the top bits commutes with exclusive or. */
typedef struct {
    const uint64_t *words;
    unsigned shift;
} lo_filter;

static inline uint32_t lo_filter_place(lo_filter filter, uint32_t print)
{
    return print >> filter.shift;
}

typedef struct __attribute__((packed, aligned(4))) {
    uint64_t index;
    int32_t score;
} lo_scored;

typedef struct {
    int32_t base;
    int32_t highest; /* score */
    size_t count;
    lo_scored *unsorted; /* between collecting and sorting */

    unsigned top_level;
    uint64_t *indices; /* those of level l start at first[l] */
    uint32_t first[LO_MAX_LEVEL + 2];
} lo_heads;

typedef struct {
    lo_heads own;
    const lo_heads *heads; /* its own, or another class's */
    lo_orbits orbits;      /* from the heads' class to this one */
    unsigned orbit_bits; /* each head gives 2^orbit_bits entries, a few of which may be the same */
    unsigned rank;

    lo_filter filters[LO_MAX_LEVEL + 1]; /* each passes its level and those above, and few more */
    uint64_t *filter_words;
    uint8_t *ceilings; /* for each value of a hash, the highest level of any index that has it */
    unsigned ceiling_shift;
} lo_ranking;

/* About how many bytes a ranking with room for 2^list_bits entries takes. */
size_t lo_ranking_size(unsigned list_bits, unsigned orbit_size);

/* Lists up to 2^list_bits of a class's best indices. The rankings start from all zero, are made in
 * order, and are cleared also after a failure. */
lo_ending lo_ranking_collect(lo_searcher *searcher, lo_ranking rankings[LO_CLASSES],
                             const lo_columns *columns, lo_digits origin,
                             const lo_view views[LO_CLASSES], unsigned parity_class,
                             unsigned list_bits);

/* The earliest class from which a motion reaches this one; perhaps itself. */
unsigned lo_source_class(const lo_columns *columns, unsigned parity_class);

/* The smallest unit that leaves no level past LO_MAX_LEVEL. */
int32_t lo_ranking_least_unit(const lo_ranking *ranking);

lo_ending lo_ranking_sort(lo_searcher *searcher, lo_ranking *ranking, int32_t unit);
void lo_ranking_clear(lo_context *ctx, lo_ranking *ranking);

static inline size_t lo_heads_count(const lo_heads *heads, unsigned level)
{
    return level > heads->top_level ? 0 : heads->first[level + 1] - heads->first[level];
}

/* Entries are numbered by rising level. This gives the first of a level. */
static inline size_t lo_ranking_first(const lo_ranking *ranking, unsigned level)
{
    return (size_t)ranking->heads->first[level] << ranking->orbit_bits;
}

static inline size_t lo_ranking_count(const lo_ranking *ranking, unsigned level)
{
    return lo_heads_count(ranking->heads, level) << ranking->orbit_bits;
}

/* The identity has no map, and takes the last place where it is among the motions. */
static inline uint64_t lo_ranking_entry(const lo_ranking *ranking, size_t number)
{
    if (ranking->orbits.count == 0)
        return ranking->heads->indices[number];
    uint64_t head = ranking->heads->indices[number >> ranking->orbit_bits];
    size_t map = number & (((size_t)1 << ranking->orbit_bits) - 1);
    return map < ranking->orbits.count ? lo_map_index(&ranking->orbits.maps[map], head) : head;
}

static inline uint32_t lo_ceiling_place(const lo_ranking *ranking, uint32_t print)
{
    return print * 0x9E3779B1U >> ranking->ceiling_shift;
}

#endif
