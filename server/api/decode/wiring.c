#include "api/decode/wiring.h"

#include "api/decode/json_board.h"
#include "api/decode/maps.h"
#include "api/decode/names.h"
#include "api/decode/text/cells.h"

#include <inttypes.h>
#include <stdio.h>

/* The three arrays of an lo_graph, as they grow. */
typedef struct {
    api_call *call;
    output first, reach, steps;
    size_t buttons, links;
    bool has_steps;
    const cJSON *blank; /* the step in a matrix's empty cell, if the request gives one */
} wiring;

static void mark_button(wiring *w)
{
    put_bytes(&w->first, (const char *)&w->links, sizeof w->links);
}

static wiring begin_wiring(api_call *call)
{
    output empty = {.ctx = call->ctx};
    wiring w = {call, empty, empty, empty, .buttons = 0};
    mark_button(&w);
    return w;
}

static void add_link(wiring *w, int64_t light, int64_t step)
{
    put_bytes(&w->reach, (const char *)&light, sizeof light);
    put_bytes(&w->steps, (const char *)&step, sizeof step);
    w->has_steps |= step != 1;
    w->links++;
}

static bool end_button(wiring *w, const char *field)
{
    mark_button(w);
    if (++w->buttons > LO_MAX_GRAPH)
        return REFUSE_OVER(w->call, LO_MAX_GRAPH, 0, PROBLEM_PUZZLE_TOO_LARGE, AT(field),
                           "the graph has too many buttons");
    if (w->links > LO_MAX_LINKS)
        return REFUSE_OVER(w->call, LO_MAX_LINKS, 0, PROBLEM_PUZZLE_TOO_LARGE, AT(field),
                           "the buttons reach too many lights in all");
    return succeeded(w->call, w->first.failed || w->reach.failed ? LO_NO_MEMORY : LO_OK) &&
           (w->buttons % 16 || may_continue(w->call));
}

static bool end_wiring(wiring *w, bool read, const char *field, lo_graph *graph)
{
    read = read && (w->buttons > 0 || REFUSE_VALUE(w->call, AT(field), "list at least one button"));
    graph->buttons = w->buttons;
    graph->first = keep_output(w->call, &w->first, read);
    graph->reach = keep_output(w->call, &w->reach, graph->first);
    graph->steps = keep_output(w->call, &w->steps, graph->reach && w->has_steps);
    return graph->reach && (graph->steps || !w->has_steps);
}

/* ---- buttons ---- */

static const char if_matrix[] =
    "if each row has a step for every light, send the rows as \"matrix\"";

/* A light, [light, step], or a member of an object of steps. */
static bool read_link(api_call *call, const cJSON *node, place where, int64_t *light, int64_t *step)
{
    name_list *lights = &call->naming.lights;
    *step = 1;
    if (node->string)
        return read_name(call, node->string, where, lights, light) &&
               read_integer(call, node, where, step);
    if (json_is(node, cJSON_Number) && node->valuedouble < 0)
        return REFUSE_VALUE(call, where, "a light's number is not negative; %s", if_matrix);
    if (!json_is_array(call, node))
        return read_position(call, node, where, lights, light);
    if (!json_is(node, cJSON_Array) || json_length(node) != 2)
        return REFUSE_VALUE(call, where, "expected a light, or [light, step]");
    return read_position(call, node->child, where, lights, light) &&
           read_integer(call, node->child->next, where, step);
}

/* The place of a button's link, whether each of the two goes by key or by index. */
static place link_place(char path[sizeof(problem){0}.pointer], const cJSON *button, size_t number,
                        const cJSON *link, size_t index)
{
    char parent[sizeof(problem){0}.pointer];
    if (!link->string)
        return place_within(place_within(AT("buttons"), number), index);
    if (button->string)
        place_of_key(parent, "buttons", button->string);
    else
        snprintf(parent, sizeof parent, "buttons/%zu", number);
    return place_of_key(path, parent, link->string);
}

/* A row of a matrix has many zeros and ones, so a bare number that repeats may be from one. */
static bool refuse_repeat(api_call *call, const cJSON *link, place where)
{
    static const char complaint[] = "this button lists the light twice; list it once";
    if (json_is(link, cJSON_Number) && !link->string)
        return REFUSE_VALUE(call, where, "%s, or %s", complaint, if_matrix);
    return REFUSE_VALUE(call, where, "%s", complaint);
}

/* `listed_by` has, for each light from −1 on, one more than the last button that listed it. Lights
 * that do not exist are left for the core to refuse. */
