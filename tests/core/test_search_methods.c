/* Each method of the two-state search on its own, against plain enumeration. */
#include "binary_case.h"

#include "search/basis.h"
#include "search/binary/binary.h"
#include "search/binary/join.h"
#include "search/binary/sheet.h"
#include "search/driver/methods.h"
#include "search/driver/rounds.h"
#include "search/driver/tiles.h"

#include <float.h>
#include <string.h>

typedef lo_ending method(lo_searcher *searcher);
typedef lo_ending coset_method(lo_searcher *searcher, lo_bit_coset *coset);

static lo_ending on_coset(lo_searcher *searcher, coset_method *search)
{
    lo_board *board = searcher->board;
    lo_bit_coset coset;
    lo_ending ending = lo_bit_coset_of_strip(searcher, &coset, 0, board->rows);
    if (ending == LO_FINISHED) {
        ending = search(searcher, &coset);
        lo_board_fill(board, 0);
        for (size_t row = 0; row < board->rows; row++)
            lo_bits_xor(lo_board_row(board, row), 0, coset.presses, row * board->cols, board->cols);
    }
    lo_free(searcher->ctx, coset.rows);
    return ending;
}

static lo_ending enumerate_on_coset(lo_searcher *searcher, lo_bit_coset *coset)
{
    return lo_enumerate_coset(searcher, coset);
}

static lo_ending local_on_coset(lo_searcher *searcher, lo_bit_coset *coset)
{
    return lo_search_locally(searcher, coset, 200000);
}

static lo_ending tree_on_coset(lo_searcher *searcher, lo_bit_coset *coset)
{
    lo_ending ending = lo_weigh_tree(searcher, coset, &(uint64_t){0});
    return ending == LO_FINISHED ? lo_search_tree(searcher, coset) : ending;
}

static bool lists_are_short;

/* The region leaves out the first rows. */
static lo_ending join_rows_from(lo_searcher *searcher, lo_bit_coset *coset, size_t first_row)
{
    lo_columns columns = {.price = &searcher->found.price};
    lo_join_plan plan;
    lo_region region = {0};
    for (size_t row = first_row; row < coset->dimension; row++)
        region.subspace.basis[region.subspace.dimension++] = (lo_digits)1 << row;
    lo_ending ending = lo_columns_add(searcher, &columns, coset, NULL);
    if (ending == LO_FINISHED)
        ending = lo_join_make_plan(searcher, &plan, &columns, &region);
    if (ending == LO_FINISHED && lists_are_short)
        lo_join_shrink(&plan);
    if (ending == LO_FINISHED)
        ending = lo_join(searcher, &columns, &plan, DBL_MAX, false);
    if (ending == LO_FINISHED)
        lo_settle(searcher);
    lo_rows_add(coset, columns.best, coset->presses);
    lo_free(searcher->ctx, columns.list);
    return ending;
}

static lo_ending join_on_coset(lo_searcher *searcher, lo_bit_coset *coset)
{
    return join_rows_from(searcher, coset, 0);
}

/* Random rows come first, so that the digits in use lie on both sides of the 64th. */
static lo_ending join_on_high_digits(lo_searcher *searcher, lo_bit_coset *coset)
{
    enum { PADDING = 59 };
    lo_context ctx = {0};
    lo_board noise = random_board(&ctx, &searcher->random, PADDING, coset->cells, 2);
    uint64_t *rows[LO_MAX_DIGITS];
    lo_bit_coset padded = *coset;
    padded.rows = rows;
    padded.dimension += PADDING;
    for (size_t row = 0; row < padded.dimension; row++)
        rows[row] = row < PADDING ? lo_board_row(&noise, row) : coset->rows[row - PADDING];
    lo_ending ending = join_rows_from(searcher, &padded, PADDING);
    lo_board_clear(&ctx, &noise);
    return ending;
}

static lo_ending by_enumeration(lo_searcher *searcher)
{
    return on_coset(searcher, enumerate_on_coset);
}

static lo_ending on_components(lo_searcher *searcher,
                               lo_ending (*search)(lo_searcher *, const lo_components *, uint64_t),
                               uint64_t budget)
{
    lo_basis basis;
    lo_components components = {0};
    lo_ending ending = lo_basis_load(searcher, &basis, 1 << 20);
    if (ending == LO_FINISHED)
        ending = lo_split(searcher, basis.generators, basis.count, &components);
    if (ending == LO_FINISHED)
        ending = search(searcher, &components, budget);
    lo_components_clear(searcher->ctx, &components);
    lo_basis_clear(searcher->ctx, &basis);
    return ending;
}

