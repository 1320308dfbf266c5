/* Any two classes name a solution, so each is looked for from its two highest. If those have the
 * levels x ≥ y, the sum of all four is at most x + 3y. A band is all the pairs of levels for which
 * that has one value, and bands are searched from the top down until one cannot reach the best.
 *
 * Some motion takes any solution to one whose highest class has a head for its index, so only heads
 * are tried there. */
#include "search/binary/join.h"

#include "search/binary/best.h"
#include "search/binary/match.h"
#include "search/binary/transform.h"

enum { TASK_WORK = 1 << 18 };

/* Where the other classes need little, many pairs get through to be scored. */
static double work_of_pair(const lo_joiner *join, const lo_block *b, const lo_ranking *other)
{
    int64_t needed = lo_levels_needed(join, b);
    if (needed > other->heads->top_level)
        return 1;
    double share = needed < 1 ? 1 : 1 - other->heads->first[needed] / (double)other->heads->count;
    return 1 + share * share * (double)join->columns->count / LO_CLASSES;
}

/* Whether class a counts as the higher of two equal levels. Where motions exchange classes, no such
 * rule would survive them, and equal levels are tried in both orders. */
static unsigned wins_ties(const lo_joiner *join, unsigned a, unsigned b)
{
    return !join->classes_move && a < b;
}

/* Lists the blocks of two classes in a band, counting their tasks, and gives their work. A class
 * that wins ties against the inner one must be a level below it. */
static double add_blocks(lo_joiner *join, unsigned outer, unsigned inner, unsigned band,
                         uint64_t *tasks)
{
    const lo_pairing *pairing = &join->pairings[lo_pair_number(outer, inner)];
    unsigned sum = band + wins_ties(join, pairing->others[0], inner) +
                   wins_ties(join, pairing->others[1], inner);
    unsigned keys = 1U << lo_key_bits(pairing);
    double work = 0;
    for (unsigned y = 1; 4 * y + wins_ties(join, inner, outer) <= sum; y++) {
        uint64_t outers = (uint64_t)lo_heads_count(&join->rankings[outer].own, sum - 3 * y)
                          << pairing->unseen.dimension;
        uint64_t inners = lo_ranking_count(&join->rankings[inner], y);
        if (outers == 0 || inners == 0)
            continue;
        lo_block *b = &join->blocks[join->block_count++];
        *b = (lo_block){(uint8_t)outer, (uint8_t)inner, (uint8_t)(sum - 3 * y), (uint8_t)y,
                        .first_task = *tasks};
        double each = work_of_pair(join, b, &join->rankings[pairing->others[0]]) / keys;
        uint64_t pairs = (uint64_t)(TASK_WORK / each) + 1;
        b->chunk_length = (uint32_t)lo_least(lo_least(LO_CHUNK, inners), pairs);
        b->run_length = (uint32_t)lo_least(pairs / b->chunk_length, TASK_WORK / 16);
        b->runs = (outers - 1) / b->run_length + 1;
        *tasks += b->runs * ((inners - 1) / b->chunk_length + 1);
        work += each * (double)outers * (double)inners;
    }
    return work;
}

/* An index that reaches the band alone needs partners that are not listed: transform them all. */
static lo_ending try_alone(lo_joiner *join, unsigned c, unsigned band)
{
    const lo_view *view = &join->plan->views[c];
    const lo_heads *heads = &join->rankings[c].own;
    for (size_t i = 0; i < lo_heads_count(heads, band); i++) {
        lo_digits digits = join->plan->region.origin ^
                           lo_subspace_vector(&view->axes, heads->indices[heads->first[band] + i]);
        LO_TRY(lo_transform_search(join->searcher, join->columns, digits, &view->unseen));
    }
    return LO_FINISHED;
}

