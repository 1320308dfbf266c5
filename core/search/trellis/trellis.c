/* Shares a budget among the steps: finding a lineup, filling tables, balancing, and sweeping. */
#include "search/trellis/trellis.h"

#include "search/trellis/plan.h"

#include <float.h>

enum {
    MOST_CELLS = 1 << 15,
    MOST_LIGHTS = 1 << 14,
    LEAST_BEAM = 16,
    MOST_BEAM_BYTES = 256 << 20,
    LAST_ORDER_BUDGET = 1 << 24, /* a longer search seldom finds a narrower lineup */
    BALANCINGS = 12,             /* about so many must fit the budget */
    WIDEST_GAP = 16, /* in average presses, from bound to cost, that a beam may yet close */
    LEAST_GAIN = 16  /* in shares, for which another balancing is worth its work */
};

/* The best lineup so far. */
typedef struct {
    double states;      /* at all its places together, as one layer */
    lo_layer_size size; /* of that layer */
    uint64_t budget;    /* of the last search for a lineup */
    uint32_t cells[];
} notes;

/* A component's checks in some lineup, with the spans of all its lights. */
typedef struct {
    lo_searcher *searcher;
    lo_component *component;
    lo_checks checks;
    lo_lineup lineup;
    lo_spans spans;
    lo_trellis trellis;
} desk;

static lo_ending with_desk(lo_searcher *searcher, lo_component *component, uint64_t budget,
                           lo_ending (*work)(desk *d, uint64_t budget))
{
    desk d = {searcher, .component = component};
    d.trellis = (lo_trellis){searcher, component, &d.lineup, .spans = &d.spans};
    lo_ending ending = lo_checks_init(searcher, component, &d.checks);
    if (ending == LO_FINISHED)
        ending = work(&d, budget);
    lo_trellis_clear(&d.trellis);
    lo_spans_clear(searcher->ctx, &d.spans);
    lo_free(searcher->ctx, d.lineup.cell_at);
    lo_checks_clear(searcher->ctx, &d.checks);
    return ending;
}

/* A key must fit its 63 bits, even for the dearest solution. */
bool lo_trellis_applies(const lo_searcher *searcher, const lo_component *component)
{
    double states = searcher->board->states, presses = (double)component->cells * states;
    return searcher->goal->wires && component->cells <= MOST_CELLS &&
           (double)component->tariff.total * states * presses < 0x1p56;
}

/* ---- The lineup ---- */

static lo_ending arrange(desk *d, const uint32_t *cells)
{
    lo_free(d->searcher->ctx, d->lineup.cell_at);
    lo_spans_clear(d->searcher->ctx, &d->spans);
    LO_TRY(lo_line_up(d->searcher, &d->checks, cells, &d->lineup));
    return lo_find_spans(d->searcher, &d->lineup, NULL, 0, &d->spans);
}

static lo_ending count_states(const desk *d, double *total)
{
    size_t places = d->lineup.places;
    LO_WORKSPACE(d->searcher->ctx, double, factors, places + 1);
    for (size_t place = 0; place <= places; place++)
        factors[place] = 1;
    for (const lo_span *span = d->spans.list; span < d->spans.list + d->spans.count; span++) {
        factors[span->start] *= span->radix;
        factors[span->end + 1] /= span->radix;
    }
    double states = 1;
    for (size_t place = 0; place < places && states < 1e200; place++)
        *total += states *= factors[place];
    return LO_FINISHED;
}

static lo_ending consider(desk *d, const uint32_t *cells)
{
    notes *best = d->component->trellis_notes;
    double states = 0;
    LO_TRY(arrange(d, cells));
    LO_TRY(count_states(d, &states));
    if (states >= best->states)
        return LO_FINISHED;
    best->states = states;
    memcpy(best->cells, cells, d->checks.cells * sizeof *cells);
    return lo_measure_layer(d->searcher, &d->spans, &best->size);
}

