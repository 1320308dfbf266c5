#include "puzzles.h"

#include "shape/figure.h"

#include <string.h>

static int64_t between(lo_random *random, int64_t least, int64_t most)
{
    return least + (int64_t)lo_random_below(random, (uint64_t)(most - least + 1));
}

static lo_pair_list draw_cells(const lo_grid *grid, lo_random *random, int64_t (*cells)[2])
{
    int64_t area = (int64_t)(grid->rows * grid->cols);
    size_t count = between(random, 0, 1) ? 0 : (size_t)between(random, 0, (area + 1) / 2);
    for (size_t i = 0; i < count; i++) {
        cells[i][0] = between(random, 0, (int64_t)grid->rows - 1);
        cells[i][1] = between(random, 0, (int64_t)grid->cols - 1);
    }
    return (lo_pair_list){(const int64_t(*)[2])cells, count};
}

static void draw_offsets(puzzle_model *model, lo_random *random)
{
    size_t count = 0;
    for (int64_t tries = between(random, 1, 8); tries > 0; tries--) {
        int64_t reach = between(random, 0, 9) ? between(random, 1, 3) : INT32_MAX;
        int64_t down = between(random, -reach, reach), right = between(random, -reach, reach);
        size_t same = 0;
        while (same < count &&
               (model->offsets[same][0] != down || model->offsets[same][1] != right))
            same++;
        model->offsets[same][0] = down;
        model->offsets[same][1] = right;
        count += same == count;
    }
    model->shape.grid.offsets = (lo_pair_list){(const int64_t(*)[2])model->offsets, count};
}

static void draw_grid(puzzle_model *model, lo_random *random, int64_t cells)
{
    lo_grid *grid = &model->shape.grid;
    int64_t root = 1;
    while ((root + 1) * (root + 1) <= cells)
        root++;
    int64_t side = between(random, between(random, 0, 1) ? root : 1, root);
    bool tall = between(random, 0, 1);
    grid->rows = (uint64_t)(tall ? cells / side : side);
    grid->cols = (uint64_t)(tall ? side : cells / side);
    grid->wrap = (lo_wrap)between(random, LO_WRAP_NONE, LO_WRAP_TORUS);
    grid->pattern = (lo_pattern)between(random, LO_PLUS, LO_OFFSETS);
    if (grid->pattern == LO_OFFSETS)
        draw_offsets(model, random);
    grid->holes = draw_cells(grid, random, model->holes);
    grid->locked = draw_cells(grid, random, model->locked);
}

static void draw_graph(puzzle_model *model, lo_random *random, int64_t cells)
{
    lo_graph *graph = &model->shape.graph;
    graph->lights = (uint64_t)cells;
    if (between(random, 0, 1)) {
        size_t count = cells > 1 ? (size_t)between(random, 0, 3 * cells) : 0;
        for (size_t i = 0; i < count; i++) {
            model->edges[i][0] = between(random, 0, cells - 1);
            model->edges[i][1] = (model->edges[i][0] + between(random, 1, cells - 1)) % cells;
        }
        graph->edges = (lo_pair_list){(const int64_t(*)[2])model->edges, count};
        return;
    }
    graph->first = model->first;
    graph->reach = model->reach;
    graph->buttons = (size_t)between(random, 1, cells + 2);
    int64_t degree = between(random, 1, 6);
    size_t links = model->first[0] = 0;
    for (size_t button = 0; button < graph->buttons; button++) {
        for (int64_t light = 0; light < cells; light++)
            if (between(random, 0, cells + 2) < degree)
                model->reach[links++] = (uint64_t)light;
        model->first[button + 1] = links;
    }
}

void model_draw(puzzle_model *model, lo_random *random, unsigned states, size_t cells)
{
    int64_t size = between(random, ((int64_t)cells + 1) / 2, (int64_t)cells);
    int64_t kind = between(random, 0, 5);
    model->shape = (lo_shape){kind == 0   ? LO_RING
                              : kind == 1 ? LO_GRAPH
                                          : LO_GRID,
                              .states = states};
    if (model->shape.family == LO_GRID) {
        draw_grid(model, random, size);
    } else if (model->shape.family == LO_GRAPH) {
        draw_graph(model, random, size);
    } else {
        model->shape.ring.n = (uint64_t)size;
        model->shape.ring.k = (uint64_t)between(random, 1, size);
        model->shape.ring.centered = between(random, 0, 1);
        model->shape.ring.line = between(random, 0, 2) == 0;
    }
    model_wire(model);
}

