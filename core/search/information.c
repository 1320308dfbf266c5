#include "search/information.h"

#include "search/walk.h"

/* Each pass lists the same disjoint sets, one press deeper than the pass before. */
struct lo_set_proof {
    uint32_t depth;
    uint32_t sets_done, cells_done; /* in this pass */
    bool has_one_set;               /* as the last pass found */
    uint64_t unseen;                /* presses that any solution not yet tried must have */
    uint64_t step_work;             /* about what the next step takes */
    uint64_t credit;                /* work that the proof was given and has not used */
    size_t count;
    uint32_t cells[]; /* the sets' own cells in turn, and then the rest in a random order */
};

typedef struct {
    lo_searcher *searcher;
    lo_component *component;
    lo_set_proof *proof;
    lo_form form;
    uint64_t *point;
    uint32_t *candidates; /* for pivots, in the order that they are tried */
} prover;

/* ---- Listing one set ---- */

typedef struct {
    lo_walk walk;
    lo_searcher *searcher;
    lo_board *best;
    uint64_t enough; /* a solution with no more presses ends the walk */
} light_walk;

static lo_ending offer_point(lo_walk *walk, uint64_t on_pivots)
{
    const light_walk *own = (light_walk *)walk;
    lo_board solution = *own->best;
    solution.words = walk->point;
    (void)on_pivots;
    lo_tariff of_presses = {.turn_presses = own->searcher->tariff.turn_presses};
    uint64_t presses = lo_board_price(&of_presses, &solution).presses;
    own->searcher->spent += of_presses.turn_presses ? solution.cols : 0;
    if (presses <= walk->most_presses) {
        lo_offer(own->searcher, own->best, &solution);
        walk->most_presses = lo_most_presses(own->searcher);
    }
    return presses <= own->enough ? LO_FOUND : LO_FINISHED;
}

static lo_ending offer_until(const lo_form *form, lo_component *component, uint64_t *point,
                             uint64_t limit, uint64_t enough)
{
    light_walk own = {{point, lo_most_presses(form->searcher), offer_point},
                      form->searcher,
                      &component->best,
                      enough};
    lo_ending ending = lo_form_walk(form, &own.walk, limit);
    return ending == LO_FOUND ? LO_FINISHED : ending;
}

lo_ending lo_offer_light(const lo_form *form, lo_component *component, uint64_t *point,
                         uint64_t limit)
{
    return offer_until(form, component, point, limit, 0);
}

/* ---- Choosing the sets ---- */

lo_ending lo_shuffle_cells(lo_searcher *searcher, uint32_t *cells, size_t count)
{
    for (size_t i = count; i > 1; i--) {
        size_t other = lo_random_index(&searcher->random, i);
        uint32_t held = cells[i - 1];
        cells[i - 1] = cells[other];
        cells[other] = held;
        LO_TRY(lo_spend(searcher, 8));
    }
    return LO_FINISHED;
}

size_t lo_set_proof_size(const lo_component *component)
{
    return sizeof(lo_set_proof) + lo_least(component->cells, LO_MOST_SET_CELLS) * sizeof(uint32_t);
}

/* Of a very large component it takes one cell at random from each of so many equal stretches. */
static lo_ending begin_proof(lo_searcher *searcher, size_t cells, lo_set_proof *proof)
{
    size_t count = lo_least(cells, LO_MOST_SET_CELLS);
    *proof = (lo_set_proof){.depth = 1, .count = count};
    for (size_t i = 0; i < count; i++) {
        size_t offset = count < cells ? lo_random_index(&searcher->random, cells / count) : 0;
        proof->cells[i] = (uint32_t)((count < cells ? (uint64_t)i * cells / count : i) + offset);
        LO_TRY(lo_spend(searcher, 2));
    }
    return lo_shuffle_cells(searcher, proof->cells, count);
}

static lo_ending pivot_on(prover *p, const uint32_t *cells, size_t count)
{
    bool complete = false;
    LO_TRY(lo_form_echelon(&p->form, cells, count, &complete));
    return complete || count == p->component->cells ? LO_FINISHED : LO_NO_USE;
}

/* Pivots on cells that no earlier set of this pass has, as far as there are any. Those come first
 * among the rows, and `own` counts them. */
static lo_ending choose_set(prover *p, size_t *own)
{
    const lo_set_proof *proof = p->proof;
    size_t done = proof->cells_done, fresh = proof->count - done;
    memcpy(p->candidates, proof->cells + done, fresh * sizeof(uint32_t));
    memcpy(p->candidates + fresh, proof->cells, done * sizeof(uint32_t));
    LO_TRY(pivot_on(p, p->candidates, proof->count));
    *own = 0;
    for (size_t i = 0; i < fresh && *own < p->form.rows; i++)
        *own += p->candidates[i] == p->form.pivots[*own].column;
    return lo_spend(p->searcher, proof->count / 8);
}