/* The first lineup is found in haste, since that is often narrow enough. */
static lo_ending improve_lineup(desk *d, uint64_t budget)
{
    const notes *best = d->component->trellis_notes;
    uint64_t each = best->states == DBL_MAX ? 0 : budget / LO_GUIDES;
    if (d->checks.lights > MOST_LIGHTS)
        return LO_NO_USE;
    LO_WORKSPACE(d->searcher->ctx, uint32_t, cells, d->checks.cells);
    for (lo_guide guide = 0; guide < LO_GUIDES && best->size.work > 8 * (double)budget; guide++) {
        LO_TRY(lo_find_order(d->searcher, &d->checks, guide, each, cells));
        LO_TRY(consider(d, cells));
    }
    return LO_FINISHED;
}

/* A guess at how many lights a lineup keeps open, as if the board were square. */
static uint64_t likely_open(const lo_searcher *searcher, const lo_component *component)
{
    const lo_board *board = searcher->board;
    uint64_t side = (uint64_t)1 << (lo_highest_bit(component->cells) + 1) / 2;
    uint64_t reach = searcher->goal->wires->links / (board->rows * board->cols);
    return lo_least(side * lo_most(reach, 1), component->cells);
}

/* About the work of finding a lineup and its spans. Where quiet patterns are few, spans are long,
 * and each column changes most of those that are open. */
static uint64_t planning_work(const lo_searcher *searcher, const lo_component *component)
{
    const lo_wires *wires = searcher->goal->wires;
    uint64_t cells = component->cells,
             words = lo_residues_words(searcher->board->states, component->cells);
    uint64_t each = 8 * component->generator_count < cells ? 30 + words / 4 : 4;
    return cells * (400 + each * likely_open(searcher, component)) +
           (wires->lights_of.first ? 0 : 4 * wires->links);
}

/* Finds a first lineup once that fits the budget, and a better one as budgets grow. */
static lo_ending find_lineup(lo_searcher *searcher, lo_component *component, uint64_t budget)
{
    notes *best = component->trellis_notes;
    if (!best) {
        if (planning_work(searcher, component) > budget)
            return LO_OVER_BUDGET;
        best = lo_alloc(searcher->ctx, sizeof *best + component->cells * sizeof *best->cells, 1);
        if (!best)
            return LO_NO_ROOM;
        *best = (notes){DBL_MAX, .size.work = DBL_MAX};
        component->trellis_notes = best;
    }
    bool is_worth_it = budget >= 4 * best->budget && best->budget < LAST_ORDER_BUDGET &&
                       best->size.work > 8 * (double)budget;
    if (best->states < DBL_MAX && !is_worth_it)
        return LO_FINISHED;
    best->budget = budget;
    return with_desk(searcher, component, budget, improve_lineup);
}

/* ---- One layer ---- */

lo_ending lo_estimate_trellis(lo_searcher *searcher, lo_component *component, uint64_t budget,
                              double *work)
{
    if (!component->trellis_notes && *work < 8 * (double)planning_work(searcher, component))
        return LO_FINISHED;
    if (*work > 32 * (double)budget || !component->trellis_notes)
        LO_TRY(find_lineup(searcher, component, budget));
    const notes *best = component->trellis_notes;
    if (best->size.bytes < lo_memory_left(searcher->ctx) / 4 * 3)
        lo_lower_work(work, best->size.work);
    return LO_FINISHED;
}

static size_t widest_beam(const lo_trellis *t)
{
    return lo_least(lo_memory_left(t->searcher->ctx) / 2, MOST_BEAM_BYTES) / lo_sweep_bytes(t) + 1;
}

