/* The search with more than two states: each method against trying every choice of digits. */
#include "support.h"

#include "search/basis.h"
#include "search/driver/split.h"
#include "search/modular/coset.h"

#include <string.h>

enum { MAX_GENERATORS = 12, MAX_CELLS = 160, MAX_SOLUTIONS = 3000 };

/* A made-up quiet space, a solution in it, and its best solution. */
static struct {
    unsigned states;
    size_t cells, more_rows; /* than one */
    uint16_t radix[MAX_GENERATORS];
    uint8_t patterns[MAX_GENERATORS][MAX_CELLS];
    lo_quiet_space quiet;
    uint8_t start[MAX_CELLS], best[MAX_CELLS];
    uint64_t fewest; /* the best's cost */
    const uint32_t *costs;
    const uint8_t *turn_presses;
} space;

static void add_pattern(uint8_t *cells, size_t generator, unsigned times)
{
    for (size_t i = 0; i < space.cells; i++)
        cells[i] = (uint8_t)((cells[i] + times * space.patterns[generator][i]) % space.states);
}

static lo_status add_digits(lo_context *ctx, const lo_quiet_space *quiet, const uint8_t *digits,
                            lo_board *presses)
{
    (void)ctx;
    for (size_t i = 0; i < quiet->generators; i++)
        add_pattern(lo_board_bytes(presses, 0), i, digits[i]);
    return LO_OK;
}

static unsigned presses_of(unsigned turn)
{
    return space.turn_presses ? space.turn_presses[turn] : turn;
}

static uint64_t sum_of(const uint8_t *cells)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < space.cells; i++)
        sum += presses_of(cells[i]);
    return sum;
}

static uint64_t cost_of(const uint8_t *cells)
{
    uint64_t cost = 0;
    for (size_t i = 0; i < space.cells; i++)
        cost += (uint64_t)presses_of(cells[i]) * (space.costs ? space.costs[i] : 1);
    return cost;
}

static bool wins_tie(const uint8_t *a, const uint8_t *b)
{
    return sum_of(a) != sum_of(b) ? sum_of(a) < sum_of(b) : memcmp(a, b, space.cells) < 0;
}

/* Finds the best solution, and says whether the wanted board is a solution at all. */
static bool try_all(const uint8_t *from, size_t generator, const uint8_t *wanted)
{
    if (generator == space.quiet.generators) {
        uint64_t cost = cost_of(from);
        if (cost < space.fewest || (cost == space.fewest && wins_tie(from, space.best))) {
            space.fewest = cost;
            memcpy(space.best, from, space.cells);
        }
        return memcmp(from, wanted, space.cells) == 0;
    }
    uint8_t cells[MAX_CELLS] = {0};
    bool found = false;
    memcpy(cells, from, space.cells);
    for (unsigned digit = 0; digit < space.radix[generator]; digit++) {
        found |= try_all(cells, generator + 1, wanted);
        add_pattern(cells, generator, 1);
    }
    return found;
}

/* Adds an independent cyclic group. It is given as a chain, g then r × g, when its order splits. */
static size_t add_cycle(lo_random *random, size_t lead, size_t leads, unsigned order, size_t kinds)
{
    size_t at = space.quiet.generators++;
    unsigned unit = space.states / order, density = 1 + below(random, 4);
    for (size_t i = 0; i < kinds; i++)
        space.patterns[at][i] = (uint8_t)(i < leads                    ? (i == lead) * unit
                                          : below(random, 4) < density ? below(random, order) * unit
                                                                       : 0);
    unsigned prime = lo_least_prime(order);
    bool split = prime < order && below(random, 2);
    space.radix[at] = (uint16_t)(split ? prime : order);
    if (split) {
        space.radix[space.quiet.generators++] = (uint16_t)(order / prime);
        add_pattern(space.patterns[at + 1], at, prime);
    }
    return order;
}