/* The join is of no use once its lists run out, or it would work past the limit. */
static lo_ending search_band(lo_joiner *join, unsigned band, double limit)
{
    uint64_t tasks = 0;
    double work = 0, alone = 0;
    join->block_count = 0;
    for (unsigned outer = 0; outer < LO_CLASSES; outer++) {
        for (unsigned inner = 0; inner < LO_CLASSES; inner++)
            work += inner == outer ? 0 : add_blocks(join, outer, inner, band, &tasks);
        alone += (double)lo_heads_count(&join->rankings[outer].own, band) *
                 lo_transform_work(join->columns->count, join->plan->views[outer].unseen.dimension);
    }
    if (band == 0 || (double)join->searcher->spent + work + alone > limit)
        return LO_NO_USE;
    LO_TRY(lo_share(join->searcher, lo_hands_for(join->searcher, work), tasks, lo_match, join));
    for (unsigned c = 0; c < LO_CLASSES; c++)
        LO_TRY(try_alone(join, c, band));
    return lo_spend(join->searcher, 4 * band);
}

/* Moves the columns of a class to follow those of the classes before it. */
static lo_ending gather_class(lo_joiner *join, unsigned c)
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
    return LO_FINISHED;
}

static lo_ending rank_classes(lo_joiner *join)
{
    const lo_join_plan *plan = join->plan;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        LO_TRY(gather_class(join, c));
        lo_ranking *ranking = &join->rankings[c];
        LO_TRY(lo_ranking_collect(join->searcher, join->rankings, join->columns,
                                  plan->region.origin, plan->views, c, plan->list_bits[c]));
        int32_t unit = lo_ranking_least_unit(ranking);
        join->unit = unit > join->unit ? unit : join->unit;
        join->base += ranking->heads->base;
        join->classes_move |= ranking->heads != &ranking->own;
    }
    for (unsigned c = 0; c < LO_CLASSES; c++)
        LO_TRY(lo_ranking_sort(join->searcher, &join->rankings[c], join->unit));
    return LO_FINISHED;
}

static lo_ending search_bands(lo_joiner *join, double limit)
{
    lo_searcher *searcher = join->searcher;
    LO_TRY(rank_classes(join));
    unsigned top = 0, all_tops = 0;
    for (unsigned c = 0; c < LO_CLASSES; c++) {
        top = (unsigned)lo_most(top, 4 * join->rankings[c].heads->top_level);
        all_tops += join->rankings[c].heads->top_level;
    }
    for (unsigned band = top;; band--) {
        int64_t ceiling = lo_columns_ceiling(
            join->columns, join->base + join->unit * (int64_t)lo_least(band, all_tops));
        if (ceiling < join->columns->best_score)
            return LO_FINISHED;
        uint64_t saving = (uint64_t)(ceiling - join->columns->best_score) / 2;
        if (saving < searcher->found.price.cost && !join->in_part)
            lo_prove_cost(searcher, searcher->found.price.cost - saving);
        LO_TRY(search_band(join, band, limit));
    }
}

lo_ending lo_join(lo_searcher *searcher, lo_columns *columns, const lo_join_plan *plan,
                  double budget, bool in_part)
{
    lo_joiner *join = lo_alloc(searcher->ctx, 1, sizeof *join);
    if (!join)
        return LO_NO_ROOM;
    LO_FREE_AT_END(searcher->ctx, join);
    join->searcher = searcher, join->columns = columns, join->plan = plan;
    join->base = join->unit = 0;
    join->classes_move = false;
    join->in_part = in_part;
    for (unsigned high = 0; high < LO_CLASSES; high++) {
        join->rankings[high] = (lo_ranking){0};
        for (unsigned low = 0; low < high; low++)
            lo_pair_classes(&join->pairings[lo_pair_number(low, high)], plan->views, low, high);
    }
    lo_ending ending = search_bands(join, (double)searcher->spent + budget);
    for (unsigned c = 0; c < LO_CLASSES; c++)
        lo_ranking_clear(searcher->ctx, &join->rankings[c]);
    return ending;
}
