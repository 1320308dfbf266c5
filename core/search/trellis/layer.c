/* Cuts a layer's columns into stages, and lists what their digits do. */
#include "search/trellis/layer.h"

#include <float.h>

enum { MOST_DIGITS = 32, LEAST_SHARED_ENTRIES = 1 << 22 };

/* Walks through the stages, with the spans that are open in the one in hand. */
typedef struct {
    const lo_spans *spans;
    unsigned states;
    size_t next_span;
    const lo_span *digits[MOST_DIGITS];
    size_t low_digits, old_digits, digit_count;
    lo_stage stage;
} cursor;

/* Lists of lows are made for each number of presses, and lists of highs once. */
static void split_digits(cursor *c)
{
    lo_stage *stage = &c->stage;
    uint64_t square = (uint64_t)stage->size * stage->choices * 32 / c->states;
    stage->lows = 1;
    for (c->low_digits = 0; c->low_digits < c->old_digits; c->low_digits++) {
        uint64_t more = (uint64_t)stage->lows * c->digits[c->low_digits]->radix;
        if (more > LO_MOST_LOW_STATES || (stage->lows >= 16 && stage->lows * more > square))
            break;
        stage->lows = (uint32_t)more;
    }
    stage->highs = stage->size / stage->lows;
}

/* Moves to the next stage. False if that has too many states. */
static bool advance(cursor *c)
{
    const lo_spans *spans = c->spans;
    lo_stage *stage = &c->stage;
    *stage = (lo_stage){stage->first + stage->columns, .size = 1, .choices = 1};
    c->old_digits = 0;
    for (size_t i = 0; i < c->digit_count; i++)
        if (c->digits[i]->end >= stage->first) {
            stage->size *= c->digits[i]->radix;
            c->digits[c->old_digits++] = c->digits[i];
        }
    c->digit_count = c->old_digits;
    for (; c->next_span < spans->count && spans->list[c->next_span].start == stage->first;
         c->next_span++) {
        stage->choices *= spans->list[c->next_span].radix;
        if ((uint64_t)stage->size * stage->choices > LO_MOST_STATES)
            return false;
        c->digits[c->digit_count++] = &spans->list[c->next_span];
    }
    size_t end = c->next_span < spans->count ? spans->list[c->next_span].start : spans->columns;
    stage->columns = (uint32_t)lo_least(end - stage->first, LO_STAGE_COLUMNS);
    split_digits(c);
    return true;
}

static bool is_at_end(const cursor *c)
{
    return c->stage.first + c->stage.columns == c->spans->columns;
}

static size_t bytes_of_lists(const lo_stage *stage, unsigned states)
{
    size_t highs = lo_stage_highs(stage);
    return (4 * highs + 2 * stage->lows + stage->columns * (highs + stage->lows) + states + 3) / 4 *
           4;
}

/* The entries that the tables between two kept ones may take together. With about the square root
 * of the tables kept, memory is least, and each table is made twice. */
static uint64_t shared_entries(uint64_t all, uint64_t largest)
{
    uint64_t shared = lo_most(2 * largest, LEAST_SHARED_ENTRIES);
    while (shared < all / (shared / largest))
        shared += shared / 4;
    return lo_least(shared, all);
}

typedef struct {
    size_t stages, largest;
    uint64_t list_bytes, entries;
    double work;
} census;

static census take_census(const lo_spans *spans, unsigned states)
{
    census all = {.largest = LO_TABLE_MARGIN};
    for (cursor c = {spans, .states = states}; !is_at_end(&c); all.stages++) {
        if (!advance(&c)) {
            all.work = DBL_MAX;
            break;
        }
        all.list_bytes += bytes_of_lists(&c.stage, states);
        all.entries += c.stage.size + LO_TABLE_MARGIN;
        all.largest = lo_most(all.largest, c.stage.size + LO_TABLE_MARGIN);
        all.work += lo_stage_work(&c.stage, states);
    }
    return all;
}

lo_ending lo_measure_layer(lo_searcher *searcher, const lo_spans *spans, lo_layer_size *size)
{
    census all = take_census(spans, searcher->board->states);
    *size = (lo_layer_size){.work = all.work};
    if (all.work < DBL_MAX) {
        uint64_t shared = shared_entries(all.entries, all.largest);
        uint64_t stored = lo_least(all.entries, 2 * shared);
        size->bytes = all.list_bytes + stored * sizeof(uint16_t);
        size->work *= 2 - (double)shared / (double)all.entries;
        size->work += (double)(2 * all.list_bytes + stored);
    }
    return lo_spend(searcher, 50 * spans->columns);
}

/* What each choice of some digits presses on a column, given what all zeros do. */
static void list_presses(const cursor *c, size_t from, size_t to, size_t column, unsigned first,
                         uint8_t *presses)
{
    presses[0] = (uint8_t)first;
    for (size_t digit = from, filled = 1; digit < to; filled *= c->digits[digit++]->radix) {
        unsigned entry = lo_span_entry(c->spans, c->digits[digit], column);
        for (size_t i = filled, end = filled * c->digits[digit]->radix; i < end; i++)
            presses[i] = (uint8_t)lo_wrap_presses(c->states, presses[i - filled] + entry);
    }
}

