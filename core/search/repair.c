/* An unmet condition gives weight to some wrong light. So the proof takes the condition with the
 * fewest lights, and excuses each of them in turn. It chooses only which lights are wrong, and
 * leaves by how much to the elimination, so that many states cost no more than a few. */
#include "search/repair.h"

#include "base/board.h"

enum { MOST_PROVED = 64 /* lights; each takes a copy of the conditions */ };

typedef struct {
    lo_searcher searcher;
    lo_conditions all, spare;
    lo_repair *best;
    uint32_t *order;  /* of the lights, those to be excused first */
    uint8_t *barred;  /* for each light, the depth at which it has had its turn; or 0 */
    uint64_t *pivots; /* a row for each light in the order */
    uint64_t *amounts;
} repairer;

/* Excuses the lights in order until every condition is met, and then works their amounts out
 * backwards. The result is kept unless it is worse than the best. */
static lo_ending offer_order(repairer *r)
{
    lo_conditions *left = &r->spare;
    unsigned states = r->all.rows.q;
    size_t words = r->all.rows.words, used = 0;
    uint64_t count = 0;
    LO_TRY(lo_conditions_copy(&r->searcher, left, &r->all));
    for (; lo_first_unmet(left) < left->count; used++)
        LO_TRY(lo_excuse_light(&r->searcher, left, r->order[used], r->pivots + used * words));
    memset(r->amounts, 0, words * sizeof *r->amounts);
    while (used-- > 0) {
        const uint64_t *pivot = r->pivots + used * words;
        unsigned lack = lo_minus(states, lo_residue(states, pivot, left->lights),
                                 lo_residues_dot(states, pivot, r->amounts, words));
        unsigned amount, weight = lo_residue(states, pivot, r->order[used]);
        if (!lo_divide(left->divider, lack, weight, &amount))
            return LO_BROKEN;
        lo_residue_set(states, r->amounts, r->order[used], amount);
        count += amount != 0;
    }
    if (count > r->best->count)
        return LO_FINISHED;
    lo_board *wrong = &r->best->wrong;
    r->best->count = count;
    for (size_t light = 0; light < left->lights; light++)
        lo_board_set(wrong, light / wrong->cols, light % wrong->cols,
                     lo_residue(states, r->amounts, light));
    return LO_FINISHED;
}

/* Information-set decoding: a random order, with about half of the best repair's lights first. */
static lo_ending guess(repairer *r)
{
    const lo_board *wrong = &r->best->wrong;
    lo_random *random = &r->searcher.random;
    for (uint32_t light = 0; light < r->all.lights; light++) {
        size_t place = lo_random_index(random, light + 1);
        r->order[light] = r->order[place];
        r->order[place] = light;
    }
    for (size_t place = 0, kept = 0; place < r->all.lights; place++) {
        uint32_t light = r->order[place];
        if (lo_board_get(wrong, light / wrong->cols, light % wrong->cols) &&
            lo_random_below(random, 2)) {
            r->order[place] = r->order[kept];
            r->order[kept++] = light;
        }
    }
    LO_TRY(lo_spend(&r->searcher, 20 * r->all.lights));
    return offer_order(r);
}

/* Whether one amount at this light meets every condition. The rows so far allow `amount` plus any
 * multiple of `step`. */
static bool mends_alone(repairer *r, const lo_conditions *left, size_t unmet, size_t light)
{
    unsigned states = left->rows.q, amount = 0, step = 1;
    for (size_t i = 0, row = unmet; i < left->count; i++) {
        unsigned weight = lo_weight(left, row, light), sum = lo_wanted_sum(left, row);
        row = row + 1 < left->count ? row + 1 : 0;
        r->searcher.spent += 2;
        if (weight == 0 && sum == 0)
            continue;
        unsigned per_step = weight * step % states, steps;
        r->searcher.spent += 16;
        if (!lo_divide(left->divider, lo_minus(states, sum, weight * amount), per_step, &steps))
            return false;
        amount = (amount + steps * step) % states;
        step *= states / left->divider->gcd[per_step];
    }
    return true;
}

static bool is_suspect(const repairer *r, const lo_conditions *left, size_t row, size_t light)
{
    return !r->barred[light] && lo_weight(left, row, light);
}