static bool read_button(wiring *w, const cJSON *button, uint16_t *listed_by)
{
    api_call *call = w->call;
    char path[sizeof call->problem.pointer];
    const cJSON *links = button;
    place whole = place_within(AT("buttons"), w->buttons);
    if (json_is(links, cJSON_String) && !json_is_array(call, links))
        return REFUSE_VALUE(call, whole, "expected an array of lights; %s", if_matrix);
    if (!json_is(links, cJSON_Object) && !read_array(call, &links, whole, "lights"))
        return false;
    size_t index = 0;
    for (const cJSON *link = links->child; link; link = link->next, index++) {
        int64_t light = 0, step = 0;
        place where = link_place(path, button, w->buttons, link, index);
        if (!read_link(call, link, where, &light, &step))
            return false;
        bool may_exist = light >= -1 && light < LO_MAX_GRAPH;
        if (may_exist && listed_by[light + 1] == w->buttons + 1)
            return refuse_repeat(call, link, where);
        if (may_exist)
            listed_by[light + 1] = (uint16_t)(w->buttons + 1);
        add_link(w, light, step);
    }
    return end_button(w, "buttons");
}

/* An array of buttons, or an object whose keys name them. */
static bool open_buttons(api_call *call, const cJSON **node, const char *field, const char *of_what)
{
    return json_is(*node, cJSON_Object) ? read_keys(call, *node, field, &call->naming.buttons)
                                        : read_array(call, node, AT(field), of_what);
}

bool read_buttons(api_call *call, const cJSON *node, lo_graph *graph)
{
    uint16_t listed_by[LO_MAX_GRAPH + 1] = {0};
    wiring w = begin_wiring(call);
    bool read = open_buttons(call, &node, "buttons",
                             "buttons, each an array of the lights that it reaches");
    for (const cJSON *button = read ? node->child : NULL; read && button; button = button->next)
        read = read_button(&w, button, listed_by);
    return end_wiring(&w, read, "buttons", graph);
}

/* ---- matrix ---- */

static bool add_step(wiring *w, uint64_t *light, int64_t step)
{
    if (*light == LO_MAX_GRAPH)
        return REFUSE_OVER(w->call, LO_MAX_GRAPH, 0, PROBLEM_PUZZLE_TOO_LARGE, AT("matrix"),
                           "the graph has too many lights");
    if (step != 0)
        add_link(w, (int64_t)*light, step);
    ++*light;
    return true;
}

/* A sheet's empty cells count at both ends of a row: without them, steps would change column. */
static cell_reader step_cells(span row)
{
    cell_reader words = cells_of(row, SPLIT_LONE_WORD);
    return is_divider(words.first_separator) || count_cells(words) < 2
               ? sheet_cells_of(row, SPLIT_LONE_WORD)
               : words;
}

static bool read_typed_step(wiring *w, const cell *seen, place where, int64_t *step)
{
    if (seen->kind != CELL_EMPTY)
        return signed_value(seen, step) ||
               REFUSE_VALUE(w->call, where,
                            "expected a whole number, as in \"1 -2 0\"; give a row on each line, "
                            "with no labels");
    return w->blank ? read_integer(w->call, w->blank, AT("blank"), step)
                    : REFUSE_VALUE(w->call, where,
                                   "this cell is empty; set \"blank\" to 0 if it means no step, "
                                   "and leave out any labels");
}

static bool read_typed_steps(wiring *w, span row, place where, uint64_t *lights)
{
    cell_reader reader = step_cells(row);
    int64_t step = 0;
    for (cell next; next_cell(&reader, &next);)
        if (!read_typed_step(w, &next, place_within(where, *lights), &step) ||
            !add_step(w, lights, step))
            return false;
    return true;
}

static bool read_steps(wiring *w, const cJSON *row, place where, uint64_t *lights)
{
    api_call *call = w->call;
    span text = {0};
    int64_t step = 0;
    bool read = true;
    if (json_text(call, row, &text))
        return read_typed_steps(w, text, where, lights);
    if (!json_is_array(call, row))
        return REFUSE_VALUE(call, where, "expected a row, with a step for each light");
    for (const char *at = folded_text(call, row); read && at && *at != ']'; at++)
        read = !is_digit_at(at) || add_step(w, lights, *at - '0');
    for (const cJSON *item = row->child; read && item; item = item->next)
        read = read_integer(call, item, place_within(where, *lights), &step) &&
               add_step(w, lights, step);
    return read;
}

