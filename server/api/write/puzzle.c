#include "api/write/parts.h"

#include "api/read/shape.h"

static void write_word(output *out, const char *prefix, const char *word)
{
    put_text(out, prefix);
    put_string(out, word);
}

static void write_signed(output *out, const char *prefix, int64_t value)
{
    put_text(out, prefix);
    put_number(out, value < 0 ? "-" : "", value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

static void write_pairs(output *out, const char *prefix, const lo_pair_list *list)
{
    put_text(out, prefix);
    put_text(out, "[");
    for (size_t i = 0; i < list->count; i++) {
        write_signed(out, i ? ",[" : "[", list->pairs[i][0]);
        write_signed(out, ",", list->pairs[i][1]);
        put_text(out, "]");
    }
    put_text(out, "]");
}

static void write_grid(output *out, const lo_grid *grid)
{
    write_word(out, ",\"wrap\":", wrap_names[grid->wrap]);
    if (grid->pattern == LO_OFFSETS)
        write_pairs(out, ",\"pattern\":", &grid->offsets);
    else
        write_word(out, ",\"pattern\":", pattern_names[grid->pattern]);
    if (grid->holes.count)
        write_pairs(out, ",\"holes\":", &grid->holes);
    if (grid->locked.count)
        write_pairs(out, ",\"locked\":", &grid->locked);
}

static void write_graph(output *out, const lo_graph *graph)
{
    if (!graph->first) {
        write_pairs(out, ",\"edges\":", &graph->edges);
        return;
    }
    put_text(out, ",\"buttons\":[");
    for (size_t button = 0; button < graph->buttons; button++) {
        put_text(out, button ? ",[" : "[");
        for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
            put_number(out, i > graph->first[button] ? "," : "", graph->reach[i]);
        put_text(out, "]");
    }
    put_text(out, "]");
}

static bool write_target(api_call *call, const lo_puzzle *puzzle, board_format format)
{
    put_text(call->out, ",\"target\":");
    if (puzzle->target.board)
        return write_board(call, puzzle->target.board, format);
    if (puzzle->uniform)
        put_string(call->out, "uniform");
    else if (puzzle->target.value <= 1)
        put_string(call->out, puzzle->target.value ? "on" : "off");
    else
        put_number(call->out, "", puzzle->target.value);
    return true;
}

bool write_puzzle(api_call *call, const lo_puzzle *puzzle, const lo_board *start,
                  board_format format)
{
    output *out = call->out;
    const lo_shape *shape = &puzzle->shape;
    write_opening(out, shape);
    put_text(out, shape->family == LO_GRID ? ",\"grid\":" : ",\"state\":");
    if (!write_board(call, start, format) || !write_target(call, puzzle, format))
        return false;
    put_number(out, ",\"states\":", shape->states);
    if (shape->family == LO_GRID) {
        write_grid(out, &shape->grid);
    } else if (shape->family == LO_RING) {
        write_word(out, ",\"anchor\":", anchor_names[shape->ring.centered]);
        put_flag(out, ",\"wrap\":", !shape->ring.line);
    } else {
        write_graph(out, &shape->graph);
    }
    put_text(out, "}");
    return true;
}