static lo_ending by_components(lo_searcher *searcher)
{
    return on_components(searcher, lo_search_in_rounds, LO_FIRST_BUDGET);
}

static void switch_others(const char *kept, bool on)
{
    for (size_t i = 0; i < lo_method_count; i++)
        lo_switch_method(lo_methods[i].name, on || strcmp(lo_methods[i].name, kept) == 0);
}

static lo_ending by_information(lo_searcher *searcher)
{
    switch_others("information sets", false);
    lo_ending ending = by_components(searcher);
    switch_others("information sets", true);
    return ending;
}

static lo_ending bound_first(lo_searcher *searcher, const lo_components *components,
                             uint64_t budget)
{
    lo_component_read(components->list, searcher->board, components->list->best.words);
    return lo_bound_by_tiles(searcher, components->list, budget);
}

static lo_ending by_tiles(lo_searcher *searcher)
{
    return on_components(searcher, bound_first, LO_LEAST_TILE_BUDGET);
}

static lo_ending by_local_search(lo_searcher *searcher)
{
    return on_coset(searcher, local_on_coset);
}

static lo_ending by_tree(lo_searcher *searcher)
{
    return on_coset(searcher, tree_on_coset);
}

static lo_ending by_join(lo_searcher *searcher)
{
    return on_coset(searcher, join_on_coset);
}

static lo_ending by_wide_join(lo_searcher *searcher)
{
    return on_coset(searcher, join_on_high_digits);
}

static lo_ending by_strips(lo_searcher *searcher)
{
    lo_sheet sheet;
    lo_sheet_begin(&sheet, searcher, NULL);
    size_t cells = searcher->board->rows * searcher->board->cols;
    sheet.strip_bytes = lo_bit_coset_size(searcher->goal->quiet->generators, cells) / 3;
    lo_ending ending = lo_estimate_transform(&sheet, UINT64_MAX, &(double){DBL_MAX});
    if (ending == LO_FINISHED)
        ending = lo_prove_by_transform(&sheet);
    lo_sheet_clear(&sheet);
    return ending;
}

static lo_ending by_descent(lo_searcher *searcher)
{
    return lo_descend(searcher, 100);
}

static lo_ending by_samples(lo_searcher *searcher)
{
    return lo_search_samples(searcher, 1 << 20);
}

/* Runs a method with a cancellation point at every step of its work, and checks what it says. */
static lo_search_outcome run(binary_case *c, method *search, rigged_context *rigged)
{
    lo_board presses;
    require_ok(lo_board_clone(&c->ctx, &presses, &c->presses));
    lo_search_goal goal = {.quiet = &c->quiet, .costs = c->costs};
    lo_searcher searcher = lo_searcher_begin(rig(rigged), &goal, &presses);
    searcher.poll_interval = 0;
    lo_ending ending = search(&searcher);
    if (rigged->signal_from && rigged->polls >= rigged->signal_from)
        require(ending == (rigged->signal == LO_ABANDON ? LO_CALLED_OFF : LO_OUT_OF_TIME) &&
                rigged->polls == rigged->signal_from);
    else
        require(ending == LO_FINISHED || (ending == LO_NO_USE && !searcher.found.settled) ||
                (ending == LO_NO_ROOM && rigged->fail_allocation));
    require(rigged->ctx.memory_used == 0);
    case_check(c, &presses, &searcher.found);
    lo_board_clear(&c->ctx, &presses);
    return searcher.found;
}

static bool settles(binary_case *c, method *search)
{
    return run(c, search, &(rigged_context){0}).settled;
}

static size_t between(lo_random *random, size_t least, size_t most)
{
    return least + lo_random_below(random, most - least + 1);
}

/* Small and sparse cases are full of ties and of components. */
static void exact_methods_agree_with_enumeration(void **state)
{
    (void)state;
    lo_random random = {1};
    for (unsigned i = 0; i < 400; i++) {
        size_t rows = between(&random, 1, 5);
        size_t cols = between(&random, 1, i % 2 ? 8 : 70);
        size_t generators = between(&random, 1, 11);
        binary_case *c = case_random(&random, rows, cols, generators, i % 3 ? 2 : 30);
        if (i % 5 == 0)
            case_plant(c, &random, i % 7);
        if (i % 4 == 3)
            case_price(c, &random, i / 4 % 2, 3);
        case_enumerate(c);
        require(settles(c, lo_enumerate_board));
        require(settles(c, by_enumeration));
        require(settles(c, by_strips));
        require(settles(c, by_components));
        require(settles(c, by_information));
        require(settles(c, by_tree) || generators > LO_MOST_TREE_DEPTH);
        case_free(c);
    }
}

