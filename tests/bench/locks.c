/* Locks of sliding plates, which stop at their ends, beside a breadth-first search.
 * $SEED draws other locks. */
#include "breadth_first.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOCKS = 400 };

/* It points into itself, so it must not be moved. */
typedef struct {
    lock lock;
    int minimum; /* by the breadth-first search */
    size_t first[MOST_PLATES + 1];
    uint64_t reach[MOST_PLATES * MOST_PLATES];
    int64_t steps[MOST_PLATES * MOST_PLATES];
    uint64_t start_word;
    lo_board start;
    lo_puzzle puzzle;
} posed_lock;

_Static_assert(MOST_PLATES <= sizeof(uint64_t), "the start is one word");

/* As in games: mostly five or six plates, each of which drags 1.8 others on average, and which
 * start at an end twice as often as at any other position. */
static lock draw_lock(lo_random *random, size_t plates)
{
    static const uint8_t starts[] = {0, 0, 1, 2, 3, 4, 5, 6, 6};
    lock l = {.plates = plates};
    for (size_t button = 0; button < plates; button++) {
        l.start[button] = starts[lo_random_below(random, sizeof starts)];
        for (size_t plate = 0; plate < plates; plate++)
            if (plate == button)
                l.steps[button][plate] = 1;
            else if (lo_random_below(random, 10 * (plates - 1)) < 18)
                l.steps[button][plate] = lo_random_below(random, 2) ? 1 : -1;
    }
    return l;
}

static size_t plates_of(size_t index)
{
    size_t percent = index % 100;
    return percent < 5 ? 4 : percent < 42 ? 5 : percent < 96 ? 6 : 7;
}

static void pose(posed_lock *p, lock l)
{
    *p = (posed_lock){l, open_breadth_first(&l), .start = {1, l.plates, POSITIONS, 1, NULL}};
    p->start.words = &p->start_word;
    for (size_t button = 0, link = 0; button < l.plates; p->first[++button] = link) {
        lo_board_set(&p->start, 0, button, l.start[button]);
        for (size_t plate = 0; plate < l.plates; plate++)
            if (l.steps[button][plate]) {
                p->reach[link] = plate;
                p->steps[link++] = (int64_t)l.steps[button][plate];
            }
    }
    lo_graph graph = {l.plates, l.plates, p->first, p->reach, .steps = p->steps};
    p->puzzle =
        (lo_puzzle){{LO_GRAPH, POSITIONS, .graph = graph, .stops = true, .reversible = true},
                    .start.board = &p->start,
                    .target.value = MIDDLE};
}

static void solve(const posed_lock *p)
{
    lo_context ctx = {0};
    lo_solution answer;
    check(lo_solve(&ctx, &p->puzzle, NULL, &answer) == LO_OK);
    check(p->minimum == (answer.solvable ? (int)answer.press_count : NO_LINE));
    check(!answer.solvable || answer.minimality.verdict == LO_MINIMAL);
    lo_solution_clear(&ctx, &answer);
}

static void solve_all(void *data)
{
    const posed_lock *locks = data;
    for (size_t i = 0; i < LOCKS; i++)
        solve(&locks[i]);
}

static void search_all(void *data)
{
    const posed_lock *locks = data;
    for (size_t i = 0; i < LOCKS; i++)
        check(open_breadth_first(&locks[i].lock) == locks[i].minimum);
}

int main(void)
{
    static posed_lock locks[LOCKS];
    const char *seed = getenv("SEED");
    lo_random random = {seed ? strtoull(seed, NULL, 10) : 0};
    size_t drawn = 0, moves = 0;
    /* A game's locks can all be opened. The others are checked, but not timed. */
    for (size_t kept = 0; kept < LOCKS; drawn++) {
        posed_lock *p = &locks[kept];
        pose(p, draw_lock(&random, plates_of(kept)));
        solve(p);
        if (p->minimum != NO_LINE) {
            moves += (size_t)p->minimum;
            kept++;
        }
    }
    printf("Locks with stops: %d of %zu drawn can be opened, in %.0f moves on average\n", LOCKS,
           drawn, (double)moves / LOCKS);
    contestant both[] = {{{solve_all, NULL, locks}, .runs = 3},
                         {{search_all, NULL, locks}, .runs = 1}};
    measure_in_turns(both, 2, 5);
    report_faster("a lock of 4 to 7 plates, proved", scaled(both[0].time, 1.0 / LOCKS),
                  "breadth-first search", scaled(both[1].time, 1.0 / LOCKS), 10);
    return 0;
}
