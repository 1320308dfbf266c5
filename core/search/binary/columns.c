#include "search/binary/columns.h"

#include "base/cpu.h"
#include "search/scale.h"

#include <assert.h>

enum { FIRST_CAPACITY = 1 << 12, BUCKETS_PER_COLUMN = 2 };

static inline uint32_t *find_bucket(const lo_columns *columns, lo_digits signature,
                                    uint32_t parity_class)
{
    size_t buckets = columns->capacity * BUCKETS_PER_COLUMN;
    uint64_t folded = (uint64_t)(signature ^ signature >> 64);
    uint64_t hash = ((folded ^ folded >> 29) * LO_CLASSES + parity_class) * 0x9E3779B97F4A7C15U;
    for (size_t i = (hash >> 32) * buckets >> 32;; i = i + 1 < buckets ? i + 1 : 0) {
        uint32_t held = columns->buckets[i];
        if (!held || (columns->list[held - 1].signature == signature &&
                      columns->list[held - 1].parity_class == parity_class))
            return &columns->buckets[i];
    }
}

/* One allocation holds the list and then the buckets. */
static lo_ending grow(lo_searcher *searcher, lo_columns *columns, size_t capacity)
{
    lo_column *old = columns->list;
    lo_column *list =
        lo_alloc(searcher->ctx, capacity, sizeof *list + BUCKETS_PER_COLUMN * sizeof(uint32_t));
    if (!list)
        return LO_NO_ROOM;
    columns->list = list;
    columns->buckets = (uint32_t *)(list + capacity);
    columns->capacity = capacity;
    LO_FREE_AT_END(searcher->ctx, old);
    LO_TRY(lo_searcher_fill(searcher, columns->buckets, NULL,
                            capacity * BUCKETS_PER_COLUMN * sizeof(uint32_t)));
    for (size_t i = 0; i < columns->count; i++) {
        list[i] = old[i];
        *find_bucket(columns, old[i].signature, old[i].parity_class) = (uint32_t)i + 1;
        LO_TRY(lo_spend(searcher, 30));
    }
    return LO_FINISHED;
}

static void consider_leader(lo_columns *columns, lo_digits signature, size_t cell, uint64_t pressed)
{
    lo_subspace *leaders = &columns->leaders;
    if (leaders->dimension < columns->dimension &&
        lo_echelon_insert(&columns->leaders_echelon, signature)) {
        columns->leaders_pressed |= (lo_digits)pressed << leaders->dimension;
        columns->leader_cells[leaders->dimension] = (uint32_t)cell;
        leaders->basis[leaders->dimension++] = signature;
    }
}

/* Towards zero, so that the sizes of the weights add up to no more than LO_MOST_SCORE. */
static int32_t roughen(int64_t weight, unsigned dropped_bits)
{
    return (int32_t)(weight < 0 ? -(-weight >> dropped_bits) : weight >> dropped_bits);
}

static void add_word(lo_columns *columns, const lo_bit_coset *coset, size_t word, uint64_t mask)
{
    uint64_t halves[2 * 64]; /* of the signatures: all the low ones, and then the high */
    uint64_t reached = 0;
    bool is_wide = coset->dimension > 64;
    memset(halves, 0, is_wide ? sizeof halves : sizeof halves / 2);
    for (size_t i = 0; i < coset->dimension; i++)
        reached |= halves[i] = coset->rows[i][word];
    reached &= mask;
    for (size_t half = 0; reached && half <= is_wide; half++)
        lo_transpose_64(halves + 64 * half);
    for (; reached; reached &= reached - 1) {
        unsigned cell = lo_lowest_bit(reached);
        lo_digits signature = halves[cell] | (is_wide ? (lo_digits)halves[64 + cell] << 64 : 0);
        uint64_t pressed = coset->presses[word] >> cell & 1U;
        uint32_t parity_class =
            lo_parity_class(coset->odd_row[word] >> cell & 1U, coset->odd_col[word] >> cell & 1U);
        uint32_t *bucket = find_bucket(columns, signature, parity_class);
        if (!*bucket) {
            columns->list[columns->count++] = (lo_column){signature, .parity_class = parity_class};
            *bucket = (uint32_t)columns->count;
            consider_leader(columns, signature, 64 * word + cell, pressed);
        }
        int32_t sign = 1 - 2 * (int32_t)pressed;
        int32_t weight = coset->costs ? sign * (int32_t)coset->costs[word * 64 + cell] : sign;
        lo_column *column = &columns->list[*bucket - 1];
        column->exact_weight += weight;
        column->weight = roughen(column->exact_weight, columns->dropped_bits);
        column->press_weight += sign;
        columns->best_score += weight;
        columns->best_press_score += sign;
    }
}