/* High costs leave a score room for only some of the leaders, so that ties take several passes. */
static void a_tree_breaks_ties_over_several_passes(void **state)
{
    (void)state;
    lo_random random = {17};
    for (unsigned i = 0; i < 6; i++) {
        binary_case *c = case_random(&random, 1, 40000, 8, 1);
        for (size_t row = 0; row < 8; row++) {
            lo_board_fill(&c->basis[row], 0);
            c->basis[row].words[0] = (uint64_t)(i % 2 ? 3 : 15) << (7 - row) * (1 + i % 2);
        }
        case_price(c, &random, LO_MAX_PRESS_COST, LO_MAX_PRESS_COST);
        case_enumerate(c);
        require(settles(c, by_tree));
        case_free(c);
    }
}

/* Row i presses cells 4i to 4i + 4, so a walk along the rows need remember only the last choice. */
static void a_tree_of_many_rows_agrees_with_a_walk(void **state)
{
    (void)state;
    enum { ROWS = 150 };
    binary_case *c = case_random(&(lo_random){18}, 1, 4 * ROWS + 1, ROWS, 1);
    uint64_t fewest[2] = {0, UINT32_MAX};
    for (size_t row = 0; row <= ROWS; row++) {
        uint64_t next[2] = {UINT32_MAX, UINT32_MAX};
        for (unsigned both = 0; both < (row < ROWS ? 4 : 2); both++) {
            unsigned before = both % 2, own = both / 2;
            uint64_t count =
                fewest[before] + (lo_board_get(&c->presses, 0, 4 * row) ^ before ^ own);
            for (size_t i = 1; row < ROWS && i < 4; i++)
                count += lo_board_get(&c->presses, 0, 4 * row + i) ^ own;
            next[own] = lo_least(next[own], count);
        }
        memcpy(fewest, next, sizeof next);
    }
    for (size_t row = 0; row < ROWS; row++)
        for (size_t cell = 0; cell < c->presses.cols; cell++)
            lo_board_set(&c->basis[row], 0, cell, cell >= 4 * row && cell <= 4 * row + 4);
    lo_search_goal goal = {.quiet = &c->quiet};
    lo_searcher searcher = lo_searcher_begin(&c->ctx, &goal, &c->presses);
    require_ok(by_tree(&searcher));
    require(searcher.found.settled && lo_board_sum(&c->presses) == fewest[0]);
    case_free(c);
}

static void components_of_every_size_agree_with_enumeration(void **state)
{
    (void)state;
    lo_random random = {2};
    for (unsigned i = 0; i < 12; i++) {
        binary_case *c = case_random(&random, 1, 30 + 10 * i, 18, 2 + 3 * (i % 4));
        case_enumerate(c);
        require(settles(c, by_components));
        case_free(c);
    }
}

/* Pairs of neighbours in runs of three cells, and some generators that press half of all cells.
 * There are just enough generators in all for the driver to branch. */
static binary_case *tied_components(lo_random *random, size_t wide)
{
    binary_case *c = case_random(random, 1, 60, 17, 1);
    for (size_t i = 0; i < 17 - wide; i++) {
        lo_board_fill(&c->basis[i], 0);
        c->basis[i].words[0] = (uint64_t)3 << (i / 2 * 3 + i % 2);
    }
    return c;
}

static void branches_agree_with_enumeration(void **state)
{
    (void)state;
    lo_random random = {11};
    for (unsigned i = 0; i < 30; i++) {
        binary_case *c = tied_components(&random, 1 + i % 2);
        if (i % 10 == 0)
            case_price(c, &random, 0, 3);
        case_enumerate(c);
        require(settles(c, by_components));
        case_free(c);
    }
}

