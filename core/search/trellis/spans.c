/* One pass along the columns. Each column starts a draft pattern: a press there, with the lights
 * that it leaves changed. Drafts are kept in echelon form on those lights, earliest to close first.
 * A conflict always changes the draft that started earlier, so that no start moves. A draft that
 * leaves no light changed is finished, and one that leads with a light as it closes is dropped.
 *
 * With composite states a column starts a draft for each prime in them, with repeats: modulo 12,
 * presses of 3, 6 and 4. Two drafts conflict if they lead with multiples of the same order. */
#include "search/trellis/spans.h"

enum { MOST_LEVELS = 8 /* primes in 256 */ };

typedef struct draft {
    uint64_t *presses, *changes; /* by column, and by light */
    size_t birth;                /* its start × the levels + its level */
    size_t lead, end;            /* it changes no lights outside these */
    struct draft *next_spare;
} draft;

typedef struct {
    lo_searcher *searcher;
    lo_spans *spans;
    unsigned states, levels;
    uint8_t unit[MOST_LEVELS], prime[MOST_LEVELS];
    uint8_t level_of[LO_MAX_STATES];
    size_t lights, column;
    uint32_t *rank_of; /* for each light of the checks: in the order of closing, or UINT32_MAX */
    draft **leaders;   /* by light and level */
    draft *spare;
    size_t entry_count, entry_capacity;
} spanner;

static void find_levels(spanner *s)
{
    for (unsigned rest = s->states; rest > 1;) {
        unsigned prime = lo_least_prime(rest), power = lo_prime_power_in(rest, prime);
        for (unsigned unit = s->states / power; unit < s->states; unit *= prime) {
            for (unsigned value = unit; value < s->states; value += unit)
                s->level_of[value] = (uint8_t)s->levels;
            s->unit[s->levels] = (uint8_t)unit;
            s->prime[s->levels++] = (uint8_t)prime;
        }
        rest /= power;
    }
}

/* The words of the whole quads that hold some entries of a vector. */
typedef struct {
    size_t first, count;
} word_range;

static word_range words_of(const spanner *s, size_t from, size_t end)
{
    size_t first = lo_residues_words(s->states, from + 1) - LO_QUAD_WORDS;
    return (word_range){first, lo_most(lo_residues_words(s->states, end), first) - first};
}

static void release(spanner *s, draft *d)
{
    word_range presses = words_of(s, d->birth / s->levels, s->column + 1);
    word_range changes = words_of(s, d->lead, d->end);
    memset(d->presses + presses.first, 0, 8 * presses.count);
    memset(d->changes + changes.first, 0, 8 * changes.count);
    d->next_spare = s->spare;
    s->spare = d;
}

static lo_ending finish(spanner *s, draft *d)
{
    size_t start = d->birth / s->levels;
    s->spans->list[d->birth] = (lo_span){(uint32_t)start, (uint32_t)s->column,
                                         s->prime[d->birth % s->levels], s->entry_count};
    for (size_t column = start; column <= s->column; column++) {
        LO_TRY(lo_ending_of(
            lo_grow(s->searcher->ctx, &s->spans->entries, s->entry_count, &s->entry_capacity, 1)));
        s->spans->entries[s->entry_count++] = (uint8_t)lo_residue(s->states, d->presses, column);
    }
    release(s, d);
    return lo_spend(s->searcher, 3 * (s->column - start));
}

/* Takes the multiple of the newer draft that lowers the order of the older one's lead. */
static void reduce(spanner *s, draft *older, const draft *newer)
{
    unsigned q = s->states, own = lo_residue(q, older->changes, older->lead);
    unsigned level = s->level_of[own], prime = s->prime[level];
    unsigned other = lo_residue(q, newer->changes, older->lead) / s->unit[level] % prime;
    unsigned times = prime == 2 ? 1 : own / s->unit[level] * lo_inverse(prime, other) % prime;
    word_range presses = words_of(s, newer->birth / s->levels, s->column + 1);
    word_range changes = words_of(s, newer->lead, newer->end);
    lo_residues_subtract(q, older->presses + presses.first, newer->presses + presses.first, times,
                         presses.count);
    lo_residues_subtract(q, older->changes + changes.first, newer->changes + changes.first, times,
                         changes.count);
    older->end = lo_most(older->end, newer->end);
    s->searcher->spent += 30 + (presses.count + changes.count) / 2;
}

static lo_ending insert(spanner *s, draft *d)
{
    for (;;) {
        while (d->lead < d->end && lo_residue(s->states, d->changes, d->lead) == 0)
            d->lead++;
        if (d->lead >= d->end)
            return finish(s, d);
        unsigned level = s->level_of[lo_residue(s->states, d->changes, d->lead)];
        draft **leader = &s->leaders[d->lead * s->levels + level], *rival = *leader;
        if (!rival || rival->birth < d->birth) {
            *leader = d;
            d = rival;
        }
        if (!d)
            return lo_spend(s->searcher, 20);
        reduce(s, d, *leader);
    }
}

