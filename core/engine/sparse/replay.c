/* The chase with numbers. Forwards, it finds the constant of every row and meets any contradiction.
 * The journal, unwound, then gives the free buttons, and a plain chase gives the others.
 *
 * A contradiction is a row with a constant but no symbol. Its constant is a linear function of the
 * change that no press alters: a certificate, whose weights come from running the pass backwards.
 */
#include "engine/sparse/chase.h"

#include <string.h>

typedef struct {
    const lo_sparse_chase *chase;
    uint64_t *rows, *columns; /* one block, with the two below */
    uint32_t *buttons;
    uint8_t *shares;
    bool lenient; /* it passes over contradictions */

    /* Where the forward pass stopped: before this visit and this event. */
    uint32_t visit;
    size_t event;
    unsigned multiplier; /* of the contradiction, or 0 */
    uint32_t row;        /* LO_NONE if the visit is itself the contradiction */
} replay;

static lo_status begin(lo_context *ctx, replay *run, const lo_sparse_chase *chase, size_t shares)
{
    const lo_journal *journal = &chase->journal;
    size_t rows = lo_residues_words(journal->q, journal->rows);
    size_t columns = lo_residues_words(journal->q, journal->columns);
    size_t longest = chase->wiring->longest;
    *run = (replay){.chase = chase};
    run->rows = lo_alloc_zeroed(ctx, 8 * (rows + columns) + 4 * longest + shares, 1);
    if (!run->rows)
        return LO_NO_MEMORY;
    run->columns = run->rows + rows;
    run->buttons = (uint32_t *)(run->columns + columns);
    run->shares = (uint8_t *)(run->buttons + longest);
    return LO_OK;
}

static size_t cost_of(const lo_event *event)
{
    return 8 + event->factor_words;
}

/* What a visit's result must be for its light to change by so much, given the sum of its other
 * buttons times their steps. */
static inline unsigned result_of(const replay *run, lo_visit visit, const uint8_t *steps,
                                 size_t count, unsigned change, unsigned sum)
{
    unsigned q = run->chase->journal.q, value = lo_minus(q, change, sum);
    return steps ? value * lo_visit_scale(visit, run->buttons, steps, count, q) % q : value;
}

static lo_status run_forwards(lo_context *ctx, replay *run, const uint8_t *change)
{
    const lo_sparse_chase chase = *run->chase;
    unsigned q = chase.journal.q;
    size_t done = 0;
    for (;; run->visit++) {
        for (; run->event < chase.journal.count; run->event++) {
            const lo_event *event = &chase.journal.events[run->event];
            if (event->time > run->visit)
                break;
            run->row = event->row;
            run->multiplier = lo_event_apply(q, event, run->rows, &run->shares[run->event]);
            if (run->multiplier && !run->lenient)
                return LO_OK;
            LO_TRY(lo_pace(ctx, &done, cost_of(event)));
        }
        if (run->visit == chase.tour->count)
            return LO_OK;
        lo_visit visit = chase.tour->visits[run->visit];
        size_t count = lo_wiring_equation(chase.wiring, visit.light, run->buttons);
        const uint8_t *steps = lo_wiring_steps(chase.wiring, visit.light);
        unsigned sum = 0;
        for (size_t i = 0; i < count; i++)
            if (run->buttons[i] != visit.result)
                sum += lo_residue(q, run->rows, chase.row_of[run->buttons[i]]) *
                       (steps ? steps[i] : 1U);
        unsigned value = result_of(run, visit, steps, count, change[visit.light], sum);
        run->row = chase.row_of[visit.result];
        if (run->row != LO_NONE) {
            lo_residue_set(q, run->rows, run->row, value);
        } else if (value != 0 && !run->lenient) {
            run->multiplier = 1;
            return LO_OK;
        }
        LO_TRY(lo_pace(ctx, &done, 2 * count + 4));
    }
}

/* The transpose of a visit: its light gets the weight, and each row that it read loses as much. */
static size_t weigh_visit(replay *run, lo_visit visit, unsigned weight, uint8_t *weights)
{
    const lo_sparse_chase *chase = run->chase;
    unsigned q = chase->journal.q;
    size_t count = weight ? lo_wiring_equation(chase->wiring, visit.light, run->buttons) : 0;
    const uint8_t *steps = lo_wiring_steps(chase->wiring, visit.light);
    weight = result_of(run, visit, steps, count, weight, 0);
    weights[visit.light] = (uint8_t)weight;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = chase->row_of[run->buttons[i]];
        unsigned loss = steps ? steps[i] * weight : weight;
        lo_residue_set(q, run->rows, row, lo_minus(q, lo_residue(q, run->rows, row), loss));
    }
    return count;
}