/* The join may give up when its lists run out, but must seldom need to. */
static void join_agrees_with_enumeration(void **state)
{
    (void)state;
    lo_random random = {3};
    unsigned settled = 0;
    for (unsigned i = 0; i < 200; i++) {
        size_t rows = between(&random, 8, 14);
        size_t cols = between(&random, 10, 30);
        binary_case *c = case_joinable(&random, rows, cols, 5 + i % 2, i % 3 == 0);
        if (i % 5 == 0)
            case_plant(c, &random, i % 40);
        if (i % 7 == 0)
            case_price(c, &random, i % 2, 9);
        case_enumerate(c);
        lists_are_short = i % 4 == 1;
        settled += settles(c, i % 8 > 5 ? by_wide_join : by_join);
        case_free(c);
    }
    lists_are_short = false;
    require(settled > 180);
}

/* The costs add up to more than a score can hold. With a sparse basis, or costs that differ only in
 * the bits that are dropped, rough scores put solutions in the wrong order. */
static void rounded_weights_lose_no_solution(void **state)
{
    (void)state;
    lo_random random = {19};
    unsigned joined = 0;
    for (unsigned i = 0; i < 40; i++) {
        binary_case *c = i % 2 ? case_joinable(&random, 40, 120, 4, i % 3 == 0)
                               : case_random(&random, 40, 120, 9, i % 4 ? 2 : 900);
        case_price(c, &random, i % 5 ? LO_MAX_PRESS_COST - i % 5 + 1 : 0, LO_MAX_PRESS_COST);
        case_enumerate(c);
        require(settles(c, by_strips));
        joined += i % 2 && settles(c, by_join);
        case_free(c);
    }
    require(joined >= 15);
}

static void join_agrees_with_enumeration_on_classic_grids(void **state)
{
    (void)state;
    static const size_t shapes[][2] = {{19, 19}, {23, 23}, {33, 33}, {23, 15}, {17, 13}, {16, 16}};
    lo_random random = {4};
    for (unsigned i = 0; i < 3 * COUNT_OF(shapes); i++) {
        binary_case *c = case_classic(&random, shapes[i / 3][0], shapes[i / 3][1]);
        for (size_t row = 0; i % 3 == 0 && row < c->presses.rows; row += 2)
            c->presses.words[row] = 0;
        case_enumerate(c);
        require(settles(c, by_join));
        case_free(c);
    }
}

/* A lock takes away the patterns that press it, which ties the classes of a pair together. */
static binary_case *with_locks(lo_random *random, size_t locks)
{
    binary_case *c = case_classic(random, 19, 19);
    for (; locks > 0; locks--) {
        lo_board *last = &c->basis[--c->quiet.generators];
        for (size_t i = 0; i < c->quiet.generators; i++)
            if (lo_random_below(random, 2))
                lo_bits_xor(c->basis[i].words, 0, last->words, 0, 64 * last->stride * last->rows);
        lo_board_clear(&c->ctx, last);
    }
    return c;
}

static void classes_that_overlap_are_joined(void **state)
{
    (void)state;
    lo_random random = {15};
    for (unsigned i = 0; i < 18; i++) {
        binary_case *c = with_locks(&random, 1 + i % 9);
        case_enumerate(c);
        require(settles(c, by_join));
        case_free(c);
    }
}

static void tiles_give_a_true_bound(void **state)
{
    (void)state;
    lo_random random = {16};
    for (unsigned i = 0; i < 12; i++) {
        binary_case *c =
            case_random(&random, between(&random, 8, 40), between(&random, 8, 40), 8, 2);
        if (i % 3 == 0)
            case_price(c, &random, 0, 9);
        case_enumerate(c);
        require(run(c, by_tiles, &(rigged_context){0}).lower_bound > c->minimum / 2);
        case_free(c);
    }
}

/* One column stands for 70,000 cells, which is too many for 16 bits. */
static void scores_do_not_overflow(void **state)
{
    (void)state;
    lo_random random = {5};
    for (unsigned i = 0; i < 2; i++) {
        binary_case *c =
            i ? case_joinable(&random, 530, 530, 4, 0) : case_random(&random, 1, 280000, 2, 1);
        case_plant(c, &random, 40000);
        case_enumerate(c);
        require(settles(c, i ? by_join : by_strips));
        case_free(c);
    }
}

/* From the lowest score that 16 bits could hold to the highest. */
static void differences_of_scores_do_not_overflow(void **state)
{
    (void)state;
    lo_random random = {9};
    for (size_t cells = 16382; cells <= 32768; cells += cells == 16385 ? 16381 : 1) {
        binary_case *c = case_random(&random, 1, cells, 1, 2);
        lo_board_fill(&c->basis[0], 1);
        lo_board_fill(&c->presses, 1);
        case_enumerate(c);
        require(settles(c, by_strips));
        case_free(c);
    }
}

