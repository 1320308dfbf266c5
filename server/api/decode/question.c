#include "api/decode/question.h"

#include "api/decode/json_board.h"
#include "api/decode/text/text_board.h"

#include <ctype.h>

static bool read_shape(api_call *call, const field_values *fields, lo_shape *shape)
{
    uint64_t states = 2;
    if (!read_count(call, GIVEN(fields, STATES), 2, &states))
        return false;
    if (states > LO_MAX_STATES)
        return REFUSE_OVER(call, LO_MAX_STATES, states, PROBLEM_INVALID_VALUE, AT("states"),
                           "must be at most %d", LO_MAX_STATES);
    shape->family = call->family->id;
    shape->states = (unsigned)states;
    return call->family->read_shape(call, fields, shape);
}

static board_draft draft_for(const question *asked, field_id id, lo_board *board)
{
    return (board_draft){.board = board,
                         .field = field_names[id],
                         .states = asked->puzzle.shape.states,
                         .on = asked->on};
}

static bool read_start(api_call *call, question *asked)
{
    const api_family *family = call->family;
    lo_shape *shape = &asked->puzzle.shape;
    const cJSON *node = asked->fields.node[family->start_field];
    board_draft draft = draft_for(asked, family->start_field, &asked->start);
    draft.shape = shape;
    draft.rows = family->flat ? 0 : *side_in(shape, family->rows);
    draft.cols = *side_in(shape, family->cols);
    if (node || asked->fields.text_body) {
        asked->puzzle.start.board = &asked->start;
        return node ? read_board(call, node, &draft)
                    : read_text_board(call, call->text, true, &draft);
    }
    asked->puzzle.start.value = family->default_start;
    board_side missing = family->flat || draft.rows ? family->cols : family->rows;
    return *side_in(shape, missing) ||
           REFUSE(call, PROBLEM_MISSING_FIELD, AT(field_names[missing.field]),
                  "without a board, %s",
                  family->flat ? "the number of lights is needed"
                               : "both \"rows\" and \"cols\" are needed");
}

bool question_layout(api_call *call, question *asked)
{
    return asked->layout.rows ||
           succeeded(call, lo_shape_layout(call->ctx, &asked->puzzle.shape, &asked->layout));
}

static bool is_word(span text, const char *word)
{
    return span_size(text) == strlen(word) && memcmp(text.start, word, strlen(word)) == 0;
}

static bool is_prose(span text)
{
    while (text.start < text.end && (isalpha((uint8_t)*text.start) || *text.start == '_'))
        text.start++;
    return text.start == text.end;
}

/* In a query string target=2 is a number, and target=0110 a board. */
static bool is_query_number(const question *asked, span text, unsigned *value)
{
    return asked->fields.from_query & ONLY(TARGET) && word_value(text, value) &&
           (span_size(text) == 1 || *value < asked->puzzle.shape.states);
}

static bool read_target(api_call *call, question *asked)
{
    lo_puzzle *puzzle = &asked->puzzle;
    const cJSON *node = asked->fields.node[FIELD_TARGET];
    span text = {0};
    unsigned number = 0;
    uint64_t value = call->family->default_target;
    bool is_text = node && json_text(call, node, &text);
    if (!node || json_is(node, cJSON_Number)) {
        if (!read_count(call, node, AT("target"), 0, &value))
            return false;
    } else if (is_text && (is_word(text, "off") || is_word(text, "on"))) {
        value = is_word(text, "on");
    } else if (is_text && is_word(text, "uniform")) {
        puzzle->uniform = true;
        return true;
    } else if (is_text && is_query_number(asked, text, &number)) {
        value = number;
    } else if (json_is(node, cJSON_True | cJSON_False | cJSON_NULL) ||
               (is_text && !asked->on && is_prose(text))) {
        return REFUSE_VALUE(call, AT("target"),
                            "expected \"off\", \"on\", \"uniform\", a number or a board");
    } else {
        board_draft draft = draft_for(asked, FIELD_TARGET, &asked->target);
        if (!question_layout(call, asked))
            return false;
        draft.rows = asked->layout.rows;
        draft.cols = asked->layout.lights_per_row;
        puzzle->target.board = &asked->target;
        return read_board(call, node, &draft);
    }
    puzzle->target.value = (unsigned)value;
    return value < puzzle->shape.states ||
           REFUSE_VALUE(call, AT("target"), "must be below \"states\", which is %u",
                        puzzle->shape.states);
}

static bool read_format(api_call *call, question *asked)
{
    static const char *const format_names[] = {"numbers", "strings", "packed", NULL};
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

static bool read_time_limit(api_call *call, question *asked)
{
    uint64_t limit_ms = DEFAULT_TIME_LIMIT_MS;
    if (!read_count(call, GIVEN(&asked->fields, TIME_LIMIT_MS), 0, &limit_ms))
        return false;
    asked->options.skip_search = limit_ms == 0;
    if (limit_ms < call->in->limits->max_time_ms &&
        call->start_ns + limit_ms * NS_PER_MS < call->search_ceiling_ns)
        call->ctx->search_deadline_ns = call->start_ns + limit_ms * NS_PER_MS;
    return true;
}

static bool read_on(api_call *call, question *asked)
{
    enum { LONGEST = 64 };
    if (!read_string(call, GIVEN(&asked->fields, ON), &asked->on))
        return false;
    return !asked->on || (asked->on[0] && strlen(asked->on) <= LONGEST) ||
           REFUSE_VALUE(call, AT("on"), "expected the few characters that mean lit");
}

bool read_question(api_call *call, field_set others, question *asked)
{
    field_set allowed = call->family->shape_fields | others | ONLY(STATES) | ONLY(TARGET) |
                        ONLY(ON) | ONLY(FORMAT) | ONLY(TIME_LIMIT_MS);
    *asked = (question){0};
    return read_fields(call, allowed, &asked->fields) &&
           read_shape(call, &asked->fields, &asked->puzzle.shape) && read_format(call, asked) &&
           read_time_limit(call, asked) && read_on(call, asked) && read_start(call, asked) &&
           read_target(call, asked);
}

void question_clear(api_call *call, question *asked)
{
    lo_board_clear(call->ctx, &asked->start);
    lo_board_clear(call->ctx, &asked->target);
    lo_board_clear(call->ctx, &asked->presses);
}

bool read_attempt(api_call *call, question *asked, lo_attempt *attempt)
{
    assert(asked->layout.rows);
    const cJSON *presses = asked->fields.node[FIELD_PRESSES];
    bool has_moves = asked->fields.node[FIELD_MOVES];
    if (presses && has_moves)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("moves"),
                      "give \"presses\" or \"moves\", not both");
    if (has_moves)
        return read_pairs(call, GIVEN(&asked->fields, MOVES), call->family->flat, &attempt->moves);
    if (!presses)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("presses"), "give \"presses\" or \"moves\"");
    board_draft draft = draft_for(asked, FIELD_PRESSES, &asked->presses);
    draft.rows = asked->layout.rows;
    draft.cols = asked->layout.buttons_per_row;
    attempt->presses = &asked->presses;
    return read_board(call, presses, &draft);
}
