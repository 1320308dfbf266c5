#include "api/decode/question.h"

#include "api/decode/json_board.h"
#include "api/decode/maps.h"
#include "api/decode/names.h"
#include "api/decode/text/cells.h"
#include "api/decode/text/text_board.h"
#include "api/decode/wiring.h"

#include <ctype.h>

static board_draft draft_for(const question *asked, field_id id, lo_board *board)
{
    const lo_shape *shape = &asked->puzzle.shape;
    return (board_draft){.board = board,
                         .field = field_names[id],
                         .states = shape->states,
                         .named = &asked->named,
                         .negatives = shape->reversible && !shape->stops};
}

/* "on" and "off" stand for a board whose lights are all alike. */
static bool names_constant(span text, unsigned *value)
{
    text = trimmed(text);
    bool on = spans_equal(text, span_of("on"));
    if (!on && !spans_equal(text, span_of("off")))
        return false;
    *value = on;
    return true;
}

static bool read_start(api_call *call, question *asked, board_draft draft)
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

bool question_layout(api_call *call, question *asked)
{
    return asked->layout.rows ||
           succeeded(call, lo_shape_layout(call->ctx, &asked->puzzle.shape, &asked->layout));
}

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

static bool read_target(api_call *call, question *asked)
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
    if (json_is(node, cJSON_True | cJSON_False | cJSON_NULL) ||
        (is_text && !asked->named.on.count && !asked->named.symbols.count && is_prose(text)))
        return REFUSE_VALUE(call, AT("target"),
                            "expected \"off\", \"on\", \"uniform\", a number or a board");
    return read_target_board(call, asked, node);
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

/* Whether a drawn target asks for this value of every light that counts. */
static bool is_target_all(api_call *call, const question *asked, unsigned value, bool *all)
{
    const lo_board *target = &asked->target;
    lo_board exempt;
    if (!succeeded(call, lo_board_init(call->ctx, &exempt, target->rows, target->cols, 2)))
        return false;
    mark_cells(&exempt, asked->puzzle.shape.ignored);
    mark_cells(&exempt, asked->puzzle.shape.grid.holes);
    *all = true;
    for (size_t row = 0; *all && row < target->rows && may_continue(call); row++)
        for (size_t col = 0; *all && col < target->cols; col++)
            *all = lo_board_get(target, row, col) == value || lo_board_get(&exempt, row, col) ||
                   is_hole_tile(&asked->puzzle.shape.grid, row, col);
    lo_board_clear(call->ctx, &exempt);
    return may_continue(call);
}

/* A puzzle that starts at its target asks nothing, so the default start gives way to the
 * target. */
static bool choose_default_start(api_call *call, question *asked)
{
    lo_puzzle *puzzle = &asked->puzzle;
    unsigned usual = call->family->default_start;
    bool is_target = !puzzle->uniform && puzzle->target.value == usual;
    if (puzzle->target.board && !is_target_all(call, asked, usual, &is_target))
        return false;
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
        else if (lo_board_get(&holes, row, col) || is_hole_tile(grid, row, col))
            read = REFUSE_VALUE(call, place_within(AT("lit"), i), "this cell is a hole");
    }
    lo_board_clear(call->ctx, &holes);
    if (read)
        mark_cells(start, lit);
    asked->puzzle.start.board = start;
    return read;
}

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

/* `turns` goes with `moves` where that is a list, and otherwise with `scramble`. */
static field_id turned_field(const api_call *call, const field_values *fields)
{
    const cJSON *moves = fields->node[FIELD_MOVES];
    return moves && json_is_array(call, moves) ? FIELD_MOVES : FIELD_SCRAMBLE;
}

static bool read_moves(api_call *call, const field_values *fields, field_id id, lo_attempt *attempt)
{
    return read_pairs(call, fields->node[id], AT(field_names[id]), call->family->flat,
                      &call->naming.buttons, &attempt->moves) &&
           (id != turned_field(call, fields) ||
            read_turns(call, fields->node[FIELD_TURNS], attempt));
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

static bool has_start_board(const api_call *call, const field_values *fields)
{
    return fields->node[call->family->start_field] || fields->typed.start;
}

static bool check_one_start(api_call *call, const field_values *fields)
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

/* A start that is not written as a board needs the size, and perhaps the target. */
static bool make_start(api_call *call, question *asked)
{
    if (asked->fields.node[FIELD_LIT])
        return read_lit(call, asked);
    if (asked->fields.node[FIELD_SCRAMBLE])
        return read_scramble(call, asked);
    return has_start_board(call, &asked->fields) || choose_default_start(call, asked);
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
    uint64_t limit_ms = DEFAULT_TIME_LIMIT_MS, threads = call->in->limits->workers;
    if (!read_count(call, GIVEN(&asked->fields, TIME_LIMIT_MS), 0, &limit_ms) ||
        !read_count(call, GIVEN(&asked->fields, THREADS), 1, &threads))
        return false;
    call->ctx->threads =
        threads < call->in->limits->workers ? (unsigned)threads : call->in->limits->workers;
    asked->options.skip_search = limit_ms == 0;
    if (limit_ms < call->in->limits->max_time_ms &&
        call->start_ns + limit_ms * NS_PER_MS < call->search_ceiling_ns)
        call->ctx->search_deadline_ns = call->start_ns + limit_ms * NS_PER_MS;
    return true;
}

static bool read_characters(api_call *call, const cJSON *node, place where, size_t least,
                            size_t most, const char *expected, character_list *list)
{
    const char *text = NULL;
    if (!read_string(call, node, where, &text) || !text)
        return !node;
    uint32_t *codes = arena_alloc(&call->memory, most * sizeof *codes);
    if (!allocated(call, codes))
        return false;
    span rest = span_of(text);
    for (list->codes = codes; span_size(rest) && list->count < most;)
        codes[list->count++] = take_character(&rest);
    return (span_size(rest) == 0 && list->count >= least) ||
           REFUSE_VALUE(call, where, "expected %s", expected);
}

static bool check_alphabet(api_call *call, const board_alphabet *named, uint64_t states)
{
    for (size_t i = 0; i < named->symbols.count; i++)
        if (position_in(named->symbols, named->symbols.codes[i]) < i ||
            named->symbols.codes[i] < ' ')
            return REFUSE_VALUE(
                call, AT("symbols"),
                "each must be a different character that can be printed, or a space");
    if (named->on.count > 0 && named->symbols.count > 0)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("symbols"),
                      "give \"on\" or \"symbols\", not both");
    if (named->hole.count > 0 &&
        (is_in(named->on, *named->hole.codes) || is_in(named->symbols, *named->hole.codes)))
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("hole"),
                      "this character is in \"%s\" too", named->on.count ? "on" : "symbols");
    if (named->symbols.count > states)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("symbols"),
                      "there are more of them than \"states\"");
    return named->on.count < 2 || states == 2 ||
           REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT("on"),
                  "these would all mean 1; list the characters for 0, 1, 2 and so on in "
                  "\"symbols\"");
}

