/* Any two classes name a solution, so each is looked for from its two highest. If those have the
 * levels x ≥ y, the sum of all four is at most x + 3y. A band is all the pairs of levels for which
 * that has one value, and bands are searched from the top down until one cannot reach the best. */
#include "search/binary/join.h"

#include "base/cpu.h"
#include "search/binary/transform.h"
#include "search/crew.h"

enum { CHUNK = 1024, TASK_WORK = 1 << 18, PAIRS = 6, KEYS = 1 << LO_MAX_KEY_BITS };

/* The solutions whose highest class, `outer`, and second, `inner`, have two given levels. Of equal
 * levels the lower class counts as the higher. */
typedef struct {
    uint8_t outer, inner;
    uint8_t outer_level, inner_level;
    /* A task is a chunk of the inner indices with a run of the outer ones, among which each comes
     * once for every vector that neither class sees. */
    uint32_t chunk_length, run_length;
    uint64_t runs, first_task;
} block;

typedef struct {
    lo_searcher *searcher;
    lo_columns *columns;
    const lo_join_plan *plan;
    lo_ranking rankings[LO_CLASSES];
    lo_columns parts[LO_CLASSES]; /* just the list of each class */
    lo_pairing pairings[PAIRS];
    int64_t base; /* of all four classes */
    int32_t unit;
    block blocks[2 * PAIRS * LO_MAX_LEVEL]; /* of the band in hand */
    size_t block_count;
} joiner;

typedef struct {
    uint64_t digits, others;
} candidate;

/* What one thread needs for a task. */
typedef struct {
    const joiner *join;
    const lo_hand *hand;
    const block *block;
    const lo_ranking *low, *high; /* of the other two classes */
    lo_filter low_filter;
    int64_t needed; /* the least sum of their levels with which a solution can equal the best */
    size_t starts[KEYS + 2]; /* of each key in the chunk */
    candidate chunk[CHUNK];
    uint32_t places[CHUNK]; /* in the low filter */
    candidate candidates[2 * CHUNK];
    size_t candidate_count;
} matcher;

static size_t pair_number(unsigned a, unsigned b)
{
    size_t high = lo_most(a, b);
    return high * (high - 1) / 2 + lo_least(a, b);
}

/* It reads the best score, and so needs the lock. */
static int64_t levels_needed(const joiner *join, const block *b)
{
    int64_t gap = join->columns->best_score - join->base;
    return (gap > 0 ? gap + join->unit - 1 : gap) / join->unit - b->outer_level - b->inner_level;
}

/* Neither of the other classes is above the inner one. */
static int64_t ceiling_of(const matcher *m, const lo_ranking *ranking, uint64_t index)
{
    return (int64_t)lo_least(ranking->ceilings[lo_ceiling_place(ranking, (uint32_t)index)],
                             m->block->inner_level);
}

static lo_filter filter_for(const lo_ranking *ranking, int64_t level)
{
    return ranking->filters[level > 0 ? lo_least((uint64_t)level, LO_MAX_LEVEL) : 0];
}

LO_KERNEL bool passes(lo_filter filter, uint64_t index)
{
    return lo_bit(filter.words, lo_filter_place(filter, (uint32_t)index));
}

static lo_status try_candidate(matcher *m, candidate one)
{
    const joiner *join = m->join;
    int64_t low_needs = m->needed - ceiling_of(m, m->high, one.others >> 32);
    int64_t high_needs = m->needed - ceiling_of(m, m->low, one.others);
    if (low_needs + high_needs > m->needed || !passes(filter_for(m->low, low_needs), one.others) ||
        !passes(filter_for(m->high, high_needs), one.others >> 32))
        return LO_OK;
    const lo_columns *low = &join->parts[m->low - join->rankings];
    if (lo_columns_score(low, one.digits) <= m->low->base + join->unit * (low_needs - 1))
        return lo_spend(m->hand->meter, low->count);
    int32_t score = lo_columns_score(join->columns, one.digits);
    lo_hand_lock(m->hand);
    lo_columns_offer(join->columns, one.digits, score);
    m->needed = levels_needed(join, m->block);
    lo_hand_unlock(m->hand);
    return lo_spend(m->hand->meter, join->columns->count);
}

