/* Bounds every pair of a middle pattern and a lane by letting each band take its cheapest choice,
 * whatever the labels, and looks closely only where that could equal the best.
 *
 * A choice costs its part on the middle cells plus its part on the lane's. Each part is kept as a
 * byte: its excess over the band's cheapest, rounded down and capped, so the bound only ever errs
 * low. The lanes are sorted by the sum of those cheapest, their base, so that a middle pattern need
 * meet only the first few. */
#include "base/cpu.h"
#include "search/halves/plan.h"

#if LO_X86
#include <immintrin.h>
#endif

enum { BATCH = 32 /* middle patterns that share a pass over the lanes */, CAP = 127 };

/* An odometer over one form, with the cost of each choice on that form's cells. */
typedef struct {
    const lo_form *form;
    uint8_t *turns; /* of each cell */
    uint8_t *times; /* how often each row has been added */
    uint64_t *costs;
} walker;

typedef struct {
    const lo_halves *plan;
    uint64_t limit, began; /* readings of the meter */
    double patterns_done;
    unsigned scale; /* bits dropped from each excess */
    size_t slabs;
    uint64_t *origin, *point;
    walker walker;

    uint8_t *lane_excess; /* [slab][choice, and then the lane's base less the least][lane] */
    uint32_t *lane_at;    /* the lane's number in the walk, by which the next three go */
    uint8_t *walked_excess, *lane_times;
    uint64_t *lane_base, least_lane_base;
    uint32_t *middle_excess; /* [pattern][choice], in every byte */
    uint8_t *middle_times;
    uint64_t middle_base[BATCH];
} sweeper;

LO_KERNEL unsigned plus(unsigned q, unsigned a, unsigned b)
{
    return a + b - (a + b < q ? 0 : q);
}

/* Gives a cell a new turn. With `counted`, the costs hold its old one. */
LO_KERNEL void weigh_cell(const lo_halves *plan, const walker *w, size_t cell, unsigned turn,
                          bool counted)
{
    const lo_band *band = &plan->bands[plan->band_of[cell]];
    const uint8_t *shifts = plan->shifts + cell * LO_MAX_CHOICES;
    const lo_tariff tariff = plan->component->tariff;
    uint64_t *restrict into = w->costs + band->first_choice, weight = lo_press_cost(&tariff, cell);
    unsigned q = w->form->matrix.q, old = w->turns[cell];
    for (size_t choice = 0, choices = band->choices; choice < choices; choice++) {
        uint64_t now = lo_turn_presses(&tariff, plus(q, turn, shifts[choice]));
        uint64_t before = counted ? lo_turn_presses(&tariff, plus(q, old, shifts[choice])) : 0;
        into[choice] += weight * (now - before);
    }
    w->turns[cell] = (uint8_t)turn;
}

static void begin_walk(sweeper *s, const lo_form *form, bool in_lanes)
{
    const lo_halves *plan = s->plan;
    s->walker.form = form;
    memset(s->walker.times, 0, form->rows);
    memset(s->walker.costs, 0, plan->choices * sizeof *s->walker.costs);
    for (size_t cell = 0; cell < plan->component->cells; cell++)
        if (plan->in_lanes[cell] == in_lanes)
            weigh_cell(plan, &s->walker, cell, lo_residue(form->matrix.q, s->origin, cell), false);
}

/* False at the end of the walk. */
static bool advance(sweeper *s)
{
    walker *w = &s->walker;
    size_t row = lo_form_turn(w->form, w->form->rows);
    if (row == SIZE_MAX)
        return false;
    unsigned q = w->form->matrix.q;
    size_t per_word = lo_residues_per_word(q);
    const uint64_t *words = lo_matrix_row(&w->form->matrix, row);
    w->times[row] = (uint8_t)((w->times[row] + 1U) % q);
    size_t changed = 0;
    for (size_t word = 0; word < w->form->matrix.words; word++)
        for (uint64_t left = q == 2 ? words[word]
                                    : lo_pressed_cells(q, words[word]) & UINT64_MAX / 255;
             left; left &= left - 1, changed++) {
            size_t cell = word * per_word + (lo_lowest_bit(left) >> (q == 2 ? 0 : 3));
            weigh_cell(s->plan, w, cell, plus(q, w->turns[cell], lo_residue(q, words, cell)), true);
        }
    s->plan->searcher->spent += changed * (4 + s->plan->bands[0].choices);
    return true;
}