lo_ending lo_columns_add(lo_searcher *searcher, lo_columns *columns, const lo_bit_coset *coset,
                         const uint64_t *mask)
{
    assert(coset->dimension <= LO_MAX_DIGITS);
    columns->dimension = (unsigned)coset->dimension;
    columns->has_costs = coset->costs != NULL;
    columns->dropped_bits = lo_bits_to_drop(searcher->tariff.total, LO_MOST_SCORE);
    for (size_t word = 0; word < coset->words; word++) {
        if (columns->count + 64 > columns->capacity) {
            size_t first = lo_least(coset->words * 64, FIRST_CAPACITY);
            LO_TRY(grow(searcher, columns, lo_most(first, 2 * columns->capacity)));
        }
        add_word(columns, coset, word, mask ? mask[word] : UINT64_MAX);
        LO_TRY(lo_spend(searcher, 640));
    }
    return LO_FINISHED;
}

LO_KERNEL int32_t score_of(const lo_columns *columns, lo_digits digits)
{
    int32_t score = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < columns->count; i++) {
        const lo_column *column = &columns->list[i];
        int32_t flip = -(int32_t)lo_dot(column->signature, digits);
        score += (column->weight ^ flip) - flip;
    }
    return score;
}

/* The narrow case is a loop of its own, which reads half of each signature. */
LO_DISPATCHED(extern, int32_t, lo_columns_score, (const lo_columns *columns, lo_digits digits),
              (columns, digits))
{
    return digits >> 64 ? score_of(columns, digits) : score_of(columns, (uint64_t)digits);
}

static bool precedes_best(const lo_columns *columns, lo_digits digits)
{
    for (unsigned i = 0; i < columns->leaders.dimension; i++) {
        lo_digits signature = columns->leaders.basis[i];
        if (lo_dot(signature, digits ^ columns->best))
            return lo_dot(signature, digits) == (unsigned)(columns->leaders_pressed >> i & 1U);
    }
    return false;
}

static int32_t press_score_of(const lo_columns *columns, lo_digits digits)
{
    int32_t score = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const lo_column *column = &columns->list[i];
        score += lo_dot(column->signature, digits) ? -column->press_weight : column->press_weight;
    }
    return score;
}

static int64_t exact_score_of(const lo_columns *columns, lo_digits digits)
{
    int64_t score = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const lo_column *column = &columns->list[i];
        score += lo_dot(column->signature, digits) ? -column->exact_weight : column->exact_weight;
    }
    return score;
}

static void offer_one(lo_columns *columns, lo_digits digits, int32_t rough)
{
    if (rough < lo_columns_floor(columns, columns->best_score))
        return;
    int64_t score = columns->dropped_bits ? exact_score_of(columns, digits) : rough;
    if (score < columns->best_score)
        return;
    int32_t press_score = columns->has_costs ? press_score_of(columns, digits) : rough;
    int64_t saved = (score - columns->best_score) / 2;
    int32_t fewer = (press_score - columns->best_press_score) / 2;
    if (saved == 0 && (fewer < 0 || (fewer == 0 && !precedes_best(columns, digits))))
        return;
    if (columns->price)
        *columns->price =
            lo_price_minus(*columns->price, (lo_price){(uint64_t)saved, (uint64_t)fewer});
    columns->best_press_score = press_score;
    columns->best = digits;
    columns->best_score = score;
}

void lo_columns_offer(lo_columns *columns, lo_digits digits, int32_t rough)
{
    offer_one(columns, digits, rough);
    if (rough < lo_columns_floor(columns, columns->best_score))
        return;
    for (unsigned i = 0; columns->motions && i < columns->motions->count; i++)
        offer_one(columns, lo_move(&columns->motions->list[i], digits), rough);
}

lo_ending lo_columns_find_contenders(lo_searcher *searcher, const lo_columns *columns,
                                     lo_region *region)
{
    lo_subspace idle;
    lo_subspace_whole(&idle, columns->dimension);
    for (size_t i = 0; i < columns->count && idle.dimension > 0; i++) {
        if (columns->list[i].exact_weight || columns->list[i].press_weight)
            lo_subspace_restrict(&idle, columns->list[i].signature);
        LO_TRY(lo_spend(searcher, 2 * idle.dimension));
    }
    /* The smallest leaves each leader unpressed that an idle pattern can still change. */
    region->origin = 0;
    lo_subspace_whole(&region->subspace, columns->dimension);
    for (unsigned i = 0; i < columns->leaders.dimension && idle.dimension > 0; i++) {
        lo_digits signature = columns->leaders.basis[i];
        if (lo_subspace_restrict(&idle, signature))
            lo_region_halve(region, signature, (unsigned)(columns->leaders_pressed >> i & 1U));
    }
    return LO_FINISHED;
}
