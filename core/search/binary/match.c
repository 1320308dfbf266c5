#include "search/binary/match.h"

#include "base/cpu.h"

enum { KEYS = 1 << LO_MAX_KEY_BITS };

typedef struct {
    uint64_t others;
    uint32_t outer, inner; /* places in the task's run and chunk */
} candidate;

/* What one thread needs for a task. */
typedef struct {
    const lo_joiner *join;
    const lo_hand *hand;
    const lo_block *block;
    const lo_pairing *pairing;
    uint64_t run_start;
    size_t chunk_start;
    const lo_ranking *low, *high; /* of the other two classes */
    lo_filter low_filter;
    int64_t needed; /* the least sum of their levels with which a solution can equal the best */
    size_t starts[KEYS + 2]; /* of each key in the chunk */
    candidate chunk[LO_CHUNK];
    uint32_t places[LO_CHUNK]; /* in the low filter */
    candidate candidates[2 * LO_CHUNK];
    size_t candidate_count;
} matcher;

/* Neither of the other classes is above the inner one. */
static int64_t ceiling_of(const matcher *m, const lo_ranking *ranking, uint64_t print)
{
    return (int64_t)lo_least(ranking->ceilings[lo_ceiling_place(ranking, (uint32_t)print)],
                             m->block->inner_level);
}

static lo_filter filter_for(const lo_ranking *ranking, int64_t level)
{
    return ranking->filters[level > 0 ? lo_least((uint64_t)level, LO_MAX_LEVEL) : 0];
}

LO_KERNEL unsigned passes(lo_filter filter, uint64_t print)
{
    return lo_bit(filter.words, lo_filter_place(filter, (uint32_t)print));
}

/* Each outer head comes once for every vector that neither class sees. */
static uint64_t outer_index(const matcher *m, uint64_t place)
{
    const lo_heads *heads = &m->join->rankings[m->block->outer].own;
    return heads
        ->indices[heads->first[m->block->outer_level] + (place >> m->pairing->unseen.dimension)];
}

static lo_digits digits_of(const matcher *m, candidate one)
{
    const lo_pairing *pairing = m->pairing;
    unsigned side = m->block->outer > m->block->inner;
    uint64_t place = m->run_start + one.outer;
    uint64_t inner =
        lo_ranking_entry(&m->join->rankings[m->block->inner], m->chunk_start + one.inner);
    return m->join->plan->region.origin ^
           lo_subspace_vector(&pairing->lifts[side], outer_index(m, place)) ^
           lo_subspace_vector(&pairing->lifts[!side], inner) ^
           lo_subspace_vector(&pairing->unseen, place & lo_low_bits(pairing->unseen.dimension));
}

static lo_ending try_candidate(matcher *m, candidate one)
{
    const lo_joiner *join = m->join;
    int64_t low_needs = m->needed - ceiling_of(m, m->high, one.others >> 32);
    int64_t high_needs = m->needed - ceiling_of(m, m->low, one.others);
    if (low_needs + high_needs > m->needed || !passes(filter_for(m->low, low_needs), one.others) ||
        !passes(filter_for(m->high, high_needs), one.others >> 32))
        return LO_FINISHED;
    lo_digits digits = digits_of(m, one);
    const lo_columns *low = &join->parts[m->low - join->rankings];
    if (lo_columns_score(low, digits) <= m->low->heads->base + join->unit * (low_needs - 1))
        return lo_spend(m->hand->meter, low->count);
    int32_t score = lo_columns_score(join->columns, digits);
    lo_hand_lock(m->hand);
    lo_columns_offer(join->columns, digits, score);
    m->needed = lo_levels_needed(join, m->block);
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
            passed = 2 * passed + ((low ? passes(*low, some[i].others) : 0) |
                                   passes(high, some[i].others >> 32));
        for (; passed; passed &= passed - 1)
            list[kept++] = some[lo_lowest_bit(passed)];
    }
    return kept;
}

