#include "search/halves/plan.h"

#include <assert.h>
#include <float.h>

enum { MOST_LANES = 1 << 17, MOST_LANE_BYTES = 1 << 23 };

typedef struct {
    lo_halves *plan;
    lo_form all, inner, own; /* `own` has the patterns of the first band alone */
    uint32_t *order;
    uint64_t *point;
    uint8_t *labels; /* each is its shifts on the first band; one more is scratch */
} planner;

static uint64_t size_of(const lo_form *form, size_t from, size_t to)
{
    uint64_t size = 1;
    for (size_t row = from; row < to; row++)
        if (__builtin_mul_overflow(size, lo_form_radix(form, row), &size))
            return UINT64_MAX;
    return size;
}

static uint8_t *label_at(const planner *p, size_t label)
{
    return p->labels + label * p->plan->bands[0].size;
}

/* The number of the label in the scratch, which is kept if it is new. */
static lo_ending name_label(const planner *p, uint8_t *label)
{
    size_t size = p->plan->bands[0].size, *count = &p->plan->labels, same = 0;
    while (memcmp(label_at(p, same), label_at(p, *count), size) != 0)
        same++;
    *label = (uint8_t)same;
    *count += same == *count;
    return *count > LO_MAX_LABELS ? LO_NO_USE : lo_spend(p->plan->searcher, 8 * same);
}

static void set_point(const planner *p, const lo_form *form, size_t from, size_t to,
                      uint64_t digits)
{
    memset(p->point, 0, 8 * form->matrix.words);
    for (size_t row = from; row < to; digits /= lo_form_radix(form, row++))
        lo_form_add(form, row, (unsigned)(digits % lo_form_radix(form, row)), p->point);
}

/* Finds the patterns that press only this band and the first, and lists the band's choices. */
static lo_ending survey_band(planner *p, size_t index)
{
    lo_halves *plan = p->plan;
    lo_band *band = &plan->bands[index];
    const uint32_t *members = plan->members + band->first_member;
    size_t cells = plan->component->cells, count = 0, first_size = plan->bands[0].size;
    unsigned q = p->all.matrix.q;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (plan->band_of[cell] != 0 && plan->band_of[cell] != index)
            p->order[count++] = cell;
    memcpy(p->order + count, members, band->size * sizeof *members);
    memcpy(p->order + count + band->size, plan->members, first_size * sizeof *members);
    LO_TRY(lo_form_echelon(&p->all, p->order, cells, NULL));
    size_t end = p->all.rows;
    while (end > 0 && plan->band_of[p->all.pivots[end - 1].column] == 0)
        end--;
    size_t start = end;
    while (start > 0 && plan->band_of[p->all.pivots[start - 1].column] == index)
        start--;
    band->choices = lo_least(size_of(&p->all, start, end), SIZE_MAX);
    if (band->choices > LO_MAX_CHOICES)
        return LO_NO_USE;
    band->first_choice = plan->choices;
    for (size_t row = start; row < (index == 1 ? p->all.rows : end); row++) {
        lo_form_take(&p->inner, &p->all, row);
        if (row >= end)
            lo_form_take(&p->own, &p->all, row);
    }
    for (size_t choice = 0; choice < band->choices; choice++) {
        set_point(p, &p->all, start, end, choice);
        for (size_t i = 0; i < band->size; i++)
            plan->shifts[members[i] * LO_MAX_CHOICES + choice] =
                (uint8_t)lo_residue(q, p->point, members[i]);
        for (size_t i = 0; i < first_size; i++)
            label_at(p, plan->labels)[i] = (uint8_t)lo_residue(q, p->point, plan->members[i]);
        LO_TRY(name_label(p, &plan->label[plan->choices++]));
    }
    return LO_FINISHED;
}