/* Cells are copies of a few kinds, or of many, in random places. */
static void draw_space(lo_random *random, unsigned states)
{
    enum { LEADS = MAX_GENERATORS / 2 };
    memset(&space, 0, sizeof space);
    space.states = states;
    space.quiet = (lo_quiet_space){0, space.radix, add_digits, NULL};
    size_t kinds = LEADS + 1 + below(random, below(random, 2) ? 3 : 70);
    space.cells = kinds + (below(random, 2) ? below(random, MAX_CELLS - kinds) : 0);
    for (size_t lead = 0, solutions = 1; lead < LEADS; lead++) {
        unsigned order = states / lo_gcd(1 + below(random, states - 1), states);
        if (solutions * order <= MAX_SOLUTIONS)
            solutions *= add_cycle(random, lead, LEADS, order, kinds);
    }
    for (size_t cell = 0; cell < space.cells; cell++) {
        size_t kind = cell < kinds ? cell : below(random, kinds), place = below(random, cell + 1);
        for (size_t i = 0; i < space.quiet.generators; i++) {
            uint8_t entry = space.patterns[i][kind];
            space.patterns[i][cell] = space.patterns[i][place];
            space.patterns[i][place] = entry;
        }
    }
    unsigned density = 1 + below(random, 8);
    for (size_t cell = 0; cell < space.cells; cell++)
        space.start[cell] = (uint8_t)(below(random, 8) < density ? below(random, states) : 0);
    for (size_t i = 0; i < space.quiet.generators; i++)
        add_pattern(space.start, i, below(random, states));
    space.fewest = UINT64_MAX;
    require(try_all(space.start, 0, space.start));
}

static const unsigned moduli[] = {3, 4, 5, 6, 8, 9, 12, 16, 30, 129, 256};

static lo_board start_board(lo_context *ctx)
{
    lo_board board;
    require_ok(lo_board_init(ctx, &board, 1 + space.more_rows, space.cells / (1 + space.more_rows),
                             space.states));
    memcpy(board.words, space.start, space.cells);
    return board;
}

/* Each returns whether it could settle the component. */
typedef bool method(lo_coset *coset);

static void prepare(lo_coset *coset)
{
    require_ok(lo_coset_load(coset));
    require_ok(lo_coset_merge(coset));
    require_ok(lo_form_chain(&coset->form));
}

static bool by_odometer(lo_coset *coset)
{
    require_ok(lo_prove_by_odometer(coset));
    return true;
}

static bool by_transform(lo_coset *coset)
{
    prepare(coset);
    size_t inner = 1 + below(&coset->searcher->random, coset->form.rows);
    require_ok(lo_coset_transform(coset, inner));
    return true;
}

static bool by_doubles(lo_coset *coset)
{
    prepare(coset);
    uint64_t work = UINT64_MAX;
    size_t inner = lo_doubles_choose(coset, &work);
    if (inner > 0)
        require_ok(lo_coset_doubles(coset, inner));
    return inner > 0;
}

static bool by_join(lo_coset *coset)
{
    require(!lo_ends_search(lo_coset_join(coset, 1 << 26)));
    return coset->searcher->found.settled;
}

static bool by_information_sets(lo_coset *coset)
{
    require_ok(lo_coset_raise_bound(coset, 1 << 22));
    return coset->searcher->found.settled;
}

/* A goal with a cost to beat never lists its ties in order. Without polls it is never met. */
static bool by_outgrown_bound(lo_coset *coset)
{
    const lo_search_goal *goal = coset->searcher->goal;
    lo_search_goal with_cost_to_beat = *goal;
    with_cost_to_beat.to_beat = 1;
    coset->searcher->goal = &with_cost_to_beat;
    coset->searcher->next_poll = UINT64_MAX;
    bool settled = by_information_sets(coset);
    coset->searcher->goal = goal;
    return settled;
}

/* The last steps of a proof need not come back to a tie that an earlier one found. */
static bool by_bound_between_wanderings(lo_coset *coset)
{
    for (uint64_t step = 1; step < 200 && !coset->searcher->found.settled; step++) {
        require_ok(lo_wander(coset->searcher, coset->component));
        require_ok(lo_coset_raise_bound(coset, step * step));
    }
    return coset->searcher->found.settled;
}