static bool read_matrix_row(wiring *w, const cJSON *row, lo_graph *graph)
{
    place where = place_within(AT("matrix"), w->buttons);
    uint64_t lights = 0;
    if (!read_steps(w, row, where, &lights))
        return false;
    if (lights == 0)
        return REFUSE_VALUE(w->call, where, "expected a step for each light, 0 where none");
    if (graph->lights && lights != graph->lights)
        return REFUSE(
            w->call, w->buttons ? PROBLEM_RAGGED_ROWS : PROBLEM_CONFLICTING_FIELDS, where,
            "this row has %" PRIu64 " steps, but %s %" PRIu64 "%s", lights,
            w->buttons ? "the first has" : "there are", graph->lights,
            w->buttons ? "" : " lights; give a row for each button, and a column for each light");
    graph->lights = lights;
    return end_button(w, "matrix");
}

/* Whether the row counts up from 0 or 1, as the heads of a sheet's columns do. */
static bool counts_up(span row)
{
    cell_reader reader = step_cells(row);
    int64_t count = 0, first = 0, step = 0;
    for (cell next; next_cell(&reader, &next); count++) {
        if (!signed_value(&next, &step) || (count > 0 && step != first + count))
            return false;
        first = step - count;
    }
    return !is_all_digits(trimmed(row)) && count > 2 && (first == 0 || first == 1);
}

static bool check_no_heads(api_call *call, const cJSON *first_row)
{
    return !counts_up(span_of(first_row->valuestring)) ||
           REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, place_within(AT("matrix"), 0),
                  "this row could be the numbers of the columns; leave it out or, if it is a "
                  "button, give the rows as a JSON array");
}

bool read_matrix(api_call *call, const cJSON *node, const cJSON *blank, lo_graph *graph)
{
    span text = {0};
    bool is_text = json_text(call, node, &text);
    wiring w = begin_wiring(call);
    w.blank = blank;
    bool read = list_text_rows(call, &node, AT("matrix")) &&
                open_buttons(call, &node, "matrix", "rows, one for each button");
    for (const cJSON *row = read ? node->child : NULL; read && row; row = row->next)
        read = read_matrix_row(&w, row, graph);
    read = read && (!is_text || !node->child || check_no_heads(call, node->child));
    return end_wiring(&w, read, "matrix", graph);
}

/* ---- observed ---- */

static bool read_observation(api_call *call, const cJSON *node, size_t number, board_draft draft)
{
    enum { LONGEST_FIELD = 32 };
    char *field = arena_alloc(&call->memory, LONGEST_FIELD);
    if (!allocated(call, field))
        return false;
    snprintf(field, LONGEST_FIELD, "observed/%zu", number);
    draft.field = field;
    draft.cols = draft.shape->graph.lights;
    return list_by_name(call, &node, field, &call->naming.lights, NULL) &&
           read_board(call, node, &draft);
}

/* A light that fell has gone round past its last state, unless there are stops: its step is then
 * negative. */
static bool add_change(wiring *w, const lo_board *before, const lo_board *after, bool stops)
{
    size_t links = w->links;
    for (size_t light = 0; light < after->cols; light++) {
        int64_t step = (int64_t)lo_board_get(after, 0, light) - lo_board_get(before, 0, light);
        if (step != 0)
            add_link(w, (int64_t)light, step < 0 && !stops ? step + after->states : step);
    }
    if (stops && w->links == links)
        return REFUSE_VALUE(w->call, place_within(AT("observed"), w->buttons + 1),
                            "nothing moved, so a stop may have blocked this button; observe it "
                            "where it is free");
    return end_button(w, "observed");
}

bool read_observed(api_call *call, const cJSON *node, const board_draft *like, const cJSON **last)
{
    lo_board before = {0}, after = {0};
    board_draft draft = *like;
    draft.board = &after;
    wiring w = begin_wiring(call);
    bool read = list_text_rows(call, &node, AT("observed")) &&
                read_array(call, &node, AT("observed"), "states of the lights");
    if (read && json_length(node) < 2)
        read = REFUSE_VALUE(call, AT("observed"),
                            "list the lights as found, and then after one press of each button");
    size_t number = 0;
    for (const cJSON *item = read ? node->child : NULL; read && item; item = item->next, number++) {
        read = read_observation(call, item, number, draft) &&
               (number == 0 || add_change(&w, &before, &after, like->shape->stops));
        lo_board_clear(call->ctx, &before);
        before = after;
        after = (lo_board){0};
        *last = item;
    }
    lo_board_clear(call->ctx, &before);
    return end_wiring(&w, read, "observed", &like->shape->graph);
}
