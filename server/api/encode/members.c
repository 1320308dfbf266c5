#include "api/encode/members.h"

#include "api/encode/cells.h"

#include <stdio.h>

void write_rank(output *out, const lo_rank *rank)
{
    if (!rank->defined) {
        put_text(out, ",\"rank\":null,\"nullity\":null");
        return;
    }
    put_number(out, ",\"rank\":", rank->rank);
    put_number(out, ",\"nullity\":", rank->nullity);
}

void write_count(output *out, const char *prefix, const lo_count *count)
{
    char decimal[LO_DECIMAL_SIZE], power[LO_POWER_SIZE];
    size_t digits = lo_count_decimal(count, decimal);
    put_text(out, prefix);
    if (digits) {
        put_text(out, "{\"decimal\":\"");
        put_bytes(out, decimal, digits);
        put_text(out, "\",\"power\":\"");
    } else {
        put_text(out, "{\"decimal\":null,\"power\":\"");
    }
    put_bytes(out, power, lo_count_power(count, power));
    put_text(out, "\"}");
}

void write_written_count(output *out, const char *prefix, const lo_written_count *count)
{
    put_text(out, prefix);
    if (!count->power) {
        put_text(out, "null");
        return;
    }
    if (count->decimal)
        put_string(out, "{\"decimal\":", count->decimal);
    else
        put_text(out, "{\"decimal\":null");
    put_string(out, ",\"power\":", count->power);
    put_text(out, "}");
}

void write_bound(output *out, const lo_minimality *minimality)
{
    static const char *const verdicts[] = {
        [LO_UNKNOWN] = "unknown", [LO_MINIMAL] = "minimal", [LO_NOT_MINIMAL] = "not_minimal"};
    static const char *const proofs[] = {[LO_PROOF_NONE] = "null",
                                         [LO_PROOF_UNIQUE] = "\"unique\"",
                                         [LO_PROOF_CLOSED_FORM] = "\"closed_form\"",
                                         [LO_PROOF_SEARCH] = "\"search\""};
    if (!minimality) {
        put_text(out, ",\"minimality\":null");
        return;
    }
    assert((minimality->verdict == LO_MINIMAL) == (minimality->proof != LO_PROOF_NONE));
    put_text(out, ",\"minimality\":{\"verdict\":\"");
    put_text(out, verdicts[minimality->verdict]);
    put_number(out, "\",\"lower_bound\":", minimality->lower_bound);
    put_text(out, ",\"proof\":");
    put_text(out, proofs[minimality->proof]);
    put_text(out, minimality->ties_open ? ",\"ties_open\":true}" : "}");
}

void write_minimality(api_call *call, const lo_minimality *minimality)
{
    write_bound(call->out, minimality);
    if (minimality)
        note_minimality(call, minimality);
}

void note_minimality(api_call *call, const lo_minimality *minimality)
{
    call->report->may_change |= minimality->ties_open;
    call->report->verdicts.minimal += minimality->verdict == LO_MINIMAL;
    call->report->verdicts.not_minimal += minimality->verdict == LO_NOT_MINIMAL;
    call->report->verdicts.unknown += minimality->verdict == LO_UNKNOWN;
}

static void write_ring_facts(output *out, const lo_ring_facts *facts)
{
    put_number(out, ",\"gcd\":", facts->gcd);
    put_flag(out, ",\"all_on\":{\"solvable\":", facts->all_on_solvable);
    if (facts->all_on_solvable)
        put_number(out, ",\"min_presses\":", facts->all_on_presses);
    else
        put_text(out, ",\"min_presses\":null");
    put_flag(out, "},\"press_all\":{\"solves\":", facts->press_all_solves);
    put_flag(out, ",\"minimal\":", facts->press_all_minimal);
    put_text(out, "}");
}

