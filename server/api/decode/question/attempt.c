#include "api/decode/question/attempt.h"

#include "api/decode/json_board.h"
#include "api/decode/names.h"

static bool read_turns(api_call *call, const cJSON *node, lo_attempt *attempt)
{
    if (!node || !read_array(call, &node, AT("turns"), "turns, each 1 or -1"))
        return !node;
    if (json_length(node) != attempt->moves.count)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("turns"),
                      "there are %zu moves, so give as many turns, not %zu", attempt->moves.count,
                      json_length(node));
    int8_t *turns = arena_alloc(&call->memory, attempt->moves.count);
    attempt->turns = turns;
    for (const cJSON *item = node->child; turns && item; item = item->next)
        *turns++ = (int8_t)((item->valuedouble == 1) - (item->valuedouble == -1));
    return allocated(call, turns); /* the core refuses a turn of 0 */
}

field_id turned_field(const api_call *call, const field_values *fields)
{
    const cJSON *moves = fields->node[FIELD_MOVES];
    return moves && json_is_array(call, moves) ? FIELD_MOVES : FIELD_SCRAMBLE;
}

bool read_moves(api_call *call, const field_values *fields, field_id id, lo_attempt *attempt)
{
    return read_pairs(call, fields->node[id], AT(field_names[id]), call->family->flat,
                      &call->naming.buttons, &attempt->moves) &&
           (id != turned_field(call, fields) ||
            read_turns(call, fields->node[FIELD_TURNS], attempt));
}

bool read_presses(api_call *call, const question *asked, const cJSON *node, lo_board *presses)
{
    board_draft draft = draft_for(asked, FIELD_PRESSES, presses);
    draft.rows = asked->layout.rows;
    draft.cols = asked->layout.buttons_per_row;
    draft.negatives = asked->puzzle.shape.reversible;
    /* Dials valued 1 to 4 are still pressed 0 to 3 times. */
    draft.named = are_numerals(asked->named.symbols) ? &(board_alphabet){0} : draft.named;
    return list_by_name(call, &node, draft.field, &call->naming.buttons, &(double){0}) &&
           read_board(call, node, &draft);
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
        return read_moves(call, &asked->fields, FIELD_MOVES, attempt);
    if (!presses)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("presses"), "give \"presses\" or \"moves\"");
    attempt->presses = &asked->presses;
    return read_presses(call, asked, presses, &asked->presses);
}