/* With few cells, later information sets have to borrow from earlier ones. */
static void overlapping_information_sets_are_sound(void **state)
{
    (void)state;
    lo_random random = {10};
    for (unsigned i = 0; i < 4000; i++) {
        size_t generators = between(&random, 6, 7);
        binary_case *c =
            case_random(&random, 1, 2 * generators - between(&random, 1, 3), generators, 2);
        case_enumerate(c);
        require(settles(c, by_information));
        case_free(c);
    }
}

/* The board has room for 15 samples, and each shows that any other solution has one more press. */
static void samples_prove_solutions_with_fewer_presses_than_samples(void **state)
{
    (void)state;
    lo_random random = {6};
    for (unsigned presses = 0; presses < 20; presses++) {
        binary_case *c = case_random(&random, 60, 64, 8, 2);
        case_plant(c, &random, presses);
        case_enumerate(c);
        lo_search_outcome outcome = run(c, by_samples, &(rigged_context){0});
        require(outcome.price.cost == c->minimum);
        require(outcome.settled == (c->minimum < 15));
        require(outcome.lower_bound == (c->minimum <= 15 ? c->minimum : LO_HOPEFUL_SAMPLES));
        case_free(c);
    }
}

/* A generator that presses two words shows in two samples at most, so only they count. */
static void samples_that_miss_a_generator_prove_nothing(void **state)
{
    (void)state;
    lo_random random = {12};
    for (unsigned presses = 3; presses < 20; presses++) {
        binary_case *c = case_random(&random, 60, 64, 8, 2);
        lo_board_fill(&c->basis[0], 0);
        c->basis[0].words[presses] = c->basis[0].words[2 * presses] = 1;
        case_plant(c, &random, presses);
        case_enumerate(c);
        lo_search_outcome outcome = run(c, by_samples, &(rigged_context){0});
        require(!outcome.settled && outcome.lower_bound <= 2);
        case_free(c);
    }
}

/* Counts how often each parity class is drawn, by its first cell. */
static size_t draws[2][2];

static lo_ending draw_classes(lo_searcher *searcher, lo_bit_coset *coset)
{
    size_t cols = searcher->board->cols;
    for (unsigned i = 0; i < 100; i++) {
        lo_draw_parity_class(searcher, coset, coset->spare[0]);
        size_t first = lo_lowest_bit(~coset->spare[0][0]);
        require(first < coset->cells);
        draws[first / cols][first % cols]++;
    }
    return LO_FINISHED;
}

static lo_ending by_drawing_classes(lo_searcher *searcher)
{
    return on_coset(searcher, draw_classes);
}

/* Graphs and rings are one row, and so have no odd rows; a single column has no odd columns. */
static void local_search_draws_just_the_classes_that_have_cells(void **state)
{
    (void)state;
    static const size_t shapes[][2] = {{1, 30}, {30, 1}, {5, 6}};
    lo_random random = {13};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        binary_case *c = case_random(&random, shapes[i][0], shapes[i][1], 2, 2);
        case_enumerate(c);
        memset(draws, 0, sizeof draws);
        run(c, by_drawing_classes, &(rigged_context){0});
        for (size_t row = 0; row < 2; row++)
            for (size_t col = 0; col < 2; col++)
                require((draws[row][col] > 0) == (row < shapes[i][0] && col < shapes[i][1]));
        case_free(c);
    }
}

static lo_ending long_local_on_coset(lo_searcher *searcher, lo_bit_coset *coset)
{
    return lo_search_locally(searcher, coset, 1 << 20);
}

static lo_ending by_long_local_search(lo_searcher *searcher)
{
    return on_coset(searcher, long_local_on_coset);
}

/* Within 2% after a millisecond of work, among 2^32 solutions whose best the join has proved. */
static void local_search_comes_close_on_a_classic_grid(void **state)
{
    (void)state;
    lo_random random = {14};
    uint64_t found = 0, fewest = 0;
    for (unsigned i = 0; i < 8; i++) {
        binary_case *c = case_classic(&random, 39, 39);
        lo_search_outcome proof;
        require_ok(lo_board_clone(&c->ctx, &c->shortest, &c->presses));
        require_ok(lo_search(&c->ctx, &(lo_search_goal){.quiet = &c->quiet}, &c->shortest, &proof));
        require(proof.settled);
        fewest += c->minimum = proof.price.cost;
        found += run(c, by_long_local_search, &(rigged_context){0}).price.cost;
        case_free(c);
    }
    require(100 * found <= 102 * fewest);
}

