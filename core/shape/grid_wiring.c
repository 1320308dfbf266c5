/* A grid is a stencil if every button does the same wherever it is. Otherwise its links are stored.
 */
#include "shape/grid_wiring.h"

#include "base/context.h"
#include "shape/wiring.h"

lo_tile lo_grid_tile(const lo_grid *grid, size_t number)
{
    return number ? grid->legend[number - 1]
                  : (lo_tile){LO_TILE_BUTTON, grid->pattern, grid->offsets, grid->steps, NULL};
}

static size_t kinds_of_tile(const lo_grid *grid)
{
    return grid->tiles ? grid->legend_count + 1 : 1;
}

bool lo_grid_has_lines(const lo_grid *grid)
{
    for (size_t number = 0; number < kinds_of_tile(grid); number++)
        if (lo_grid_tile(grid, number).pattern == LO_ROW_COLUMN)
            return true;
    return false;
}

static lo_pair_list offsets_of(const lo_tile *tile)
{
    static const int64_t plus[][2] = {{-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0}};
    static const int64_t cross[][2] = {{-1, -1}, {-1, 1}, {0, 0}, {1, -1}, {1, 1}};
    static const int64_t square[][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0},
                                        {0, 1},   {1, -1}, {1, 0},  {1, 1}};
    static const lo_pair_list named[] = {[LO_PLUS] = {plus, LO_COUNT_OF(plus)},
                                         [LO_X] = {cross, LO_COUNT_OF(cross)},
                                         [LO_SQUARE] = {square, LO_COUNT_OF(square)},
                                         [LO_ROW_COLUMN] = {NULL, 0}};
    return tile->pattern == LO_OFFSETS ? tile->offsets : named[tile->pattern];
}

/* Brings a cell back from past the edges, if they meet. */
static bool land(const lo_grid *grid, int64_t *row, int64_t *col)
{
    int64_t rows = (int64_t)grid->rows, cols = (int64_t)grid->cols;
    int64_t laps_down = *row / rows - (*row % rows < 0),
            laps_right = *col / cols - (*col % cols < 0);
    lo_wrap wrap = grid->wrap;
    *row -= laps_down * rows;
    *col -= laps_right * cols;
    if (laps_right % 2 && wrap >= LO_WRAP_MOBIUS)
        *row = rows - 1 - *row;
    if (laps_down % 2 && wrap == LO_WRAP_PROJECTIVE)
        *col = cols - 1 - *col;
    return (laps_right == 0 || (wrap != LO_WRAP_NONE && wrap != LO_WRAP_VERTICAL)) &&
           (laps_down == 0 || (wrap >= LO_WRAP_VERTICAL && wrap != LO_WRAP_MOBIUS));
}

static void link_offsets(const lo_model *model, lo_wiring *wiring, const lo_tile *tile,
                         size_t from_row, size_t from_col)
{
    const lo_grid *grid = &model->shape->grid;
    lo_pair_list offsets = offsets_of(tile);
    unsigned states = wiring->states;
    for (size_t i = offsets.count; i-- > 0;) {
        int64_t row = (int64_t)from_row + offsets.pairs[i][0];
        int64_t col = (int64_t)from_col + offsets.pairs[i][1];
        unsigned step = tile->steps ? lo_wired_step(model, tile->steps[i]) : 1;
        if (((uint64_t)row < grid->rows && (uint64_t)col < grid->cols) || land(grid, &row, &col))
            lo_wiring_link(wiring, from_row * grid->cols + from_col,
                           (uint64_t)row * grid->cols + (uint64_t)col,
                           wiring->line_sums && step ? states - step : step);
    }
}

static void link_line_sums(const lo_grid *grid, lo_wiring *wiring)
{
    size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols, cells = rows * cols;
    for (size_t cell = 0; cell < cells; cell++) {
        size_t row_sum = cells + cell / cols, col_sum = cells + rows + cell % cols;
        lo_wiring_link(wiring, row_sum, cell, 1);
        lo_wiring_link(wiring, col_sum, cell, 1);
        if (wiring->flags[cell] & LO_IN_LINES) {
            lo_wiring_link(wiring, cell, row_sum, 1);
            lo_wiring_link(wiring, cell, col_sum, 1);
        }
    }
    for (size_t each = 0; each < wiring->lights; each++)
        if (each >= cells || (wiring->flags[each] & LO_IN_LINES))
            lo_wiring_link(wiring, each, each, 1);
}

static void link_grid(const lo_model *model, lo_wiring *wiring)
{
    const lo_grid *grid = &model->shape->grid;
    const lo_tile plain = lo_grid_tile(grid, 0);
    for (size_t row = 0, cell = 0; row < grid->rows; row++)
        for (size_t col = 0; col < grid->cols; col++, cell++) {
            size_t number = grid->tiles ? grid->tiles[cell] : 0;
            const lo_tile *tile = number ? &grid->legend[number - 1] : &plain;
            if (wiring->flags[cell] & LO_NO_BUTTON)
                continue;
            if (tile->pattern == LO_ROW_COLUMN)
                wiring->flags[cell] |= LO_IN_LINES;
            link_offsets(model, wiring, tile, row, col);
        }
    if (wiring->line_sums)
        link_line_sums(grid, wiring);
}

lo_status lo_grid_wire(lo_context *ctx, const lo_model *model, lo_wiring *wiring)
{
    const lo_grid *grid = &model->shape->grid;
    lo_link_source source = {link_grid, .line_sums = lo_grid_has_lines(grid)};
    uint64_t reach[LO_MAX_LEGEND + 1] = {0}, links = 0;
    size_t kinds_of_button = 0;
    for (size_t number = 0; number < kinds_of_tile(grid); number++) {
        lo_tile tile = lo_grid_tile(grid, number);
        kinds_of_button += tile.role == LO_TILE_BUTTON;
        reach[number] = tile.role == LO_TILE_BUTTON ? offsets_of(&tile).count : 0;
        source.has_steps |= tile.steps || (source.line_sums && reach[number] > 0);
    }
    lo_tile plain = lo_grid_tile(grid, 0);
    if (kinds_of_button == 1 && !source.line_sums && !source.has_steps &&
        grid->wrap <= LO_WRAP_TORUS)
        return lo_wire_stencil(ctx, model, wiring, grid->wrap, offsets_of(&plain));
    for (size_t cell = 0; cell < grid->rows * grid->cols; cell++)
        links += reach[grid->tiles ? grid->tiles[cell] : 0];
    LO_TRY(lo_check_links(ctx, "pattern", links));
    LO_TRY(lo_wire_links(ctx, model, wiring, source));
    if (!source.line_sums)
        wiring->sweep = grid->cols <= grid->rows ? LO_SWEEP_DOWN : LO_SWEEP_RIGHT;
    return LO_OK;
}
