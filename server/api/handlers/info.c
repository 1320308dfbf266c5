#include "api/handlers/handlers.h"

#include "api/encode/scene.h"

bool handle_info(api_call *call)
{
    const service_limits *set = call->in->limits;
    const struct {
        const char *name;
        uint64_t value;
    } limits[] = {
        {"max_body", set->max_body},
        {"max_memory", set->max_memory},
        {"max_time_ms", set->max_time_ms},
        {"workers", set->workers},
        {"max_reply", set->max_body},
        {"max_json_values", MAX_JSON_VALUES},
        {"max_json_depth", MAX_JSON_DEPTH},
        {"max_batch_requests", MAX_BATCH_REQUESTS},
        {"max_ring_table", MAX_RING_TABLE},
        {"max_grid_table", MAX_GRID_TABLE},
        {"max_states", LO_MAX_STATES},
        {"max_classic_side", LO_MAX_CLASSIC_SIDE},
        {"max_classic_cells", LO_MAX_CLASSIC_CELLS},
        {"max_grid_cells", LO_MAX_GRID_CELLS},
        {"max_colour_grid_cells", LO_MAX_COLOUR_GRID_CELLS},
        {"max_row_column_cells", LO_MAX_ROW_COLUMN_CELLS},
        {"max_offsets", LO_MAX_OFFSETS},
        {"max_ring", LO_MAX_RING},
        {"max_ring_analysis", LO_MAX_RING_ANALYSIS},
        {"max_graph", LO_MAX_GRAPH},
        {"max_colour_graph", LO_MAX_COLOUR_GRAPH},
        {"max_distance_states", LO_MAX_DISTANCE_STATES},
        {"max_sparse_bytes", LO_MAX_SPARSE_BYTES},
        {"max_sparse_work", LO_MAX_SPARSE_WORK},
        {"max_distance_digits", LO_MAX_DISTANCE_DIGITS},
        {"max_distance_terms", LO_MAX_DISTANCE_TERMS},
        {"max_syndromes", LO_MAX_SYNDROMES},
        {"max_picture_lights", MAX_PICTURE_LIGHTS},
        {"max_threads", LO_MAX_THREADS},
        {"max_parts", LO_MAX_PARTS},
        {"max_pack", LO_MAX_PACK},
        {"max_press_cost", LO_MAX_PRESS_COST},
        {"max_legend", LO_MAX_LEGEND},
        {"max_box_dimensions", LO_MAX_BOX_DIMENSIONS},
        {"max_links", LO_MAX_LINKS},
        {"max_lit_only", LO_MAX_LIT_ONLY},
        {"max_lit_only_analysis", LO_MAX_LIT_ONLY_ANALYSIS},
        {"max_charted_states", LO_MAX_CHARTED_STATES},
        {"max_name_bytes", LO_MAX_NAME},
        {"max_chase_side", LO_MAX_CHASE_SIDE},
        {"max_chase_table", LO_MAX_CHASE_TABLE},
        {"max_mask_digits", MAX_MASK_DIGITS},
    };
    put_string(call->out, "{\"version\":\"" LO_VERSION "\",\"cpu\":", lo_cpu_name(lo_cpu_in_use()));
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        put_string(call->out, i ? "," : ",\"limits\":{", limits[i].name);
        put_number(call->out, ":", limits[i].value);
    }
    call->report->may_change = true;
    put_text(call->out, "}}");
    return true;
}
