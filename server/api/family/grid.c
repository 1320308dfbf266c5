#include "api/family/family.h"

#include "api/decode/fields.h"
#include "api/encode/members.h"

static const char *const wrap_names[] = {"none", "horizontal", "vertical", "torus", NULL};
static const char *const pattern_names[] = {"plus", "x", "square", "row_column", NULL};

static bool read_grid(api_call *call, const field_values *fields, lo_shape *shape)
{
    lo_grid *grid = &shape->grid;
    const cJSON *offsets = fields->node[FIELD_PATTERN];
    unsigned wrap = LO_WRAP_NONE;
    unsigned pattern = offsets && json_is_array(call, offsets) ? LO_OFFSETS : LO_PLUS;
    bool read = read_count(call, GIVEN(fields, ROWS), 1, &grid->rows) &&
                read_count(call, GIVEN(fields, COLS), 1, &grid->cols) &&
                read_choice(call, GIVEN(fields, WRAP), wrap_names, &wrap) &&
                (pattern == LO_OFFSETS
                     ? read_pairs(call, GIVEN(fields, PATTERN), false, &grid->offsets)
                     : read_choice(call, GIVEN(fields, PATTERN), pattern_names, &pattern)) &&
                read_pairs(call, GIVEN(fields, HOLES), false, &grid->holes) &&
                read_pairs(call, GIVEN(fields, LOCKED), false, &grid->locked);
    grid->wrap = wrap;
    grid->pattern = pattern;
    return read;
}

static void write_size(output *out, const lo_shape *shape)
{
    put_number(out, "{\"rows\":", shape->grid.rows);
    put_number(out, ",\"cols\":", shape->grid.cols);
}

static void write_rules(output *out, const lo_shape *shape)
{
    const lo_grid *grid = &shape->grid;
    put_string(out, ",\"wrap\":", wrap_names[grid->wrap]);
    if (grid->pattern == LO_OFFSETS)
        write_pairs(out, ",\"pattern\":", &grid->offsets);
    else
        put_string(out, ",\"pattern\":", pattern_names[grid->pattern]);
    if (grid->holes.count)
        write_pairs(out, ",\"holes\":", &grid->holes);
    if (grid->locked.count)
        write_pairs(out, ",\"locked\":", &grid->locked);
}

const api_family grid_family = {
    .id = LO_GRID,
    .shape_fields = ONLY(ROWS) | ONLY(COLS) | ONLY(WRAP) | ONLY(PATTERN) | ONLY(HOLES) |
                    ONLY(LOCKED) | ONLY(HOLE),
    .start_field = FIELD_GRID,
    .default_start = 1,
    .rows = {FIELD_ROWS, offsetof(lo_shape, grid.rows)},
    .cols = {FIELD_COLS, offsetof(lo_shape, grid.cols)},
    .read_shape = read_grid,
    .write_size = write_size,
    .write_rules = write_rules,
};
