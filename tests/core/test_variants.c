/* Small puzzles of every kind, through the public interface, against breadth-first search. */
#include "puzzles.h"

#include "base/count.h"

#include <string.h>

enum { MAX_STATES = 21000, MAX_CELLS = 16, MAX_LISTED = 300, UNREACHED = UINT16_MAX };

static puzzle_model model;

/* A state is its lights as the digits of a number. */
static struct {
    size_t total, reached, layers;
    uint64_t press_sets;
    uint16_t distance[MAX_STATES];
    uint32_t queue[MAX_STATES];
    uint64_t layer[1024];
} truth;

static size_t number_of(const uint8_t *lights)
{
    size_t number = 0;
    for (size_t i = model.lights; i-- > 0;)
        number = number * model.states + lights[i];
    return number;
}

static void lights_of(size_t number, uint8_t *lights)
{
    for (size_t i = 0; i < model.lights; i++, number /= model.states)
        lights[i] = (uint8_t)(number % model.states);
}

static size_t pressed(size_t number, size_t button, unsigned times)
{
    uint8_t lights[MAX_CELLS];
    lights_of(number, lights);
    for (size_t i = 0; i < model.lights; i++)
        lights[i] = (uint8_t)((lights[i] + times * model.effect[button][i]) % model.states);
    return number_of(lights);
}

static void search_breadth_first(void)
{
    truth.total = truth.press_sets = truth.reached = 1;
    for (size_t i = 0; i < model.lights; i++)
        truth.total *= model.states;
    for (size_t i = 0; i < model.buttons; i++)
        truth.press_sets *= model.unusable[i] ? 1 : model.states;
    require(truth.total <= MAX_STATES && model.buttons <= MAX_CELLS);
    memset(truth.distance, 0xFF, truth.total * sizeof *truth.distance);
    memset(truth.layer, 0, sizeof truth.layer);
    truth.queue[0] = truth.distance[0] = 0;
    for (size_t at = 0; at < truth.reached; at++) {
        size_t state = truth.queue[at];
        truth.layer[truth.distance[state]]++;
        truth.layers = truth.distance[state] + 1U;
        for (size_t button = 0; button < model.buttons; button++) {
            size_t next = pressed(state, button, 1);
            if (truth.distance[next] == UNREACHED) {
                truth.distance[next] = (uint16_t)(truth.distance[state] + 1);
                truth.queue[truth.reached++] = (uint32_t)next;
            }
        }
    }
}

/* Tries presses in lexicographic order, and keeps only to shortest ways. */
static bool first_shortest(size_t state, size_t button, unsigned left, uint8_t *presses)
{
    if (truth.distance[state] != left || button == model.buttons)
        return state == 0 && left == 0;
    for (unsigned times = 0; times <= left && times < model.states; times++) {
        presses[button] = (uint8_t)times;
        if (first_shortest(pressed(state, button, model.states - times), button + 1, left - times,
                           presses))
            return true;
    }
    return false;
}

static void check_quiet_patterns(const lo_board_list *patterns)
{
    static const uint8_t nothing[MAX_CELLS];
    static uint8_t span[MAX_LISTED + 1][MAX_CELLS];
    size_t found = 1, expected = truth.press_sets / truth.reached;
    for (size_t i = 0; i < patterns->count; i++)
        require_presses_make(&model, &patterns->boards[i], nothing);
    memset(span[0], 0, MAX_CELLS);
    for (size_t at = 0; expected <= MAX_LISTED && at < found; at++)
        for (size_t i = 0; i < patterns->count; i++) {
            model_read(&patterns->boards[i], span[found]);
            for (size_t j = 0; j < model.buttons; j++)
                span[found][j] = (uint8_t)((span[found][j] + span[at][j]) % model.states);
            size_t same = 0;
            while (memcmp(span[same], span[found], model.buttons) != 0)
                same++;
            found += same == found;
            require(found <= expected);
        }
    require(expected > MAX_LISTED || found == expected);
}

static void check_analysis(lo_context *ctx)
{
    lo_analysis analysis;
    lo_options options = {.quiet_patterns = true, .distances = true};
    require_ok(lo_analyze(ctx, &model.shape, &options, &analysis));
    size_t total = truth.total;
    for (size_t i = 0; i < model.lights; i++)
        total /= model.hole[i] ? model.states : 1;
    require(lo_count_value(&analysis.total_states) == total);
    require(lo_count_value(&analysis.reachable_states) == truth.reached);
    require(lo_count_value(&analysis.solutions_per_state) == truth.press_sets / truth.reached);
    require(analysis.all_reachable == (truth.reached == total));
    require(analysis.rank.defined == (model.states <= 3 || model.states == 5));
    require(analysis.distance_count == truth.layers);
    require(memcmp(analysis.distances, truth.layer, truth.layers * sizeof *truth.layer) == 0);
    check_quiet_patterns(&analysis.quiet_patterns);
    lo_analysis_clear(ctx, &analysis);
}

typedef struct {
    uint8_t start[MAX_CELLS], target[MAX_CELLS];
    lo_board start_board, target_board;
    lo_puzzle puzzle;

    uint64_t solutions;
    unsigned fewest;
    uint8_t presses[MAX_CELLS];
} question;

static void set_all(uint8_t *lights, unsigned value)
{
    for (size_t i = 0; i < model.lights; i++)
        lights[i] = model.hole[i] ? 0 : (uint8_t)value;
}

