/* Each method of the two-state search on its own, against plain enumeration. */
#include "binary_case.h"

#include "search/binary/join.h"
#include "search/binary/methods.h"

#include <float.h>

typedef lo_status method(lo_progress *progress, lo_board *presses);
typedef lo_status part_method(lo_progress *progress, lo_part *part);

static lo_status on_part(lo_progress *progress, lo_board *presses, part_method *search)
{
    lo_part part;
    lo_status status = lo_part_load(progress, &part, presses, 0, presses->rows);
    if (status == LO_OK) {
        status = search(progress, &part);
        lo_part_store(&part, presses);
    }
    lo_part_clear(progress->ctx, &part);
    return status;
}

static lo_status information_on_part(lo_progress *progress, lo_part *part)
{
    return lo_search_information_sets(progress, part, UINT32_MAX);
}

static lo_status branches_on_part(lo_progress *progress, lo_part *part)
{
    return lo_search_branches(progress, part, 1 << 20);
}

static lo_status local_on_part(lo_progress *progress, lo_part *part)
{
    return lo_search_locally(progress, part, 200000);
}

static bool lists_are_short;

static lo_status join_on_part(lo_progress *progress, lo_part *part)
{
    lo_columns columns = {.press_count = &progress->found.press_count};
    lo_join_plan plan;
    lo_status status = lo_columns_add(progress, &columns, part, NULL);
    if (status == LO_OK)
        status = lo_join_make_plan(progress, &plan, &columns);
    if (status == LO_OK && lists_are_short)
        lo_join_shrink(&plan);
    if (status == LO_OK)
        status = lo_join(progress, &columns, &plan, DBL_MAX);
    lo_columns_apply(&columns, part);
    lo_columns_clear(progress->ctx, &columns);
    return status;
}

static lo_status by_information(lo_progress *progress, lo_board *presses)
{
    return on_part(progress, presses, information_on_part);
}

static lo_status by_branches(lo_progress *progress, lo_board *presses)
{
    return on_part(progress, presses, branches_on_part);
}

static lo_status by_local_search(lo_progress *progress, lo_board *presses)
{
    return on_part(progress, presses, local_on_part);
}

static lo_status by_join(lo_progress *progress, lo_board *presses)
{
    return on_part(progress, presses, join_on_part);
}

static lo_status by_strips(lo_progress *progress, lo_board *presses)
{
    return lo_search_strips(progress, presses, presses->rows / 3 + 1);
}

static lo_status by_wandering(lo_progress *progress, lo_board *presses)
{
    return lo_wander(progress, presses, 100);
}

static lo_status by_samples(lo_progress *progress, lo_board *presses)
{
    return lo_search_samples(progress, presses, 1 << 20);
}

/* Runs a method with a cancellation point at every step of its work, and checks what it says. */
static lo_search_outcome run(binary_case *c, method *search, rigged_context *rigged)
{
    lo_board presses;
    require_ok(lo_board_clone(&c->ctx, &presses, &c->presses));
    lo_search_goal goal = {.quiet = &c->quiet};
    lo_progress progress = lo_progress_begin(rig(rigged), &goal, lo_board_sum(&presses));
    progress.poll_interval = 0;
    lo_status status = search(&progress, &presses);
    if (rigged->signal_from && rigged->polls >= rigged->signal_from)
        require(status == (rigged->signal == LO_ABANDON ? LO_CANCELLED : LO_TIMED_OUT) &&
                rigged->polls == rigged->signal_from);
    else
        require(status == LO_OK || (status == LO_NO_MEMORY && rigged->fail_allocation));
    require(rigged->ctx.memory_used == 0);
    case_check(c, &presses, &progress.found);
    lo_board_clear(&c->ctx, &presses);
    return progress.found;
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
        case_enumerate(c);
        require(settles(c, lo_enumerate));
        require(settles(c, by_strips));
        require(settles(c, lo_search_components));
        require(settles(c, by_information));
        case_free(c);
    }
}