void write_analysis(output *out, const lo_analysis *analysis, bool in_order)
{
    static const char reachable[] = ",\"reachable_states\":";
    write_rank(out, &analysis->rank);
    write_count(out, ",\"total_states\":", &analysis->total_states);
    if (!in_order)
        write_count(out, reachable, &analysis->reachable_states);
    else
        write_written_count(out, reachable, &analysis->playable_states);
    write_count(out, ",\"solutions_per_state\":", &analysis->solutions_per_state);
    if (in_order && !analysis->playable_states.power)
        put_text(out, ",\"all_reachable\":null,\"uncounted\":\"Where the order of "
                      "moves matters every state must be searched, and this shape has too many "
                      "lights or positions.\"");
    else
        put_flag(out, ",\"all_reachable\":", analysis->all_reachable);
    if (analysis->ring.defined)
        write_ring_facts(out, &analysis->ring);
}

bool write_diagram(api_call *call, const lo_diagram *diagram)
{
    enum { STEP_BYTES = 6, POSITION_BYTES = 24 };
    output *out = call->out;
    size_t link = decimal_length(diagram->lights) + 1 + (diagram->steps ? STEP_BYTES : 0);
    size_t before = out->size;
    if (!reply_has_room(call,
                        diagram->first[diagram->buttons] * link + 3 * diagram->buttons +
                            (diagram->positions ? POSITION_BYTES * diagram->lights : 0),
                        AT("layout"), "ask for a smaller shape"))
        return false;
    write_buttons(call, ",\"layout\":{\"buttons\":",
                  &(lo_graph){.buttons = diagram->buttons,
                              .first = diagram->first,
                              .reach = diagram->reach,
                              .steps = diagram->steps},
                  &(naming){0});
    for (size_t i = 0; diagram->positions && i < diagram->lights; i++) {
        char text[2 * POSITION_BYTES];
        snprintf(text, sizeof text, "[%.7g,%.7g]", diagram->positions[i][0],
                 diagram->positions[i][1]);
        put_text(out, i ? "," : ",\"positions\":[");
        put_text(out, text);
        if (i % 4096 == 4095 && !may_continue(call))
            return false;
    }
    put_text(out, diagram->positions ? "]}" : "}");
    call->spent += out->size - before;
    return true;
}

static void write_costs(const api_call *call, const uint32_t *costs, const lo_layout *layout)
{
    put_text(call->out, call->family->flat ? ",\"costs\":" : ",\"costs\":[");
    for (size_t row = 0; row < layout->rows; row++) {
        for (size_t col = 0; col < layout->buttons_per_row; col++)
            put_number(call->out, col ? "," : row ? ",[" : "[", *costs++);
        put_text(call->out, "]");
    }
    put_text(call->out, call->family->flat ? "" : "]");
}

static bool write_lights(api_call *call, lo_lights lights, board_format format)
{
    if (lights.board)
        return write_board(call, lights.board, format);
    if (lights.value <= 1)
        put_string(call->out, "", lights.value ? "on" : "off");
    else
        put_number(call->out, "", lights.value);
    return true;
}

static bool write_target(api_call *call, const lo_puzzle *puzzle, board_format format)
{
    put_text(call->out, puzzle->uniform ? ",\"target\":\"uniform\"" : ",\"target\":");
    return puzzle->uniform || write_lights(call, puzzle->target, format);
}

bool write_puzzle(api_call *call, const lo_puzzle *puzzle, const lo_layout *layout, lo_lights start,
                  board_format format)
{
    output *out = call->out;
    const lo_shape *shape = &puzzle->shape;
    if (call->naming.lights.count)
        write_names(out, "{\"lights\":", &call->naming.lights);
    else
        call->family->write_size(out, shape);
    put_string(out, ",", field_names[call->family->start_field]);
    put_text(out, ":");
    if (!write_lights(call, start, format) || !write_target(call, puzzle, format))
        return false;
    put_number(out, ",\"states\":", shape->states);
    call->family->write_rules(call, shape);
    if (shape->ignored.count > 0)
        write_cells(call, ",\"ignored\":", &shape->ignored, &call->naming.lights);
    if (shape->costs)
        write_costs(call, shape->costs, layout);
    if (lo_order_matters(shape))
        put_string(out, ",\"play\":", shape->stops ? "stops" : "lit_only");
    if (shape->reversible)
        put_flag(out, ",\"reversible\":", true);
    if (call->naming.count_from)
        put_number(out, ",\"count_from\":", call->naming.count_from);
    return true;
}
