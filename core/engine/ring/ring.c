/* The ring's closed forms, and its engine. */
#include "engine/ring/ring.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

static lo_ring_facts describe(const lo_ring *ring)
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
    LO_TEMPORARY_BOARD(ctx, pattern);
    LO_TRY(lo_board_init(ctx, &pattern, 1, ring->n, 2));
    for (size_t i = 0; i < space->generators; i++)
        pattern.words[i / 64] |= (uint64_t)digits[i] << (i % 64);
    if (lo_ring_classes_pair_up(ring) && lo_board_sum(&pattern) % 2)
        lo_bit_flip(pattern.words, space->generators);
    lo_bits_accumulate(pattern.words, pattern.cols, lo_ring_sizes_of(ring).classes);
    lo_board_add(presses, &pattern, 1);
    return LO_OK;
}

static lo_status ring_open(lo_context *ctx, lo_system *system)
{
    (void)ctx;
    const lo_ring *ring = &system->model->shape->ring;
    uint64_t nullity = ring->line ? 0 : lo_ring_classes(ring) - lo_ring_classes_pair_up(ring);
    system->widest_press = ring->k;
    system->ring = describe(ring);
    system->quiet = (lo_quiet_space){
        .generators = lo_least(nullity, SIZE_MAX), .add = add_quiet, .owner = ring};
    lo_system_count_binary(system, nullity);
    return LO_OK;
}

static lo_status ring_solve(lo_context *ctx, const lo_system *system, const lo_board *change,
                            lo_board *presses, lo_board *certificate)
{
    const lo_ring *ring = &system->model->shape->ring;
    return (ring->line ? lo_line_solve : lo_ring_solve)(ctx, ring, change, presses, certificate);
}

/* A press flips each class of lights equally often, and nothing else is conserved. On a line the
 * classes are those modulo k. */
static void ring_mend(const lo_system *system, const lo_board *change, lo_board *wrong)
{
    const lo_ring *ring = &system->model->shape->ring;
    lo_ring_sizes sizes = lo_ring_sizes_of(ring);
    size_t classes = ring->line ? sizes.k : sizes.classes;
    for (size_t at = 0; at < ring->n; at += classes)
        lo_bits_xor(wrong->words, 0, change->words, at, lo_least(classes, ring->n - at));
    bool all_can_flip = ring->line || lo_ring_classes_pair_up(ring);
    if (all_can_flip && 2 * lo_board_sum(wrong) > classes)
        for (size_t i = 0; i < lo_words_for(classes); i++)
            wrong->words[i] ^= lo_low_bits(classes - 64 * i);
}

const lo_engine lo_ring_engine = {.open = ring_open,
                                  .solve = ring_solve,
                                  .shorten = lo_ring_shorten,
                                  .has_closed_form = true,
                                  .count_ties = lo_ring_count_ties,
                                  .mend = ring_mend};