/* The first band takes the sum of the other bands' labels, and any pattern of its own. */
static lo_ending survey_first_band(planner *p)
{
    lo_halves *plan = p->plan;
    lo_band *band = &plan->bands[0];
    unsigned q = p->all.matrix.q;
    for (size_t a = 0; a < plan->labels; a++)
        for (size_t b = 0; b <= a; b++) {
            for (size_t i = 0; i < band->size; i++)
                label_at(p, plan->labels)[i] =
                    (uint8_t)((label_at(p, a)[i] + label_at(p, b)[i]) % q);
            LO_TRY(name_label(p, &plan->sum[a][b]));
            plan->sum[b][a] = plan->sum[a][b];
        }
    assert(plan->labels > 0);
    uint64_t own = size_of(&p->own, 0, p->own.rows);
    if (own > LO_MAX_CHOICES / plan->labels)
        return LO_NO_USE;
    band->first_choice = plan->choices;
    band->choices = (size_t)own * plan->labels;
    for (size_t choice = 0; choice < band->choices; choice++) {
        size_t label = choice / own;
        set_point(p, &p->own, 0, p->own.rows, choice % own);
        for (size_t i = 0; i < band->size; i++)
            plan->shifts[plan->members[i] * LO_MAX_CHOICES + choice] =
                (uint8_t)((lo_residue(q, p->point, plan->members[i]) + label_at(p, label)[i]) % q);
        const uint8_t *negative = memchr(plan->sum[label], 0, plan->labels);
        plan->label[plan->choices++] = (uint8_t)(negative - plan->sum[label]);
    }
    return LO_FINISHED;
}

/* Leaves in `all` its patterns that are zero on a subgroup's pivots and on the marked cells, and
 * adds to the glue what else it takes to make up the whole with that subgroup. */
static lo_ending factor_out(planner *p, const lo_form *subgroup, const uint8_t *marked)
{
    lo_halves *plan = p->plan;
    size_t cells = plan->component->cells, count = 0;
    unsigned q = p->all.matrix.q;
    LO_WORKSPACE(plan->searcher->ctx, uint16_t, step_at,
                 cells); /* of the subgroup; 0 for the rest */
    for (size_t row = 0; row < subgroup->rows; row++)
        step_at[p->order[count++] = subgroup->pivots[row].column] = subgroup->pivots[row].step;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (marked[cell] && !step_at[cell])
            step_at[p->order[count++] = cell] = (uint16_t)q;
    for (size_t i = 0; i < cells; i++)
        if (!step_at[plan->across[i]])
            p->order[count++] = plan->across[i];
    LO_TRY(lo_form_echelon(&p->all, p->order, cells, NULL));
    lo_form whole = p->all;
    p->all.rows = p->all.primes = 0;
    for (size_t row = 0; row < whole.rows; row++) {
        unsigned radix = step_at[whole.pivots[row].column] / whole.pivots[row].step;
        if (radix == 0 && p->all.rows == row) {
            p->all.primes += lo_prime_count(lo_form_radix(&whole, p->all.rows++));
        } else if (radix != 1) {
            lo_form_take(radix ? &plan->glue : &p->all, &whole, row);
            if (radix)
                plan->glue.pivots[plan->glue.rows - 1].step = (uint16_t)(q / radix);
        }
    }
    return LO_FINISHED;
}

/* The last rows of what is left press only the cells furthest across. */
static void choose_lanes(const planner *p)
{
    lo_halves *plan = p->plan;
    uint64_t outer = size_of(&p->all, 0, p->all.rows);
    uint64_t most = lo_least(MOST_LANES, MOST_LANE_BYTES / plan->choices);
    size_t first = p->all.rows;
    for (uint64_t size; first > 0 && (size = size_of(&p->all, first - 1, p->all.rows)) <= most &&
                        size / 8 <= outer / size;)
        first--;
    plan->lane_count = size_of(&p->all, first, p->all.rows);
    for (size_t row = first; row < p->all.rows; row++) {
        lo_form_take(&plan->lanes, &p->all, row);
        for (size_t cell = 0; cell < plan->component->cells; cell++)
            plan->in_lanes[cell] |= lo_form_entry(&p->all, row, cell) != 0;
    }
}

