#include "api/decode/question/target.h"

#include "api/decode/json_board.h"
#include "api/decode/names.h"
#include "api/decode/text/cells.h"

#include <ctype.h>

static bool is_prose(span text)
{
    while (text.start < text.end && (isalpha((uint8_t)*text.start) || *text.start == '_'))
        text.start++;
    return text.start == text.end;
}

/* In a query string target=2 is a number, and target=0110 a board. */
static bool is_query_number(const question *asked, span text, int64_t *number)
{
    cell word = span_size(text) ? word_cell(text) : (cell){CELL_EMPTY, .value = 0};
    return asked->fields.from_query & ONLY(TARGET) && signed_value(&word, number) &&
           (span_size(text) == 1 || *number < asked->puzzle.shape.states);
}

/* One of the request's `symbols`, alone, is the value of every light, as one number is. */
static bool names_symbol(const board_alphabet *named, span text, unsigned *value)
{
    if (span_size(text) == 0)
        return false;
    uint32_t code = take_character(&text);
    if (span_size(text) > 0 || !is_in(named->symbols, code))
        return false;
    *value = (unsigned)position_in(named->symbols, code);
    return true;
}

static bool read_target_board(api_call *call, question *asked, const cJSON *node)
{
    lo_shape *shape = &asked->puzzle.shape;
    board_draft draft = draft_for(asked, FIELD_TARGET, &asked->target);
    output ignored = {.ctx = call->ctx};
    if (!question_layout(call, asked) ||
        !list_by_name(call, &node, draft.field, &call->naming.lights, NULL))
        return false;
    if (shape->ignored.count > 0)
        put_bytes(&ignored, (const char *)shape->ignored.pairs,
                  shape->ignored.count * sizeof(int64_t[2]));
    draft.holes = &shape->grid.holes;
    draft.ignored = &ignored;
    draft.rows = asked->layout.rows;
    draft.cols = asked->layout.lights_per_row;
    asked->puzzle.target.board = &asked->target;
    bool read = read_board(call, node, &draft);
    call->ignored.all = &shape->ignored;
    call->ignored.listed = shape->ignored.count;
    shape->ignored.count = ignored.size / sizeof(int64_t[2]);
    shape->ignored.pairs = keep_output(call, &ignored, read);
    return shape->ignored.pairs != NULL;
}

static bool set_target_number(api_call *call, question *asked, int64_t number)
{
    board_draft draft = draft_for(asked, FIELD_TARGET, NULL);
    unsigned value = asked->puzzle.target.value = draft_value(&draft, (double)number);
    return value < draft.states || refuse_cell(call, &draft, AT("target"), value);
}

static bool read_target_mask(api_call *call, question *asked, const cJSON *node)
{
    span text = {0};
    int64_t number = 0;
    if (json_text(call, node, &text) ? is_query_number(asked, text, &number) && number == 1
                                     : node->valuedouble == 1)
        return REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT("target"),
                      "with \"masks\", 1 could be all lights or one; write \"on\" or \"0x1\"");
    return read_target_board(call, asked, node);
}

bool read_target(api_call *call, question *asked)
{
    lo_puzzle *puzzle = &asked->puzzle;
    const cJSON *node = asked->fields.node[FIELD_TARGET];
    span text = {0};
    int64_t number = 0;
    puzzle->target.value = node ? 0 : call->family->default_target;
    bool is_text = node && json_text(call, node, &text);
    puzzle->uniform = is_text && spans_equal(text, span_of("uniform"));
    if (!node || puzzle->uniform || (is_text && names_constant(text, &puzzle->target.value)))
        return true;
    if (is_one_mask(call, &asked->named) && !(is_text && is_prose(text)))
        return read_target_mask(call, asked, node);
    if (json_is(node, cJSON_Number))
        return read_integer(call, node, AT("target"), &number) &&
               set_target_number(call, asked, number);
    if (is_text && is_query_number(asked, text, &number))
        return set_target_number(call, asked, number);
    if (is_text && names_symbol(&asked->named, text, &puzzle->target.value))
        return true;
    if (json_is(node, cJSON_True | cJSON_False | cJSON_NULL) ||
        (is_text && !asked->named.on.count && !asked->named.symbols.count && is_prose(text)))
        return REFUSE_VALUE(call, AT("target"),
                            "expected \"off\", \"on\", \"uniform\", a number or a board");
    return read_target_board(call, asked, node);
}