/* Writes each choice's excess, `width` times over, and returns the base. */
LO_KERNEL uint64_t split_costs(const sweeper *s, uint8_t *excess, size_t width)
{
    uint64_t base = 0;
    for (size_t index = 0; index < s->plan->band_count; index++) {
        const lo_band *band = &s->plan->bands[index];
        const uint64_t *costs = s->walker.costs + band->first_choice;
        uint64_t least = UINT64_MAX;
        for (size_t i = 0; i < band->choices; i++)
            least = lo_least(least, costs[i]);
        for (size_t i = 0; i < band->choices; i++, excess += width)
            memset(excess, (int)lo_least((costs[i] - least) >> s->scale, CAP), width);
        base += least;
    }
    return base;
}

static uint8_t *slab_at(const sweeper *s, size_t slab)
{
    return s->lane_excess + slab * (s->plan->choices + 1) * LO_SLAB;
}

static uint8_t base_excess(const sweeper *s, size_t lane)
{
    return (uint8_t)lo_least((s->lane_base[lane] - s->least_lane_base) >> s->scale, UINT8_MAX);
}

/* A counting sort into the slabs. */
static lo_ending sort_lanes(sweeper *s)
{
    size_t choices = s->plan->choices, count = (size_t)s->plan->lane_count,
           next[UINT8_MAX + 2] = {0};
    for (size_t lane = 0; lane < count; lane++)
        next[base_excess(s, lane) + 1]++;
    for (size_t excess = 0; excess <= UINT8_MAX; excess++)
        next[excess + 1] += next[excess];
    memset(slab_at(s, s->slabs - 1) + choices * LO_SLAB, UINT8_MAX, LO_SLAB);
    for (size_t lane = 0; lane < count; lane++) {
        size_t at = next[base_excess(s, lane)]++;
        uint8_t *column = slab_at(s, at / LO_SLAB) + at % LO_SLAB;
        for (size_t choice = 0; choice < choices; choice++)
            column[choice * LO_SLAB] = s->walked_excess[lane * choices + choice];
        column[choices * LO_SLAB] = base_excess(s, lane);
        s->lane_at[at] = (uint32_t)lane;
        LO_TRY(lo_spend(s->plan->searcher, choices));
    }
    return LO_FINISHED;
}

static lo_ending list_lanes(sweeper *s)
{
    const lo_halves *plan = s->plan;
    begin_walk(s, &plan->lanes, true);
    s->least_lane_base = UINT64_MAX;
    size_t lane = 0;
    do {
        s->lane_base[lane] = split_costs(s, s->walked_excess + lane * plan->choices, 1);
        s->least_lane_base = lo_least(s->least_lane_base, s->lane_base[lane]);
        memcpy(s->lane_times + lane++ * plan->lanes.rows, s->walker.times, plan->lanes.rows);
        LO_TRY(lo_spend(plan->searcher, 4 * plan->choices));
    } while (advance(s));
    return sort_lanes(s);
}

#if LO_X86
enum { VECTORS = LO_SLAB / 32 };