static bool read_blank(api_call *call, question *asked)
{
    uint64_t blank = 0;
    unsigned states = asked->puzzle.shape.states;
    if (!read_count(call, GIVEN(&asked->fields, BLANK), 0, &blank))
        return false;
    asked->named.has_blank = asked->fields.node[FIELD_BLANK];
    asked->named.blank = (unsigned)blank;
    return blank < states ||
           REFUSE_VALUE(call, AT("blank"), "must be below \"states\", which is %u", states);
}

static bool read_mask_kind(api_call *call, question *asked)
{
    static const char *const kinds[] = {"rows", "board", NULL};
    static const field_id rivals[] = {FIELD_ON, FIELD_SYMBOLS, FIELD_HOLE, FIELD_BLANK};
    unsigned kind = 0;
    if (!asked->fields.node[FIELD_MASKS])
        return true;
    if (!read_choice(call, GIVEN(&asked->fields, MASKS), kinds, &kind))
        return false;
    asked->named.masks = MASKS_OF_ROWS + kind;
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++)
        if (asked->fields.node[rivals[i]])
            return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("masks"),
                          "give \"masks\" or \"%s\", not both", field_names[rivals[i]]);
    return asked->puzzle.shape.states == 2 ||
           REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("masks"),
                  "\"masks\" have one bit for each light, so \"states\" must be 2");
}

bool read_notation(api_call *call, question *asked, board_draft *draft)
{
    enum { MOST_LIT = 64 };
    const field_values *fields = &asked->fields;
    board_alphabet *named = &asked->named;
    if (!read_characters(call, GIVEN(fields, ON), 1, MOST_LIT, "the few characters that mean lit",
                         &named->on) ||
        !read_characters(call, GIVEN(fields, SYMBOLS), 2, LO_MAX_STATES,
                         "from 2 to 256 characters, for 0, 1, 2 and so on", &named->symbols) ||
        !read_characters(call, GIVEN(fields, HOLE), 1, 1, "the one character that marks a hole",
                         &named->hole))
        return false;
    uint64_t states = named->symbols.count ? named->symbols.count : 2;
    if (!read_count(call, GIVEN(fields, STATES), 2, &states))
        return false;
    if (states > LO_MAX_STATES)
        return REFUSE_OVER(call, LO_MAX_STATES, states, PROBLEM_INVALID_VALUE, AT("states"),
                           "must be at most %d", LO_MAX_STATES);
    asked->puzzle.shape.states = (unsigned)states;
    *draft = draft_for(asked, call->family->start_field, &asked->start);
    return check_alphabet(call, named, states) && read_blank(call, asked) &&
           read_mask_kind(call, asked);
}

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

/* Observations are boards, and the last of them is the start unless another is given. */
static bool read_observations(api_call *call, question *asked, board_draft like)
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
                read_format(call, asked) && read_time_limit(call, asked) &&
                read_start(call, asked, start) && read_cells(call, asked) &&
                read_target(call, asked) && make_start(call, asked) && read_prices(call, asked);
    asked->options.light_names = call->naming.lights.names;
    return read;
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
        return read_moves(call, &asked->fields, FIELD_MOVES, attempt);
    if (!presses)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("presses"), "give \"presses\" or \"moves\"");
    board_draft draft = draft_for(asked, FIELD_PRESSES, &asked->presses);
    draft.rows = asked->layout.rows;
    draft.cols = asked->layout.buttons_per_row;
    draft.negatives = asked->puzzle.shape.reversible;
    /* Dials valued 1 to 4 are still pressed 0 to 3 times. */
    draft.named = are_numerals(asked->named.symbols) ? &(board_alphabet){0} : draft.named;
    attempt->presses = &asked->presses;
    return list_by_name(call, &presses, draft.field, &call->naming.buttons, &(double){0}) &&
           read_board(call, presses, &draft);
}