/* Keeps the candidates that pass either filter. With no branch, the waits for memory overlap. */
LO_KERNEL size_t sift(candidate *list, size_t count, const lo_filter *low, lo_filter high)
{
    size_t kept = 0;
    for (size_t start = 0; start < count; start += 64) {
        const candidate *some = list + start;
        uint64_t passed = 0;
#pragma GCC unroll 4
        for (size_t i = lo_least(64, count - start); i-- > 0;)
            passed = 2 * passed +
                     ((low && passes(*low, some[i].others)) | passes(high, some[i].others >> 32));
        for (; passed; passed &= passed - 1)
            list[kept++] = some[lo_lowest_bit(passed)];
    }
    return kept;
}

/* Both other classes need what the inner one's level leaves over, and one of them needs half. */
LO_DISPATCHED(static, lo_status, try_candidates, (matcher * m), (m))
{
    size_t count = m->candidate_count;
    m->candidate_count = 0;
    LO_TRY(lo_spend(m->hand->meter, 4 * count));
    lo_filter low_half = filter_for(m->low, (m->needed + 1) / 2);
    count =
        sift(m->candidates, count, NULL, filter_for(m->high, m->needed - m->block->inner_level));
    count = sift(m->candidates, count, &low_half, filter_for(m->high, (m->needed + 1) / 2));
    for (const candidate *one = m->candidates; one < m->candidates + count; one++) {
        __builtin_prefetch(&m->low->ceilings[lo_ceiling_place(m->low, (uint32_t)one->others)]);
        __builtin_prefetch(
            &m->high->ceilings[lo_ceiling_place(m->high, (uint32_t)(one->others >> 32))]);
    }
    for (size_t i = 0; i < count; i++)
        LO_TRY(try_candidate(m, m->candidates[i]));
    return LO_OK;
}

/* Tries one outer index with those of the chunk that share its key. This is the innermost loop. */
LO_KERNEL lo_status try_chunk(matcher *m, lo_image outer)
{
    const uint64_t *words = m->low_filter.words;
    uint32_t place = lo_filter_place(m->low_filter, (uint32_t)outer.others);
    size_t from = m->starts[outer.key], to = m->starts[outer.key + 1];
    candidate *next = m->candidates + m->candidate_count;
    for (size_t start = from; start < to; start += 64) {
        const uint32_t *places = m->places + start;
        uint64_t passed = 0;
#pragma GCC unroll 8
        for (size_t i = lo_least(64, to - start); i-- > 0;)
            passed = 2 * passed + lo_bit(words, place ^ places[i]);
        for (; passed; passed &= passed - 1) {
            candidate inner = m->chunk[start + lo_lowest_bit(passed)];
            *next++ = (candidate){outer.digits ^ inner.digits, outer.others ^ inner.others};
        }
    }
    m->candidate_count = (size_t)(next - m->candidates);
    if (m->candidate_count >= CHUNK)
        LO_TRY(try_candidates(m));
    return lo_spend(m->hand->meter, 10 + to - from);
}

/* A counting sort by key. */
static void load_chunk(matcher *m, const lo_pairing *pairing, const uint32_t *indices, size_t count)
{
    unsigned side = m->block->inner > m->block->outer;
    size_t keys = (size_t)1 << lo_key_bits(pairing);
    memset(m->starts, 0, (keys + 2) * sizeof *m->starts);
    for (size_t i = 0; keys > 1 && i < count; i++)
        m->starts[lo_image_of(pairing, side, indices[i]).key + 2]++;
    for (size_t key = 2; key < keys; key++)
        m->starts[key + 1] += m->starts[key];
    for (size_t i = 0; i < count; i++) {
        lo_image image = lo_image_of(pairing, side, indices[i]);
        size_t at = m->starts[image.key + 1]++;
        m->chunk[at] = (candidate){image.digits, image.others};
        m->places[at] = lo_filter_place(m->low_filter, (uint32_t)image.others);
    }
}

static const block *block_of(const joiner *join, uint64_t task)
{
    const block *found = join->blocks;
    for (size_t left = join->block_count; left > 1; left -= left / 2)
        found += found[left / 2].first_task <= task ? left / 2 : 0;
    return found;
}