void model_draw_lock(puzzle_model *model, lo_random *random, unsigned states, size_t lights,
                     size_t buttons)
{
    size_t links = model->first[0] = 0;
    for (size_t button = 0; button < buttons; model->first[++button] = links)
        for (size_t light = 0; light < lights; light++)
            if (light == button % lights || below(random, lights + 1) == 0) {
                model->reach[links] = light;
                model->steps[links++] = between(random, 0, 1) ? 1 : -1;
            }
    model->shape =
        (lo_shape){LO_GRAPH, states,
                   .graph = {lights, buttons, model->first, model->reach, .steps = model->steps}};
    model_wire(model);
}

static int64_t draw_step(const lo_shape *shape, lo_random *random)
{
    if (!shape->stops || between(random, 0, 11) == 0)
        return between(random, -7, 7);
    int64_t size = between(random, 0, 2) ? 1 : between(random, 1, shape->states / 2);
    return between(random, 0, 1) ? size : -size;
}

static void add_grid_rules(puzzle_model *model, lo_random *random)
{
    static const int64_t knight[][2] = {{0, 0}, {1, 2}, {-2, 1}, {0, -1}};
    lo_grid *grid = &model->shape.grid;
    if (between(random, 0, 1))
        grid->wrap = (lo_wrap)between(random, LO_WRAP_MOBIUS, LO_WRAP_PROJECTIVE);
    if (grid->pattern == LO_OFFSETS && between(random, 0, 3))
        grid->steps = model->steps;
    if (between(random, 0, 1))
        return;
    model->legend[0] =
        (lo_tile){.role = (lo_tile_role)between(random, LO_TILE_HOLE, LO_TILE_LOCKED)};
    model->legend[1] = (lo_tile){.pattern = (lo_pattern)between(random, LO_PLUS, LO_ROW_COLUMN)};
    model->legend[2] =
        (lo_tile){.pattern = LO_OFFSETS, .offsets = {knight, 4}, .steps = model->steps + 8};
    grid->legend = model->legend;
    grid->legend_count = (size_t)between(random, 1, 3);
    grid->tiles = model->tiles;
    for (size_t i = 0; i < model->lights; i++)
        model->tiles[i] =
            between(random, 0, 1) ? 0 : (uint8_t)between(random, 0, (int64_t)grid->legend_count);
}

void model_add_rules(puzzle_model *model, lo_random *random)
{
    static const int64_t dearest[] = {1, 3, 9, LO_MAX_PRESS_COST};
    lo_shape *shape = &model->shape;
    for (size_t i = 0; i < 12 + 8 * model->buttons; i++)
        model->steps[i] = draw_step(shape, random);
    if (shape->family == LO_GRID)
        add_grid_rules(model, random);
    shape->ring.clip = shape->ring.line && between(random, 0, 1);
    if (shape->graph.first && between(random, 0, 1))
        shape->graph.steps = model->steps;
    shape->graph.skip_self =
        shape->family == LO_GRAPH && !shape->graph.first && between(random, 0, 1);
    model_wire(model);

    int64_t least = between(random, 0, 1), most = dearest[between(random, 0, 3)];
    for (size_t i = 0; i < model->buttons; i++)
        model->costs[i] = (uint32_t)between(random, least, most);
    shape->costs = between(random, 0, 1) ? model->costs : NULL;
    size_t cols = model->lights / model->rows, count = 0;
    for (size_t i = 0, end = between(random, 0, 1) ? model->lights : 0; i < end; i++) {
        model->ignored_cells[count][0] = (int64_t)(i / cols);
        model->ignored_cells[count][1] = (int64_t)(i % cols);
        count += !model->hole[i] && between(random, 0, 3) == 0;
    }
    shape->ignored = (lo_pair_list){(const int64_t(*)[2])model->ignored_cells, count};
    model_wire(model);
}

static int64_t step_at(const int64_t *steps, size_t index)
{
    return steps ? steps[index] : 1;
}

static void connect(puzzle_model *model, size_t button, size_t light, int64_t step)
{
    require(step >= INT8_MIN && step <= INT8_MAX);
    model->step[button][light] = (int8_t)(model->hole[light] ? 0 : step);
    int64_t residue = model->step[button][light] % (int64_t)model->states;
    model->effect[button][light] = (uint8_t)((residue + model->states) % model->states);
}