static void components_of_every_size_agree_with_enumeration(void **state)
{
    (void)state;
    lo_random random = {2};
    for (unsigned i = 0; i < 12; i++) {
        binary_case *c = case_random(&random, 1, 30 + 10 * i, 18, 2 + 3 * (i % 4));
        case_enumerate(c);
        require(settles(c, lo_search_components));
        case_free(c);
    }
}

/* Pairs of neighbours in runs of three cells, and some generators that press half of all cells. */
static binary_case *tied_components(lo_random *random, size_t wide)
{
    binary_case *c = case_random(random, 1, 40, 8 + wide, 1);
    for (size_t i = 0; i < 8; i++) {
        lo_board_fill(&c->basis[i], 0);
        c->basis[i].words[0] = (uint64_t)3 << (i / 2 * 3 + i % 2);
    }
    return c;
}

static void branches_agree_with_enumeration(void **state)
{
    (void)state;
    lo_random random = {11};
    for (unsigned i = 0; i < 100; i++) {
        binary_case *c = tied_components(&random, 1 + i % 2);
        case_enumerate(c);
        require(settles(c, by_branches));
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
        case_enumerate(c);
        lists_are_short = i % 4 == 1;
        settled += settles(c, by_join);
        case_free(c);
    }
    lists_are_short = false;
    require(settled > 180);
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

/* Sparse generators escape some samples, which then prove nothing. */
static void samples_prove_short_solutions(void **state)
{
    (void)state;
    lo_random random = {6};
    for (unsigned i = 0; i < 40; i++) {
        binary_case *c = case_random(&random, 60, 64, 8, i % 2 ? 2 : 200 * (1 + i % 8 * 3));
        case_plant(c, &random, i / 2);
        case_enumerate(c);
        require(settles(c, by_samples) || i % 2 == 0 || i / 2 > 8);
        case_free(c);
    }
}

static void local_search_finds_the_minimum_of_small_cases(void **state)
{
    (void)state;
    lo_random random = {7};
    for (unsigned i = 0; i < 10; i++) {
        binary_case *c = case_random(&random, 8, 9, 12, 2);
        case_enumerate(c);
        require(run(c, by_local_search, &(rigged_context){0}).press_count == c->minimum);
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
        require(outcome.press_count <= previous);
        previous = outcome.press_count;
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
    stop_everywhere(case_random(&random, 3, 9, 6, 2), lo_enumerate, 0);
    stop_everywhere(case_random(&random, 3, 9, 8, 2), by_wandering, 0);
    stop_everywhere(case_random(&random, 6, 9, 9, 2), by_strips, 0);
    stop_everywhere(case_random(&random, 2, 20, 9, 20), lo_search_components, 0);
    stop_everywhere(tied_components(&random, 2), by_branches, 0);
    stop_everywhere(case_random(&random, 1, 30, 9, 2), by_information, 0);
    stop_everywhere(case_random(&random, 30, 9, 8, 2), by_samples, 0);
    stop_everywhere(case_joinable(&random, 6, 12, 8, 0), by_local_search, 900);
    stop_everywhere(case_joinable(&random, 6, 12, 6, 0), by_join, 0);
    stop_everywhere(case_joinable(&random, 8, 12, 4, 1), by_join, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_methods_agree_with_enumeration),
        cmocka_unit_test(components_of_every_size_agree_with_enumeration),
        cmocka_unit_test(branches_agree_with_enumeration),
        cmocka_unit_test(join_agrees_with_enumeration),
        cmocka_unit_test(join_agrees_with_enumeration_on_classic_grids),
        cmocka_unit_test(scores_do_not_overflow),
        cmocka_unit_test(differences_of_scores_do_not_overflow),
        cmocka_unit_test(overlapping_information_sets_are_sound),
        cmocka_unit_test(samples_prove_short_solutions),
        cmocka_unit_test(local_search_finds_the_minimum_of_small_cases),
        cmocka_unit_test(every_stop_and_every_failure_is_sound),
    };
    return run_on_every_cpu(tests);
}
