#include "search/driver/methods.h"

#include "search/basis.h"
#include "search/binary/binary.h"
#include "search/driver/tiles.h"
#include "search/halves/halves.h"
#include "search/trellis/trellis.h"

/* ---- When they apply ---- */

static bool two_states(const lo_visit *v)
{
    return v->searcher->board->states == 2;
}

static size_t generators(const lo_visit *v)
{
    return v->component ? v->component->generator_count : v->searcher->goal->quiet->generators;
}

static bool on_board(const lo_visit *v)
{
    return !v->component && two_states(v);
}

static bool on_bits(const lo_visit *v)
{
    return v->component && two_states(v);
}

static bool on_bytes(const lo_visit *v)
{
    return v->component && !two_states(v);
}

static bool on_many(const lo_visit *v)
{
    return v->component && v->component->solutions > LO_FEW_SOLUTIONS;
}

static bool can_enumerate_bits(const lo_visit *v)
{
    return two_states(v) &&
           generators(v) <= (v->component ? LO_INDEX_BITS - 1 : LO_ENUMERATED_AT_LAST);
}

static bool are_more_than_few(const lo_visit *v)
{
    size_t few =
        v->component || !lo_board_is_large(v->searcher) ? LO_ENUMERATED : LO_ENUMERATED_IF_LARGE;
    return two_states(v) && generators(v) > few;
}

static bool can_score(const lo_visit *v)
{
    return are_more_than_few(v) && generators(v) <= LO_INDEX_BITS;
}

/* The whole board has no rounds, so a hopeless join there would shut out the other methods. */
static bool can_join(const lo_visit *v)
{
    return are_more_than_few(v) && generators(v) <= (v->component ? LO_MAX_DIGITS : LO_INDEX_BITS);
}

static bool can_double(const lo_visit *v)
{
    return on_bytes(v) && v->searcher->board->states % 2 == 0;
}

static bool can_halve(const lo_visit *v)
{
    return on_many(v) && generators(v) <= LO_MOST_HALVED_GENERATORS &&
           v->component->cells <= LO_MOST_HALVED_CELLS;
}

static bool can_plant(const lo_visit *v)
{
    return on_many(v) && two_states(v);
}

static bool has_wires(const lo_visit *v)
{
    return on_many(v) && lo_trellis_applies(v->searcher, v->component);
}

static bool can_form_teams(const lo_visit *v)
{
    return on_bytes(v) && lo_teams_apply(v->searcher);
}

static bool can_branch(const lo_visit *v)
{
    return on_many(v) && lo_radices_are_exact(v->searcher);
}

static bool can_tile(const lo_visit *v)
{
    const lo_board *board = v->searcher->board;
    return on_many(v) && !v->searcher->in_branch && board->rows >= 4 && board->cols >= 4;
}

/* ---- Each in the terms of its own folder ---- */

#define ESTIMATE(name, ...)                                                                        \
    static lo_ending estimate_##name(lo_visit *v, double *work)                                    \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define RUN(name, ...)                                                                             \
    static lo_ending run_##name(lo_visit *v, __attribute__((unused)) uint64_t work)                \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }

// clang-format off
ESTIMATE(bit_enumeration,  lo_estimate_enumeration(&v->sheet, work))
ESTIMATE(bit_transform,    lo_estimate_transform(&v->sheet, v->budget, work))
ESTIMATE(join,             lo_estimate_join(&v->sheet, v->budget, work))
ESTIMATE(byte_enumeration, lo_estimate_odometer(&v->coset, work))
ESTIMATE(byte_transform,   lo_estimate_coset_transform(&v->coset, v->budget, work))
ESTIMATE(doubles,          lo_estimate_doubles(&v->coset, v->budget, work))
ESTIMATE(halves,           lo_estimate_halves(v->searcher, v->component, v->budget, work))
ESTIMATE(tree,             lo_estimate_tree(&v->sheet, v->budget, work))
ESTIMATE(trellis,          lo_estimate_trellis(v->searcher, v->component, v->budget, work))

