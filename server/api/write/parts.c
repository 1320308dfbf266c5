#include "api/write/parts.h"

void write_opening(output *out, const lo_shape *shape)
{
    if (shape->family == LO_GRID) {
        put_number(out, "{\"rows\":", shape->grid.rows);
        put_number(out, ",\"cols\":", shape->grid.cols);
    } else if (shape->family == LO_RING) {
        put_number(out, "{\"n\":", shape->ring.n);
        put_number(out, ",\"k\":", shape->ring.k);
    } else {
        put_number(out, "{\"lights\":", shape->graph.lights);
    }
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