static lo_ending find_last_light(repairer *r, const lo_conditions *left, size_t depth)
{
    size_t unmet = lo_first_unmet(left);
    for (uint32_t light = 0; light < left->lights; light++)
        if (is_suspect(r, left, unmet, light) && mends_alone(r, left, unmet, light)) {
            r->order[depth] = light;
            return LO_FOUND;
        }
    return lo_spend(&r->searcher, left->lights);
}

static size_t narrowest_unmet(repairer *r, const lo_conditions *left)
{
    size_t narrowest = 0, fewest = SIZE_MAX;
    for (size_t row = 0; row < left->count; row++) {
        if (!lo_wanted_sum(left, row))
            continue;
        size_t suspects = 0;
        for (size_t light = 0; light < left->lights && suspects < fewest; light++)
            suspects += is_suspect(r, left, row, light);
        r->searcher.spent += left->lights;
        if (suspects < fewest) {
            fewest = suspects;
            narrowest = row;
        }
    }
    return narrowest;
}

/* Looks for a repair of just so many lights, where none has fewer, so that some condition is always
 * unmet. The first `depth` of them are in the order already. */
static lo_ending find_lights(repairer *r, const lo_conditions *left, size_t depth, size_t lights)
{
    if (depth + 1 == lights)
        return find_last_light(r, left, depth);
    lo_conditions next = {0};
    LO_FREE_AT_END(r->searcher.ctx, next.rows.base);
    size_t row = narrowest_unmet(r, left);
    uint8_t mark = (uint8_t)(depth + 1);
    for (uint32_t light = 0; light < left->lights; light++) {
        if (!is_suspect(r, left, row, light))
            continue;
        r->order[depth] = light;
        r->barred[light] = mark;
        LO_TRY(lo_conditions_copy(&r->searcher, &next, left));
        LO_TRY(lo_excuse_light(&r->searcher, &next, light, NULL));
        LO_TRY(find_lights(r, &next, depth + 1, lights));
    }
    for (size_t light = 0; light < left->lights; light++)
        r->barred[light] = r->barred[light] == mark ? 0 : r->barred[light];
    return LO_FINISHED;
}

/* The step after the last one that ends takes all the time that is left. So guesses get, before
 * each step, several times the work that has been spent so far, up to about half a second's. */
static lo_ending guess_for_a_while(repairer *r)
{
    enum { SHARE = 3, MOST_WORK = 1 << 29 };
    uint64_t until = r->searcher.spent + lo_least(SHARE * r->searcher.spent, MOST_WORK);
    while (r->searcher.spent < until && r->best->count > r->best->lower_bound)
        LO_TRY(guess(r));
    return LO_FINISHED;
}

static lo_ending deepen(repairer *r, uint64_t most_lights)
{
    lo_repair *best = r->best;
    for (; best->lower_bound <= lo_least(most_lights, MOST_PROVED); best->lower_bound++) {
        if (best->count != UINT64_MAX)
            LO_TRY(guess_for_a_while(r));
        if (best->count == best->lower_bound)
            return LO_FINISHED;
        lo_ending ending = find_lights(r, &r->all, 0, (size_t)best->lower_bound);
        if (ending == LO_FOUND) {
            LO_TRY(offer_order(r));
            best->settled = true;
            return LO_FINISHED;
        }
        LO_TRY(ending);
    }
    return LO_FINISHED;
}

lo_ending lo_search_repair(lo_context *ctx, const lo_unsolvable *puzzle, uint64_t most_lights,
                           lo_repair *repair)
{
    lo_search_goal goal = {0};
    lo_divider divider;
    repairer r = {lo_searcher_begin(ctx, &goal, &repair->wrong), .best = repair};
    LO_FREE_AT_END(ctx, r.all.rows.base);
    LO_FREE_AT_END(ctx, r.spare.rows.base);
    LO_TRY(lo_conditions_init(&r.searcher, &r.all, &divider, puzzle));
    size_t lights = r.all.lights, words = r.all.rows.words;
    LO_WORKSPACE(ctx, uint32_t, order, lights);
    LO_WORKSPACE(ctx, uint8_t, barred, lights);
    LO_WORKSPACE(ctx, uint64_t, rows, (1 + lights) * words);
    r.order = order;
    r.barred = barred;
    r.amounts = rows;
    r.pivots = rows + words;
    return deepen(&r, most_lights);
}