static bool settles_component(method *settle, lo_searcher searcher, lo_component *component)
{
    lo_component_read(component, searcher.board, component->best.words);
    searcher.tariff = component->tariff;
    searcher.found.price = lo_board_price(&searcher.tariff, &component->best);
    lo_coset coset = {&searcher, .component = component};
    require_ok(lo_coset_open(&coset));
    bool settled = settle(&coset);
    lo_free(coset.searcher->ctx, coset.form.matrix.base);
    uint64_t presses = 0;
    for (size_t cell = 0; cell < component->cells; cell++)
        presses += presses_of(lo_board_get(&component->best, 0, cell));
    require(searcher.found.price.presses == presses);
    lo_component_write(component, component->best.words, searcher.board);
    return settled;
}

static bool settles(method *settle, uint64_t seed)
{
    lo_context ctx = {0};
    lo_board board = start_board(&ctx);
    lo_search_goal goal = {
        .quiet = &space.quiet, .costs = space.costs, .turn_presses = space.turn_presses};
    lo_searcher searcher = lo_searcher_begin(&ctx, &goal, &board);
    lo_basis basis;
    lo_components components;
    bool settled = true;
    searcher.random.state = seed;
    require_ok(lo_basis_load(&searcher, &basis, 1 << 20));
    require_ok(lo_split(&searcher, basis.generators, basis.count, &components));
    for (size_t i = 0; i < components.count; i++)
        settled &= settles_component(settle, searcher, &components.list[i]);
    require(!settled || memcmp(board.words, space.best, space.cells) == 0);
    lo_components_clear(&ctx, &components);
    lo_basis_clear(&ctx, &basis);
    lo_board_clear(&ctx, &board);
    require(ctx.memory_used == 0);
    return settled;
}

