#include "api/decode/question/asked.h"

bool question_layout(api_call *call, question *asked)
{
    return asked->layout.rows ||
           succeeded(call, lo_shape_layout(call->ctx, &asked->puzzle.shape, &asked->layout));
}

board_draft draft_for(const question *asked, field_id id, lo_board *board)
{
    const lo_shape *shape = &asked->puzzle.shape;
    return (board_draft){.board = board,
                         .field = field_names[id],
                         .states = shape->states,
                         .named = &asked->named,
                         .negatives = shape->reversible && !shape->stops};
}

bool names_constant(span text, unsigned *value)
{
    text = trimmed(text);
    bool on = spans_equal(text, span_of("on"));
    if (!on && !spans_equal(text, span_of("off")))
        return false;
    *value = on;
    return true;
}

void question_clear(api_call *call, question *asked)
{
    lo_board_clear(call->ctx, &asked->start);
    lo_board_clear(call->ctx, &asked->target);
    lo_board_clear(call->ctx, &asked->presses);
}