/* Both other classes need what the inner one's level leaves over, and one of them needs half. */
LO_DISPATCHED(static, lo_ending, try_candidates, (matcher * m), (m))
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
    return LO_FINISHED;
}

/* Tries one outer index with those of the chunk that share its key. This is the innermost loop. */
LO_KERNEL lo_ending try_chunk(matcher *m, lo_image outer, uint32_t outer_place)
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
            *next++ = (candidate){outer.others ^ inner.others, outer_place, inner.inner};
        }
    }
    m->candidate_count = (size_t)(next - m->candidates);
    if (m->candidate_count >= LO_CHUNK)
        LO_TRY(try_candidates(m));
    return lo_spend(m->hand->meter, 10 + to - from);
}

/* A counting sort by key. */
static void load_chunk(matcher *m, size_t count)
{
    const lo_ranking *inner = &m->join->rankings[m->block->inner];
    unsigned side = m->block->inner > m->block->outer;
    size_t keys = (size_t)1 << lo_key_bits(m->pairing);
    memset(m->starts, 0, (keys + 2) * sizeof *m->starts);
    for (size_t i = 0; keys > 1 && i < count; i++)
        m->starts[lo_image_of(m->pairing, side, lo_ranking_entry(inner, m->chunk_start + i)).key +
                  2]++;
    for (size_t key = 2; key < keys; key++)
        m->starts[key + 1] += m->starts[key];
    for (size_t i = 0; i < count; i++) {
        lo_image image = lo_image_of(m->pairing, side, lo_ranking_entry(inner, m->chunk_start + i));
        size_t at = m->starts[image.key + 1]++;
        m->chunk[at] = (candidate){image.others, .inner = (uint32_t)i};
        m->places[at] = lo_filter_place(m->low_filter, (uint32_t)image.others);
    }
}

static const lo_block *block_of(const lo_joiner *join, uint64_t task)
{
    const lo_block *found = join->blocks;
    for (size_t left = join->block_count; left > 1; left -= left / 2)
        found += found[left / 2].first_task <= task ? left / 2 : 0;
    return found;
}

LO_DISPATCHED(extern, lo_ending, lo_match, (void *job, const lo_hand *hand, uint64_t task),
              (job, hand, task))
{
    const lo_joiner *join = job;
    const lo_block *b = block_of(join, task);
    const lo_pairing *pairing = &join->pairings[lo_pair_number(b->outer, b->inner)];
    const lo_ranking *outer = &join->rankings[b->outer], *inner = &join->rankings[b->inner];
    matcher m;
    m.join = join, m.hand = hand, m.block = b, m.pairing = pairing;
    m.low = &join->rankings[pairing->others[0]], m.high = &join->rankings[pairing->others[1]];
    m.candidate_count = 0;
    lo_hand_lock(hand);
    m.needed = lo_levels_needed(join, b);
    lo_hand_unlock(hand);
    m.low_filter = filter_for(m.low, m.needed - b->inner_level);

    m.chunk_start = lo_ranking_first(inner, b->inner_level) +
                    (size_t)((task - b->first_task) / b->runs) * b->chunk_length;
    size_t count =
        lo_least(b->chunk_length, lo_ranking_first(inner, b->inner_level + 1U) - m.chunk_start);
    load_chunk(&m, count);
    LO_TRY(lo_spend(hand->meter, 100 + 4 * count));
    unsigned unseen = pairing->unseen.dimension;
    m.run_start = (task - b->first_task) % b->runs * b->run_length;
    uint64_t outers = (uint64_t)lo_heads_count(&outer->own, b->outer_level) << unseen;
    for (uint32_t i = 0; i < b->run_length && m.run_start + i < outers; i++) {
        uint64_t place = m.run_start + i;
        lo_image image = lo_image_of(pairing, b->outer > b->inner, outer_index(&m, place));
        if (unseen)
            image.others ^= lo_unseen_others(pairing, place & lo_low_bits(unseen));
        LO_TRY(try_chunk(&m, image, i));
    }
    return try_candidates(&m);
}