LO_DISPATCHED(static, lo_status, try_some, (void *job, const lo_hand *hand, uint64_t task),
              (job, hand, task))
{
    const joiner *join = job;
    const block *b = block_of(join, task);
    const lo_pairing *pairing = &join->pairings[pair_number(b->outer, b->inner)];
    const lo_ranking *outer = &join->rankings[b->outer], *inner = &join->rankings[b->inner];
    matcher m;
    m.join = join, m.hand = hand, m.block = b;
    m.low = &join->rankings[pairing->others[0]], m.high = &join->rankings[pairing->others[1]];
    m.candidate_count = 0;
    lo_hand_lock(hand);
    m.needed = levels_needed(join, b);
    lo_hand_unlock(hand);
    m.low_filter = filter_for(m.low, m.needed - b->inner_level);

    size_t start =
        inner->first[b->inner_level] + (task - b->first_task) / b->runs * b->chunk_length;
    size_t count = lo_least(b->chunk_length, inner->first[b->inner_level + 1] - start);
    load_chunk(&m, pairing, inner->indices + start, count);
    LO_TRY(lo_spend(hand->meter, 100 + 4 * count));
    unsigned unseen = pairing->unseen.dimension;
    uint64_t from = (task - b->first_task) % b->runs * b->run_length;
    uint64_t to = lo_least(from + b->run_length, lo_ranking_count(outer, b->outer_level) << unseen);
    for (uint64_t i = from; i < to; i++) {
        uint32_t index = outer->indices[outer->first[b->outer_level] + (i >> unseen)];
        lo_image image = lo_image_of(pairing, b->outer > b->inner, index);
        if (unseen)
            image = lo_image_sum(image, lo_unseen_image(pairing, i & lo_low_bits(unseen)));
        LO_TRY(try_chunk(&m, image));
    }
    return try_candidates(&m);
}

/* Where the other classes need little, many pairs get through to be scored. */
static double work_of_pair(const joiner *join, const block *b, const lo_ranking *other)
{
    int64_t needed = levels_needed(join, b);
    if (needed > other->top_level)
        return 1;
    double share = needed < 1 ? 1 : 1 - other->first[needed] / (double)other->count;
    return 1 + share * share * (double)join->columns->count / LO_CLASSES;
}

/* Lists the blocks of two classes in a band, counting their tasks, and gives their work. A class
 * before the inner one must be a level below it. */
static double add_blocks(joiner *join, unsigned outer, unsigned inner, unsigned band,
                         uint64_t *tasks)
{
    const lo_pairing *pairing = &join->pairings[pair_number(outer, inner)];
    unsigned sum = band + (pairing->others[0] < inner) + (pairing->others[1] < inner);
    unsigned keys = 1U << lo_key_bits(pairing);
    double work = 0;
    for (unsigned y = 1; 4 * y + (inner < outer) <= sum; y++) {
        uint64_t outers = lo_ranking_count(&join->rankings[outer], sum - 3 * y)
                          << pairing->unseen.dimension;
        uint64_t inners = lo_ranking_count(&join->rankings[inner], y);
        if (outers == 0 || inners == 0)
            continue;
        block *b = &join->blocks[join->block_count++];
        *b = (block){(uint8_t)outer, (uint8_t)inner, (uint8_t)(sum - 3 * y), (uint8_t)y,
                     .first_task = *tasks};
        double each = work_of_pair(join, b, &join->rankings[pairing->others[0]]) / keys;
        uint64_t pairs = (uint64_t)(TASK_WORK / each) + 1;
        b->chunk_length = (uint32_t)lo_least(lo_least(CHUNK, inners), pairs);
        b->run_length = (uint32_t)lo_least(pairs / b->chunk_length, TASK_WORK / 16);
        b->runs = (outers - 1) / b->run_length + 1;
        *tasks += b->runs * ((inners - 1) / b->chunk_length + 1);
        work += each * (double)outers * (double)inners;
    }
    return work;
}

/* An index that reaches the band alone needs partners that are not listed: transform them all. */
static lo_status try_alone(joiner *join, unsigned c, unsigned band)
{
    const lo_view *view = &join->plan->views[c];
    const lo_ranking *ranking = &join->rankings[c];
    for (size_t i = 0; i < lo_ranking_count(ranking, band); i++) {
        uint64_t digits =
            lo_subspace_vector(&view->axes, ranking->indices[ranking->first[band] + i]);
        LO_TRY(lo_transform_search(join->searcher, join->columns, digits, &view->unseen));
    }
    return LO_OK;
}

