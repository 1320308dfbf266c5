/* Solve, verify, analyze and generate, each written once for all families. */
#include "api/handlers/puzzles.h"

#include "api/decode/question/attempt.h"
#include "api/decode/question/part.h"
#include "api/encode/boards.h"
#include "api/encode/scene.h"
#include "api/handlers/answer.h"
#include "api/handlers/handlers.h"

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
static bool plan_reply(api_call *call, question *asked, uint64_t of_lights, uint64_t of_presses)
{
    if (!question_layout(call, asked))
        return false;
    uint64_t lights = asked->layout.rows * asked->layout.lights_per_row;
    if (call->report->medium == MEDIUM_SVG && lights > MAX_PICTURE_LIGHTS)
        return REFUSE_OVER(call, MAX_PICTURE_LIGHTS, lights, PROBLEM_PUZZLE_TOO_LARGE, AT("output"),
                           "there are too many lights for a picture; ask for text or JSON");
    uint64_t presses = text_size(call, asked, asked->layout.buttons_per_row);
    uint64_t size =
        of_lights * text_size(call, asked, asked->layout.lights_per_row) + of_presses * presses;
    if (!room_for_boards(call, size, asked->puzzle.shape.states, asked->format))
        return false;
    size_t listed = (size_t)((call->room - size) / presses);
    asked->options.max_listed_boards = listed ? listed : 1;
    return true;
}

static reply_form form_of(const question *asked)
{
    return (reply_form){&asked->puzzle,
                        &asked->layout,
                        &asked->options,
                        asked->format,
                        asked->named.symbols,
                        .lists_solutions = asked->fields.node[FIELD_MAX_SOLUTIONS],
                        .time_limit_ms = asked->time_limit_ms};
}

bool read_solve_options(api_call *call, question *asked, reply_form *form)
{
    lo_options *options = &asked->options;
    *form = form_of(asked);
    bool read =
        read_flag(call, GIVEN(&asked->fields, MOVES), &form->as_moves) &&
        read_count(call, GIVEN(&asked->fields, MAX_SOLUTIONS), 0, &options->max_solutions) &&
        read_flag(call, GIVEN(&asked->fields, NEAREST), &options->nearest) &&
        read_flag(call, GIVEN(&asked->fields, COUNT_SHORTEST), &options->count_shortest) &&
        read_flag(call, GIVEN(&asked->fields, EXPLAIN), &options->explain) &&
        read_flag(call, GIVEN(&asked->fields, CHASE), &options->chase);
    return read && plan_reply(call, asked, 0, 1);
}

bool reply_with_solution(api_call *call, const reply_form *form, const lo_solution *found)
{
    const lo_options *options = form->options;
    call->report->may_change |=
        found->solvable ? (options->count_shortest && !found->shortest_solutions.power) ||
                              (options->max_solutions > 0 && !found->all_solutions_proved)
                        : found->nearest && (found->nearest->minimality.verdict != LO_MINIMAL ||
                                             found->nearest->minimality.ties_open);
    call->report->may_change |= found->chase && found->chase->may_differ;
    return writer_for(call)->solution(call, form, found);
}

static bool solve(api_call *call, question *asked)
{
    reply_form form;
    if (!read_solve_options(call, asked, &form) || !read_part(call, asked))
        return false;
    /* What a part finds outside its share depends on the run, and it names its release. */
    call->report->may_change |= asked->options.part.count > 0;
    lo_solution found;
    bool done = succeeded(call, lo_solve(call->ctx, &asked->puzzle, &asked->options, &found)) &&
                reply_with_solution(call, &form, &found);
    lo_solution_clear(call->ctx, &found);
    return done;
}

/* Only a grid has rows to chase down. */
static field_set taken_by_family(const api_call *call, field_set fields)
{
    return call->family->flat ? fields & ~ONLY(CHASE) : fields;
}

bool handle_solve(api_call *call)
{
    return answer_question(call,
                           start_fields(call) | taken_by_family(call, SOLVE_OPTIONS) | ONLY(PART) |
                               (call->entry ? 0 : ONLY(PROGRESS)),
                           solve);
}

static bool verify(api_call *call, question *asked)
{
    reply_form form = form_of(asked);
    lo_attempt attempt = {0};
    if (!plan_reply(call, asked, 1, 0) || !read_attempt(call, asked, &attempt))
        return false;
    lo_verification found;
    bool done =
        succeeded(call, lo_verify(call->ctx, &asked->puzzle, &attempt, &asked->options, &found)) &&
        writer_for(call)->verification(call, &form, &found);
    call->report->presses_fail |= done && !found.solves;
    lo_verification_clear(call->ctx, &found);
    return done;
}

bool handle_verify(api_call *call)
{
    return answer_question(call, start_fields(call) | ONLY(PRESSES) | ONLY(MOVES), verify);
}

