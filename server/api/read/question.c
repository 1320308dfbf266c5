#include "api/read/question.h"

#include "api/read/board.h"
#include "api/read/shape.h"
#include "api/text/board.h"

#include <ctype.h>

static field_id start_id(const api_call *call)
{
    return call->family == LO_GRID ? FIELD_GRID : FIELD_STATE;
}

field_set start_field(const api_call *call)
{
    return (field_set)1 << start_id(call);
}

static board_slot slot_for(const question *asked, field_id id, lo_board *board)
{
    return (board_slot){.board = board,
                        .field = field_names[id],
                        .states = asked->puzzle.shape.states,
                        .on = asked->on};
}

static bool read_start(api_call *call, question *asked)
{
    lo_shape *shape = &asked->puzzle.shape;
    const cJSON *node = asked->fields.node[start_id(call)];
    board_slot slot = slot_for(asked, start_id(call), &asked->start);
    slot.shape = shape;
    slot.rows = shape->grid.rows;
    slot.cols = call->family == LO_GRID   ? shape->grid.cols
                : call->family == LO_RING ? shape->ring.n
                                          : shape->graph.lights;
    if (node || asked->fields.text_body) {
        asked->puzzle.start.board = &asked->start;
        return node ? read_board(call, node, &slot)
                    : read_text_board(call, call->text, true, &slot);
    }
    asked->puzzle.start.value = call->family != LO_RING;
    if (call->family == LO_GRID && (!slot.rows || !slot.cols))
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT(slot.rows ? "cols" : "rows"),
                      "without a board, both \"rows\" and \"cols\" are needed");
    return slot.cols ||
           REFUSE(call, PROBLEM_MISSING_FIELD, AT(call->family == LO_RING ? "n" : "lights"),
                  "without a board, the number of lights is needed");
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
    uint64_t value = call->family == LO_RING;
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
        board_slot slot = slot_for(asked, FIELD_TARGET, &asked->target);
        if (!question_layout(call, asked))
            return false;
        slot.rows = asked->layout.rows;
        slot.cols = asked->layout.lights_per_row;
        puzzle->target.board = &asked->target;
        return read_board(call, node, &slot);
    }
    puzzle->target.value = (unsigned)value;
    return value < puzzle->shape.states ||
           REFUSE_VALUE(call, AT("target"), "must be below \"states\", which is %u",
                        puzzle->shape.states);
}

static bool read_format(api_call *call, question *asked)
{
    unsigned format = FORMAT_NUMBERS;
    if (!read_choice(call, GIVEN(&asked->fields, FORMAT), format_names, &format))
        return false;
    asked->format = format;
    if (format_suits(format, &asked->puzzle.shape))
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
    field_set allowed = shape_fields(call->family) | others | ONLY(TARGET) | ONLY(ON) |
                        ONLY(FORMAT) | ONLY(TIME_LIMIT_MS);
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
    const cJSON *presses = asked->fields.node[FIELD_PRESSES];
    bool has_moves = asked->fields.node[FIELD_MOVES];
    if (presses && has_moves)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("moves"),
                      "give \"presses\" or \"moves\", not both");
    if (has_moves)
        return read_moves(call, GIVEN(&asked->fields, MOVES), &attempt->moves);
    if (!presses)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("presses"), "give \"presses\" or \"moves\"");
    board_slot slot = slot_for(asked, FIELD_PRESSES, &asked->presses);
    slot.rows = asked->layout.rows;
    slot.cols = asked->layout.buttons_per_row;
    attempt->presses = &asked->presses;
    return read_board(call, presses, &slot);
}
