#include "search/binary/columns.h"

#include "base/cpu.h"

enum { FIRST_CAPACITY = 1 << 12, SLOTS_PER_COLUMN = 2 };

static inline uint32_t *find_slot(const lo_columns *columns, uint64_t signature,
                                  uint32_t parity_class)
{
    size_t slots = columns->capacity * SLOTS_PER_COLUMN;
    uint64_t hash =
        ((signature ^ signature >> 29) * LO_CLASSES + parity_class) * 0x9E3779B97F4A7C15U;
    for (size_t i = (hash >> 32) * slots >> 32;; i = i + 1 < slots ? i + 1 : 0) {
        uint32_t held = columns->slots[i];
        if (!held || (columns->list[held - 1].signature == signature &&
                      columns->list[held - 1].parity_class == parity_class))
            return &columns->slots[i];
    }
}

static lo_status rehash(lo_progress *progress, lo_columns *columns, const lo_column *old)
{
    LO_TRY(lo_progress_zero(progress, columns->slots,
                            columns->capacity * SLOTS_PER_COLUMN * sizeof(uint32_t)));
    for (size_t i = 0; i < columns->count; i++) {
        columns->list[i] = old[i];
        *find_slot(columns, old[i].signature, old[i].parity_class) = (uint32_t)i + 1;
        LO_TRY(lo_spend(progress, 30));
    }
    return LO_OK;
}

/* One block holds the list and then the slots. */
static lo_status grow(lo_progress *progress, lo_columns *columns, size_t capacity)
{
    lo_column *old = columns->list;
    lo_column *list =
        lo_alloc(progress->ctx, capacity, sizeof *list + SLOTS_PER_COLUMN * sizeof(uint32_t));
    if (!list)
        return LO_NO_MEMORY;
    columns->list = list;
    columns->slots = (uint32_t *)(list + capacity);
    columns->capacity = capacity;
    lo_status status = rehash(progress, columns, old);
    lo_free(progress->ctx, old);
    return status;
}

static void consider_leader(lo_columns *columns, uint64_t signature, uint64_t pressed)
{
    lo_span *leaders = &columns->leaders;
    if (leaders->dimension < columns->dimension &&
        lo_echelon_insert(&columns->leaders_echelon, signature, 0)) {
        columns->leaders_pressed |= pressed << leaders->dimension;
        leaders->basis[leaders->dimension++] = signature;
    }
}

static void add_word(lo_columns *columns, const lo_part *part, size_t word, uint64_t mask)
{
    uint64_t signatures[64] = {0};
    uint64_t reached = 0;
    for (size_t i = 0; i < part->dimension; i++)
        reached |= signatures[i] = part->rows[i][word];
    reached &= mask;
    if (reached)
        lo_transpose_64(signatures);
    uint64_t odd_row = part->odd_row[word];
    uint64_t off_diagonal = odd_row ^ part->odd_col[word];
    for (; reached; reached &= reached - 1) {
        unsigned cell = lo_lowest_bit(reached);
        uint64_t pressed = part->presses[word] >> cell & 1U;
        uint32_t parity_class =
            (uint32_t)((off_diagonal >> cell & 1U) * 2 + (odd_row >> cell & 1U));
        uint32_t *slot = find_slot(columns, signatures[cell], parity_class);
        if (!*slot) {
            columns->list[columns->count++] = (lo_column){signatures[cell], 0, parity_class};
            *slot = (uint32_t)columns->count;
            consider_leader(columns, signatures[cell], pressed);
        }
        columns->list[*slot - 1].weight += 1 - 2 * (int32_t)pressed;
        columns->best_score += 1 - 2 * (int32_t)pressed;
    }
}

lo_status lo_columns_add(lo_progress *progress, lo_columns *columns, const lo_part *part,
                         const uint64_t *mask)
{
    columns->dimension = (unsigned)part->dimension;
    for (size_t word = 0; word < part->words; word++) {
        if (columns->count + 64 > columns->capacity) {
            size_t first = lo_least(part->words * 64, FIRST_CAPACITY);
            LO_TRY(grow(progress, columns, lo_most(first, 2 * columns->capacity)));
        }
        add_word(columns, part, word, mask ? mask[word] : UINT64_MAX);
        LO_TRY(lo_spend(progress, 640));
    }
    return LO_OK;
}

void lo_columns_clear(lo_context *ctx, lo_columns *columns)
{
    lo_free(ctx, columns->list);
    columns->list = NULL;
}

LO_KERNEL int32_t lo_columns_score_body(const lo_columns *columns, uint64_t digits)
{
    int32_t score = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const lo_column *column = &columns->list[i];
        score += column->weight * (1 - 2 * (int32_t)lo_dot(column->signature, digits));
    }
    return score;
}
LO_DISPATCH(extern, int32_t, lo_columns_score, (const lo_columns *columns, uint64_t digits),
            (columns, digits))

static bool precedes_best(const lo_columns *columns, uint64_t digits)
{
    for (unsigned i = 0; i < columns->leaders.dimension; i++) {
        uint64_t signature = columns->leaders.basis[i];
        if (lo_dot(signature, digits ^ columns->best))
            return lo_dot(signature, digits) == (columns->leaders_pressed >> i & 1U);
    }
    return false;
}

void lo_columns_offer(lo_columns *columns, uint64_t digits, int32_t score)
{
    if (score < columns->best_score ||
        (score == columns->best_score && !precedes_best(columns, digits)))
        return;
    if (columns->press_count)
        *columns->press_count -= (uint64_t)(score - columns->best_score) / 2;
    columns->best = digits;
    columns->best_score = score;
}

lo_status lo_columns_find_contenders(lo_progress *progress, const lo_columns *columns,
                                     uint64_t *origin, lo_span *span)
{
    lo_span idle;
    lo_span_whole(&idle, columns->dimension);
    for (size_t i = 0; i < columns->count && idle.dimension > 0; i++) {
        if (columns->list[i].weight)
            lo_span_restrict(&idle, columns->list[i].signature);
        LO_TRY(lo_spend(progress, 2 * idle.dimension));
    }
    /* The smallest leaves each leader unpressed that an idle pattern can still change. */
    *origin = 0;
    lo_span_whole(span, columns->dimension);
    for (unsigned i = 0; i < columns->leaders.dimension && idle.dimension > 0; i++) {
        uint64_t signature = columns->leaders.basis[i];
        uint64_t pattern = lo_span_restrict(&idle, signature);
        if (!pattern)
            continue;
        lo_span_restrict(span, signature);
        if (lo_dot(signature, *origin) != (columns->leaders_pressed >> i & 1U))
            *origin ^= pattern;
    }
    return LO_OK;
}

void lo_columns_apply(const lo_columns *columns, lo_part *part)
{
    for (uint64_t digits = columns->best; digits; digits &= digits - 1)
        lo_words_xor(part->presses, part->rows[lo_lowest_bit(digits)], part->words);
}