/* Exact tables lead straight to the best price, so only ties can overfill the beam. */
static lo_ending prove(desk *d, uint64_t allowance)
{
    const notes *best = d->component->trellis_notes;
    lo_trellis *t = &d->trellis;
    uint64_t end = d->searcher->spent + 2 * allowance;
    LO_TRY(arrange(d, best->cells));
    LO_TRY(lo_trellis_open(t, SIZE_MAX, false));
    uint64_t beam = LEAST_BEAM + (uint64_t)(best->size.work / 16) / lo_sweep_work(t);
    for (size_t widest = widest_beam(t); d->searcher->spent < end; beam *= 16) {
        int64_t bound = 0;
        LO_TRY(lo_trellis_fill(t, &bound));
        LO_TRY(lo_trellis_sweep(t, bound, lo_least(beam, widest)));
        if (d->searcher->found.settled)
            return LO_FINISHED;
        if (beam >= widest)
            return lo_refuse_room(d->searcher->ctx);
    }
    return LO_OVER_BUDGET;
}

lo_ending lo_prove_by_trellis(lo_searcher *searcher, lo_component *component, uint64_t allowance)
{
    return with_desk(searcher, component, allowance, prove);
}

/* ---- Several layers ---- */

/* The most lights that a layer can have open, if its tables are to have so many entries. */
static size_t lights_within(const desk *d, double entries)
{
    double states = d->checks.states, size = states * states * (d->checks.rises ? states : 1);
    size_t lights = 1;
    for (; size * states <= entries && 16 * size * states <= LO_MOST_STATES; size *= states)
        lights++;
    return lights;
}

static lo_ending balance_layers(const lo_trellis *t, uint64_t end, int64_t *bound)
{
    lo_searcher *searcher = t->searcher;
    for (int64_t gain = INT64_MAX; gain >> t->share_bits >= LEAST_GAIN && searcher->spent < end &&
                                   !searcher->found.settled;) {
        int64_t before = *bound;
        LO_TRY(lo_trellis_balance(t));
        LO_TRY(lo_trellis_fill(t, bound));
        gain = *bound > before ? *bound - before : 0;
    }
    return LO_FINISHED;
}

/* If one wide layer can hold most of the lights, little is lost on the rest. Otherwise narrow
 * layers do better, since they leave the time to balance them. */
static lo_ending search_layers(desk *d, uint64_t budget)
{
    const notes *best = d->component->trellis_notes;
    lo_trellis *t = &d->trellis;
    LO_TRY(arrange(d, best->cells));
    size_t wide = lights_within(d, 4 * (double)budget / (double)(d->spans.count + 1));
    size_t narrow = lights_within(d, (double)budget / BALANCINGS / (double)d->lineup.places);
    bool balances = 5 * wide < 3 * d->lineup.most_open;
    uint64_t end = d->searcher->spent + budget / 2;
    int64_t bound = 0;
    LO_TRY(lo_trellis_open(t, balances ? narrow : wide, balances));
    LO_TRY(lo_trellis_fill(t, &bound));
    LO_TRY(balances ? balance_layers(t, end, &bound) : LO_FINISHED);
    size_t beam = lo_least(budget / 2 / lo_sweep_work(t) + 1, widest_beam(t));
    LO_TRY(d->searcher->found.settled ? LO_FINISHED : lo_trellis_sweep(t, bound, beam));
    return LO_FINISHED;
}

static bool is_far_from_proof(const lo_search_outcome *found)
{
    double gap = (double)(found->price.cost - found->lower_bound);
    return gap * (double)found->price.presses > WIDEST_GAP * (double)found->price.cost;
}

/* Layers that will prove nothing must not hold up a method that will. */
lo_ending lo_search_layers(lo_searcher *searcher, lo_component *component, uint64_t budget)
{
    if (searcher->proof_is_near && is_far_from_proof(&searcher->found))
        budget /= 16;
    uint64_t states = searcher->board->states, rises = searcher->goal->wires->may_rise ? states : 1;
    uint64_t narrowest = 10 * component->cells * states * states * rises; /* one light a layer */
    uint64_t dealing =
        (uint64_t)component->cells * component->cells * likely_open(searcher, component) / 100;
    if (budget < 4 * planning_work(searcher, component) + narrowest + dealing)
        return LO_OVER_BUDGET;
    LO_TRY(find_lineup(searcher, component, budget / 4));
    return with_desk(searcher, component, budget, search_layers);
}
