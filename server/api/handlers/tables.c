#include "api/handlers/handlers.h"

#include "api/decode/fields.h"
#include "api/encode/members.h"

static bool read_extent(api_call *call, field_id id, uint64_t most, uint64_t *extent)
{
    field_values fields;
    if (!read_fields(call, (field_set)1 << id, &fields) ||
        !read_count(call, fields.node[id], AT(field_names[id]), 1, extent))
        return false;
    return *extent <= most || REFUSE_OVER(call, most, *extent, PROBLEM_PUZZLE_TOO_LARGE,
                                          AT(field_names[id]), "the table would be too large");
}

static bool reserve_table(api_call *call, field_id id, uint64_t size)
{
    if (!reply_has_room(call, size, AT(field_names[id]), "ask for a smaller table"))
        return false;
    call->spent += size;
    return allocated(call, output_space(call->out, size));
}

static bool write_ring_entry(api_call *call, uint64_t n, uint64_t k)
{
    lo_shape ring = {.family = LO_RING, .ring = {.n = n, .k = k}};
    lo_analysis analysis;
    if (!succeeded(call, lo_analyze(call->ctx, &ring, NULL, &analysis)))
        return false;
    put_text(call->out, n > 1 ? "," : "");
    call->family->write_size(call->out, &ring);
    write_analysis(call->out, &analysis, false);
    put_text(call->out, "}");
    lo_analysis_clear(call->ctx, &analysis);
    return true;
}

bool handle_ring_table(api_call *call)
{
    enum { ENTRY_SIZE = 340 }; /* and the digits of its counts, on average under max_n / 2 */
    uint64_t max_n = 17;
    if (!read_extent(call, FIELD_MAX_N, MAX_RING_TABLE, &max_n) ||
        !reserve_table(call, FIELD_MAX_N, max_n * (max_n + 1) / 2 * (ENTRY_SIZE + max_n / 2)))
        return false;
    put_text(call->out, "{\"entries\":[");
    for (uint64_t n = 1; n <= max_n; n++) {
        if (!may_continue(call))
            return false;
        for (uint64_t k = 1; k <= n; k++)
            if (!write_ring_entry(call, n, k))
                return false;
    }
    put_text(call->out, "]}");
    return true;
}

/* The table is symmetric, so each shape is analysed once. */
static bool find_nullities(api_call *call, size_t side, uint16_t *nullities)
{
    for (size_t row = 0; row < side; row++)
        for (size_t col = 0; col <= row; col++) {
            lo_shape grid = {.family = LO_GRID, .grid = {.rows = row + 1, .cols = col + 1}};
            lo_analysis analysis;
            if (!may_continue(call) ||
                !succeeded(call, lo_analyze(call->ctx, &grid, NULL, &analysis)))
                return false;
            nullities[row * side + col] = (uint16_t)analysis.rank.nullity;
            nullities[col * side + row] = (uint16_t)analysis.rank.nullity;
            lo_analysis_clear(call->ctx, &analysis);
        }
    return true;
}

bool handle_grid_table(api_call *call)
{
    uint64_t side = 20;
    if (!read_extent(call, FIELD_MAX_SIDE, MAX_GRID_TABLE, &side) ||
        !reserve_table(call, FIELD_MAX_SIDE, side * side * (decimal_length(side) + 1)))
        return false;
    uint16_t *nullities = arena_alloc(&call->memory, side * side * sizeof *nullities);
    if (!allocated(call, nullities) || !find_nullities(call, (size_t)side, nullities))
        return false;
    for (size_t row = 0; row < side; row++) {
        put_text(call->out, row ? "],[" : "{\"nullity\":[[");
        for (size_t col = 0; col < side; col++)
            put_number(call->out, col ? "," : "", nullities[row * side + col]);
    }
    put_text(call->out, "]]}");
    return true;
}
