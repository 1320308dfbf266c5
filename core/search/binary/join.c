/* Each diagonal pair of classes names every solution by two indices. A band is all the solutions
 * whose two levels in one pair have a given sum. Bands are searched from the top down, in either
 * pair, until the next two together cannot reach the best score. */
#include "search/binary/join.h"

#include "search/binary/transform.h"
#include "search/crew.h"

#include <float.h>

enum { CHUNK = 1024, PAIR_WORK = 2, OUTER_PER_TASK = 256 };

typedef struct {
    uint32_t low, high;
} coarse_buckets;

typedef struct {
    lo_searcher *searcher;
    lo_columns *columns;
    const lo_join_plan *plan;
    uint64_t origin;
    lo_ranking rankings[LO_CLASSES];
    int64_t base; /* of all four classes */
    int32_t unit;
    unsigned band[2]; /* for each pair, the highest not yet searched */
    /* For each class and each byte of its index, what that adds to the indices of the other pair:
     * the first class's in the low half, and the second's in the high half. */
    uint64_t across[LO_CLASSES][4][256];
    unsigned outer_class, outer_level; /* whose indices are being tried with their partners */
} joiner;

/* What one thread needs to try some of those. */
typedef struct {
    const joiner *join;
    const lo_hand *hand;
    int64_t needed; /* the least sum of the other pair's levels with which a solution can equal the
                       best */
    uint64_t chunk[CHUNK];
    coarse_buckets chunk_buckets[CHUNK];
    uint64_t candidates[2 * CHUNK]; /* as indices of the other pair */
    size_t candidate_count;
} matcher;

static void make_maps(joiner *join, unsigned pair)
{
    const lo_subspace *axes = join->plan->axes;
    lo_echelon other = {0};
    for (unsigned side = 0; side < 2; side++)
        for (unsigned i = 0; i < axes[2 - 2 * pair + side].dimension; i++)
            lo_echelon_insert(&other, axes[2 - 2 * pair + side].basis[i],
                              (uint64_t)1 << (32 * side + i));
    for (unsigned c = 2 * pair; c < 2 * pair + 2; c++)
        for (unsigned i = 0; i < axes[c].dimension; i++) {
            uint64_t image = lo_echelon_image(&other, axes[c].basis[i]);
            uint64_t *table = join->across[c][i / 8];
            for (unsigned filled = 1U << i % 8, j = 0; j < filled; j++)
                table[filled + j] = table[j] ^ image;
        }
}

static uint64_t map_across(const joiner *join, unsigned c, uint32_t index)
{
    const uint64_t(*table)[256] = join->across[c];
    return table[0][index & 255U] ^ table[1][index >> 8 & 255U] ^ table[2][index >> 16 & 255U] ^
           table[3][index >> 24];
}

/* It reads the best score, and so needs the lock. */
static int64_t levels_needed(const joiner *join)
{
    int64_t gap = join->columns->best_score - join->base;
    return (gap > 0 ? (gap + join->unit - 1) / join->unit : 0) - join->band[join->outer_class / 2];
}

static coarse_buckets buckets_of(const lo_ranking *pair, uint64_t both)
{
    return (coarse_buckets){lo_ceiling_bucket(&pair[0].ceilings[0], (uint32_t)both),
                            lo_ceiling_bucket(&pair[1].ceilings[0], (uint32_t)(both >> 32))};
}

static int ceiling_of_both(const lo_ceiling *low, const lo_ceiling *high, uint64_t both)
{
    return low->levels[lo_ceiling_bucket(low, (uint32_t)both)] +
           high->levels[lo_ceiling_bucket(high, (uint32_t)(both >> 32))];
}

/* Puts the candidates through the sharper ceilings, and scores the few that are left. */
static lo_status try_candidates(matcher *m, unsigned pair)
{
    const joiner *join = m->join;
    const lo_subspace *axes = &join->plan->axes[2 - 2 * pair];
    const lo_ranking *others = &join->rankings[2 - 2 * pair];
    size_t count = m->candidate_count;
    m->candidate_count = 0;
    LO_TRY(lo_spend(m->hand->meter, 6 * count));
    for (unsigned which = 1; which < LO_CEILINGS; which++) {
        lo_ceiling low = others[0].ceilings[which];
        lo_ceiling high = others[1].ceilings[which];
        int64_t needed = m->needed;
        size_t kept = 0;
        for (size_t start = 0; start < count; start += 64) {
            const uint64_t *some = m->candidates + start;
            uint64_t passed = 0;
            for (size_t i = lo_least(64, count - start); i-- > 0;)
                passed = 2 * passed + (ceiling_of_both(&low, &high, some[i]) >= needed);
            for (; passed; passed &= passed - 1)
                m->candidates[kept++] = some[lo_lowest_bit(passed)];
        }
        count = kept;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t both = m->candidates[i];
        if (ceiling_of_both(&others[0].ceilings[LO_CEILINGS - 1],
                            &others[1].ceilings[LO_CEILINGS - 1], both) < m->needed)
            continue; /* the best has risen meanwhile */
        uint64_t digits = join->origin ^ lo_subspace_vector(&axes[0], both & UINT32_MAX) ^
                          lo_subspace_vector(&axes[1], both >> 32);
        if (digits & join->columns->phantoms)
            continue;
        int32_t score = lo_columns_score(join->columns, digits);
        lo_hand_lock(m->hand);
        lo_columns_offer(join->columns, digits, score);
        m->needed = levels_needed(join);
        lo_hand_unlock(m->hand);
        LO_TRY(lo_spend(m->hand->meter, join->columns->count));
    }
    return LO_OK;
}

