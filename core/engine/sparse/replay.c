/* The chase with numbers. Forwards, it finds the constant of every row and meets any contradiction.
 * The journal, unwound, then gives the free buttons, and a plain chase gives the others.
 *
 * A contradiction is a row with a constant but no symbol. Its constant is a linear function of the
 * change that no press alters: a certificate, whose weights come from running the pass backwards.
 */
#include "engine/sparse/bounds.h"
#include "engine/sparse/chase.h"

#include <string.h>

typedef struct {
    const lo_sparse_chase *chase;
    uint64_t *rows, *slots; /* one block, with the two below */
    uint32_t *buttons;
    uint8_t *shares;

    /* Where the forward pass stopped: before this step and this event. */
    uint32_t step;
    size_t event;
    unsigned multiplier; /* of the contradiction, or 0 */
    uint32_t row;        /* LO_NONE if the step is itself the contradiction */
} replay;

static lo_status begin(lo_context *ctx, replay *run, const lo_sparse_chase *chase)
{
    const lo_journal *journal = &chase->journal;
    size_t rows = lo_residues_words(journal->q, journal->rows);
    size_t slots = lo_residues_words(journal->q, journal->slots);
    size_t longest = chase->wiring->longest;
    *run = (replay){.chase = chase};
    run->rows = lo_alloc_zeroed(ctx, 8 * (rows + slots) + 4 * longest + journal->count, 1);
    if (!run->rows)
        return LO_NO_MEMORY;
    run->slots = run->rows + rows;
    run->buttons = (uint32_t *)(run->slots + slots);
    run->shares = (uint8_t *)(run->buttons + longest);
    return LO_OK;
}

static size_t cost_of(const lo_event *event)
{
    return 8 + event->column_words;
}

static lo_status run_forwards(lo_context *ctx, replay *run, const uint8_t *change)
{
    const lo_sparse_chase chase = *run->chase;
    unsigned q = chase.journal.q;
    size_t done = 0;
    for (;; run->step++) {
        for (; run->event < chase.journal.count; run->event++) {
            const lo_event *event = &chase.journal.events[run->event];
            if (event->time > run->step)
                break;
            run->row = event->row;
            run->multiplier = lo_event_apply(q, event, run->rows, &run->shares[run->event]);
            if (run->multiplier)
                return LO_OK;
            LO_TRY(lo_pace(ctx, &done, cost_of(event)));
        }
        if (run->step == chase.route->count)
            return LO_OK;
        lo_step step = chase.route->steps[run->step];
        size_t count = lo_wiring_equation(chase.wiring, step.light, run->buttons);
        unsigned sum = 0;
        for (size_t i = 0; i < count; i++)
            if (run->buttons[i] != step.result)
                sum += lo_residue(q, run->rows, chase.row_of[run->buttons[i]]);
        unsigned value = lo_minus(q, change[step.light], sum);
        run->row = chase.row_of[step.result];
        if (run->row != LO_NONE) {
            lo_residue_set(q, run->rows, run->row, value);
        } else if (value != 0) {
            run->multiplier = 1;
            return LO_OK;
        }
        LO_TRY(lo_pace(ctx, &done, 2 * count + 4));
    }
}

/* Gives a step's light its weight, and takes as much from each row that the step read. */
static size_t weigh_step(replay *run, lo_step step, unsigned weight, uint8_t *weights)
{
    const lo_sparse_chase *chase = run->chase;
    unsigned q = chase->journal.q;
    size_t count = weight ? lo_wiring_equation(chase->wiring, step.light, run->buttons) : 0;
    weights[step.light] = (uint8_t)weight;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = chase->row_of[run->buttons[i]];
        lo_residue_set(q, run->rows, row, lo_minus(q, lo_residue(q, run->rows, row), weight));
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
        weigh_step(run, chase->route->steps[run->step], 1, weights);
    else
        lo_residue_set(q, run->rows, run->row, run->multiplier);
    while (run->step > 0) {
        while (run->event > 0 && events[run->event - 1].time == run->step) {
            lo_event_unapply(q, &events[--run->event], run->rows);
            LO_TRY(lo_pace(ctx, &done, cost_of(&events[run->event])));
        }
        lo_step step = chase->route->steps[--run->step];
        uint32_t row = chase->row_of[step.result];
        if (row == LO_NONE)
            continue;
        size_t count = weigh_step(run, step, lo_residue(q, run->rows, row), weights);
        lo_residue_set(q, run->rows, row, 0);
        LO_TRY(lo_pace(ctx, &done, 4 * count + 4));
    }
    return LO_OK;
}

/* Presses a step's forced button, which was zero, so that its light changes by so much. */
static size_t force(const replay *run, lo_step step, unsigned change, uint8_t *values)
{
    size_t count = lo_wiring_equation(run->chase->wiring, step.light, run->buttons);
    unsigned sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[run->buttons[i]];
    if (step.result < run->chase->wiring->buttons)
        values[step.result] = (uint8_t)lo_minus(run->chase->journal.q, change, sum);
    return count;
}

static lo_status force_all(lo_context *ctx, const replay *run, const uint8_t *change,
                           uint8_t *values)
{
    const lo_route route = *run->chase->route;
    size_t done = 0;
    for (uint32_t at = 0; at < route.count; at++) {
        size_t count = force(run, route.steps[at], change[route.steps[at].light], values);
        LO_TRY(lo_pace(ctx, &done, count + 4));
    }
    return LO_OK;
}

/* Many quiet patterns are small: the chase can stop once no pressed button has a light to come. */
static void force_quiet(const replay *run, lo_span steps, uint8_t *values)
{
    const lo_route route = *run->chase->route;
    for (uint32_t at = steps.first; at < steps.end; at++) {
        size_t count = force(run, route.steps[at], 0, values);
        for (size_t i = 0; steps.end < route.count && i < count; i++) {
            uint32_t end = values[run->buttons[i]] ? route.last_use[run->buttons[i]] + 1 : 0;
            steps.end = end > steps.end ? end : steps.end;
        }
    }
}

lo_status lo_sparse_chase_solve(lo_context *ctx, const lo_sparse_chase *chase,
                                const uint8_t *change, uint8_t *answer, bool *solvable)
{
    replay run;
    LO_TRY(begin(ctx, &run, chase));
    lo_status status = run_forwards(ctx, &run, change);
    *solvable = run.multiplier == 0;
    if (status == LO_OK && *solvable) {
        lo_journal_unwind(&chase->journal, run.shares, NULL, run.slots, answer);
        status = force_all(ctx, &run, change, answer);
    } else if (status == LO_OK) {
        status = run_backwards(ctx, &run, answer);
    }
    lo_free(ctx, run.rows);
    return status;
}

lo_status lo_sparse_chase_quiet(lo_context *ctx, const lo_sparse_chase *chase,
                                const uint8_t *digits, uint8_t *pattern)
{
    replay run;
    LO_TRY(begin(ctx, &run, chase));
    force_quiet(&run, lo_journal_unwind(&chase->journal, NULL, digits, run.slots, pattern),
                pattern);
    lo_free(ctx, run.rows);
    return LO_OK;
}
