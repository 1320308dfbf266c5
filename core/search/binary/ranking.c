#include "search/binary/ranking.h"

#include "search/binary/transform.h"

enum {
    MAX_FILTER_BITS = 22, /* so that a filter stays in the second cache */
    SPARSITY_BITS = 6,
    STEP = 1 << 12
};

typedef struct {
    lo_sieve sieve;
    lo_searcher *searcher;
    lo_heads *heads;
    size_t capacity;
    int64_t total; /* of the listed scores */
} collector;

size_t lo_ranking_size(unsigned list_bits, unsigned orbit_size)
{
    return (size_t)lo_least((uint64_t)((sizeof(lo_scored) + 2) / orbit_size + 2) << list_bits,
                            SIZE_MAX / LO_CLASSES);
}

/* Raises the floor half-way to the mean of the list, and drops what falls below it. */
static lo_ending prune(collector *c)
{
    lo_heads *heads = c->heads;
    int32_t mean = (int32_t)(c->total / (int64_t)heads->count);
    c->sieve.floor += (mean - c->sieve.floor) / 2 + 1;
    size_t kept = 0;
    for (size_t i = 0; i < heads->count; i++) {
        if (heads->unsorted[i].score >= c->sieve.floor)
            heads->unsorted[kept++] = heads->unsorted[i];
        else
            c->total -= heads->unsorted[i].score;
        LO_TRY(lo_spend(c->searcher, 4));
    }
    heads->count = kept;
    return LO_FINISHED;
}

static lo_ending keep_listed(lo_sieve *sieve, uint64_t index, int32_t score)
{
    collector *c = (collector *)sieve;
    lo_heads *heads = c->heads;
    if (!lo_leads_orbit(sieve->orbits, index, 0))
        return LO_FINISHED;
    heads->unsorted[heads->count++] = (lo_scored){index, score};
    heads->highest = score > heads->highest ? score : heads->highest;
    c->total += score;
    while (heads->count == c->capacity)
        LO_TRY(prune(c));
    return LO_FINISHED;
}

static int32_t square_root(uint64_t square)
{
    uint64_t root = 0;
    for (uint64_t bit = 1U << 30; bit > 0; bit /= 2)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return (int32_t)root;
}

/* Scores are about normal, with the sum of the squared weights for variance. This guesses the
 * floor that 0.7 × 2^−depth of them reach. A wrong guess costs only time. */
static int32_t guess_floor(uint64_t variance, int32_t reach, unsigned depth)
{
    static const int64_t hundredths_of_deviation[] = {-52, 39,  93,  136, 171, 202, 229, 254, 278,
                                                      300, 320, 340, 358, 375, 392, 408, 423};
    int64_t floor = square_root(variance) * hundredths_of_deviation[lo_least(depth, 16)] / 100;
    return floor < reach ? (int32_t)floor : reach;
}

static lo_ending collect_from(collector *c, int32_t floor)
{
    c->sieve.floor = floor;
    c->total = 0;
    c->heads->count = 0;
    c->heads->highest = INT32_MIN;
    return lo_transform_sift(c->searcher, &c->sieve);
}

static lo_ending collect_heads(collector *c, unsigned depth)
{
    const lo_columns *columns = c->sieve.columns;
    lo_heads *heads = c->heads;
    uint64_t variance = 0;
    int32_t reach = 0;
    for (size_t i = 0; i < columns->count; i++)
        if (c->sieve.classes >> columns->list[i].parity_class & 1U) {
            int32_t weight = columns->list[i].weight;
            variance += (uint64_t)((int64_t)weight * weight);
            reach += weight < 0 ? -weight : weight;
        }
    heads->unsorted = lo_alloc(c->searcher->ctx, c->capacity, sizeof(lo_scored));
    if (!heads->unsorted)
        return LO_NO_ROOM;
    LO_TRY(collect_from(c, guess_floor(variance, reach, depth)));
    if (heads->count < c->capacity / 8)
        LO_TRY(collect_from(c, -reach));

    /* Every score has the parity of the sum of the weights. */
    heads->base = c->sieve.floor - 1 - ((c->sieve.floor - 1 - reach) & 1);
    if (heads->count == 0)
        heads->highest = heads->base;
    return LO_FINISHED;
}