RUN(bit_enumeration,  lo_prove_by_enumeration(&v->sheet))
RUN(bit_transform,    lo_prove_by_transform(&v->sheet))
RUN(join,             lo_prove_by_join(&v->sheet))
RUN(byte_enumeration, lo_prove_by_odometer(&v->coset))
RUN(byte_transform,   lo_prove_by_coset_transform(&v->coset))
RUN(doubles,          lo_prove_by_doubles(&v->coset))
RUN(halves,           lo_prove_by_halves(v->searcher, v->component, work))
RUN(tree,             lo_prove_by_tree(&v->sheet))
RUN(trellis,          lo_prove_by_trellis(v->searcher, v->component, work))
RUN(descent,          lo_descend(v->searcher, LO_FIRST_STEPS))
RUN(samples,          lo_search_samples(v->searcher, lo_coset_allowance(v->searcher->ctx)))
RUN(branches,         lo_search_branches(v->searcher, v->component, v->round, work))
RUN(teams,            lo_coset_join(&v->coset, work))
RUN(bit_sets,         lo_try_information_sets(&v->sheet, work))
RUN(byte_sets,        lo_coset_raise_bound(&v->coset, work))
RUN(layers,           lo_search_layers(v->searcher, v->component, work))
RUN(tiles,            lo_bound_by_tiles(v->searcher, v->component, work))
RUN(bit_moves,        lo_try_local_search(&v->sheet, work))
RUN(byte_moves,       lo_coset_search_locally(&v->coset, work))

enum { PROOF = LO_PROOF_ALLOWANCE };

/* Estimates that are cheap to make come first. Local search comes last: once even that is of no
 * use, the component is given up. */
const lo_method lo_methods[] = {
    /* name              applies             estimate                   run                   share */
    {"enumeration",      can_enumerate_bits, estimate_bit_enumeration,  run_bit_enumeration,  PROOF},
    {"enumeration",      on_bytes,           estimate_byte_enumeration, run_byte_enumeration, PROOF},
    {"transform",        can_score,          estimate_bit_transform,    run_bit_transform,    PROOF},
    {"transform",        on_bytes,           estimate_byte_transform,   run_byte_transform,   PROOF},
    {"join",             can_join,           estimate_join,             run_join,             PROOF},
    {"doubles",          can_double,         estimate_doubles,          run_doubles,          PROOF},
    {"halves",           can_halve,          estimate_halves,           run_halves,           PROOF},
    {"tree",             can_plant,          estimate_tree,             run_tree,             PROOF},
    {"trellis",          has_wires,          estimate_trellis,          run_trellis,          PROOF},

    {"descent",          on_board,           NULL,                      run_descent,          1},
    {"samples",          on_board,           NULL,                      run_samples,          1},
    {"branches",         can_branch,         NULL,                      run_branches,         1},
    {"teams",            can_form_teams,     NULL,                      run_teams,            8},
    {"information sets", on_bits,            NULL,                      run_bit_sets,         1},
    {"information sets", on_bytes,           NULL,                      run_byte_sets,        0.33},
    {"layers",           has_wires,          NULL,                      run_layers,           4},
    {"tiles",            can_tile,           NULL,                      run_tiles,            0.5},
    {"local search",     on_bits,            NULL,                      run_bit_moves,        1},
    {"local search",     on_bytes,           NULL,                      run_byte_moves,       0.17}};
// clang-format on

const size_t lo_method_count = LO_COUNT_OF(lo_methods);

_Static_assert(LO_COUNT_OF(lo_methods) <= LO_MOST_METHODS, "a component has a record of each");

static bool switched_off[LO_COUNT_OF(lo_methods)];

bool lo_switch_method(const char *name, bool on)
{
    bool known = false;
    for (size_t i = 0; i < lo_method_count; i++)
        if (strcmp(lo_methods[i].name, name) == 0) {
            switched_off[i] = !on;
            known = true;
        }
    return known;
}

bool lo_method_is_on(size_t index)
{
    return !switched_off[index];
}