/* Gives LO_NOT_REACHED rather than work past the limit. */
static lo_status search_band(joiner *join, unsigned band, double limit)
{
    uint64_t tasks = 0;
    double work = 0, alone = 0;
    join->block_count = 0;
    for (unsigned outer = 0; outer < LO_CLASSES; outer++) {
        for (unsigned inner = 0; inner < LO_CLASSES; inner++)
            work += inner == outer ? 0 : add_blocks(join, outer, inner, band, &tasks);
        alone += (double)lo_ranking_count(&join->rankings[outer], band) *
                 lo_transform_work(join->columns->count, join->plan->views[outer].unseen.dimension);
    }
    if (band == 0 || (double)join->searcher->spent + work + alone > limit)
        return LO_NOT_REACHED;
    LO_TRY(lo_share(join->searcher, lo_hands_for(join->searcher, work), tasks, try_some, join));
    for (unsigned c = 0; c < LO_CLASSES; c++)
        LO_TRY(try_alone(join, c, band));
    return lo_spend(join->searcher, 4 * band);
}

/* Moves the columns of a class to follow those of the classes before it. */
static lo_status gather_class(joiner *join, unsigned c)
{
    lo_column *first = c ? join->parts[c - 1].list + join->parts[c - 1].count : join->columns->list;
    lo_column *next = first, *end = join->columns->list + join->columns->count;
    for (lo_column *at = first; at < end; at++) {
        if (at->parity_class == c) {
            lo_column held = *next;
            *next++ = *at;
            *at = held;
        }
        LO_TRY(lo_spend(join->searcher, 2));
    }
    join->parts[c] = (lo_columns){.list = first, .count = (size_t)(next - first)};
    return LO_OK;
}

static lo_status rank_classes(joiner *join)
{
    const lo_join_plan *plan = join->plan;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        LO_TRY(gather_class(join, c));
        lo_ranking *ranking = &join->rankings[c];
        LO_TRY(lo_ranking_collect(join->searcher, ranking, join->columns, c, &plan->views[c].axes,
                                  plan->list_bits[c]));
        int32_t unit = lo_ranking_least_unit(ranking);
        join->unit = unit > join->unit ? unit : join->unit;
        join->base += ranking->base;
    }
    for (unsigned c = 0; c < LO_CLASSES; c++)
        LO_TRY(lo_ranking_sort(join->searcher, &join->rankings[c], plan->views[c].axes.dimension,
                               join->unit));
    return LO_OK;
}

static lo_status search_bands(joiner *join, double limit)
{
    lo_searcher *searcher = join->searcher;
    LO_TRY(rank_classes(join));
    unsigned top = 0, all_tops = 0;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        top = (unsigned)lo_most(top, 4 * join->rankings[c].top_level);
        all_tops += join->rankings[c].top_level;
    }
    for (unsigned band = top;; band--) {
        int64_t ceiling = join->base + join->unit * (int64_t)lo_least(band, all_tops);
        if (ceiling < join->columns->best_score)
            return LO_OK;
        uint64_t saving = (uint64_t)(ceiling - join->columns->best_score) / 2;
        if (saving < searcher->found.price.cost)
            lo_prove_cost(searcher, searcher->found.price.cost - saving);
        LO_TRY(search_band(join, band, limit));
    }
}

lo_status lo_join(lo_searcher *searcher, lo_columns *columns, const lo_join_plan *plan,
                  double budget)
{
    joiner *join = lo_alloc(searcher->ctx, 1, sizeof *join);
    if (!join)
        return LO_NO_MEMORY;
    LO_FREE_AT_END(searcher->ctx, join);
    join->searcher = searcher, join->columns = columns, join->plan = plan;
    join->base = join->unit = 0;
    for (unsigned high = 0; high < LO_CLASSES; high++) {
        join->rankings[high] = (lo_ranking){0};
        for (unsigned low = 0; low < high; low++)
            lo_pair_classes(&join->pairings[pair_number(low, high)], plan->views, low, high);
    }
    lo_status status = search_bands(join, (double)searcher->spent + budget);
    for (unsigned c = 0; c < LO_CLASSES; c++)
        lo_ranking_clear(searcher->ctx, &join->rankings[c]);
    if (status == LO_OK)
        lo_settle(searcher);
    return status == LO_NOT_REACHED ? LO_OK : status;
}
