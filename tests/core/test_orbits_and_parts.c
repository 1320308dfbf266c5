/* Searches that leave solutions out: the images of others, or those of another part. */
#include "binary_case.h"
#include "search/driver/methods.h"
#include "search/driver/rounds.h"
#include "search/driver/visit.h"

/* Each group of motions of a square, as a bit for each of its members. In a member's number, 1
 * flips the rows, 2 the columns, and 4 transposes. The first five suit any rectangle. */
static const unsigned groups[] = {0x01, 0x03, 0x05, 0x09, 0x0F, 0x11, 0x81, 0x99, 0x69, 0xFF};

static size_t image_of(const lo_board *board, unsigned motion, size_t cell)
{
    size_t row = cell / board->cols, col = cell % board->cols;
    size_t new_row = motion & 4 ? col : row, new_col = motion & 4 ? row : col;
    return (motion & 1 ? board->rows - 1 - new_row : new_row) * board->cols +
           (motion & 2 ? board->cols - 1 - new_col : new_col);
}

static void copy_cell(lo_board *to, size_t cell, const lo_board *from, size_t source)
{
    lo_board_set(to, cell / to->cols, cell % to->cols,
                 lo_board_get(from, source / to->cols, source % to->cols));
}

static void mix_presses(binary_case *c, lo_random *random)
{
    for (size_t i = 0; i < c->quiet.generators; i++)
        if (below(random, 2))
            lo_words_xor(c->presses.words, c->basis[i].words, lo_board_words(&c->presses));
}

/* One solution gets the symmetry, and the costs; the presses then move to another. */
static void make_symmetric(binary_case *c, lo_random *random, unsigned group)
{
    for (size_t cell = 0; cell < c->presses.rows * c->presses.cols; cell++)
        for (unsigned motion = 1; motion < 8; motion++) {
            size_t image = group >> motion & 1 ? image_of(&c->presses, motion, cell) : cell;
            copy_cell(&c->presses, image, &c->presses, cell);
            if (c->costs)
                c->costs[image] = c->costs[cell];
        }
    mix_presses(c, random);
}

/* Its generators are the images of a few random ones, and too many to be searched with no split. */
static binary_case *symmetric_case(lo_random *random, unsigned number)
{
    unsigned which = number % (COUNT_OF(groups) - 1), group = groups[which];
    size_t rows = 9 + below(random, 3), cols = which < 5 ? 9 + below(random, 3) : rows;
    binary_case *c = case_random(random, rows, cols, 20, 2 + number % 3);
    for (size_t next = 0; next < 20;) {
        const lo_board *first = &c->basis[next++];
        for (unsigned motion = 1; motion < 8; motion++) {
            for (size_t cell = 0; group >> motion & 1 && cell < rows * cols; cell++)
                copy_cell(&c->basis[next], image_of(first, motion, cell), first, cell);
            next += group >> motion & 1;
        }
    }
    if (number % 4 == 3)
        case_price(c, random, 0, 2);
    make_symmetric(c, random, group);
    case_enumerate(c);
    return c;
}

/* The reference is the search of the whole board, which looks for no motions. */
static binary_case *classic_case(lo_random *random, unsigned number)
{
    static const size_t sides[] = {61, 64, 47, 39};
    size_t side = sides[number % COUNT_OF(sides)];
    binary_case *c = case_classic(random, side, side);
    if (number % 7 == 6)
        case_price(c, random, 1, 3);
    make_symmetric(c, random, groups[(number / 2 + 9) % COUNT_OF(groups)]);
    require_ok(lo_board_clone(&c->ctx, &c->shortest, &c->presses));
    lo_search_goal goal = {.quiet = &c->quiet, .costs = c->costs};
    lo_searcher searcher = lo_searcher_begin(&c->ctx, &goal, &c->shortest);
    require_ok(lo_try_proofs(&searcher, NULL, UINT64_MAX));
    require(searcher.found.settled);
    c->minimum = searcher.found.price.cost;
    return c;
}

/* The first round is long enough for motions to be sought. The user's pointer gets how many hold.
 */
static lo_ending search_counting_motions(lo_searcher *searcher, const lo_components *components,
                                         void *user)
{
    lo_ending ending = lo_search_in_rounds(searcher, components, 1 << 20);
    *(unsigned *)user = lo_popcount(components->list->motion_kinds);
    return ending;
}

