#include "api/decode/question/start.h"

#include "api/decode/json_board.h"
#include "api/decode/names.h"
#include "api/decode/question/attempt.h"
#include "api/decode/text/text_board.h"
#include "api/decode/wiring.h"

static bool has_start_board(const api_call *call, const field_values *fields)
{
    return fields->node[call->family->start_field] || fields->typed.start;
}

bool check_one_start(api_call *call, const field_values *fields)
{
    bool lit = fields->node[FIELD_LIT], scramble = fields->node[FIELD_SCRAMBLE];
    if (has_start_board(call, fields) + lit + scramble > 1)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT(scramble ? "scramble" : "lit"),
                      "give only one of \"%s\", \"lit\" and \"scramble\"",
                      field_names[call->family->start_field]);
    return !fields->node[FIELD_TURNS] || fields->node[turned_field(call, fields)] ||
           REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("turns"),
                  "turns go with a list of \"moves\", or with \"scramble\"");
}

bool read_observations(api_call *call, question *asked, board_draft like)
{
    field_values *fields = &asked->fields;
    const cJSON *last = NULL;
    like.shape = &asked->puzzle.shape;
    if (!fields->node[FIELD_OBSERVED] ||
        !read_observed(call, fields->node[FIELD_OBSERVED], &like, &last))
        return !fields->node[FIELD_OBSERVED];
    if (!has_start_board(call, fields) && !fields->node[FIELD_LIT] && !fields->node[FIELD_SCRAMBLE])
        fields->node[FIELD_STATE] = last;
    return true;
}

bool read_start(api_call *call, question *asked, board_draft draft)
{
    const api_family *family = call->family;
    lo_shape *shape = &asked->puzzle.shape;
    const cJSON *node = asked->fields.node[family->start_field];
    draft.shape = shape;
    draft.holes = &shape->grid.holes;
    draft.rows = family->flat ? 0 : *side_in(shape, family->rows);
    draft.cols = *side_in(shape, family->cols);
    span text = asked->fields.typed;
    if (!node && !text.start)
        return true;
    if ((!node || json_text(call, node, &text)) && names_constant(text, &asked->puzzle.start.value))
        return true;
    asked->puzzle.start.board = &asked->start;
    if (node)
        return list_by_name(call, &node, draft.field, &call->naming.lights, NULL) &&
               read_board(call, node, &draft);
    return read_text_board(call, text, asked->fields.unended ? IN_UNENDED_BODY : IN_BODY, &draft);
}

/* Pairs outside the board are left for the core to refuse. */
static void mark_cells(lo_board *marks, lo_pair_list cells)
{
    for (size_t i = 0; i < cells.count; i++)
        if ((uint64_t)cells.pairs[i][0] < marks->rows && (uint64_t)cells.pairs[i][1] < marks->cols)
            lo_board_set(marks, (size_t)cells.pairs[i][0], (size_t)cells.pairs[i][1], 1);
}

static bool is_hole_tile(const lo_grid *grid, size_t row, size_t col)
{
    size_t tile = grid->tiles ? grid->tiles[row * grid->cols + col] : 0;
    return tile > 0 && tile <= grid->legend_count && grid->legend[tile - 1].role == LO_TILE_HOLE;
}

bool find_range(api_call *call, const question *asked, const lo_board *board, lo_pair_list exempt,
                light_range *range)
{
    const lo_grid *grid = &asked->puzzle.shape.grid;
    lo_board skipped;
    if (!succeeded(call, lo_board_init(call->ctx, &skipped, board->rows, board->cols, 2)))
        return false;
    mark_cells(&skipped, exempt);
    mark_cells(&skipped, grid->holes);
    *range = (light_range){LO_MAX_STATES, 0};
    for (size_t row = 0; range->least >= range->most && row < board->rows && may_continue(call);
         row++)
        for (size_t col = 0; range->least >= range->most && col < board->cols; col++) {
            if (lo_board_get(&skipped, row, col) || is_hole_tile(grid, row, col))
                continue;
            unsigned value = lo_board_get(board, row, col);
            range->least = value < range->least ? value : range->least;
            range->most = value > range->most ? value : range->most;
        }
    lo_board_clear(call->ctx, &skipped);
    return may_continue(call);
}