/* Moves the set's own cells before the rest, so that every later pass picks them again. */
static void claim_set(const prover *p, size_t own)
{
    uint32_t *cells = p->proof->cells + p->proof->cells_done;
    for (size_t row = 0, at = 0; row < own; row++, at++) {
        while (cells[at] != p->form.pivots[row].column)
            at++;
        cells[at] = cells[row];
        cells[row] = p->form.pivots[row].column;
    }
    p->proof->cells_done += (uint32_t)own;
    p->proof->sets_done++;
}

/* ---- The proof ---- */

static void end_pass(const prover *p)
{
    lo_set_proof *proof = p->proof;
    proof->has_one_set = proof->sets_done == 1;
    proof->sets_done = proof->cells_done = 0;
    proof->depth++;
    proof->step_work *= 1 + p->component->generator_count / proof->depth;
}

static lo_ending try_next_set(prover *p)
{
    lo_searcher *searcher = p->searcher;
    lo_set_proof *proof = p->proof;
    size_t own = 0, most_on_a_cell = p->form.matrix.q - 1;
    LO_TRY(choose_set(p, &own));
    size_t on_borrowed = (p->form.rows - own) * most_on_a_cell;
    if (own == 0 || on_borrowed > proof->depth) {
        end_pass(p);
        return LO_FINISHED;
    }
    uint64_t before = searcher->spent;
    LO_TRY(lo_offer_light(&p->form, p->component, p->point, proof->depth));
    proof->step_work = searcher->spent - before;
    claim_set(p, own);
    proof->unseen += proof->depth == 1 ? 2 - on_borrowed : 1;
    lo_prove_presses(searcher, proof->unseen);
    if (proof->depth >= p->form.rows * most_on_a_cell)
        lo_settle(searcher);
    return LO_FINISHED;
}

/* With a single set, listing solutions in reading order finds the first of the shortest sooner than
 * raising the bound past them does. That has no budget, so it waits if ties are not asked for. */
static bool should_break_tie(const prover *p)
{
    const lo_searcher *searcher = p->searcher;
    return p->proof->has_one_set && p->proof->unseen == searcher->found.price.presses &&
           !searcher->tariff.costs && !searcher->goal->to_beat;
}

static lo_ending break_tie(prover *p)
{
    uint64_t fewest = p->searcher->found.price.presses;
    LO_TRY(pivot_on(p, NULL, p->component->cells));
    LO_TRY(offer_until(&p->form, p->component, p->point, fewest, fewest));
    lo_settle(p->searcher);
    return LO_FINISHED;
}

static bool can_step(const lo_searcher *searcher, const lo_set_proof *proof)
{
    return !searcher->found.settled && proof->step_work < proof->credit;
}

static lo_ending take_steps(lo_searcher *searcher, lo_component *component, lo_set_proof *proof)
{
    prover p = {searcher, component, .proof = proof};
    LO_FREE_AT_END(searcher->ctx, p.form.matrix.base);
    LO_TRY(lo_form_of_component(&p.form, searcher, component));
    if (lo_radices_are_exact(searcher)) { /* then an echelon form knows when it is complete */
        p.form.primes = 0;
        for (size_t i = 0; i < component->generator_count; i++)
            p.form.primes += lo_prime_count(component->generators[i].radix);
    }
    LO_WORKSPACE(searcher->ctx, uint64_t, point, p.form.matrix.words);
    LO_WORKSPACE(searcher->ctx, uint32_t, candidates, proof->count);
    p.point = memcpy(point, component->best.words, 8 * component->best.stride);
    p.candidates = candidates;
    while (can_step(searcher, proof)) {
        uint64_t before = searcher->spent;
        LO_TRY(should_break_tie(&p) ? break_tie(&p) : try_next_set(&p));
        proof->credit -= lo_least(proof->credit, searcher->spent - before);
    }
    return LO_FINISHED;
}

lo_ending lo_search_information_sets(lo_searcher *searcher, lo_component *component,
                                     lo_set_proof *proof, uint64_t budget)
{
    if (proof->depth == 0)
        LO_TRY(begin_proof(searcher, component->cells, proof));
    proof->credit += proof->depth == 1 ? 2 * budget : budget; /* more while it finds its sets */
    lo_prove_presses(searcher, proof->unseen); /* a better solution may be under it by now */
    return can_step(searcher, proof) ? take_steps(searcher, component, proof) : LO_FINISHED;
}
