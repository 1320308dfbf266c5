#include "api/decode/question/question.h"

#include "api/decode/maps.h"
#include "api/decode/names.h"
#include "api/decode/question/notation.h"
#include "api/decode/question/start.h"
#include "api/decode/question/target.h"

field_set question_fields(const api_call *call)
{
    return call->family->shape_fields | ONLY(STATES) | ONLY(TARGET) | ONLY(ON) | ONLY(SYMBOLS) |
           ONLY(FORMAT) | ONLY(TIME_LIMIT_MS) | ONLY(IGNORED) | ONLY(COSTS) | ONLY(PLAY) |
           ONLY(THREADS) | ONLY(REVERSIBLE) | ONLY(COUNT_FROM) | ONLY(BLANK) | ONLY(MASKS);
}

static bool read_rules(api_call *call, question *asked)
{
    enum { FREE, LIT_ONLY, STOPS };
    static const char *const play_names[] = {"free", "lit_only", "stops", NULL};
    lo_shape *shape = &asked->puzzle.shape;
    unsigned play = FREE;
    uint64_t first = 0;
    if (!read_choice(call, GIVEN(&asked->fields, PLAY), play_names, &play) ||
        !read_flag(call, GIVEN(&asked->fields, REVERSIBLE), &shape->reversible) ||
        !read_count(call, GIVEN(&asked->fields, COUNT_FROM), 0, &first))
        return false;
    shape->lit_only = play == LIT_ONLY;
    shape->stops = play == STOPS;
    call->naming.count_from = asked->options.count_from = (unsigned)first;
    return first <= 1 || REFUSE_VALUE(call, AT("count_from"), "expected 0 or 1");
}

static bool read_format(api_call *call, question *asked)
{
    unsigned format = FORMAT_NUMBERS;
    if (!read_choice(call, GIVEN(&asked->fields, FORMAT), format_names, &format))
        return false;
    asked->format = format;
    if (format_suits(format, call->family, asked->puzzle.shape.states))
        return true;
    return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("format"), "%s",
                  format == FORMAT_PACKED ? "\"packed\" is for grids with two states"
                                          : "\"strings\" is for up to ten states, a digit each");
}

bool read_time_limit(api_call *call, const field_values *fields, uint64_t limit_ms, question *asked)
{
    uint64_t threads = call->in->limits->workers;
    if (!read_count(call, GIVEN(fields, TIME_LIMIT_MS), 0, &limit_ms) ||
        !read_count(call, GIVEN(fields, THREADS), 1, &threads))
        return false;
    call->ctx->threads =
        threads < call->in->limits->workers ? (unsigned)threads : call->in->limits->workers;
    asked->time_limit_ms = limit_ms;
    asked->options.skip_search = limit_ms == 0;
    call->ctx->search_deadline_ns = call->search_ceiling_ns;
    if (limit_ms < call->in->limits->max_time_ms &&
        call->start_ns + limit_ms * NS_PER_MS < call->search_ceiling_ns)
        call->ctx->search_deadline_ns = call->start_ns + limit_ms * NS_PER_MS;
    return true;
}

static bool read_cells(api_call *call, question *asked)
{
    const api_family *family = call->family;
    lo_shape *shape = &asked->puzzle.shape;
    if (family->read_cells && !family->read_cells(call, &asked->fields, shape))
        return false;
    board_side missing =
        family->flat || *side_in(shape, family->rows) ? family->cols : family->rows;
    return *side_in(shape, missing) ||
           REFUSE(call, PROBLEM_MISSING_FIELD, AT(field_names[missing.field]),
                  "without a board, %s",
                  family->flat ? "the number of lights is needed"
                               : "both \"rows\" and \"cols\" are needed");
}

static bool read_prices(api_call *call, question *asked)
{
    const cJSON *node = asked->fields.node[FIELD_COSTS];
    return !node ||
           (question_layout(call, asked) &&
            list_by_name(call, &node, "costs", &call->naming.buttons, &(double){1}) &&
            read_costs(call, node, AT("costs"), &asked->layout, &asked->puzzle.shape.costs));
}

bool read_question(api_call *call, question *asked)
{
    board_draft start;
    lo_shape *shape = &asked->puzzle.shape;
    shape->family = call->family->id;
    bool read = read_rules(call, asked) && read_notation(call, asked, &start) &&
                check_one_start(call, &asked->fields) &&
                call->family->read_shape(call, &asked->fields, shape) &&
                read_observations(call, asked, start) &&
                read_pairs(call, GIVEN(&asked->fields, IGNORED), call->family->flat,
                           &call->naming.lights, &shape->ignored) &&
                read_format(call, asked) &&
                read_time_limit(call, &asked->fields, DEFAULT_TIME_LIMIT_MS, asked) &&
                read_start(call, asked, start) && read_cells(call, asked) &&
                read_target(call, asked) && make_start(call, asked) && read_prices(call, asked);
    asked->options.light_names = call->naming.lights.names;
    return read;
}