/* A puzzle that starts at its target asks nothing, so the default start gives way to the
 * target. */
static bool choose_default_start(api_call *call, question *asked)
{
    lo_puzzle *puzzle = &asked->puzzle;
    unsigned usual = call->family->default_start;
    bool is_target = !puzzle->uniform && puzzle->target.value == usual;
    if (puzzle->target.board) {
        light_range range;
        if (!find_range(call, asked, puzzle->target.board, puzzle->shape.ignored, &range))
            return false;
        is_target = range.least >= usual && range.most <= usual;
    }
    puzzle->start.value = is_target ? !usual : usual;
    return true;
}

static bool read_lit(api_call *call, question *asked)
{
    const lo_grid *grid = &asked->puzzle.shape.grid;
    lo_board *start = &asked->start, holes = {0};
    lo_pair_list lit = {0};
    bool read =
        read_pairs(call, GIVEN(&asked->fields, LIT), call->family->flat, &call->naming.lights,
                   &lit) &&
        question_layout(call, asked) &&
        succeeded(call, lo_board_init(call->ctx, start, asked->layout.rows,
                                      asked->layout.lights_per_row, asked->puzzle.shape.states)) &&
        succeeded(call, lo_board_init(call->ctx, &holes, start->rows, start->cols, 2));
    if (read)
        mark_cells(&holes, grid->holes);
    for (size_t i = 0; read && i < lit.count; i++) {
        uint64_t row = (uint64_t)lit.pairs[i][0], col = (uint64_t)lit.pairs[i][1];
        read = row < start->rows && col < start->cols;
        if (!read)
            record_misnumbered(call, place_within(AT("lit"), i), "there is no such light");
        else if (lo_board_get(&holes, (size_t)row, (size_t)col) ||
                 is_hole_tile(grid, (size_t)row, (size_t)col))
            read = REFUSE_VALUE(call, place_within(AT("lit"), i), "this cell is a hole");
    }
    lo_board_clear(call->ctx, &holes);
    if (read)
        mark_cells(start, lit);
    asked->puzzle.start.board = start;
    return read;
}

/* Lit-only play could make no move from a dark target, so there any button works. */
static bool read_scramble(api_call *call, question *asked)
{
    lo_puzzle from_target = {asked->puzzle.shape, asked->puzzle.target, .uniform = false};
    lo_attempt attempt = {0};
    lo_verification played;
    from_target.shape.lit_only = false;
    if (!question_layout(call, asked) ||
        !read_moves(call, &asked->fields, FIELD_SCRAMBLE, &attempt))
        return false;
    lo_status status =
        lo_verify(call->ctx, &from_target, &attempt, &(lo_options){.skip_search = true}, &played);
    lo_fault *fault = &call->ctx->fault;
    if (fault->field && strcmp(fault->field, "moves") == 0)
        fault->field = "scramble";
    else if (fault->field && strcmp(fault->field, "start") == 0)
        fault->field = "target";
    bool read =
        succeeded(call, status) &&
        (!played.illegal || REFUSE_VALUE(call, place_within(AT("scramble"), played.illegal_move),
                                         "this move would take a light past its stop"));
    asked->start = played.result;
    asked->puzzle.start.board = &asked->start;
    played.result = (lo_board){0};
    lo_verification_clear(call->ctx, &played);
    return read;
}

bool make_start(api_call *call, question *asked)
{
    if (asked->fields.node[FIELD_LIT])
        return read_lit(call, asked);
    if (asked->fields.node[FIELD_SCRAMBLE])
        return read_scramble(call, asked);
    return has_start_board(call, &asked->fields) || choose_default_start(call, asked);
}