static unsigned settle_by_orbits(binary_case *c)
{
    unsigned motions = 0;
    lo_search_goal goal = {.quiet = &c->quiet, .costs = c->costs};
    lo_searcher searcher = lo_searcher_begin(&c->ctx, &goal, &c->presses);
    require_ok(lo_with_components(&searcher, search_counting_motions, &motions));
    require(searcher.found.settled);
    case_check(c, &c->presses, &searcher.found);
    case_free(c);
    return motions;
}

static void a_transform_of_orbits_agrees_with_enumeration(void **state)
{
    (void)state;
    lo_random random = {1};
    unsigned found = 0;
    for (unsigned i = 0; i < 18; i++)
        found += settle_by_orbits(symmetric_case(&random, i)) == lo_popcount(groups[i % 9]);
    require(found >= 16);
}

static void a_join_of_orbits_agrees_with_a_plain_one(void **state)
{
    (void)state;
    lo_random random = {2};
    for (unsigned i = 0; i < 20; i++)
        require(settle_by_orbits(classic_case(&random, i)) ==
                lo_popcount(groups[(i / 2 + 9) % 10]));
}

/* Each part starts from another solution, and some lack the join. Gives how many had the best. */
static unsigned search_in_parts(binary_case *c, lo_random *random, uint32_t count)
{
    unsigned with_best = 0;
    for (uint32_t index = 1; index <= count; index++) {
        lo_search_goal goal = {.quiet = &c->quiet, .costs = c->costs, .part = {index, count}};
        lo_search_outcome outcome;
        mix_presses(c, random);
        lo_switch_method("join", c->quiet.generators > 30 || below(random, 2));
        c->ctx.threads = 1 + index % 2;
        require_ok(lo_search(&c->ctx, &goal, &c->presses, &outcome));
        require(outcome.settled && outcome.in_part);
        outcome.settled = false;
        case_check(c, &c->presses, &outcome);
        with_best += lo_board_compare(&c->presses, &c->shortest) == 0;
    }
    lo_switch_method("join", true);
    case_free(c);
    return with_best;
}

/* Were a part to search more than its share, most would have the best. */
static void some_part_has_the_best(void **state)
{
    (void)state;
    static const uint32_t counts[] = {2, 3, 5, 8, 13, 37};
    lo_random random = {3};
    unsigned parts = 0, with_best = 0;
    for (unsigned i = 0; i < 24; i++) {
        uint32_t count = counts[below(&random, COUNT_OF(counts))];
        unsigned own = search_in_parts(
            i % 2 ? symmetric_case(&random, i / 2) : classic_case(&random, i / 2), &random, count);
        require(own > 0);
        parts += count;
        with_best += own;
    }
    require(with_best < parts / 3);
}

static bool search_rigged(binary_case *c, rigged_context *rigged)
{
    lo_board presses;
    lo_search_outcome outcome;
    lo_search_goal goal = {.quiet = &c->quiet, .part = {2, 3}};
    require_ok(lo_board_clone(&c->ctx, &presses, &c->presses));
    rig(rigged)->search_deadline_ns = lo_now_ns() + 20000000;
    lo_search(&rigged->ctx, &goal, &presses, &outcome);
    require(rigged->ctx.memory_used == 0);
    outcome.settled &= !outcome.in_part;
    case_check(c, &presses, &outcome);
    lo_board_clear(&c->ctx, &presses);
    return rigged->signal_from ? rigged->polls >= rigged->signal_from
                               : rigged->allocations >= rigged->fail_allocation;
}

static void a_part_survives_any_failure(void **state)
{
    (void)state;
    binary_case *c = classic_case(&(lo_random){4}, 23); /* 39×39, with a mirror */
    for (size_t turn = 1; search_rigged(c, &(rigged_context){.fail_allocation = turn}); turn++)
        ;
    for (size_t turn = 1;
         search_rigged(c, &(rigged_context){.signal_from = turn, .signal = LO_WRAP_UP}); turn++)
        ;
    case_free(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_of_orbits_agrees_with_enumeration),
        cmocka_unit_test(a_join_of_orbits_agrees_with_a_plain_one),
        cmocka_unit_test(some_part_has_the_best),
        cmocka_unit_test(a_part_survives_any_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
