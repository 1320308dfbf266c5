#include "api/encode/members.h"

static void write_signed(output *out, const char *prefix, int64_t value)
{
    put_text(out, prefix);
    put_number(out, value < 0 ? "-" : "", value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void write_pairs(output *out, const char *prefix, const lo_pair_list *list)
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

void write_minimality(api_call *call, const lo_minimality *minimality)
{
    static const char *const verdicts[] = {
        [LO_UNKNOWN] = "unknown", [LO_MINIMAL] = "minimal", [LO_NOT_MINIMAL] = "not_minimal"};
    static const char *const proofs[] = {[LO_PROOF_NONE] = "null",
                                         [LO_PROOF_UNIQUE] = "\"unique\"",
                                         [LO_PROOF_CLOSED_FORM] = "\"closed_form\"",
                                         [LO_PROOF_SEARCH] = "\"search\""};
    output *out = call->out;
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
    put_text(out, "}");
    call->verdicts->minimal += minimality->verdict == LO_MINIMAL;
    call->verdicts->not_minimal += minimality->verdict == LO_NOT_MINIMAL;
    call->verdicts->unknown += minimality->verdict == LO_UNKNOWN;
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

void write_analysis(output *out, const lo_analysis *analysis)
{
    write_rank(out, &analysis->rank);
    write_count(out, ",\"total_states\":", &analysis->total_states);
    write_count(out, ",\"reachable_states\":", &analysis->reachable_states);
    write_count(out, ",\"solutions_per_state\":", &analysis->solutions_per_state);
    put_flag(out, ",\"all_reachable\":", analysis->all_reachable);
    if (analysis->ring.defined)
        write_ring_facts(out, &analysis->ring);
}

static bool write_target(api_call *call, const lo_puzzle *puzzle, board_format format)
{
    put_text(call->out, ",\"target\":");
    if (puzzle->target.board)
        return write_board(call, puzzle->target.board, format);
    if (puzzle->uniform)
        put_string(call->out, "", "uniform");
    else if (puzzle->target.value <= 1)
        put_string(call->out, "", puzzle->target.value ? "on" : "off");
    else
        put_number(call->out, "", puzzle->target.value);
    return true;
}

bool write_puzzle(api_call *call, const lo_puzzle *puzzle, const lo_board *start,
                  board_format format)
{
    output *out = call->out;
    const lo_shape *shape = &puzzle->shape;
    call->family->write_size(out, shape);
    put_string(out, ",", field_names[call->family->start_field]);
    put_text(out, ":");
    if (!write_board(call, start, format) || !write_target(call, puzzle, format))
        return false;
    put_number(out, ",\"states\":", shape->states);
    call->family->write_rules(out, shape);
    put_text(out, "}");
    return true;
}
