/* The ring's closed forms and rules, and its engine. */
#include "engine/ring/ring.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "engine/engine.h"

lo_ring_facts lo_ring_describe(const lo_ring *ring)
{
    uint64_t n = ring->n, k = ring->k;
    lo_ring_facts facts = {.defined = true, .gcd = lo_ring_classes(ring)};
    facts.all_on_solvable = ring->line ? facts.gcd == k : lo_ring_classes_pair_up(ring);
    facts.all_on_presses = facts.all_on_solvable ? n / facts.gcd : 0;
    /* On any other line, just two buttons reach the second light. */
    facts.press_all_solves = ring->line ? k == 1 || k == n : k % 2 == 1;
    facts.press_all_minimal = facts.press_all_solves && (ring->line || facts.gcd == 1);
    return facts;
}

/* Generator i is class i, together with the last class where they pair up. */
static lo_status add_quiet(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                           lo_board *presses)
{
    const lo_ring *ring = space->owner;
    lo_board pattern;
    LO_TRY(lo_board_init(ctx, &pattern, 1, ring->n, 2));
    for (size_t i = 0; i < space->generators; i++)
        pattern.words[i / 64] |= (uint64_t)digits[i] << (i % 64);
    if (lo_ring_classes_pair_up(ring) && lo_board_sum(&pattern) % 2)
        lo_bit_flip(pattern.words, space->generators);
    lo_bits_accumulate(pattern.words, ring->n, lo_ring_classes(ring));
    lo_board_add(presses, &pattern, 1);
    lo_board_clear(ctx, &pattern);
    return LO_OK;
}

static lo_status ring_open(lo_context *ctx, lo_system *system)
{
    (void)ctx;
    const lo_ring *ring = &system->shape->ring;
    uint64_t nullity = ring->line ? 0 : lo_ring_classes(ring) - lo_ring_classes_pair_up(ring);
    system->lights = ring->n;
    system->buttons = ring->line ? ring->n - ring->k + 1 : ring->n;
    system->widest_press = ring->k;
    system->reachable_states = lo_count_power_of_two(system->buttons - nullity);
    system->solutions_per_state = lo_count_power_of_two(nullity);
    system->quiet = (lo_quiet_space){.generators = nullity, .add = add_quiet, .owner = ring};
    return LO_OK;
}

static void ring_close(lo_context *ctx, lo_system *system)
{
    (void)ctx;
    (void)system;
}

static lo_status ring_solve(lo_context *ctx, const lo_system *system, const lo_board *change,
                            lo_board *presses, lo_board *certificate)
{
    const lo_ring *ring = &system->shape->ring;
    return (ring->line ? lo_line_solve : lo_ring_solve)(ctx, ring, change, presses, certificate);
}

static lo_status ring_shorten(lo_context *ctx, const lo_system *system, lo_board *presses)
{
    return system->quiet.generators ? lo_ring_shorten(ctx, &system->shape->ring, presses) : LO_OK;
}

/* Each cell of `from` flips a run of k cells of `into`, starting `lead` before it. The runs are
 * laid out flat, as running sums of their two ends, and then wound round the ring. */
static lo_status add_runs(lo_context *ctx, lo_board *into, const lo_board *from, size_t k,
                          size_t lead)
{
    size_t n = from->cols;
    lo_board flat;
    LO_TRY(lo_board_init(ctx, &flat, 1, n + k, 2));
    lo_words_xor(flat.words, from->words, from->stride);
    lo_bits_xor(flat.words, k, from->words, 0, n);
    lo_bits_accumulate(flat.words, n + k, 1);
    lo_bits_xor(into->words, n - lead, flat.words, 0, lead);
    lo_bits_xor(into->words, 0, flat.words, lead, n);
    lo_bits_xor(into->words, 0, flat.words, lead + n, k - lead);
    lo_board_clear(ctx, &flat);
    return LO_OK;
}

static lo_status ring_press(lo_context *ctx, const lo_system *system, const lo_board *presses,
                            lo_board *lights)
{
    const lo_ring *ring = &system->shape->ring;
    return add_runs(ctx, lights, presses, ring->k, lo_ring_lead(ring));
}

/* The buttons that reach a light are a run too, the mirror image of a press. */
static lo_status ring_conserves(lo_context *ctx, const lo_system *system, const lo_board *weights,
                                bool *conserved)
{
    const lo_ring *ring = &system->shape->ring;
    size_t lead = lo_ring_lead(ring);
    lo_board sums;
    LO_TRY(lo_board_init(ctx, &sums, 1, ring->n, 2));
    lo_status status = add_runs(ctx, &sums, weights, ring->k, ring->k - 1 - lead);
    *conserved = lo_bits_weight(sums.words, ring->line ? lead : 0, system->buttons) == 0;
    lo_board_clear(ctx, &sums);
    return status;
}

const lo_engine lo_ring_engine = {
    .open = ring_open,
    .close = ring_close,
    .solve = ring_solve,
    .press = ring_press,
    .conserves = ring_conserves,
    .shorten = ring_shorten,
};
