#include "api/family/family.h"

#include "api/decode/names.h"
#include "api/encode/cells.h"
#include "api/family/tiles.h"

static const char *const wrap_names[] = {"none",   "horizontal", "vertical",   "torus",
                                         "mobius", "klein",      "projective", NULL};

static bool read_grid(api_call *call, const field_values *fields, lo_shape *shape)
{
    lo_grid *grid = &shape->grid;
    unsigned wrap = LO_WRAP_NONE;
    lo_tile plain = {0};
    bool read =
        read_count(call, GIVEN(fields, ROWS), 1, &grid->rows) &&
        read_count(call, GIVEN(fields, COLS), 1, &grid->cols) &&
        read_choice(call, GIVEN(fields, WRAP), wrap_names, &wrap) &&
        read_pattern(call, GIVEN(fields, PATTERN), false, &plain) &&
        read_pairs(call, GIVEN(fields, HOLES), false, &call->naming.lights, &grid->holes) &&
        read_pairs(call, GIVEN(fields, LOCKED), false, &call->naming.buttons, &grid->locked);
    grid->wrap = wrap;
    grid->pattern = plain.pattern;
    grid->offsets = plain.offsets;
    grid->steps = plain.steps;
    return read;
}

static void write_size(output *out, const lo_shape *shape)
{
    put_number(out, "{\"rows\":", shape->grid.rows);
    put_number(out, ",\"cols\":", shape->grid.cols);
}

static void write_rules(const api_call *call, const lo_shape *shape)
{
    output *out = call->out;
    const lo_grid *grid = &shape->grid;
    put_string(out, ",\"wrap\":", wrap_names[grid->wrap]);
    put_text(out, ",\"pattern\":");
    write_pattern(
        out, &(lo_tile){.pattern = grid->pattern, .offsets = grid->offsets, .steps = grid->steps});
    if (grid->tiles)
        write_tiles(out, grid);
    if (grid->holes.count)
        write_pairs(call, ",\"holes\":", &grid->holes, &call->naming.lights);
    if (grid->locked.count)
        write_pairs(call, ",\"locked\":", &grid->locked, &call->naming.buttons);
}

const api_family grid_family = {
    .id = LO_GRID,
    .name = "grid",
    .shape_fields = ONLY(ROWS) | ONLY(COLS) | ONLY(WRAP) | ONLY(PATTERN) | ONLY(HOLES) |
                    ONLY(LOCKED) | ONLY(HOLE) | ONLY(TILES) | ONLY(LEGEND),
    .start_field = FIELD_GRID,
    .default_start = 1,
    .rows = {FIELD_ROWS, offsetof(lo_shape, grid.rows)},
    .cols = {FIELD_COLS, offsetof(lo_shape, grid.cols)},
    .read_shape = read_grid,
    .read_cells = read_tiles,
    .write_size = write_size,
    .write_rules = write_rules,
};