/* What each choice of some digits adds to the next state. `stride` is the worth there of the first
 * of them that stays open, and is left at that of the first after them. */
static void list_next(const cursor *c, size_t from, size_t to, uint32_t *stride, uint32_t *next)
{
    next[0] = 0;
    for (size_t digit = from, filled = 1; digit < to; filled *= c->digits[digit++]->radix) {
        const lo_span *span = c->digits[digit];
        bool stays = span->end >= c->stage.first + c->stage.columns;
        for (size_t i = filled; i < filled * span->radix; i++)
            next[i] = next[i - filled] + (stays ? *stride : 0);
        *stride *= stays ? span->radix : 1;
    }
}

static void make_lists(cursor *c, const lo_lineup *lineup, const uint64_t *origin, void *memory)
{
    lo_stage *stage = &c->stage;
    size_t highs = lo_stage_highs(stage);
    stage->high_next = memory;
    stage->low_next = (uint16_t *)(stage->high_next + highs);
    stage->low_presses = (uint8_t *)(stage->low_next + stage->lows);
    stage->high_presses = stage->low_presses + stage->columns * stage->lows;
    stage->choice_for = stage->high_presses + stage->columns * highs;

    uint32_t stride = 1, low_next[LO_MOST_LOW_STATES] = {0};
    list_next(c, 0, c->low_digits, &stride, low_next);
    list_next(c, c->low_digits, c->digit_count, &stride, stage->high_next);
    for (size_t low = 0; low < stage->lows; low++)
        stage->low_next[low] = (uint16_t)low_next[low];
    for (size_t i = 0, column = stage->first; i < stage->columns; i++, column++) {
        unsigned own = lo_residue(c->states, origin, lineup->cell_at[c->spans->places[column]]);
        list_presses(c, 0, c->low_digits, column, own, stage->low_presses + i * stage->lows);
        list_presses(c, c->low_digits, c->digit_count, column, 0, stage->high_presses + i * highs);
    }
    for (size_t choice = 0; choice < stage->choices; choice++)
        stage->choice_for[stage->high_presses[choice * stage->highs]] = (uint8_t)choice;
}

/* Keeps a table wherever those since the last would overfill the shared entries. Returns how many
 * entries that takes in all, and places the tables unless `memory` is NULL. */
static size_t place_tables(const lo_layer *layer, size_t shared, uint16_t *memory)
{
    size_t used = 0, end = shared;
    for (size_t i = 0; i <= layer->stage_count; i++) {
        lo_stage *stage = &layer->stages[i];
        size_t entries = stage->size + LO_TABLE_MARGIN;
        stage->is_kept = i == 0 || i == layer->stage_count || used + entries > shared;
        stage->table = stage->home = memory ? memory + (stage->is_kept ? end : used) : NULL;
        end += stage->is_kept ? entries : 0;
        used = stage->is_kept ? 0 : used + entries;
    }
    return end;
}

lo_ending lo_layer_open(lo_searcher *searcher, lo_layer *layer, const lo_lineup *lineup,
                        const uint64_t *origin, bool keep_all)
{
    lo_context *ctx = searcher->ctx;
    unsigned states = layer->states = lineup->checks->states;
    census all = take_census(&layer->spans, states);
    if (all.work == DBL_MAX)
        return LO_NO_USE;
    layer->stages = lo_alloc(ctx, all.stages + 1, sizeof *layer->stages);
    layer->lists = lo_alloc(ctx, all.list_bytes, 1);
    layer->shares = lo_alloc_zeroed(ctx, layer->spans.columns * states, sizeof *layer->shares);
    layer->weights = lo_alloc(ctx, layer->spans.columns * states, sizeof *layer->weights);
    if (!layer->stages || !layer->lists || !layer->shares || !layer->weights)
        return LO_NO_ROOM;
    char *lists = layer->lists;
    for (cursor c = {&layer->spans, .states = states}; !is_at_end(&c) && advance(&c);) {
        make_lists(&c, lineup, origin, lists);
        lists += bytes_of_lists(&c.stage, states);
        layer->stages[layer->stage_count++] = c.stage;
        LO_TRY(lo_spend(searcher, 200 + 2 * bytes_of_lists(&c.stage, states)));
    }
    layer->stages[layer->stage_count] = (lo_stage){(uint32_t)layer->spans.columns, .size = 1};

    size_t shared = (size_t)(keep_all ? all.entries : shared_entries(all.entries, all.largest));
    layer->largest = all.largest;
    size_t entries = place_tables(layer, shared, NULL);
    layer->tables = lo_alloc(ctx, entries, sizeof(uint16_t));
    if (!layer->tables)
        return LO_NO_ROOM;
    place_tables(layer, shared, layer->tables);
    layer->tables[entries - LO_TABLE_MARGIN - 1] = 0; /* the last table: nothing is left to pay */
    return LO_FINISHED;
}

void lo_layer_clear(lo_context *ctx, lo_layer *layer)
{
    lo_spans_clear(ctx, &layer->spans);
    lo_free(ctx, layer->stages);
    lo_free(ctx, layer->shares);
    lo_free(ctx, layer->weights);
    lo_free(ctx, layer->lists);
    lo_free(ctx, layer->tables);
}