unsigned lo_source_class(const lo_columns *columns, unsigned parity_class)
{
    unsigned source = parity_class;
    for (unsigned i = 0; columns->motions && i < columns->motions->within; i++)
        source = (unsigned)lo_least(source, columns->motions->list[i].class_image[parity_class]);
    return source;
}

lo_ending lo_ranking_collect(lo_searcher *searcher, lo_ranking rankings[LO_CLASSES],
                             const lo_columns *columns, lo_digits origin,
                             const lo_view views[LO_CLASSES], unsigned parity_class,
                             unsigned list_bits)
{
    lo_ranking *ranking = &rankings[parity_class];
    const lo_view *view = &views[parity_class];
    unsigned source = lo_source_class(columns, parity_class), classes = 1U << parity_class;
    ranking->heads = &rankings[source].own;
    ranking->orbit_bits = lo_highest_bit(lo_orbit_size(columns, classes));
    ranking->rank = view->axes.dimension;
    LO_TRY(lo_map_orbits(searcher, &ranking->orbits, columns, origin, &views[source], 1U << source,
                         view, classes));
    if (source != parity_class)
        return LO_FINISHED;
    collector c = {.sieve = {columns, classes, origin, &view->axes, .keep = keep_listed,
                             .orbits = &ranking->orbits},
                   .searcher = searcher,
                   .heads = &ranking->own,
                   .capacity = lo_most((size_t)1 << list_bits >> ranking->orbit_bits, 1)};
    return collect_heads(&c, ranking->rank - list_bits);
}

int32_t lo_ranking_least_unit(const lo_ranking *ranking)
{
    return 2 * ((ranking->heads->highest - ranking->heads->base) / (2 * LO_MAX_LEVEL) + 1);
}

static unsigned level_of(const lo_heads *heads, int32_t score, int32_t unit)
{
    return (unsigned)(score - heads->base + unit - 1) / (unsigned)unit;
}

/* A counting sort. */
static lo_ending sort_heads(lo_searcher *searcher, lo_heads *heads, int32_t unit)
{
    uint32_t *first = heads->first;
    heads->top_level = level_of(heads, heads->highest, unit);
    if (!(heads->indices = lo_alloc(searcher->ctx, heads->count, sizeof *heads->indices)))
        return LO_NO_ROOM;
    for (size_t i = 0; i < heads->count; i++) {
        first[level_of(heads, heads->unsorted[i].score, unit)]++;
        LO_TRY(lo_spend(searcher, 3));
    }
    for (unsigned level = 1; level <= LO_MAX_LEVEL + 1; level++)
        first[level] += first[level - 1];
    for (size_t i = heads->count; i-- > 0;) {
        lo_scored entry = heads->unsorted[i];
        heads->indices[--first[level_of(heads, entry.score, unit)]] = entry.index;
        LO_TRY(lo_spend(searcher, 5));
    }
    lo_free(searcher->ctx, heads->unsorted);
    heads->unsorted = NULL;
    return LO_FINISHED;
}

static size_t entries_from(const lo_ranking *ranking, unsigned level)
{
    return lo_ranking_first(ranking, LO_MAX_LEVEL + 1) - lo_ranking_first(ranking, level);
}

static uint32_t print_at(const lo_ranking *ranking, size_t number)
{
    return (uint32_t)(lo_ranking_entry(ranking, number) >> lo_unprinted_bits(ranking->rank));
}