static bool analyze(api_call *call, question *asked)
{
    reply_form form = form_of(asked);
    lo_options *options = &asked->options;
    if (!read_flag(call, GIVEN(&asked->fields, QUIET_PATTERNS), &options->quiet_patterns) ||
        !read_flag(call, GIVEN(&asked->fields, DISTANCES), &options->distances) ||
        !read_flag(call, GIVEN(&asked->fields, LAYOUT), &options->diagram) ||
        !read_flag(call, GIVEN(&asked->fields, HARDEST), &options->hardest) ||
        !read_flag(call, GIVEN(&asked->fields, EXPLAIN), &options->explain) ||
        !read_flag(call, GIVEN(&asked->fields, CHASE), &options->chase) ||
        ((options->quiet_patterns || options->hardest || call->report->medium == MEDIUM_SVG) &&
         !plan_reply(call, asked, 0, 0)))
        return false;
    options->max_distance_digits = call->room;
    lo_analysis found;
    lo_status status = lo_analyze_puzzle(call->ctx, &asked->puzzle, options, &found);
    const lo_fault *fault = &call->ctx->fault;
    bool too_long =
        status == LO_TOO_LARGE && fault->field && strcmp(fault->field, "max_distance_digits") == 0;
    bool done =
        too_long
            ? reply_has_room(call, fault->received, AT("distances"), "ask about a smaller shape")
            : succeeded(call, status) && writer_for(call)->analysis(call, &form, &found);
    call->report->may_change |= options->hardest; /* which puzzle it is depends on the time */
    lo_analysis_clear(call->ctx, &found);
    return done;
}

bool handle_analyze(api_call *call)
{
    return answer_question(call,
                           start_fields(call) | ONLY(QUIET_PATTERNS) | ONLY(DISTANCES) |
                               ONLY(LAYOUT) | ONLY(HARDEST) | ONLY(EXPLAIN) |
                               taken_by_family(call, ONLY(CHASE)),
                           analyze);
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

static bool read_order(api_call *call, const field_values *fields, lo_order *order)
{
    static const char *const symmetry_names[] = {"none", "mirror", "half_turn", "quarter_turn",
                                                 NULL};
    const cJSON *least = fields->node[FIELD_MIN_PRESSES], *most = fields->node[FIELD_MAX_PRESSES];
    unsigned symmetry = LO_NO_SYMMETRY;
    if (fields->node[FIELD_PRESS_COUNT] && (least || most))
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(least ? "min_presses" : "max_presses"),
                      "give a range or \"press_count\", not both");
    order->exact = fields->node[FIELD_PRESS_COUNT] || least || most;
    order->most_presses = least ? UINT64_MAX : 0;
    if (!read_count(call, GIVEN(fields, MAX_PRESSES), 0, &order->most_presses))
        return false;
    order->press_count = order->most_presses > 0;
    bool read = read_count(call, GIVEN(fields, PRESS_COUNT), 0, &order->press_count) &&
                read_count(call, GIVEN(fields, MIN_PRESSES), 0, &order->press_count) &&
                read_choice(call, GIVEN(fields, SYMMETRY), symmetry_names, &symmetry);
    order->symmetry = symmetry;
    return read && (!most || order->press_count <= order->most_presses ||
                    REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("max_presses"),
                           "it is below \"min_presses\""));
}

static bool generate(api_call *call, question *asked)
{
    char digits[MAX_DIGITS + 1];
    reply_form form = form_of(asked);
    lo_order order = {0};
    uint64_t count = 1;
    if (!read_seed(call, asked->fields.node[FIELD_SEED], digits, &order.seed) ||
        !read_order(call, &asked->fields, &order) ||
        !read_count(call, GIVEN(&asked->fields, COUNT), 1, &count) ||
        !read_flag(call, GIVEN(&asked->fields, MOVES), &form.as_moves))
        return false;
    if (asked->fields.node[FIELD_COUNT] && call->report->medium == MEDIUM_SVG)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("output"),
                      "a picture shows one level, not a pack");
    call->report->may_change |= !asked->fields.node[FIELD_SEED];
    uint64_t levels = count <= LO_MAX_PACK ? count : 1; /* the core refuses more */
    if (!plan_reply(call, asked, levels * (asked->puzzle.target.board ? 2 : 1), levels))
        return false;
    lo_level level = {0};
    lo_pack pack = {0};
    bool done = asked->fields.node[FIELD_COUNT]
                    ? succeeded(call, lo_generate_pack(call->ctx, &asked->puzzle, &order, count,
                                                       &asked->options, &pack)) &&
                          writer_for(call)->pack(call, &form, &pack, order.seed)
                    : succeeded(call, lo_generate(call->ctx, &asked->puzzle, &order,
                                                  &asked->options, &level)) &&
                          writer_for(call)->level(call, &form, &level, order.seed);
    lo_pack_clear(call->ctx, &pack);
    lo_level_clear(call->ctx, &level);
    return done;
}

bool handle_generate(api_call *call)
{
    return answer_question(call,
                           ONLY(SEED) | ONLY(PRESS_COUNT) | ONLY(MOVES) | ONLY(COUNT) |
                               ONLY(MIN_PRESSES) | ONLY(MAX_PRESSES) |
                               (call->family->flat ? 0 : ONLY(SYMMETRY)),
                           generate);
}
