/* Each light is a linear function of the presses. Modulo a prime power q, elimination with pivots
 * that divide all that is left turns the lights into a few independent functions. One that is a
 * multiple of d takes q / d values whatever the others take: it is an axis of that order. */
#include "engine/distances/group.h"

#include "base/context.h"
#include "base/residues.h"
#include "shape/wiring.h"

#include <string.h>

enum { MOST_FUNCTIONS = 4 * LO_MAX_AXES };

typedef struct {
    lo_wiring wiring;
    uint32_t *buttons;
    uint8_t *steps;
    uint32_t *move_of; /* for each button that reaches a light, its number among those plus 1 */
    size_t done;

    lo_matrix functions;
    size_t count;
    unsigned divisor[MOST_FUNCTIONS];
} survey;

static size_t light_count(const survey *s)
{
    return s->wiring.layout.rows * s->wiring.layout.lights_per_row;
}

static lo_status number_moves(lo_context *ctx, survey *s, lo_group *group)
{
    for (uint32_t light = 0; light < light_count(s); light++) {
        size_t count = lo_wiring_terms(&s->wiring, light, s->buttons, s->steps);
        for (size_t i = 0; i < count; i++)
            if (!s->move_of[s->buttons[i]])
                s->move_of[s->buttons[i]] = (uint32_t)++group->move_count;
        LO_TRY(lo_pace(ctx, &s->done, s->wiring.longest + 4));
    }
    group->moves =
        lo_alloc_zeroed(ctx, 2 * group->move_count, sizeof *group->moves); /* see add_reverses */
    return group->moves ? LO_OK : LO_NO_MEMORY;
}

/* Makes a function the next independent one, and clears its pivot from those after it. */
static void take_pivot(survey *s, size_t kept, size_t row, size_t column, unsigned divisor)
{
    const lo_matrix *m = &s->functions;
    const uint64_t *pivot = lo_matrix_row(m, kept);
    lo_matrix_swap_rows(m, kept, row);
    unsigned inverse = lo_inverse(m->q, lo_residue(m->q, pivot, column) / divisor);
    for (size_t other = kept + 1; other < s->count; other++) {
        uint64_t *entries = lo_matrix_row(m, other);
        unsigned factor = lo_residue(m->q, entries, column) / divisor * inverse % m->q;
        lo_residues_subtract(m->q, entries, pivot, factor, m->words);
    }
    s->divisor[kept] = divisor;
}

static lo_status keep_independent(lo_context *ctx, survey *s)
{
    const lo_matrix *m = &s->functions;
    unsigned prime = lo_least_prime(m->q);
    size_t kept = 0;
    for (unsigned divisor = 1; divisor < m->q; divisor *= prime)
        for (size_t row = kept; row < s->count; row++) {
            size_t column = lo_residues_first_indivisible(m->q, lo_matrix_row(m, row),
                                                          divisor * prime, m->words);
            if (column != SIZE_MAX)
                take_pivot(s, kept++, row, column, divisor);
            LO_TRY(lo_pace(ctx, &s->done, m->words * (column == SIZE_MAX ? 8 : MOST_FUNCTIONS)));
        }
    s->count = kept;
    return LO_OK;
}

static lo_status add_axes(lo_context *ctx, survey *s, lo_group *group)
{
    const lo_matrix *m = &s->functions;
    s->count = 0;
    for (uint32_t light = 0; light < light_count(s); light++) {
        size_t count = lo_wiring_terms(&s->wiring, light, s->buttons, s->steps);
        LO_TRY(lo_pace(ctx, &s->done, s->wiring.longest + 4));
        if (count == 0)
            continue;
        uint64_t *entries = memset(lo_matrix_row(m, s->count++), 0, m->words * sizeof *entries);
        for (size_t i = 0; i < count; i++)
            lo_residue_set(m->q, entries, s->move_of[s->buttons[i]] - 1, s->steps[i] % m->q);
        if (s->count == MOST_FUNCTIONS)
            LO_TRY(keep_independent(ctx, s));
    }
    LO_TRY(keep_independent(ctx, s));
    for (size_t row = 0; row < s->count; row++, group->axes++) {
        group->order[group->axes] = m->q / s->divisor[row];
        for (size_t move = 0; move < group->move_count; move++)
            group->moves[move].along[group->axes] =
                (uint8_t)(lo_residue(m->q, lo_matrix_row(m, row), move) / s->divisor[row]);
    }
    return LO_OK;
}

static lo_status find_axes(lo_context *ctx, survey *s, unsigned states, lo_group *group)
{
    LO_TEMPORARY(ctx, uint32_t, numbers, 4 * s->wiring.longest + s->wiring.buttons);
    s->buttons = numbers;
    s->steps = (uint8_t *)(numbers + 3 * s->wiring.longest);
    s->move_of = numbers + 4 * s->wiring.longest;
    LO_TRY(number_moves(ctx, s, group));
    size_t stride = lo_residues_words(states, group->move_count);
    LO_TEMPORARY(ctx, uint64_t, entries, MOST_FUNCTIONS * stride);
    for (unsigned rest = states; rest > 1; rest /= s->functions.q) {
        unsigned q = lo_prime_power_in(rest, lo_least_prime(rest));
        s->functions = (lo_matrix){q, entries, stride, lo_residues_words(q, group->move_count)};
        LO_TRY(add_axes(ctx, s, group));
    }
    return LO_OK;
}

static void add_reverses(lo_group *group)
{
    lo_move *reverses = group->moves + group->move_count;
    for (size_t move = 0; move < group->move_count; move++)
        for (size_t axis = 0; axis < group->axes; axis++)
            reverses[move].along[axis] =
                (uint8_t)lo_minus(group->order[axis], 0, group->moves[move].along[axis]);
    group->move_count *= 2;
}

lo_status lo_group_of_model(lo_context *ctx, const lo_model *model, lo_group *group)
{
    survey s = {0};
    lo_status status = lo_wiring_init(ctx, &s.wiring, model);
    if (status == LO_OK)
        status = find_axes(ctx, &s, model->states, group);
    if (status == LO_OK && model->shape->reversible)
        add_reverses(group);
    lo_wiring_clear(ctx, &s.wiring);
    return status;
}