static void add_change(const spanner *s, draft *d, size_t rank, unsigned amount)
{
    lo_residue_set(s->states, d->changes, rank, amount % s->states);
    d->lead = lo_least(d->lead, rank);
    d->end = lo_most(d->end, rank + 1);
}

static lo_ending start_draft(spanner *s, const lo_checks *checks, uint32_t cell, unsigned level)
{
    const lo_links links = checks->lights_of;
    draft *d = s->spare;
    s->spare = d->next_spare;
    *d = (draft){d->presses, d->changes, s->column * s->levels + level, .lead = s->lights};
    lo_residue_set(s->states, d->presses, s->column, s->unit[level]);
    if (cell == checks->cells) {
        for (size_t rank = 0; rank < s->lights; rank++)
            add_change(s, d, rank, s->unit[level]);
        return insert(s, d);
    }
    for (uint32_t i = links.first[cell]; i < links.first[cell + 1]; i++)
        if (s->rank_of[links.reach[i]] != UINT32_MAX)
            add_change(s, d, s->rank_of[links.reach[i]], s->unit[level] * links.steps[i]);
    return insert(s, d);
}

/* Lists the columns, ranks the lights, and says how many are closed after each column. */
static void survey(spanner *s, const lo_lineup *lineup, const uint32_t *labels, uint32_t label,
                   uint32_t *closed)
{
    const lo_checks *checks = lineup->checks;
    const lo_links links = checks->lights_of;
    lo_spans *spans = s->spans;
    memset(s->rank_of, 0xFF, checks->lights * sizeof *s->rank_of);
    for (uint32_t place = 0; place < lineup->places; place++) {
        uint32_t cell = lineup->cell_at[place];
        bool taken = !labels || cell == checks->cells;
        for (uint32_t i = links.first[cell]; cell < checks->cells && i < links.first[cell + 1];
             i++) {
            uint32_t light = links.reach[i];
            if (labels && labels[light] != label)
                continue;
            taken = true;
            if (lineup->last[light] == place)
                s->rank_of[light] = (uint32_t)s->lights++;
        }
        if (taken) {
            closed[spans->columns] = (uint32_t)s->lights;
            spans->places[spans->columns++] = place;
        }
    }
    s->searcher->spent += 2 * (uint64_t)links.first[checks->cells];
}

static lo_ending pass_columns(spanner *s, const lo_lineup *lineup, const uint32_t *closed)
{
    lo_spans *spans = s->spans;
    for (size_t slot = 0; s->column < spans->columns; s->column++) {
        for (unsigned level = 0; level < s->levels; level++)
            LO_TRY(
                start_draft(s, lineup->checks, lineup->cell_at[spans->places[s->column]], level));
        for (; slot < closed[s->column] * s->levels; slot++)
            if (s->leaders[slot])
                release(s, s->leaders[slot]);
    }
    for (size_t birth = 0; birth < spans->columns * s->levels; birth++)
        if (spans->list[birth].radix)
            spans->list[spans->count++] = spans->list[birth];
    return LO_FINISHED;
}

lo_ending lo_find_spans(lo_searcher *searcher, const lo_lineup *lineup, const uint32_t *labels,
                        uint32_t label, lo_spans *spans)
{
    lo_context *ctx = searcher->ctx;
    spanner s = {searcher, spans, .states = lineup->checks->states};
    find_levels(&s);
    *spans = (lo_spans){.places = lo_alloc(ctx, lineup->places, sizeof(uint32_t))};
    if (!spans->places)
        return LO_NO_ROOM;
    LO_WORKSPACE(ctx, uint32_t, numbers, lineup->checks->lights + lineup->places);
    s.rank_of = numbers + lineup->places;
    survey(&s, lineup, labels, label, numbers);
    spans->list = lo_alloc_zeroed(ctx, spans->columns * s.levels, sizeof *spans->list);
    if (!spans->list)
        return LO_NO_ROOM;

    /* Each open light leads a draft at each level at most. So do the rise and the new column. */
    size_t count = (lo_least(lineup->most_open, s.lights) + 2) * s.levels;
    size_t press_words = lo_residues_words(s.states, spans->columns);
    size_t words = press_words + lo_residues_words(s.states, s.lights + 1);
    LO_WORKSPACE(ctx, draft *, leaders, s.lights * s.levels);
    LO_WORKSPACE(ctx, draft, drafts, count);
    LO_WORKSPACE(ctx, uint64_t, vectors, (uint64_t)count * words);
    s.leaders = leaders;
    for (size_t i = 0; i < count; i++) {
        drafts[i] =
            (draft){vectors + i * words, vectors + i * words + press_words, .next_spare = s.spare};
        s.spare = &drafts[i];
    }
    LO_TRY(lo_spend(searcher, 500 + count * words));
    return pass_columns(&s, lineup, numbers);
}

void lo_spans_clear(lo_context *ctx, lo_spans *spans)
{
    lo_free(ctx, spans->places);
    lo_free(ctx, spans->list);
    lo_free(ctx, spans->entries);
    *spans = (lo_spans){0};
}