static void every_method_finds_the_first_of_the_shortest(void **state)
{
    method *const methods[] = {by_odometer,
                               by_transform,
                               by_information_sets,
                               by_outgrown_bound,
                               by_bound_between_wanderings,
                               by_doubles};
    size_t settled[COUNT_OF(methods)] = {0};
    static lo_random random = {19};
    (void)state;
    for (size_t round = 0; round < 20 * COUNT_OF(moduli); round++) {
        draw_space(&random, moduli[round % COUNT_OF(moduli)]);
        for (size_t i = 0; i < COUNT_OF(methods); i++)
            settled[i] += settles(methods[i], round);
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        require(settled[i] >= 30);
}

/* Three colours on 3×32 cells, where each class modulo 3 sees two sums of the six digits. */
static void draw_classes(lo_random *random, size_t eighths_pressed)
{
    memset(&space, 0, sizeof space);
    space.states = 3, space.cells = 96, space.more_rows = 2, space.fewest = UINT64_MAX;
    space.quiet = (lo_quiet_space){6, space.radix, add_digits, NULL};
    for (size_t cell = 0; cell < space.cells; cell++) {
        size_t row = cell / 32, kind = cell % 32 % 3;
        for (size_t i = 0; i < 2; i++) {
            unsigned times = below(random, 3);
            space.patterns[2 * kind + i][cell] = (uint8_t)times;
            if (row > 0 && kind < 2)
                space.patterns[2 * kind + 2 + i][cell] = (uint8_t)(times * row % 3);
        }
        space.radix[cell % 6] = 3;
        space.start[cell] = (uint8_t)(below(random, 8) < eighths_pressed ? below(random, 3) : 0);
    }
    require(try_all(space.start, 0, space.start));
}

static void classes_are_joined(void **state)
{
    lo_random random = {41};
    size_t settled = 0;
    (void)state;
    for (size_t round = 0; round < 40; round++) {
        draw_classes(&random, 1 + round % 8);
        settled += settles(by_join, round);
    }
    require(settled >= 30);
}

/* Four colours on 2×32 cells. Each parity class sees two or three of eight patterns of order 2, and
 * twice one of order 4. */
static void doubles_are_bounded_by_classes(void **state)
{
    lo_random random = {47};
    (void)state;
    for (size_t round = 0; round < 40; round++) {
        memset(&space, 0, sizeof space);
        space.states = 4, space.cells = 64, space.more_rows = 1, space.fewest = UINT64_MAX;
        space.quiet = (lo_quiet_space){9, space.radix, add_digits, NULL};
        for (size_t cell = 0; cell < space.cells; cell++) {
            size_t class = cell / 32 * 2 + cell % 2;
            for (size_t i = 0; i < 2 + round % 2; i++)
                space.patterns[1 + (2 * class + i) % 8][cell] = (uint8_t)(2 * below(&random, 2));
            space.patterns[0][cell] = (uint8_t)below(&random, 4);
            space.radix[cell % 9] = cell % 9 ? 2 : 4;
            space.start[cell] = (uint8_t)below(&random, 4);
        }
        require(try_all(space.start, 0, space.start));
        require(settles(by_doubles, round));
    }
}

static lo_ending try_teams_or_doubles(lo_coset *coset)
{
    if (space.states % 2) {
        lo_ending ending = lo_coset_join(coset, 1 << 26);
        return ending == LO_NO_USE || ending == LO_OVER_BUDGET ? LO_FINISHED : ending;
    }
    LO_TRY(lo_coset_load(coset));
    LO_TRY(lo_coset_merge(coset));
    LO_TRY(lo_form_chain(&coset->form));
    size_t inner = lo_doubles_choose(coset, &(uint64_t){UINT64_MAX});
    return inner > 0 ? lo_coset_doubles(coset, inner) : LO_FINISHED;
}

/* The rigged context serves only the method, on the first component. */
static lo_ending try_rigged(lo_searcher *outer, const lo_components *components, void *rigged)
{
    lo_component *component = components->list;
    lo_component_read(component, outer->board, component->best.words);
    lo_searcher searcher = *outer;
    searcher.tariff = component->tariff;
    searcher.found = (lo_search_outcome){.price = price_by_costs(NULL, &component->best)};
    uint64_t others = outer->found.price.cost - searcher.found.price.cost;
    lo_coset for_notes = {&searcher, .component = component};
    require_ok(lo_coset_open(&for_notes));
    lo_free(searcher.ctx, for_notes.form.matrix.base);
    searcher.ctx = rig(rigged);
    searcher.next_poll = searcher.poll_interval = 0;
    lo_coset coset = {&searcher, .component = component};
    lo_ending ending = lo_coset_open(&coset);
    ending = ending == LO_FINISHED ? try_teams_or_doubles(&coset) : ending;
    lo_free(searcher.ctx, coset.form.matrix.base);
    lo_component_write(component, component->best.words, outer->board);
    require(searcher.ctx->memory_used == 0 &&
            try_all(space.start, 0, lo_board_bytes(outer->board, 0)));
    require(searcher.found.price.presses == lo_board_sum(&component->best));
    require(components->count > 1 || others + searcher.found.lower_bound <= space.fewest);
    return ending;
}

static lo_ending run_rigged(rigged_context *rigged)
{
    lo_context ctx = {0};
    lo_board board = start_board(&ctx);
    lo_search_goal goal = {.quiet = &space.quiet};
    lo_searcher searcher = lo_searcher_begin(&ctx, &goal, &board);
    lo_ending ending = lo_with_components(&searcher, try_rigged, rigged);
    lo_board_clear(&ctx, &board);
    return ending;
}

static void teams_and_doubles_stop_and_fail_soundly(void **state)
{
    lo_random random = {43};
    (void)state;
    for (unsigned round = 0; round < 8; round++) {
        round % 2 ? draw_classes(&random, round) : draw_space(&random, 4 + round);
        rigged_context whole = {0};
        require_ok(run_rigged(&whole));
        for (size_t poll = 1; poll <= whole.polls; poll += 1 + poll / 50)
            require(run_rigged(&(rigged_context){.signal_from = poll, .signal = LO_WRAP_UP}) ==
                    LO_OUT_OF_TIME);
        for (size_t allocation = 1; allocation <= whole.allocations; allocation++)
            require(run_rigged(&(rigged_context){.fail_allocation = allocation}) == LO_NO_ROOM);
    }
}

static lo_search_outcome search_soundly(lo_context *ctx, uint64_t to_beat)
{
    lo_context plain = {0};
    lo_board board = start_board(&plain);
    lo_search_outcome outcome;
    lo_search_goal goal = {&space.quiet, 0, to_beat, .costs = space.costs};
    require_ok(lo_status_with_best(lo_search(ctx, &goal, &board, &outcome)));
    require(ctx->memory_used == 0 && try_all(space.start, 0, lo_board_bytes(&board, 0)));
    require(outcome.price.presses == lo_board_sum(&board));
    require(outcome.price.cost == cost_of(lo_board_bytes(&board, 0)));
    require(outcome.price.cost <= cost_of(space.start));
    require(outcome.lower_bound <= space.fewest);
    require(!outcome.settled || memcmp(board.words, space.best, space.cells) == 0);
    lo_board_clear(&plain, &board);
    return outcome;
}

static void a_search_cut_short_stays_sound(void **state)
{
    static lo_random random = {23};
    (void)state;
    for (size_t round = 0; round < 3 * COUNT_OF(moduli); round++) {
        draw_space(&random, moduli[round % COUNT_OF(moduli)]);
        rigged_context whole = {0};
        require(search_soundly(rig(&whole), 0).settled);
        uint64_t longest = UINT64_MAX;
        for (size_t poll = 1; poll <= whole.polls; poll++) {
            rigged_context cut = {.signal_from = poll, .signal = LO_WRAP_UP};
            uint64_t press_count = search_soundly(rig(&cut), 0).price.cost;
            require(press_count <= longest);
            longest = press_count;
        }
        for (size_t allocation = 1; allocation <= whole.allocations; allocation++)
            search_soundly(rig(&(rigged_context){.fail_allocation = allocation}), 0);
        require(search_soundly(&(lo_context){0}, space.fewest + 1).price.cost == space.fewest);
        require(space.fewest == 0 ||
                search_soundly(&(lo_context){0}, space.fewest).lower_bound == space.fewest);
    }
}

static void costs_agree_with_trying_everything(void **state)
{
    static const uint32_t ranges[][2] = {{0, 0}, {0, 1}, {1, 2}, {1, 9}, {0, LO_MAX_PRESS_COST}};
    static uint32_t costs[MAX_CELLS];
    lo_random random = {29};
    size_t proved_by_sets = 0;
    (void)state;
    for (size_t round = 0; round < COUNT_OF(ranges) * COUNT_OF(moduli); round++) {
        const uint32_t *range = ranges[round % COUNT_OF(ranges)];
        draw_space(&random, moduli[round % COUNT_OF(moduli)]);
        for (size_t i = 0; i < space.cells; i++)
            costs[i] = range[0] + below(&random, range[1] - range[0] + 1);
        space.costs = costs;
        space.fewest = UINT64_MAX;
        require(try_all(space.start, 0, space.start));
        require(search_soundly(&(lo_context){0}, 0).settled);
        require(search_soundly(&(lo_context){0}, space.fewest + 1).price.cost == space.fewest);
        require(settles(by_odometer, round));
        settles(by_doubles, round);
        proved_by_sets += range[0] > 0 && settles(by_bound_between_wanderings, round);
    }
    require(proved_by_sets >= 5);
}

/* No costs; free presses; small costs; and large ones, which differ only in the bits that are
 * dropped, or widely. */
static const uint32_t cost_ranges[][2] = {{1, 1},
                                          {0, 0},
                                          {0, 1},
                                          {1, 9},
                                          {LO_MAX_PRESS_COST - 3, LO_MAX_PRESS_COST},
                                          {0, LO_MAX_PRESS_COST}};

enum { ONE_WAY, EITHER_WAY, ANY_TABLE, WAYS, TARIFFS = WAYS * COUNT_OF(cost_ranges) };

static void draw_tariff(lo_random *random, size_t kind)
{
    static uint32_t costs[MAX_CELLS];
    static uint8_t presses[LO_MAX_STATES];
    const uint32_t *range = cost_ranges[kind / WAYS];
    for (size_t i = 0; i < space.cells; i++)
        costs[i] = range[0] + below(random, range[1] - range[0] + 1);
    for (unsigned turn = 1; turn < space.states; turn++)
        presses[turn] = (uint8_t)(kind % WAYS == EITHER_WAY ? lo_least(turn, space.states - turn)
                                                            : 1 + below(random, space.states - 1));
    space.costs = kind < WAYS ? NULL : costs;
    space.turn_presses = kind % WAYS == ONE_WAY ? NULL : presses;
    space.fewest = UINT64_MAX;
    require(try_all(space.start, 0, space.start));
}

static void every_method_weighs_every_tariff(void **state)
{
    lo_random random = {53};
    size_t doubled = 0, proved_by_sets = 0, ties_broken = 0;
    (void)state;
    for (size_t round = 0; round < TARIFFS * COUNT_OF(moduli); round++) {
        draw_space(&random, moduli[round / TARIFFS]);
        draw_tariff(&random, round % TARIFFS);
        require(settles(by_odometer, round));
        require(settles(by_transform, round));
        doubled += settles(by_doubles, round);
        proved_by_sets += settles(by_bound_between_wanderings, round);
        ties_broken += !space.costs && settles(by_information_sets, round);
    }
    require(doubled >= 50 && proved_by_sets >= 30 && ties_broken >= 10);
}

/* Teams take up where their last budget ran out. */
static bool by_joins_in_rounds(lo_coset *coset)
{
    const lo_search_outcome *found = &coset->searcher->found;
    for (uint64_t budget = 1 << 19; budget <= 1 << 26 && !found->settled; budget *= 2) {
        require(!lo_ends_search(lo_coset_join(coset, budget)));
        require(found->lower_bound <= space.fewest);
    }
    return found->settled;
}

static void teams_weigh_every_tariff(void **state)
{
    lo_random random = {59};
    (void)state;
    for (size_t kind = 0; kind < TARIFFS; kind++) {
        size_t settled = 0;
        for (size_t round = 0; round < 8; round++) {
            draw_classes(&random, 1 + round);
            draw_tariff(&random, kind);
            settled += settles(by_joins_in_rounds, round);
        }
        require(settled >= 5);
    }
}

/* Generator 0 has order 4 but radix 2: twice it is the last, wide, generator less some others. So
 * with the wide one fixed, the rest still generate more than their radices say. */
static void branches_count_their_own_solutions(void **state)
{
    lo_random random = {37};
    (void)state;
    for (size_t round = 0; round < 3; round++) {
        memset(&space, 0, sizeof space);
        space.states = 4;
        space.cells = 40;
        space.quiet = (lo_quiet_space){11, space.radix, add_digits, NULL};
        for (size_t i = 0; i < 10; i++) {
            space.radix[i] = i < 4 ? 2 : 4;
            space.patterns[i][4 * i] = 1;
            for (size_t j = 1; j < 3; j++)
                space.patterns[i][4 * i + j] = (uint8_t)(1 + below(&random, 3));
        }
        /* Generators 1 to 3 get order 2 by being doubled. */
        for (size_t i = 1; i < 4; i++)
            add_pattern(space.patterns[i], i, 1);
        space.radix[10] = 2;
        add_pattern(space.patterns[10], 0, 2);
        for (size_t i = 1; i < 10; i++)
            add_pattern(space.patterns[10], i, 1);
        for (size_t cell = 0; cell < space.cells; cell++)
            space.start[cell] = (uint8_t)below(&random, 4);
        space.fewest = UINT64_MAX;
        require(try_all(space.start, 0, space.start));
        require(search_soundly(&(lo_context){0}, 0).settled);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_finds_the_first_of_the_shortest),
        cmocka_unit_test(classes_are_joined),
        cmocka_unit_test(doubles_are_bounded_by_classes),
        cmocka_unit_test(teams_and_doubles_stop_and_fail_soundly),
        cmocka_unit_test(a_search_cut_short_stays_sound),
        cmocka_unit_test(costs_agree_with_trying_everything),
        cmocka_unit_test(every_method_weighs_every_tariff),
        cmocka_unit_test(teams_weigh_every_tariff),
        cmocka_unit_test(branches_count_their_own_solutions)};
    return run_on_every_cpu(tests);
}
