#include "search/ranked/collection.h"

#include "base/sort.h"
#include "search/binary/transform.h"
#include "search/walk.h"

static int compare_entries(const void *user, const void *first, const void *second)
{
    const lo_entry *a = first, *b = second;
    int order = lo_price_compare(a->price, b->price);
    (void)user;
    return order ? order : (a->lead > b->lead) - (a->lead < b->lead);
}

lo_ending lo_sort_entries(lo_context *ctx, lo_entry *entries, size_t count)
{
    return lo_ending_of(lo_sort(ctx, entries, count, sizeof *entries, compare_entries, NULL));
}

/* Sorts the entries, drops those past the wanted number, and closes up the vectors. */
static lo_ending trim(lo_collection *c)
{
    lo_context *ctx = c->searcher->ctx;
    size_t stride = c->component->best.stride, kept = lo_least(c->count, c->wanted);
    if (c->sorted || c->count == 0)
        return LO_FINISHED;
    LO_TRY(lo_sort_entries(ctx, c->entries, c->count));
    LO_WORKSPACE(ctx, uint64_t, vectors, kept * stride);
    for (size_t i = 0; i < kept; i++) {
        memcpy(vectors + i * stride, c->vectors + c->entries[i].index * stride, 8 * stride);
        c->entries[i].index = i;
    }
    memcpy(c->vectors, vectors, 8 * kept * stride);
    c->count = kept;
    c->sorted = true;
    c->full = kept == c->wanted;
    c->bar = c->entries[kept - 1].price;
    return LO_FINISHED;
}

static uint64_t lead_of(unsigned states, uint64_t word)
{
    for (unsigned half = 1; states == 2 && half < 8; half *= 2)
        word = (word & lo_lower_halves(half)) << half | (word >> half & lo_lower_halves(half));
    return __builtin_bswap64(word);
}

static lo_ending consider(lo_collection *c, uint64_t *vector)
{
    lo_board solution = c->component->best;
    size_t bytes = 8 * solution.stride;
    solution.words = vector;
    lo_price price = lo_board_price(&c->component->tariff, &solution);
    c->searcher->spent +=
        lo_tariff_is_plain(&c->component->tariff) ? solution.stride : solution.cols;
    bool wanted = c->wanted ? !c->full || lo_price_compare(price, c->bar) < 0
                            : lo_price_compare(price, c->best) == 0;
    if (!wanted || memcmp(vector, c->component->best.words, bytes) == 0)
        return LO_FINISHED;
    c->ties++;
    if (c->wanted == 0)
        return LO_FINISHED;
    LO_TRY(lo_ending_of(
        lo_grow(c->searcher->ctx, &c->entries, c->count, &c->capacity, sizeof *c->entries)));
    LO_TRY(
        lo_ending_of(lo_grow(c->searcher->ctx, &c->vectors, c->count, &c->vector_capacity, bytes)));
    memcpy(c->vectors + c->count * solution.stride, vector, bytes);
    c->entries[c->count] = (lo_entry){price, lead_of(solution.states, *vector), c->count};
    c->sorted = false;
    return ++c->count == (c->full ? 2 * c->wanted : c->wanted) ? trim(c) : LO_FINISHED;
}

/* ---- By the presses on an information set, fewest first ---- */

typedef struct {
    lo_walk walk;
    lo_collection *collection;
    uint64_t least;   /* presses on the set, of the solutions not yet seen */
    bool same_parity; /* every solution has that of the best */
} climb;

static bool has_seen_enough(const climb *w)
{
    const lo_collection *c = w->collection;
    uint64_t presses = w->least + (w->same_parity ? (w->least ^ c->best.presses) % 2 : 0);
    lo_price unseen = {presses * c->component->tariff.cheapest, presses};
    return c->wanted ? c->full && lo_price_compare(unseen, c->bar) >= 0
                     : lo_price_compare(unseen, c->best) > 0;
}

static lo_ending visit(lo_walk *walk, uint64_t on_pivots)
{
    const climb *w = (climb *)walk;
    if (on_pivots >= w->least)
        LO_TRY(consider(w->collection, walk->point));
    return has_seen_enough(w) ? LO_FOUND : LO_FINISHED;
}

