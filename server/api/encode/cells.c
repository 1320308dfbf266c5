#include "api/encode/cells.h"

#include <stdlib.h>

static void write_signed(output *out, const char *prefix, int64_t value)
{
    put_text(out, prefix);
    put_number(out, value < 0 ? "-" : "", value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void write_offsets(output *out, const lo_pair_list *offsets, const int64_t *steps)
{
    put_text(out, "[");
    for (size_t i = 0; i < offsets->count; i++) {
        write_signed(out, i ? ",[" : "[", offsets->pairs[i][0]);
        write_signed(out, ",", offsets->pairs[i][1]);
        if (steps && steps[i] != 1)
            write_signed(out, ",", steps[i]);
        put_text(out, "]");
    }
    put_text(out, "]");
}

void write_names(output *out, const char *prefix, const name_list *list)
{
    put_text(out, prefix);
    for (size_t i = 0; i < list->count; i++)
        put_string(out, i ? "," : "[", list->names[i]);
    put_text(out, "]");
}

static inline void write_position(const api_call *call, const char *prefix, const name_list *names,
                                  uint64_t position)
{
    if (names->count)
        put_string(call->out, prefix, names->names[position]);
    else
        put_number(call->out, prefix, position + call->naming.count_from);
}

/* A comma follows it. */
static inline void write_cell(const api_call *call, bool flat, const name_list *names, uint64_t row,
                              uint64_t col)
{
    if (flat) {
        write_position(call, "", names, col);
        put_text(call->out, ",");
        return;
    }
    write_position(call, "[", names, row);
    write_position(call, ",", names, col);
    put_text(call->out, "],");
}

/* The last comma of a list gives way to its closing bracket. */
static void close_list(output *out, const char *bracket)
{
    out->size -= !out->failed && out->bytes[out->size - 1] == ',';
    put_text(out, bracket);
}

static void write_list(const api_call *call, const char *prefix, const lo_pair_list *list,
                       bool flat, const name_list *names)
{
    put_text(call->out, prefix);
    put_text(call->out, "[");
    for (size_t i = 0; i < list->count; i++)
        write_cell(call, flat, names, (uint64_t)list->pairs[i][0], (uint64_t)list->pairs[i][1]);
    close_list(call->out, "]");
}

void write_pairs(const api_call *call, const char *prefix, const lo_pair_list *list,
                 const name_list *names)
{
    write_list(call, prefix, list, false, names);
}

void write_cells(const api_call *call, const char *prefix, const lo_pair_list *cells,
                 const name_list *names)
{
    write_list(call, prefix, cells, call->family->flat, names);
}

void write_buttons(const api_call *call, const char *prefix, const lo_graph *graph,
                   const naming *named)
{
    output *out = call->out;
    put_text(out, prefix);
    put_text(out, named->buttons.count ? "{" : "[");
    for (size_t button = 0; button < graph->buttons; button++) {
        if (named->buttons.count)
            put_string(out, "", named->buttons.names[button]);
        put_text(out, named->buttons.count ? ":[" : "[");
        for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++) {
            bool has_step = graph->steps && graph->steps[i] != 1;
            write_position(call, has_step ? "[" : "", &named->lights, graph->reach[i]);
            if (has_step)
                write_signed(out, ",", graph->steps[i]);
            put_text(out, has_step ? "]," : ",");
        }
        close_list(out, "],");
    }
    close_list(out, named->buttons.count ? "}" : "]");
}

static void write_presses_as_moves(const api_call *call, move_list list)
{
    const lo_board *presses = list.presses;
    const name_list *names = &call->naming.buttons;
    bool flat = call->family->flat;
    put_text(call->out, "[");
    for (size_t row = 0; row < presses->rows; row++) {
        for (size_t word = 0; presses->states == 2 && word < presses->stride; word++)
            for (uint64_t bits = lo_board_row(presses, row)[word]; bits; bits &= bits - 1)
                write_cell(call, flat, names, row, 64 * word + (size_t)__builtin_ctzll(bits));
        for (size_t col = 0; presses->states > 2 && col < presses->cols; col++)
            for (int left = abs(presses_for(list.shape, lo_board_get(presses, row, col))); left > 0;
                 left--)
                write_cell(call, flat, names, row, col);
    }
    close_list(call->out, "]");
}

static void write_turns(output *out, move_list list)
{
    put_text(out, "[");
    for (size_t i = 0; list.in_order && i < list.in_order->count; i++)
        put_text(out, list.turns && list.turns[i] < 0 ? "-1," : "1,");
    for (size_t row = 0; !list.in_order && row < list.presses->rows; row++)
        for (size_t col = 0; col < list.presses->cols; col++) {
            int presses = presses_for(list.shape, lo_board_get(list.presses, row, col));
            for (int left = abs(presses); left > 0; left--)
                put_text(out, presses < 0 ? "-1," : "1,");
        }
    close_list(out, "]");
}

/* The most bytes that a move takes, with its turn. At worst each byte of a name is escaped. */
static uint64_t move_size(const api_call *call, const lo_layout *layout, bool reversible)
{
    size_t first = call->naming.count_from, longest = call->naming.buttons.longest;
    uint64_t col =
        longest ? 2 * longest + 3 : decimal_length(layout->buttons_per_row - 1 + first) + 1;
    return col + (call->family->flat ? 0 : decimal_length(layout->rows - 1 + first) + 3) +
           (reversible ? strlen("-1,") : 0);
}

static void write_key(output *out, const char *qualifier, const char *name)
{
    put_text(out, ",\"");
    put_text(out, qualifier);
    put_text(out, name);
    put_text(out, "\":");
}

bool write_moves(api_call *call, const char *qualifier, const lo_layout *layout, move_list list)
{
    output *out = call->out;
    bool exist = list.in_order ? list.in_order->pairs != NULL : list.presses->words != NULL;
    uint64_t count = list.in_order ? list.in_order->count : list.press_count;
    uint64_t size = count * move_size(call, layout, list.shape->reversible);
    if (!reply_has_room(call, size, AT("moves"),
                        list.in_order ? "ask about a smaller puzzle"
                                      : "\"presses\" alone says the same") ||
        !allocated(call, output_space(out, size)))
        return false;
    call->spent += size;
    write_key(out, qualifier, "moves");
    if (!exist)
        put_text(out, "null");
    else if (list.in_order)
        write_cells(call, "", list.in_order, &call->naming.buttons);
    else
        write_presses_as_moves(call, list);
    if (!list.shape->reversible)
        return true;
    write_key(out, qualifier, "turns");
    if (exist)
        write_turns(out, list);
    else
        put_text(out, "null");
    return true;
}