static void estimate(lo_halves *plan)
{
    double glue = (double)size_of(&plan->glue, 0, plan->glue.rows);
    double lanes = (double)plan->lane_count, choices = (double)plan->choices;
    double turn = 8 * choices + 2 * (double)plan->component->cells;
    plan->patterns = glue * (double)size_of(&plan->middle, 0, plan->middle.rows);
    plan->work =
        1e5 + (glue * lanes + plan->patterns) * turn + plan->patterns * lanes * choices / 1e5;
}

static lo_ending survey(planner *p, lo_banding banding)
{
    lo_halves *plan = p->plan;
    size_t cells = plan->component->cells, capacity = 2 * p->all.primes;
    LO_TRY(lo_find_bands(plan, &p->all, banding));
    if (plan->band_count < 3 || plan->band_count > LO_MAX_BANDS)
        return LO_NO_USE;
    lo_form *forms[] = {&p->inner, &p->own, &plan->glue, &plan->lanes};
    for (size_t i = 0; i < LO_COUNT_OF(forms); i++)
        LO_TRY(lo_form_init(forms[i], plan->searcher, cells, capacity));
    for (size_t band = 1; band < plan->band_count; band++) {
        LO_TRY(survey_band(p, band));
        if (band == 3 && p->inner.rows == 0)
            return LO_NO_USE;
    }
    LO_TRY(survey_first_band(p));
    LO_TRY(lo_form_echelon(&p->inner, plan->across, cells, NULL));
    LO_TRY(factor_out(p, &p->inner, plan->in_lanes));
    choose_lanes(p);
    LO_TRY(factor_out(p, &plan->lanes, plan->in_lanes));
    plan->middle = p->all;
    p->all.matrix.base = NULL;
    estimate(plan);
    return LO_FINISHED;
}

lo_ending lo_halves_plan(lo_halves *plan, lo_searcher *searcher, lo_component *component,
                         lo_banding banding)
{
    lo_context *ctx = searcher->ctx;
    size_t cells = component->cells;
    memset(plan, 0, sizeof *plan);
    plan->searcher = searcher;
    plan->component = component;
    plan->work = DBL_MAX;
    plan->band_of = lo_alloc_zeroed(ctx, cells, 3 * sizeof(uint32_t) + LO_MAX_CHOICES + 1);
    if (!plan->band_of)
        return LO_NO_ROOM;
    plan->members = plan->band_of + cells;
    plan->across = plan->members + cells;
    plan->shifts = (uint8_t *)(plan->across + cells);
    plan->in_lanes = plan->shifts + cells * LO_MAX_CHOICES;

    LO_WORKSPACE(ctx, uint32_t, order, cells);
    LO_WORKSPACE(ctx, uint64_t, point, lo_residues_words(searcher->board->states, cells));
    LO_WORKSPACE(ctx, uint8_t, labels, (LO_MAX_LABELS + 1) * cells);
    planner p = {plan, .order = order, .point = point, .labels = labels};
    LO_FREE_AT_END(ctx, p.all.matrix.base);
    LO_FREE_AT_END(ctx, p.inner.matrix.base);
    LO_FREE_AT_END(ctx, p.own.matrix.base);
    LO_TRY(lo_form_of_component(&p.all, searcher, component));
    lo_ending ending = survey(&p, banding);
    return ending == LO_NO_USE ? LO_FINISHED : ending;
}

void lo_halves_clear(lo_halves *plan)
{
    lo_context *ctx = plan->searcher->ctx;
    lo_free(ctx, plan->band_of);
    lo_free(ctx, plan->glue.matrix.base);
    lo_free(ctx, plan->middle.matrix.base);
    lo_free(ctx, plan->lanes.matrix.base);
}
