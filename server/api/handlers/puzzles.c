/* Solve, verify, analyze and generate, each written once for all families. */
#include "api/handlers/handlers.h"

#include "api/encode/members.h"
#include "api/handlers/many.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { LONGEST_SEED = 256 };

static uint64_t text_size(const api_call *call, const question *asked, size_t cols)
{
    lo_board size = {
        .rows = asked->layout.rows, .cols = cols, .states = asked->puzzle.shape.states};
    return board_text_size(call, &size, asked->format);
}

/* Refuses, before any work, a reply that has no room for so many boards of each kind. Whatever
 * room is left bounds the lists that the core may build. */
static bool plan_reply(api_call *call, question *asked, unsigned of_lights, unsigned of_presses)
{
    if (!question_layout(call, asked))
        return false;
    uint64_t presses = text_size(call, asked, asked->layout.buttons_per_row);
    uint64_t size =
        of_lights * text_size(call, asked, asked->layout.lights_per_row) + of_presses * presses;
    if (!room_for_boards(call, size, asked->puzzle.shape.states, asked->format))
        return false;
    size_t listed = (call->room - size) / presses;
    asked->options.max_listed_boards = listed ? listed : 1;
    return true;
}

/* A solution, as solve and generate give it. Without a verdict there is none, and all is null. */
typedef struct {
    const lo_board *presses;
    uint64_t count, cost;
    const lo_minimality *minimality;
    const lo_pair_list *in_order;
} way;

static void write_unless_null(output *out, const char *prefix, bool exists, uint64_t number)
{
    put_text(out, prefix);
    if (exists)
        put_number(out, "", number);
    else
        put_text(out, "null");
}

static bool write_presses(api_call *call, const question *asked, way found, bool as_moves)
{
    const lo_shape *shape = &asked->puzzle.shape;
    put_text(call->out, ",\"presses\":");
    if (!write_board(call, found.presses, asked->format))
        return false;
    write_unless_null(call->out, ",\"press_count\":", found.minimality, found.count);
    if (shape->costs)
        write_unless_null(call->out, ",\"cost\":", found.minimality, found.cost);
    write_minimality(call, found.minimality);
    if (shape->lit_only)
        write_cells(call, ",\"moves\":", found.in_order);
    if (shape->lit_only || !as_moves)
        return true;
    put_text(call->out, ",\"moves\":");
    return write_moves(call, found.presses, found.count);
}

static bool write_solution(api_call *call, const question *asked, const lo_solution *found,
                           bool as_moves)
{
    output *out = call->out;
    call->family->write_size(out, &asked->puzzle.shape);
    put_flag(out, ",\"solvable\":", found->solvable);
    if (!write_presses(call, asked,
                       (way){&found->presses, found->press_count, found->cost,
                             found->solvable ? &found->minimality : NULL, &found->moves},
                       as_moves))
        return false;
    call->verdicts->unsolvable += !found->solvable;
    write_rank(out, &found->rank);
    write_count(out, ",\"solutions\":", &found->solutions);
    write_count(out, ",\"reachable_states\":", &found->reachable_states);
    put_text(out, ",\"certificate\":");
    if (!write_board(call, &found->certificate, asked->format))
        return false;
    if (!asked->fields.node[FIELD_MAX_SOLUTIONS])
        return true;
    put_text(out, ",\"all_solutions\":");
    return write_board_list(call, &found->all_solutions, asked->format);
}

static bool solve(api_call *call, question *asked)
{
    bool as_moves = false;
    uint64_t max_solutions = 0;
    if (!read_flag(call, GIVEN(&asked->fields, MOVES), &as_moves) ||
        !read_count(call, GIVEN(&asked->fields, MAX_SOLUTIONS), 0, &max_solutions) ||
        !plan_reply(call, asked, 0, 1))
        return false;
    asked->options.max_solutions = max_solutions;
    lo_solution found;
    bool done = succeeded(call, lo_solve(call->ctx, &asked->puzzle, &asked->options, &found)) &&
                write_solution(call, asked, &found, as_moves);
    lo_solution_clear(call->ctx, &found);
    return done;
}

bool handle_solve(api_call *call)
{
    return answer_question(call, start_field(call) | ONLY(MOVES) | ONLY(MAX_SOLUTIONS), solve);
}

static bool write_verification(api_call *call, const question *asked, const lo_verification *found)
{
    output *out = call->out;
    call->family->write_size(out, &asked->puzzle.shape);
    put_flag(out, ",\"solves\":", found->solves);
    put_text(out, ",\"result\":");
    if (!write_board(call, &found->result, asked->format))
        return false;
    put_number(out, ",\"press_count\":", found->press_count);
    if (asked->puzzle.shape.costs)
        put_number(out, ",\"cost\":", found->cost);
    write_minimality(call, found->solves ? &found->minimality : NULL);
    if (asked->puzzle.shape.lit_only) {
        write_unless_null(out, ",\"illegal_move\":", found->illegal, found->illegal_move);
        write_cells(call, ",\"shorter_moves\":", &found->shorter_moves);
    }
    put_text(out, ",\"shorter\":");
    return write_board(call, &found->shorter, asked->format);
}

