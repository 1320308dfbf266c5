#include "api/family/family.h"

#include "api/decode/fields.h"

static const char *const anchor_names[] = {"start", "center", NULL};
static const char *const overhang_names[] = {"lock", "clip", NULL};

static bool read_ring(api_call *call, const field_values *fields, lo_shape *shape)
{
    lo_ring *ring = &shape->ring;
    unsigned anchor = 0, overhang = 0;
    bool wrap = true;
    if (!fields->node[FIELD_K])
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("k"), "say how many lights a press reaches");
    bool read = read_count(call, GIVEN(fields, N), 1, &ring->n) &&
                read_count(call, GIVEN(fields, K), 1, &ring->k) &&
                read_choice(call, GIVEN(fields, ANCHOR), anchor_names, &anchor) &&
                read_choice(call, GIVEN(fields, OVERHANG), overhang_names, &overhang) &&
                read_flag(call, GIVEN(fields, WRAP), &wrap);
    ring->centered = anchor;
    ring->line = !wrap;
    ring->clip = overhang;
    return read && (!wrap || !overhang ||
                    REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("overhang"),
                           "nothing overhangs a circle; set \"wrap\" to false"));
}

static void write_size(output *out, const lo_shape *shape)
{
    put_number(out, "{\"n\":", shape->ring.n);
    put_number(out, ",\"k\":", shape->ring.k);
}

static void write_rules(const api_call *call, const lo_shape *shape)
{
    output *out = call->out;
    put_string(out, ",\"anchor\":", anchor_names[shape->ring.centered]);
    put_flag(out, ",\"wrap\":", !shape->ring.line);
    if (shape->ring.clip)
        put_string(out, ",\"overhang\":", overhang_names[1]);
}

const api_family ring_family = {
    .id = LO_RING,
    .name = "ring",
    .shape_fields = ONLY(N) | ONLY(K) | ONLY(ANCHOR) | ONLY(WRAP) | ONLY(OVERHANG),
    .start_field = FIELD_STATE,
    .default_target = 1,
    .flat = true,
    .cols = {FIELD_N, offsetof(lo_shape, ring.n)},
    .read_shape = read_ring,
    .write_size = write_size,
    .write_rules = write_rules,
};
