/* How many seeded puzzles are proved in the default 2 s, each on one thread.
 *
 *     census textbook|irregular|large     one census; it fails below its target
 *     census reversible                   the textbook's colour boards, with presses both ways
 *     census methods [NAME...]            what is lost with each method switched off
 *     census equations                    the irregular census as JSON Lines, for cp_sat.py
 *
 * $SEED draws other puzzles of the same sizes, and $ONLY keeps those with that in their names. */
#include "specimens.h"

#include "search/driver/methods.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LIMIT_MS = 2000, TEXTBOOK_TARGET = 608 };

typedef struct {
    uint64_t cost, bound;
    double ms;
    bool proved;
} result;

/* False for one that $ONLY leaves out. */
static bool make(specimen *s, census which, size_t index)
{
    const char *seed = getenv("SEED"), *only = getenv("ONLY");
    specimen_make(s, which, index, seed ? strtoull(seed, NULL, 10) : 0);
    if (!only || strstr(s->name, only))
        return true;
    specimen_clear(s);
    return false;
}

static result solve(const specimen *s)
{
    uint64_t start = lo_now_ns();
    lo_context ctx = {.memory_limit = (size_t)1 << 30,
                      .search_deadline_ns = start + LIMIT_MS * (uint64_t)1000000};
    lo_solution answer;
    if (lo_solve(&ctx, &s->puzzle, NULL, &answer) != LO_OK || !answer.solvable)
        exit(2);
    result r = {answer.cost, answer.minimality.lower_bound, (double)(lo_now_ns() - start) / 1e6,
                answer.minimality.verdict == LO_MINIMAL};
    lo_solution_clear(&ctx, &answer);
    return r;
}

static void print(const specimen *s, result r)
{
    printf("%-48s %7" PRIu64 " / %-7" PRIu64 " %-7s %7.1f ms\n", s->name, r.cost, r.bound,
           r.proved ? "minimal" : "unknown", r.ms);
    fflush(stdout);
}

/* Of the textbook's puzzles it prints only those that take over a tenth of the limit. */
static bool prove(const specimen *s, census which)
{
    result r = solve(s);
    if (which != TEXTBOOK || r.ms > LIMIT_MS / 10.0)
        print(s, r);
    return r.proved;
}

static bool take_census(census which)
{
    size_t proved = 0, all = 0;
    specimen s;
    for (size_t i = 0; i < census_size(which); i++) {
        if (!make(&s, which, i))
            continue;
        proved += prove(&s, which);
        all++;
        specimen_clear(&s);
    }
    size_t target = which == TEXTBOOK    ? TEXTBOOK_TARGET
                    : which == IRREGULAR ? (5 * all + 5) / 6
                                         : 0;
    printf("The %s census: %zu of %zu proved, target %zu.\n", census_names[which], proved, all,
           target);
    return proved >= target;
}

/* Two states are the same either way, so those boards are left out. */
static void take_reversible_census(void)
{
    size_t proved = 0, all = 0;
    specimen s;
    for (size_t i = 0; i < census_size(TEXTBOOK); i++) {
        if (!make(&s, TEXTBOOK, i))
            continue;
        s.puzzle.shape.reversible = true;
        if (s.puzzle.shape.states > 2) {
            proved += prove(&s, TEXTBOOK);
            all++;
        }
        specimen_clear(&s);
    }
    printf("The textbook census in colour, reversible: %zu of %zu proved.\n", proved, all);
}

/* ---- Each method switched off ---- */

typedef struct {
    const char *name;
    size_t lost[CENSUSES];
    double ms;                      /* over the puzzles that are proved with every method */
    double bound_ratio, cost_ratio; /* the worst, over those that are not */
} loss;

static void weigh_loss(const specimen *s, census which, result whole, loss *l)
{
    lo_switch_method(l->name, false);
    result r = solve(s);
    lo_switch_method(l->name, true);
    if (r.bound > whole.cost || whole.bound > r.cost) {
        fprintf(stderr, "census: %s has another minimum without %s\n", s->name, l->name);
        exit(1);
    }
    double bound = (double)r.bound / (double)whole.bound,
           cost = (double)r.cost / (double)whole.cost;
    l->lost[which] += whole.proved && !r.proved;
    l->ms += whole.proved ? r.ms : 0;
    l->bound_ratio = !whole.proved && bound < l->bound_ratio ? bound : l->bound_ratio;
    l->cost_ratio = !whole.proved && cost > l->cost_ratio ? cost : l->cost_ratio;
}