/* Tries one index with each of a chunk from the other class of its pair. The coarsest ceilings of
 * the other pair rule out most. This is the join's innermost loop. */
static lo_status try_chunk(matcher *m, unsigned pair, uint64_t image, size_t count)
{
    const joiner *join = m->join;
    const lo_ranking *others = &join->rankings[2 - 2 * pair];
    const uint8_t *low = others[0].ceilings[0].levels;
    const uint8_t *high = others[1].ceilings[0].levels;
    coarse_buckets buckets = buckets_of(others, image);
    int64_t needed = m->needed;

    for (size_t start = 0; start < count; start += 64) {
        const coarse_buckets *chunk = m->chunk_buckets + start;
        uint64_t missed = 0;
#pragma GCC unroll 8
        for (size_t i = lo_least(64, count - start); i-- > 0;) {
            int64_t margin =
                low[buckets.low ^ chunk[i].low] + high[buckets.high ^ chunk[i].high] - needed;
            missed = 2 * missed + ((uint64_t)margin >> 63);
        }
        for (uint64_t passed = ~missed & lo_low_bits(count - start); passed; passed &= passed - 1)
            m->candidates[m->candidate_count++] = image ^ m->chunk[start + lo_lowest_bit(passed)];
    }
    if (m->candidate_count >= CHUNK)
        LO_TRY(try_candidates(m, pair));
    return lo_spend(m->hand->meter, 10 + PAIR_WORK * count);
}

/* A task is a chunk of the partner's level, with a run of the class's own. */
static lo_status try_some(void *job, const lo_hand *hand, uint64_t task)
{
    const joiner *join = job;
    unsigned c = join->outer_class, pair = c / 2,
             inner_level = join->band[pair] - join->outer_level;
    const lo_ranking *outer = &join->rankings[c], *inner = &join->rankings[c ^ 1U];
    size_t runs = (lo_ranking_count(outer, join->outer_level) - 1) / OUTER_PER_TASK + 1;
    size_t start = inner->first[inner_level] + task / runs * CHUNK,
           count = lo_least(CHUNK, inner->first[inner_level + 1] - start);
    size_t from = outer->first[join->outer_level] + task % runs * OUTER_PER_TASK;
    matcher m;
    m.join = join;
    m.hand = hand;
    m.candidate_count = 0;
    lo_hand_lock(hand);
    m.needed = levels_needed(join);
    lo_hand_unlock(hand);
    for (size_t i = 0; i < count; i++) {
        m.chunk[i] = map_across(join, c ^ 1U, inner->indices[start + i]);
        m.chunk_buckets[i] = buckets_of(&join->rankings[2 - 2 * pair], m.chunk[i]);
    }
    for (size_t i = from; i < lo_least(from + OUTER_PER_TASK, outer->first[join->outer_level + 1]);
         i++)
        LO_TRY(try_chunk(&m, pair, map_across(join, c, outer->indices[i]), count));
    return try_candidates(&m, pair);
}

/* Tries every index of one level of a class with every index of its partner's level in the band. */
static lo_status try_levels(joiner *join, unsigned c, unsigned level)
{
    size_t outer = lo_ranking_count(&join->rankings[c], level);
    size_t inner = lo_ranking_count(&join->rankings[c ^ 1U], join->band[c / 2] - level);
    join->outer_class = c;
    join->outer_level = level;
    return lo_share(join->searcher,
                    lo_hands_for(join->searcher, (double)(PAIR_WORK * outer * inner)),
                    ((outer - 1) / OUTER_PER_TASK + 1) * ((inner - 1) / CHUNK + 1), try_some, join);
}