static size_t change_for(const question *q, uint8_t *change)
{
    for (size_t i = 0; i < model.lights; i++)
        change[i] = (uint8_t)((q->target[i] + model.states - q->start[i]) % model.states);
    return number_of(change);
}

static void consider_target(question *q)
{
    uint8_t change[MAX_CELLS], presses[MAX_CELLS] = {0};
    size_t state = change_for(q, change);
    unsigned distance = truth.distance[state];
    if (distance == UNREACHED)
        return;
    q->solutions += truth.press_sets / truth.reached;
    require(first_shortest(state, 0, distance, presses));
    if (distance < q->fewest ||
        (distance == q->fewest && memcmp(presses, q->presses, model.buttons) < 0)) {
        q->fewest = distance;
        memcpy(q->presses, presses, MAX_CELLS);
    }
}

static void pose(lo_context *ctx, lo_random *random, question *q, unsigned kind)
{
    *q = (question){.puzzle = {model.shape, .uniform = kind == 2}, .fewest = UNREACHED};
    q->puzzle.target.value = kind == 0 ? (unsigned)lo_random_below(random, model.states) : 0;
    set_all(q->target, q->puzzle.target.value);
    if (kind == 1) {
        model_random_lights(&model, random, q->target);
        q->target_board = model_board(ctx, &model, q->target, model.lights);
        q->puzzle.target.board = &q->target_board;
    }
    uint8_t scramble[MAX_CELLS];
    model_random_presses(&model, random, scramble);
    memcpy(q->start, q->target, MAX_CELLS);
    model_press(&model, scramble, q->start);
    if (lo_random_below(random, 2))
        model_random_lights(&model, random, q->start);
    q->start_board = model_board(ctx, &model, q->start, model.lights);
    q->puzzle.start.board = &q->start_board;

    consider_target(q);
    for (unsigned value = 1; q->puzzle.uniform && value < model.states; value++) {
        set_all(q->target, value);
        if (number_of(q->target) != 0)
            consider_target(q);
    }
}

static void check_verdict(lo_context *ctx, const question *q, const lo_board *presses)
{
    lo_verification verdict;
    require_ok(lo_verify(ctx, &q->puzzle, &(lo_attempt){.presses = presses}, NULL, &verdict));
    bool minimal = lo_board_sum(presses) == q->fewest;
    require(verdict.solves);
    require(verdict.minimality.verdict == (minimal ? LO_MINIMAL : LO_NOT_MINIMAL));
    require(verdict.minimality.lower_bound <= q->fewest);
    require(minimal || lo_board_sum(&verdict.shorter) < lo_board_sum(presses));
    lo_verification_clear(ctx, &verdict);
}

static void check_list(lo_context *ctx, question *q, const lo_board_list *list, size_t most)
{
    require(list->count == (q->solutions < most ? q->solutions : most));
    for (size_t i = 0; i < list->count; i++) {
        uint8_t presses[MAX_CELLS], lights[MAX_CELLS], change[MAX_CELLS];
        model_read(&list->boards[i], presses);
        memcpy(lights, q->start, MAX_CELLS);
        model_press(&model, presses, lights);
        for (size_t light = 0; q->puzzle.uniform && light < model.lights; light++)
            if (!model.hole[light])
                set_all(q->target, lights[light]);
        change_for(q, change);
        require_presses_make(&model, &list->boards[i], change);
        for (size_t other = 0; other < i; other++)
            require(lo_board_compare(&list->boards[other], &list->boards[i]) != 0);
        if (i < 2 || i + 1 == list->count)
            check_verdict(ctx, q, &list->boards[i]);
    }
}

static void check_solution(lo_context *ctx, question *q)
{
    lo_solution answer;
    lo_options options = {.max_solutions = 40};
    uint8_t values[MAX_CELLS];
    require_ok(lo_solve(ctx, &q->puzzle, &options, &answer));
    require(answer.solvable == (q->solutions > 0));
    require(lo_count_value(&answer.solutions) == q->solutions);
    require(lo_count_value(&answer.reachable_states) == truth.reached);
    if (answer.solvable) {
        require(answer.press_count == q->fewest && answer.minimality.verdict == LO_MINIMAL);
        model_read(&answer.presses, values);
        require(memcmp(values, q->presses, model.buttons) == 0);
        check_list(ctx, q, &answer.all_solutions, options.max_solutions);
    } else if (!q->puzzle.uniform) {
        change_for(q, values);
        require_certificate(&model, &answer.certificate, values);
    }
    lo_solution_clear(ctx, &answer);
}

static void agrees_with_breadth_first_search(void **state)
{
    static const struct {
        unsigned states;
        size_t cells;
    } sizes[] = {{2, 12}, {3, 8}, {4, 6},  {5, 5},  {6, 5},
                 {8, 4},  {9, 4}, {12, 4}, {30, 2}, {256, 1}};
    static lo_random random = {5};
    lo_context ctx = {0};
    (void)state;
    for (size_t round = 0; round < 90 * COUNT_OF(sizes); round++) {
        size_t size = round % COUNT_OF(sizes);
        model_draw(&model, &random, sizes[size].states, sizes[size].cells);
        search_breadth_first();
        check_analysis(&ctx);
        for (unsigned kind = 0; kind < 6; kind++) {
            question q;
            pose(&ctx, &random, &q, kind % 3);
            check_solution(&ctx, &q);
            lo_board_clear(&ctx, &q.start_board);
            lo_board_clear(&ctx, &q.target_board);
        }
        require(ctx.memory_used == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_breadth_first_search)};
    return run_on_every_cpu(tests);
}