static void local_search_finds_the_minimum_of_small_cases(void **state)
{
    (void)state;
    lo_random random = {7};
    for (unsigned i = 0; i < 10; i++) {
        binary_case *c = case_random(&random, 8, 9, 12, 2);
        case_enumerate(c);
        require(run(c, by_local_search, &(rigged_context){0}).price.presses == c->minimum);
        case_free(c);
    }
}

/* Later stops must not give longer solutions. A method that never ends gets `most_polls`.
 * Past the first thousand points, which repeat, only some are tried. */
static void stop_everywhere(binary_case *c, method *search, size_t most_polls)
{
    case_enumerate(c);
    rigged_context whole = {.signal_from = most_polls, .signal = LO_WRAP_UP};
    run(c, search, &whole);
    uint64_t previous = UINT64_MAX;
    for (size_t poll = 1; poll <= whole.polls; poll += 1 + poll / 1000 * 97) {
        rigged_context cut = {.signal_from = poll, .signal = poll % 4 ? LO_WRAP_UP : LO_ABANDON};
        lo_search_outcome outcome = run(c, search, &cut);
        require(outcome.price.presses <= previous);
        previous = outcome.price.presses;
    }
    for (size_t allocation = 1; allocation <= whole.allocations; allocation++)
        run(c, search,
            &(rigged_context){
                .fail_allocation = allocation, .signal_from = most_polls, .signal = LO_WRAP_UP});
    case_free(c);
}

static void every_stop_and_every_failure_is_sound(void **state)
{
    (void)state;
    lo_random random = {8};
    stop_everywhere(case_random(&random, 3, 9, 6, 2), lo_enumerate_board, 0);
    stop_everywhere(case_random(&random, 3, 9, 8, 2), by_descent, 0);
    stop_everywhere(case_random(&random, 6, 9, 9, 2), by_strips, 0);
    stop_everywhere(case_random(&random, 2, 20, 9, 20), by_components, 0);
    stop_everywhere(tied_components(&random, 2), by_components, 0);
    stop_everywhere(case_random(&random, 1, 30, 9, 2), by_information, 0);
    stop_everywhere(case_random(&random, 30, 9, 8, 2), by_samples, 0);
    stop_everywhere(case_joinable(&random, 6, 12, 8, 0), by_local_search, 900);
    stop_everywhere(case_joinable(&random, 6, 12, 6, 0), by_join, 0);
    stop_everywhere(case_joinable(&random, 8, 12, 4, 1), by_join, 0);
    stop_everywhere(with_locks(&random, 2), by_join, 0);
    stop_everywhere(case_random(&random, 2, 30, 9, 9), by_tree, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_methods_agree_with_enumeration),
        cmocka_unit_test(a_tree_breaks_ties_over_several_passes),
        cmocka_unit_test(a_tree_of_many_rows_agrees_with_a_walk),
        cmocka_unit_test(components_of_every_size_agree_with_enumeration),
        cmocka_unit_test(branches_agree_with_enumeration),
        cmocka_unit_test(join_agrees_with_enumeration),
        cmocka_unit_test(rounded_weights_lose_no_solution),
        cmocka_unit_test(join_agrees_with_enumeration_on_classic_grids),
        cmocka_unit_test(classes_that_overlap_are_joined),
        cmocka_unit_test(tiles_give_a_true_bound),
        cmocka_unit_test(scores_do_not_overflow),
        cmocka_unit_test(differences_of_scores_do_not_overflow),
        cmocka_unit_test(overlapping_information_sets_are_sound),
        cmocka_unit_test(samples_prove_solutions_with_fewer_presses_than_samples),
        cmocka_unit_test(samples_that_miss_a_generator_prove_nothing),
        cmocka_unit_test(local_search_draws_just_the_classes_that_have_cells),
        cmocka_unit_test(local_search_comes_close_on_a_classic_grid),
        cmocka_unit_test(local_search_finds_the_minimum_of_small_cases),
        cmocka_unit_test(every_stop_and_every_failure_is_sound),
    };
    return run_on_every_cpu(tests);
}