/* An index that reaches the band alone needs partners that are not listed: transform them all. */
static lo_status try_alone(joiner *join, unsigned c)
{
    const lo_subspace *axes = join->plan->axes;
    const lo_ranking *ranking = &join->rankings[c];
    unsigned level = join->band[c / 2];
    for (size_t i = 0; i < lo_ranking_count(ranking, level); i++) {
        uint64_t digits = lo_subspace_vector(&axes[c], ranking->indices[ranking->first[level] + i]);
        LO_TRY(lo_transform_search(join->searcher, join->columns, join->origin ^ digits,
                                   &axes[c ^ 1U]));
    }
    return LO_OK;
}

static lo_status search_band(joiner *join, unsigned pair)
{
    unsigned c = 2 * pair;
    unsigned band = join->band[pair];
    for (unsigned level = 1; level < band; level++) {
        size_t first = lo_ranking_count(&join->rankings[c], level);
        size_t second = lo_ranking_count(&join->rankings[c + 1], band - level);
        if (first && second)
            LO_TRY(first < second ? try_levels(join, c, level)
                                  : try_levels(join, c + 1, band - level));
    }
    LO_TRY(try_alone(join, c));
    LO_TRY(try_alone(join, c + 1));
    join->band[pair]--;
    return lo_spend(join->searcher, 4 * band);
}

static double band_work(const joiner *join, unsigned pair)
{
    const lo_ranking *rankings = &join->rankings[2 * pair];
    unsigned band = join->band[pair];
    if (band == 0)
        return DBL_MAX;
    double work = 0;
    for (unsigned level = 1; level < band; level++)
        work += PAIR_WORK * (double)(lo_ranking_count(&rankings[0], level) *
                                     lo_ranking_count(&rankings[1], band - level));
    for (unsigned side = 0; side < 2; side++)
        work += (double)lo_ranking_count(&rankings[side], band) *
                lo_transform_work(join->columns->count,
                                  join->plan->axes[2 * pair + 1 - side].dimension);
    return work;
}

static lo_status rank_classes(joiner *join)
{
    const lo_join_plan *plan = join->plan;
    join->base = 0;
    join->unit = 0;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        lo_ranking *ranking = &join->rankings[c];
        LO_TRY(lo_ranking_collect(join->searcher, ranking, join->columns, c, join->origin,
                                  &plan->axes[c], plan->list_bits[c]));
        int32_t unit = lo_ranking_least_unit(ranking);
        join->unit = unit > join->unit ? unit : join->unit;
        join->base += ranking->base;
    }
    join->band[0] = join->band[1] = 0;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        lo_ranking *ranking = &join->rankings[c];
        LO_TRY(lo_ranking_sort(join->searcher, ranking, plan->axes[c].dimension, join->unit));
        join->band[c / 2] += ranking->top_level;
    }
    return LO_OK;
}

/* Gives LO_NOT_REACHED rather than work past the limit. */
static lo_status search_slice(joiner *join, double limit)
{
    lo_searcher *searcher = join->searcher;
    LO_TRY(rank_classes(join));
    double work[2] = {band_work(join, 0), band_work(join, 1)};
    for (;;) {
        int64_t ceiling = join->base + (int64_t)join->unit * (join->band[0] + join->band[1]);
        if (ceiling < join->columns->best_score)
            return LO_OK;
        uint64_t saving = (uint64_t)(ceiling - join->columns->best_score) / 2;
        if (join->plan->slices.dimension == 0 && saving < searcher->found.price.cost)
            lo_prove_cost(searcher, searcher->found.price.cost - saving);

        unsigned pair = work[1] < work[0];
        if (join->band[pair] == 0 || (double)searcher->spent + work[pair] > limit)
            return LO_NOT_REACHED;
        LO_TRY(search_band(join, pair));
        work[pair] = band_work(join, pair);
    }
}

lo_status lo_join(lo_searcher *searcher, lo_columns *columns, const lo_join_plan *plan,
                  double budget)
{
    LO_TEMPORARY(searcher->ctx, joiner, join, 1);
    join->searcher = searcher;
    join->columns = columns;
    join->plan = plan;
    make_maps(join, 0);
    make_maps(join, 1);

    double limit = (double)searcher->spent + budget;
    uint64_t slice = 0;
    lo_status status = LO_OK;
    do {
        join->origin = lo_subspace_vector(&plan->slices, slice);
        status = search_slice(join, limit);
        for (unsigned c = 0; c < LO_CLASSES; c++)
            lo_ranking_clear(searcher->ctx, &join->rankings[c]);
    } while (status == LO_OK && slice++ < lo_low_bits(plan->slices.dimension));
    if (status == LO_OK)
        lo_settle(searcher);
    return status == LO_NOT_REACHED ? LO_OK : status;
}