static lo_ending make_ceilings(lo_searcher *searcher, lo_ranking *ranking)
{
    unsigned bits = lo_highest_bit(entries_from(ranking, 0) | 1U) + 2;
    ranking->ceiling_shift = 32 - bits;
    if (!(ranking->ceilings = lo_alloc(searcher->ctx, (size_t)1 << bits, 1)))
        return LO_NO_ROOM;
    LO_TRY(lo_searcher_fill(searcher, ranking->ceilings, NULL, (size_t)1 << bits));
    /* Rising levels overwrite lower ones. */
    for (unsigned level = 1; level <= ranking->heads->top_level; level++)
        for (size_t i = lo_ranking_first(ranking, level); i < lo_ranking_first(ranking, level + 1);
             i += STEP) {
            size_t end = lo_least(i + STEP, lo_ranking_first(ranking, level + 1));
            for (size_t j = i; j < end; j++)
                ranking->ceilings[lo_ceiling_place(ranking, print_at(ranking, j))] = (uint8_t)level;
            LO_TRY(lo_spend(searcher, 4 * (end - i)));
        }
    return LO_FINISHED;
}

/* A level gets a filter of its own, of 2^bits[level] bits, if that would pass a third fewer than
 * the last. Gives the words in all. */
static size_t size_filters(const lo_ranking *ranking, unsigned rank, uint8_t bits[LO_MAX_LEVEL + 1])
{
    size_t words = 0, last = (size_t)1 << (MAX_FILTER_BITS - 1);
    for (unsigned level = 1; level <= ranking->heads->top_level; level++) {
        size_t count = entries_from(ranking, level);
        if (3 * count > 2 * last)
            continue;
        last = count;
        bits[level] = (uint8_t)lo_least(lo_least(rank, MAX_FILTER_BITS),
                                        lo_highest_bit(count | 1U) + SPARSITY_BITS);
        words += lo_words_for((size_t)1 << bits[level]);
    }
    return words;
}

static lo_ending make_filters(lo_searcher *searcher, lo_ranking *ranking)
{
    unsigned rank = ranking->rank - lo_unprinted_bits(ranking->rank);
    size_t entries = entries_from(ranking, 0);
    static const uint64_t passes_all = UINT64_MAX;
    uint8_t bits[LO_MAX_LEVEL + 1] = {0};
    size_t size = size_filters(ranking, rank, bits);
    uint64_t *words = ranking->filter_words = lo_alloc(searcher->ctx, size, sizeof *words);
    if (!words)
        return LO_NO_ROOM;
    LO_TRY(lo_searcher_fill(searcher, words, NULL, size * sizeof *words));
    lo_filter filter = {&passes_all, 31};
    for (unsigned level = 0; level <= LO_MAX_LEVEL; level++) {
        if (bits[level]) {
            filter = (lo_filter){words, rank - bits[level]};
            for (size_t i = lo_ranking_first(ranking, level); i < entries; i += STEP) {
                size_t end = lo_least(i + STEP, entries);
                for (size_t j = i; j < end; j++) {
                    uint32_t place = lo_filter_place(filter, print_at(ranking, j));
                    words[place / 64] |= (uint64_t)1 << place % 64;
                }
                LO_TRY(lo_spend(searcher, 2 * (end - i)));
            }
            words += lo_words_for((size_t)1 << bits[level]);
        }
        ranking->filters[level] = filter;
    }
    return LO_FINISHED;
}

lo_ending lo_ranking_sort(lo_searcher *searcher, lo_ranking *ranking, int32_t unit)
{
    if (ranking->heads == &ranking->own)
        LO_TRY(sort_heads(searcher, &ranking->own, unit));
    LO_TRY(make_ceilings(searcher, ranking));
    return make_filters(searcher, ranking);
}

void lo_ranking_clear(lo_context *ctx, lo_ranking *ranking)
{
    lo_free(ctx, ranking->own.unsorted);
    lo_free(ctx, ranking->own.indices);
    lo_free(ctx, ranking->orbits.maps);
    lo_free(ctx, ranking->filter_words);
    lo_free(ctx, ranking->ceilings);
    *ranking = (lo_ranking){0};
}