static size_t list_methods(loss *losses, char **names, size_t count)
{
    size_t listed = 0;
    for (size_t i = 0; i < lo_method_count; i++) {
        bool wanted = count == 0;
        for (size_t j = 0; j < count; j++)
            wanted |= strcmp(names[j], lo_methods[i].name) == 0;
        if (wanted && (i == 0 || strcmp(lo_methods[i - 1].name, lo_methods[i].name) != 0))
            losses[listed++] = (loss){lo_methods[i].name, .bound_ratio = 1, .cost_ratio = 1};
    }
    return listed;
}

/* A puzzle that is not proved takes the whole limit each time, so only the large ones are tried. */
static bool switch_methods_off(char **names, size_t count)
{
    loss losses[LO_MOST_METHODS];
    size_t listed = list_methods(losses, names, count);
    double whole_ms = 0;
    specimen s;
    for (census which = 0; which < CENSUSES; which++)
        for (size_t i = 0; i < census_size(which); i++) {
            if (!make(&s, which, i))
                continue;
            result whole = solve(&s);
            whole_ms += whole.proved ? whole.ms : 0;
            for (size_t m = 0; m < listed && (whole.proved || which == LARGE); m++)
                weigh_loss(&s, which, whole, &losses[m]);
            specimen_clear(&s);
        }
    printf("%-17s %-27s %10s   %s\n", "Switched off", "Proofs lost", "Time",
           "At worst, where none is proved");
    printf("%-17s %8s %9s %8s %10s %8s %8s\n", "", "textbook", "irregular", "large", "", "bound",
           "cost");
    for (const loss *l = losses; l < losses + listed; l++)
        printf("%-17s %8zu %9zu %8zu %9.2fx %7.2fx %7.2fx\n", l->name, l->lost[TEXTBOOK],
               l->lost[IRREGULAR], l->lost[LARGE], l->ms / whole_ms, l->bound_ratio, l->cost_ratio);
    return listed > 0;
}

/* ---- For another solver ---- */

static bool is_ignored(const specimen *s, size_t light)
{
    lo_pair_list cells = s->puzzle.shape.ignored;
    for (size_t i = 0; i < cells.count; i++)
        if ((size_t)cells.pairs[i][0] * s->start.cols + (size_t)cells.pairs[i][1] == light)
            return true;
    return false;
}

/* Each button is its cost and its [light, step] pairs. An ignored light starts as null. */
static void print_equations(specimen *s, result r)
{
    lo_analysis analysis;
    if (lo_analyze(&s->ctx, &s->puzzle.shape, &(lo_options){.diagram = true}, &analysis) != LO_OK)
        exit(2);
    const lo_diagram *d = &analysis.diagram;
    printf("{\"name\":\"%s\",\"cost\":%" PRIu64 ",\"bound\":%" PRIu64 ",\"ms\":%.1f,\"states\":%u",
           s->name, r.cost, r.bound, r.ms, s->start.states);
    for (size_t light = 0; light < d->lights; light++) {
        unsigned value = lo_board_get(&s->start, light / s->start.cols, light % s->start.cols);
        printf(light ? "," : ",\"start\":[");
        printf(is_ignored(s, light) ? "null" : "%u", value);
    }
    for (size_t button = 0; button < d->buttons; button++) {
        printf("%s[%u", button ? "]," : "],\"buttons\":[", s->costs ? s->costs[button] : 1);
        for (size_t i = d->first[button]; i < d->first[button + 1]; i++)
            printf(",[%" PRIu64 ",%" PRId64 "]", d->reach[i], d->steps ? d->steps[i] : 1);
    }
    printf("]]}\n");
    lo_analysis_clear(&s->ctx, &analysis);
}

int main(int argc, char **argv)
{
    const char *command = argc > 1 ? argv[1] : "";
    for (census which = 0; which < CENSUSES; which++)
        if (strcmp(command, census_names[which]) == 0)
            return !take_census(which);
    if (strcmp(command, "reversible") == 0) {
        take_reversible_census();
        return 0;
    }
    if (strcmp(command, "methods") == 0)
        return !switch_methods_off(argv + 2, (size_t)argc - 2);
    if (strcmp(command, "equations") != 0) {
        fprintf(stderr,
                "census: say textbook, reversible, irregular, large, methods or equations\n");
        return 2;
    }
    specimen s;
    for (size_t i = 0; i < census_size(IRREGULAR); i++)
        if (make(&s, IRREGULAR, i)) {
            print_equations(&s, solve(&s));
            specimen_clear(&s);
        }
    return 0;
}