static bool verify(api_call *call, question *asked)
{
    lo_attempt attempt = {0};
    if (!plan_reply(call, asked, 1, 0) || !read_attempt(call, asked, &attempt))
        return false;
    lo_verification found;
    bool done =
        succeeded(call, lo_verify(call->ctx, &asked->puzzle, &attempt, &asked->options, &found)) &&
        write_verification(call, asked, &found);
    lo_verification_clear(call->ctx, &found);
    return done;
}

bool handle_verify(api_call *call)
{
    return answer_question(call, start_field(call) | ONLY(PRESSES) | ONLY(MOVES), verify);
}

static void write_distances(output *out, const lo_analysis *found)
{
    put_text(out, ",\"distances\":[");
    for (size_t i = 0; i < found->distance_count; i++) {
        put_number(out, i ? ",\"" : "\"", found->distances[i]);
        put_text(out, "\"");
    }
    put_text(out, "]");
}

static bool analyze(api_call *call, question *asked)
{
    lo_options *options = &asked->options;
    if (!read_flag(call, GIVEN(&asked->fields, QUIET_PATTERNS), &options->quiet_patterns) ||
        !read_flag(call, GIVEN(&asked->fields, DISTANCES), &options->distances) ||
        !read_flag(call, GIVEN(&asked->fields, LAYOUT), &options->diagram) ||
        (options->quiet_patterns && !plan_reply(call, asked, 0, 0)))
        return false;
    lo_analysis found;
    if (!asked->fields.node[FIELD_TARGET])
        asked->puzzle.target.value = 0; /* no lit-only game ends with all on, a ring's default */
    bool done = succeeded(call, lo_analyze_puzzle(call->ctx, &asked->puzzle, options, &found));
    if (done) {
        call->family->write_size(call->out, &asked->puzzle.shape);
        write_analysis(call->out, &found, asked->puzzle.shape.lit_only);
    }
    if (done && options->distances)
        write_distances(call->out, &found);
    if (done && options->quiet_patterns) {
        put_text(call->out, ",\"quiet_patterns\":");
        done = write_board_list(call, &found.quiet_patterns, asked->format);
    }
    done = done && (!options->diagram || write_diagram(call, &found.diagram));
    lo_analysis_clear(call->ctx, &found);
    return done;
}

bool handle_analyze(api_call *call)
{
    return answer_question(
        call, start_field(call) | ONLY(QUIET_PATTERNS) | ONLY(DISTANCES) | ONLY(LAYOUT), analyze);
}

static uint64_t fresh_seed(void)
{
    uint64_t bits = 0;
    return getentropy(&bits, sizeof bits) == 0 ? bits : lo_now_ns();
}

/* An integer stands for its decimal digits, so 42 and "42" are one seed. */
static bool read_seed(api_call *call, const cJSON *node, char digits[MAX_DIGITS + 1],
                      const char **seed)
{
    if (node && !json_is(node, cJSON_Number))
        return read_string(call, node, AT("seed"), seed) &&
               (strlen(*seed) <= LONGEST_SEED ||
                REFUSE_OVER(call, LONGEST_SEED, strlen(*seed), PROBLEM_INVALID_VALUE, AT("seed"),
                            "this string has too many bytes"));
    int64_t number = node ? 0 : (int64_t)fresh_seed() & LARGEST_EXACT_INTEGER;
    if (!read_integer(call, node, AT("seed"), &number))
        return false;
    if (number > LARGEST_EXACT_INTEGER || number < -LARGEST_EXACT_INTEGER)
        return REFUSE_VALUE(call, AT("seed"), "a number this large loses digits; put it in quotes");
    snprintf(digits, MAX_DIGITS + 1, "%" PRId64, number);
    *seed = digits;
    return true;
}

static bool write_level(api_call *call, const question *asked, const lo_level *level,
                        const char *seed, bool as_moves)
{
    put_text(call->out, "{\"puzzle\":");
    if (!write_puzzle(call, &asked->puzzle, &asked->layout, &level->start, asked->format))
        return false;
    put_string(call->out, ",\"seed\":", seed);
    return write_presses(
        call, asked,
        (way){&level->presses, level->press_count, level->cost, &level->minimality, &level->moves},
        as_moves);
}

static bool generate(api_call *call, question *asked)
{
    char digits[MAX_DIGITS + 1];
    bool as_moves = false;
    lo_order order = {.exact = asked->fields.node[FIELD_PRESS_COUNT] != NULL};
    if (!read_seed(call, asked->fields.node[FIELD_SEED], digits, &order.seed) ||
        !read_count(call, GIVEN(&asked->fields, PRESS_COUNT), 0, &order.press_count) ||
        !read_flag(call, GIVEN(&asked->fields, MOVES), &as_moves) ||
        !plan_reply(call, asked, asked->puzzle.target.board ? 2 : 1, 1))
        return false;
    lo_level level;
    bool done =
        succeeded(call, lo_generate(call->ctx, &asked->puzzle, &order, &asked->options, &level)) &&
        write_level(call, asked, &level, order.seed, as_moves);
    lo_level_clear(call->ctx, &level);
    return done;
}

bool handle_generate(api_call *call)
{
    return answer_question(call, ONLY(SEED) | ONLY(PRESS_COUNT) | ONLY(MOVES), generate);
}