LO_AVX2 static uint8_t bound_slab_avx2(const lo_halves *plan, const uint32_t *middle,
                                       const uint8_t *slab, uint8_t *bounds)
{
    const __m256i *lanes = (const __m256i *)slab;
    __m256i total[VECTORS], least[VECTORS];
    for (size_t v = 0; v < VECTORS; v++)
        total[v] = lanes[plan->choices * VECTORS + v];
    for (const lo_band *band = plan->bands; band < plan->bands + plan->band_count; band++) {
        __m256i own = _mm256_set1_epi32((int)*middle++);
        for (size_t v = 0; v < VECTORS; v++)
            least[v] = _mm256_add_epi8(own, *lanes++);
        for (size_t left = band->choices; --left > 0;) {
            own = _mm256_set1_epi32((int)*middle++);
            for (size_t v = 0; v < VECTORS; v++)
                least[v] = _mm256_min_epu8(least[v], _mm256_add_epi8(own, *lanes++));
        }
        for (size_t v = 0; v < VECTORS; v++)
            total[v] = _mm256_adds_epu8(total[v], least[v]);
    }
    for (size_t v = 0; v < VECTORS; v++) {
        _mm256_storeu_si256((__m256i *)bounds + v, total[v]);
        total[0] = _mm256_min_epu8(total[0], total[v]);
    }
    __m128i half =
        _mm_min_epu8(_mm256_castsi256_si128(total[0]), _mm256_extracti128_si256(total[0], 1));
    return (uint8_t)_mm_cvtsi128_si32(
        _mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
}
#endif

/* Writes the excess of each lane, and returns the least. */
static uint8_t bound_slab(const lo_halves *plan, const uint32_t *middle, const uint8_t *slab,
                          uint8_t *restrict bounds)
{
#if LO_X86
    if (lo_use_avx2())
        return bound_slab_avx2(plan, middle, slab, bounds);
#endif
    uint8_t least[LO_SLAB], lowest = UINT8_MAX;
    memcpy(bounds, slab + plan->choices * LO_SLAB, LO_SLAB);
    for (size_t band = 0; band < plan->band_count; band++) {
        memset(least, UINT8_MAX, sizeof least);
        for (size_t left = plan->bands[band].choices; left > 0; left--, middle++, slab += LO_SLAB)
            for (size_t lane = 0; lane < LO_SLAB; lane++) {
                uint8_t excess = (uint8_t)((uint8_t)*middle + slab[lane]);
                least[lane] = excess < least[lane] ? excess : least[lane];
            }
        for (size_t lane = 0; lane < LO_SLAB; lane++) {
            uint8_t room = (uint8_t)~bounds[lane];
            bounds[lane] = (uint8_t)(bounds[lane] + (least[lane] < room ? least[lane] : room));
        }
    }
    for (size_t lane = 0; lane < LO_SLAB; lane++)
        lowest = bounds[lane] < lowest ? bounds[lane] : lowest;
    return lowest;
}

static bool could_equal_best(const sweeper *s, size_t pattern, uint8_t excess)
{
    return s->middle_base[pattern] + s->least_lane_base + ((uint64_t)excess << s->scale) <=
           s->plan->searcher->found.price.cost;
}

static lo_ending look_closely(const sweeper *s, size_t pattern, size_t lane)
{
    const lo_halves *plan = s->plan;
    memcpy(s->point, s->origin, 8 * plan->middle.matrix.words);
    for (size_t row = 0; row < plan->middle.rows; row++)
        lo_form_add(&plan->middle, row, s->middle_times[pattern * plan->middle.rows + row],
                    s->point);
    for (size_t row = 0; row < plan->lanes.rows; row++)
        lo_form_add(&plan->lanes, row, s->lane_times[lane * plan->lanes.rows + row], s->point);
    LO_TRY(lo_halves_choose(plan, s->point));
    return plan->searcher->spent > s->limit ? LO_OVER_BUDGET : LO_FINISHED;
}

static lo_ending sweep_batch(const sweeper *s, size_t count)
{
    const lo_halves *plan = s->plan;
    uint8_t bounds[LO_SLAB];
    for (size_t slab = 0, bounded = count; slab < s->slabs && bounded > 0; slab++) {
        bounded = 0;
        for (size_t pattern = 0; pattern < count; pattern++) {
            if (!could_equal_best(s, pattern, slab_at(s, slab)[plan->choices * LO_SLAB]))
                continue;
            bounded++;
            if (!could_equal_best(s, pattern,
                                  bound_slab(plan, s->middle_excess + pattern * plan->choices,
                                             slab_at(s, slab), bounds)))
                continue;
            for (size_t i = 0, lane = slab * LO_SLAB; i < LO_SLAB && lane < plan->lane_count;
                 i++, lane++)
                if (could_equal_best(s, pattern, bounds[i]))
                    LO_TRY(look_closely(s, pattern, s->lane_at[lane]));
        }
        LO_TRY(lo_spend(plan->searcher, count + bounded * (8 + plan->choices * LO_SLAB / 100)));
    }
    return LO_FINISHED;
}

/* How much is ruled out unseen depends on the board, so the work is judged by its start. */
static lo_ending check_pace(const sweeper *s)
{
    uint64_t spent = s->plan->searcher->spent - s->began, allowed = s->limit - s->began;
    double expected = (double)spent * s->plan->patterns / s->patterns_done;
    if (spent < allowed / 32 || expected <= (double)allowed)
        return LO_FINISHED;
    s->plan->component->halves_work = (uint64_t)(expected < 1e18 ? expected : 1e18) / 4;
    return LO_OVER_BUDGET;
}

static lo_ending sweep_middle(sweeper *s)
{
    const lo_halves *plan = s->plan;
    begin_walk(s, &plan->middle, false);
    for (bool more = true; more;) {
        size_t count = 0;
        for (; more && count < BATCH; more = advance(s), count++) {
            s->middle_base[count] = split_costs(
                s, (uint8_t *)(s->middle_excess + count * plan->choices), sizeof(uint32_t));
            memcpy(s->middle_times + count * plan->middle.rows, s->walker.times, plan->middle.rows);
        }
        LO_TRY(lo_spend(plan->searcher, count * plan->choices));
        LO_TRY(sweep_batch(s, count));
        s->patterns_done += (double)count;
        LO_TRY(check_pace(s));
    }
    return LO_FINISHED;
}

lo_ending lo_halves_sweep(const lo_halves *plan, uint64_t limit)
{
    lo_context *ctx = plan->searcher->ctx;
    const lo_board *best = &plan->component->best;
    size_t words = plan->middle.matrix.words,
           slabs = ((size_t)plan->lane_count + LO_SLAB - 1) / LO_SLAB;
    size_t rows = plan->lanes.rows + plan->middle.rows;
    LO_WORKSPACE(ctx, uint64_t, wide, 3 * words + plan->choices + plan->lane_count);
    LO_WORKSPACE(ctx, uint32_t, middle_excess, BATCH * plan->choices + plan->lane_count);
    LO_WORKSPACE(ctx, uint8_t, walked_excess, plan->lane_count * plan->choices);
    LO_WORKSPACE(ctx, uint8_t, lane_excess, slabs * (plan->choices + 1) * LO_SLAB + LO_CACHE_LINE);
    LO_WORKSPACE(ctx, uint8_t, bytes, best->cols + rows + (BATCH + plan->lane_count) * rows);
    uint64_t *first = memcpy(wide + 2 * words, best->words, 8 * best->stride);
    sweeper s = {plan,
                 limit,
                 plan->searcher->spent,
                 .slabs = slabs,
                 .walked_excess = walked_excess,
                 .lane_at = middle_excess + BATCH * plan->choices,
                 .origin = wide,
                 .point = wide + words,
                 .walker = {.turns = bytes, .times = bytes + best->cols, .costs = first + words},
                 .lane_excess = (uint8_t *)lo_align_to_line(lane_excess),
                 .middle_excess = middle_excess};
    s.lane_base = s.walker.costs + plan->choices;
    s.middle_times = s.walker.times + rows;
    s.lane_times = s.middle_times + BATCH * rows;
    while (plan->searcher->found.price.cost >> s.scale > 4 * UINT8_MAX)
        s.scale++;
    for (uint64_t index = 0;; index++) {
        uint64_t digits = index;
        memcpy(s.origin, first, 8 * words);
        for (size_t row = 0; row < plan->glue.rows; digits /= lo_form_radix(&plan->glue, row++))
            lo_form_add(&plan->glue, row, (unsigned)(digits % lo_form_radix(&plan->glue, row)),
                        s.origin);
        if (digits > 0)
            return LO_FINISHED;
        LO_TRY(list_lanes(&s));
        LO_TRY(sweep_middle(&s));
    }
}