/* Later calls overwrite earlier ones. */
static void touch(puzzle_model *model, size_t button, int64_t down, int64_t right, int64_t step)
{
    static const struct {
        bool rows, cols, turn_rows, turn_cols;
    } wraps[] = {{0, 0, 0, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {1, 1, 0, 0},
                 {0, 1, 1, 0}, {1, 1, 1, 0}, {1, 1, 1, 1}};
    const lo_grid *grid = &model->shape.grid;
    int64_t rows = (int64_t)grid->rows, cols = (int64_t)grid->cols;
    int64_t r = (int64_t)button / cols + down, c = (int64_t)button % cols + right;
    int64_t row = (r % rows + rows) % rows, col = (c % cols + cols) % cols;
    if ((row != r && !wraps[grid->wrap].rows) || (col != c && !wraps[grid->wrap].cols))
        return;
    bool upside_down = wraps[grid->wrap].turn_rows && (c - col) / cols % 2;
    bool mirrored = wraps[grid->wrap].turn_cols && (r - row) / rows % 2;
    int64_t light = (upside_down ? rows - 1 - row : row) * cols + (mirrored ? cols - 1 - col : col);
    connect(model, button, (size_t)light, step);
}

static void wire_grid_button(puzzle_model *model, size_t button)
{
    const lo_grid *grid = &model->shape.grid;
    lo_tile tile = {.pattern = grid->pattern, .offsets = grid->offsets, .steps = grid->steps};
    if (grid->tiles && grid->tiles[button])
        tile = grid->legend[grid->tiles[button] - 1];
    for (int64_t down = -1; down <= 1; down++)
        for (int64_t right = -1; right <= 1; right++)
            if (tile.pattern == LO_SQUARE || (tile.pattern == LO_PLUS && down * right == 0) ||
                (tile.pattern == LO_X && down * down == right * right))
                touch(model, button, down, right, 1);
    for (size_t i = tile.pattern == LO_OFFSETS ? tile.offsets.count : 0; i-- > 0;)
        touch(model, button, tile.offsets.pairs[i][0], tile.offsets.pairs[i][1],
              step_at(tile.steps, i));
    for (size_t light = 0; tile.pattern == LO_ROW_COLUMN && light < model->lights; light++)
        connect(model, button, light,
                light / grid->cols == button / grid->cols ||
                    light % grid->cols == button % grid->cols);
}

static void mark(bool *marks, lo_pair_list cells, uint64_t cols)
{
    for (size_t i = 0; i < cells.count; i++)
        marks[cells.pairs[i][0] * (int64_t)cols + cells.pairs[i][1]] = true;
}

static void wire_grid(puzzle_model *model)
{
    const lo_grid *grid = &model->shape.grid;
    mark(model->hole, grid->holes, grid->cols);
    mark(model->unusable, grid->holes, grid->cols);
    mark(model->unusable, grid->locked, grid->cols);
    for (size_t i = 0; grid->tiles && i < model->lights; i++) {
        lo_tile_role role = grid->tiles[i] ? grid->legend[grid->tiles[i] - 1].role : LO_TILE_BUTTON;
        model->hole[i] |= role == LO_TILE_HOLE;
        model->unusable[i] |= role != LO_TILE_BUTTON;
    }
    for (size_t button = 0; button < model->buttons; button++)
        if (!model->unusable[button])
            wire_grid_button(model, button);
}

static void wire_ring(puzzle_model *model)
{
    const lo_ring *ring = &model->shape.ring;
    int64_t n = (int64_t)ring->n, k = (int64_t)ring->k;
    for (int64_t button = 0; button < n; button++) {
        int64_t start = button - (ring->centered ? (k - 1) / 2 : 0);
        model->unusable[button] = ring->line && !ring->clip && (start < 0 || start + k > n);
        for (int64_t i = 0; !model->unusable[button] && i < k; i++)
            connect(model, (size_t)button, (size_t)((start + i + n) % n),
                    !ring->line || (start + i >= 0 && start + i < n));
    }
}

static void wire_graph(puzzle_model *model)
{
    const lo_graph *graph = &model->shape.graph;
    for (size_t button = 0; button < model->buttons; button++) {
        if (!graph->first)
            connect(model, button, button, !graph->skip_self);
        else
            for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
                connect(model, button, graph->reach[i], step_at(graph->steps, i));
    }
    lo_pair_list edges = graph->edges;
    if (graph->figure.kind !=
        LO_NO_FIGURE) /* tests/http/rules.py defines these by their geometry */
        edges = (lo_pair_list){(const int64_t(*)[2])model->edges,
                               lo_figure_draw(&graph->figure, model->edges, NULL)};
    for (size_t i = 0; i < edges.count; i++) {
        const int64_t *edge = edges.pairs[i];
        connect(model, (size_t)edge[0], (size_t)edge[1], 1);
        connect(model, (size_t)edge[1], (size_t)edge[0], 1);
    }
}

void model_wire(puzzle_model *model)
{
    const lo_shape *shape = &model->shape;
    lo_family family = shape->family;
    model->states = shape->states;
    model->rows = family == LO_GRID ? shape->grid.rows : 1;
    model->lights = family == LO_GRID   ? shape->grid.rows * shape->grid.cols
                    : family == LO_RING ? shape->ring.n
                                        : shape->graph.lights;
    model->buttons =
        family == LO_GRAPH && shape->graph.first ? shape->graph.buttons : model->lights;
    require(model->lights <= MODEL_CELLS && model->buttons <= MODEL_CELLS);
    memset(model->hole, 0, sizeof model->hole);
    memset(model->unusable, 0, sizeof model->unusable);
    memset(model->ignored, 0, sizeof model->ignored);
    mark(model->ignored, shape->ignored, model->lights / model->rows);
    for (size_t button = 0; button < model->buttons; button++) {
        memset(model->step[button], 0, model->lights);
        memset(model->effect[button], 0, model->lights);
    }
    (family == LO_GRID ? wire_grid : family == LO_RING ? wire_ring : wire_graph)(model);
}

void model_press(const puzzle_model *model, const uint8_t *presses, uint8_t *lights)
{
    for (size_t button = 0; button < model->buttons; button++)
        for (size_t light = 0; presses[button] && light < model->lights; light++)
            if (model->effect[button][light])
                lights[light] = (uint8_t)((lights[light] + (unsigned)presses[button] *
                                                               model->effect[button][light]) %
                                          model->states);
}

bool model_move(const puzzle_model *model, size_t button, int turn, uint8_t *lights)
{
    const lo_shape *shape = &model->shape;
    int states = (int)model->states;
    if (model->unusable[button] || (turn < 0 && !shape->reversible) ||
        (shape->lit_only && !lights[button]))
        return false;
    for (size_t light = 0; shape->stops && light < model->lights; light++) {
        int after = lights[light] + turn * model->step[button][light];
        if (after < 0 || after >= states)
            return false;
    }
    for (size_t light = 0; light < model->lights; light++)
        if (model->effect[button][light])
            lights[light] =
                (uint8_t)((lights[light] + states + turn * model->effect[button][light]) % states);
    return true;
}

unsigned model_presses_for(const puzzle_model *model, unsigned turn)
{
    unsigned backwards = model->states - turn;
    return model->shape.reversible && backwards < turn ? backwards : turn;
}

lo_board model_board(lo_context *ctx, const puzzle_model *model, const uint8_t *values,
                     size_t count)
{
    lo_board board;
    require_ok(lo_board_init(ctx, &board, model->rows, count / model->rows, model->states));
    for (size_t i = 0; i < count; i++)
        lo_board_set(&board, i / board.cols, i % board.cols, values[i]);
    return board;
}

void model_read(const lo_board *board, uint8_t *values)
{
    require(board->words);
    for (size_t i = 0; i < board->rows * board->cols; i++)
        values[i] = (uint8_t)lo_board_get(board, i / board->cols, i % board->cols);
}

void model_random_lights(const puzzle_model *model, lo_random *random, uint8_t *lights)
{
    for (size_t i = 0; i < model->lights; i++)
        lights[i] = model->hole[i] ? 0 : (uint8_t)lo_random_below(random, model->states);
}

void model_random_presses(const puzzle_model *model, lo_random *random, uint8_t *presses)
{
    for (size_t i = 0; i < model->buttons; i++)
        presses[i] = model->unusable[i] ? 0 : (uint8_t)lo_random_below(random, model->states);
}

void require_presses_make(const puzzle_model *model, const lo_board *presses, const uint8_t *change)
{
    uint8_t counts[MODEL_CELLS] = {0}, lights[MODEL_CELLS] = {0};
    require(presses->rows * presses->cols == model->buttons);
    model_read(presses, counts);
    for (size_t i = 0; i < model->buttons; i++)
        require(counts[i] < (model->unusable[i] ? 1 : model->states));
    model_press(model, counts, lights);
    for (size_t i = 0; i < model->lights; i++)
        require(model->ignored[i] || lights[i] == change[i]);
}

static unsigned weighted_sum(const puzzle_model *model, const uint8_t *weights,
                             const uint8_t *lights)
{
    unsigned sum = 0;
    for (size_t i = 0; i < model->lights; i++)
        sum += (unsigned)weights[i] * lights[i];
    return sum % model->states;
}

void require_certificate(const puzzle_model *model, const lo_board *weights, const uint8_t *change)
{
    uint8_t weight[MODEL_CELLS] = {0};
    require(weights->rows * weights->cols == model->lights);
    model_read(weights, weight);
    for (size_t i = 0; i < model->lights; i++)
        require(weight[i] < (model->hole[i] || model->ignored[i] ? 1 : model->states));
    for (size_t button = 0; button < model->buttons; button++)
        require(weighted_sum(model, weight, model->effect[button]) == 0);
    require(weighted_sum(model, weight, change) != 0);
}