static lo_status run_backwards(lo_context *ctx, replay *run, uint8_t *weights)
{
    const lo_sparse_chase *chase = run->chase;
    const lo_event *events = chase->journal.events;
    unsigned q = chase->journal.q;
    size_t done = 0;
    memset(run->rows, 0, lo_residues_words(q, chase->journal.rows) * sizeof *run->rows);
    if (run->row == LO_NONE)
        weigh_visit(run, chase->tour->visits[run->visit], 1, weights);
    else
        lo_residue_set(q, run->rows, run->row, run->multiplier);
    while (run->visit > 0) {
        while (run->event > 0 && events[run->event - 1].time == run->visit) {
            lo_event_unapply(q, &events[--run->event], run->rows);
            LO_TRY(lo_pace(ctx, &done, cost_of(&events[run->event])));
        }
        lo_visit visit = chase->tour->visits[--run->visit];
        uint32_t row = chase->row_of[visit.result];
        if (row == LO_NONE)
            continue;
        size_t count = weigh_visit(run, visit, lo_residue(q, run->rows, row), weights);
        lo_residue_set(q, run->rows, row, 0);
        LO_TRY(lo_pace(ctx, &done, 4 * count + 4));
    }
    return LO_OK;
}

/* Presses a visit's forced button, which was zero, so that its light changes by so much. */
static size_t force(const replay *run, lo_visit visit, unsigned change, uint8_t *values)
{
    size_t count = lo_wiring_equation(run->chase->wiring, visit.light, run->buttons);
    const uint8_t *steps = lo_wiring_steps(run->chase->wiring, visit.light);
    unsigned sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[run->buttons[i]] * (steps ? steps[i] : 1U);
    if (visit.result < run->chase->wiring->buttons)
        values[visit.result] = (uint8_t)result_of(run, visit, steps, count, change, sum);
    return count;
}

/* Marks the visits that a button's lights have. */
static void mark_lights(const lo_sparse_chase *chase, uint32_t button, uint64_t *pending)
{
    uint32_t lights[LO_MAX_OFFSETS];
    for (size_t i = lo_stencil_neighbours(chase->wiring, button, LO_BUTTONS_TO_LIGHTS, LO_NO_LIGHT,
                                          lights);
         i-- > 0;) {
        uint32_t visit = chase->visit_of[lights[i]];
        pending[visit / 64] |= (uint64_t)1 << visit % 64;
    }
}

/* Many quiet patterns are small: the chase can stop once no pressed button has a light to come.
 * With `pending` it makes only the visits that one reaches. Returns a range that holds them. */
static lo_range force_quiet(const replay *run, lo_range visits, uint64_t *pending, uint8_t *values)
{
    const lo_tour tour = *run->chase->tour;
    lo_range pressed = pending ? (lo_range){UINT32_MAX, 0} : (lo_range){0, UINT32_MAX};
    for (uint32_t at = visits.first; at < visits.end; at++) {
        if (pending && !lo_bit(pending, at)) {
            at |= pending[at / 64] >> at % 64 ? 0 : 63;
            continue;
        }
        size_t count = force(run, tour.visits[at], 0, values);
        for (size_t i = 0; (pending || visits.end < tour.count) && i < count; i++) {
            uint32_t button = run->buttons[i];
            if (!values[button])
                continue;
            visits.end = (uint32_t)lo_most(visits.end, tour.last_use[button] + 1);
            pressed = (lo_range){(uint32_t)lo_least(pressed.first, button),
                                 (uint32_t)lo_most(pressed.end, button + 1)};
            if (pending && tour.last_use[button] > at)
                mark_lights(run->chase, button, pending);
        }
    }
    return pressed;
}

lo_status lo_sparse_chase_solve(lo_context *ctx, const lo_sparse_chase *chase,
                                const uint8_t *change, uint8_t *answer, bool *solvable)
{
    replay run;
    LO_TRY(begin(ctx, &run, chase, chase->journal.count));
    LO_FREE_AT_END(ctx, run.rows);
    run.lenient = !solvable;
    LO_TRY(run_forwards(ctx, &run, change));
    if (solvable && !(*solvable = run.multiplier == 0))
        return run_backwards(ctx, &run, answer);
    lo_journal_unwind(&chase->journal, run.shares, NULL, run.columns, answer, NULL);
    const lo_tour tour = *run.chase->tour;
    size_t done = 0;
    for (uint32_t at = 0; at < tour.count; at++) {
        size_t count = force(&run, tour.visits[at], change[tour.visits[at].light], answer);
        LO_TRY(lo_pace(ctx, &done, count + 4));
    }
    return LO_OK;
}

lo_status lo_sparse_chase_quiet(lo_context *ctx, const lo_sparse_chase *chase,
                                const uint8_t *digits, uint8_t *pattern, lo_range *pressed)
{
    replay run;
    LO_TRY(begin(ctx, &run, chase, 0));
    LO_FREE_AT_END(ctx, run.rows);
    uint64_t *pending = NULL;
    LO_FREE_AT_END(ctx, pending);
    if (chase->visit_of &&
        !(pending = lo_alloc_zeroed(ctx, lo_words_for(chase->tour->count), sizeof *pending)))
        return LO_NO_MEMORY;
    lo_range born = lo_journal_unwind(&chase->journal, NULL, digits, run.columns, pattern, pending);
    *pressed = force_quiet(&run, born, pending, pattern);
    return LO_OK;
}