static lo_ending collect_by_pivots(lo_collection *c)
{
    const lo_component *component = c->component;
    lo_context *ctx = c->searcher->ctx;
    unsigned states = component->best.states;
    lo_form form = {0};
    LO_FREE_AT_END(ctx, form.matrix.base);
    LO_TRY(lo_form_of_component(&form, c->searcher, component));
    LO_TRY(lo_form_echelon(&form, NULL, component->cells, NULL));
    LO_WORKSPACE(ctx, uint64_t, point, form.matrix.words);
    memcpy(point, component->best.words, 8 * component->best.stride);
    climb w = {{point, UINT64_MAX, visit}, c, .same_parity = states == 2};
    for (size_t i = 0; i < component->generator_count; i++)
        w.same_parity &= component->generators[i].width % 2 == 0;
    uint64_t most = form.rows * (states - 1);
    while (w.least <= most && !has_seen_enough(&w)) {
        uint64_t limit = component->solutions <= LO_FEW_SOLUTIONS
                             ? most
                             : w.least + (states > 2 ? w.least / 4 : 0);
        lo_ending ending = lo_form_walk(&form, &w.walk, limit);
        if (ending != LO_FINISHED)
            return ending == LO_FOUND ? LO_FINISHED : ending;
        LO_TRY(c->full ? trim(c) : LO_FINISHED);
        w.least = limit + 1;
    }
    return LO_FINISHED;
}

/* ---- By the transform ---- */

typedef struct {
    lo_sieve sieve;
    lo_collection *collection;
    const lo_bit_coset *coset;
} catcher;

static lo_ending catch_score(lo_sieve *sieve, uint64_t digits, int32_t score)
{
    const catcher *own = (catcher *)sieve;
    lo_collection *c = own->collection;
    const lo_bit_coset *coset = own->coset;
    uint64_t *vector = memcpy(coset->spare[0], coset->presses, 8 * coset->words);
    (void)score;
    lo_rows_add(coset, digits, vector);
    LO_TRY(consider(c, vector));
    if (c->full) {
        int64_t at_bar = sieve->columns->best_score - 2 * (int64_t)(c->bar.cost - c->best.cost);
        sieve->floor = lo_columns_floor(sieve->columns, at_bar + (coset->costs ? 0 : 2));
    }
    return lo_spend(c->searcher, coset->dimension * lo_row_work(coset));
}

static lo_ending collect_by_transform(lo_collection *c)
{
    lo_bit_coset coset = {0};
    lo_columns columns = {0};
    lo_subspace all;
    LO_FREE_AT_END(c->searcher->ctx, coset.rows);
    LO_FREE_AT_END(c->searcher->ctx, columns.list);
    LO_TRY(lo_bit_coset_of_component(c->searcher, &coset, c->component));
    LO_TRY(lo_columns_add(c->searcher, &columns, &coset, NULL));
    lo_subspace_whole(&all, columns.dimension);
    catcher own = {{&columns, LO_ALL_CLASSES, 0, &all,
                    c->wanted ? INT32_MIN : lo_columns_floor(&columns, columns.best_score),
                    catch_score, .keep_allocates = true},
                   c,
                   &coset};
    return lo_transform_sift(c->searcher, &own.sieve);
}

/* The pivots hold most of the presses only where they are most of the cells, or the presses are
 * few. */
lo_ending lo_collect(lo_collection *c)
{
    const lo_component *component = c->component;
    size_t dimension = component->generator_count;
    c->searcher->tariff = component->tariff;
    bool transforms = component->best.states == 2 && dimension > 8 &&
                      dimension <= LO_MOST_RANKED_BY_TRANSFORM &&
                      component->cells >= 2 * dimension &&
                      (c->wanted || component->tariff.costs || 6 * c->best.presses > dimension);
    lo_ending ending = transforms ? collect_by_transform(c) : collect_by_pivots(c);
    lo_ending trimmed = ending == LO_CALLED_OFF ? ending : trim(c);
    c->count = trimmed == LO_FINISHED ? c->count : 0;
    return trimmed == LO_FINISHED ? ending : trimmed;
}
