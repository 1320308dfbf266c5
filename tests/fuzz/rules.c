/* The puzzles' rules, a light at a time, sharing nothing with the core's engines. */
#include "referee.h"

#include "../server/plain.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LIGHTS = 1 << 17 }; /* more than a fuzzed reply has room for */

size_t flatten(const cJSON *board, uint8_t *values)
{
    size_t count = 0;
    if (cJSON_IsObject(board)) {
        const char *bits = cJSON_GetObjectItem(board, "bits")->valuestring;
        size_t rows = (size_t)cJSON_GetObjectItem(board, "rows")->valueint;
        size_t cols = (size_t)cJSON_GetObjectItem(board, "cols")->valueint;
        for (; count < rows * cols; count++) {
            size_t bit = count / cols * ((cols + 7) / 8 * 8) + count % cols;
            values[count] = plain_sextet((uint8_t)bits[bit / 6]) >> (5 - bit % 6) & 1;
        }
        return count;
    }
    if (cJSON_IsNumber(board))
        values[count++] = (uint8_t)board->valueint;
    for (const char *digit = board->valuestring; digit && *digit; digit++)
        values[count++] = (uint8_t)(*digit - '0');
    for (const cJSON *item = board->child; item; item = item->next)
        count += flatten(item, values + count);
    return count;
}

static bool is_listed(lo_pair_list cells, size_t index, size_t cols)
{
    for (size_t i = 0; i < cells.count; i++)
        if ((size_t)cells.pairs[i][0] * cols + (size_t)cells.pairs[i][1] == index)
            return true;
    return false;
}

static bool is_hole(const lo_shape *shape, size_t light)
{
    return shape->family == LO_GRID && is_listed(shape->grid.holes, light, shape->grid.cols);
}

/* The lights that one button reaches, each once. */
static struct {
    size_t count, lights[MOST_LIGHTS];
    bool marked[MOST_LIGHTS];
} reach;

static void touch(size_t light)
{
    if (!reach.marked[light])
        reach.lights[reach.count++] = light;
    reach.marked[light] = true;
}

static bool step(size_t from, int64_t by, size_t size, bool wraps, size_t *to)
{
    assert(size > 0);
    __int128 at = (__int128)from + by, side = size;
    *to = (size_t)((at % side + side) % side);
    return wraps || (at >= 0 && at < side);
}

static void touch_cell(const lo_shape *shape, size_t button, int64_t down, int64_t right)
{
    const lo_grid *grid = &shape->grid;
    bool torus = grid->wrap == LO_WRAP_TORUS;
    size_t row = 0, col = 0;
    if (step(button / grid->cols, down, grid->rows, torus || grid->wrap == LO_WRAP_VERTICAL,
             &row) &&
        step(button % grid->cols, right, grid->cols, torus || grid->wrap == LO_WRAP_HORIZONTAL,
             &col) &&
        !is_hole(shape, row * grid->cols + col))
        touch(row * grid->cols + col);
}

static bool reach_on_grid(const lo_shape *shape, size_t button)
{
    const lo_grid *grid = &shape->grid;
    if (is_hole(shape, button) || is_listed(grid->locked, button, grid->cols))
        return false;
    for (size_t i = 0; grid->pattern == LO_OFFSETS && i < grid->offsets.count; i++)
        touch_cell(shape, button, grid->offsets.pairs[i][0], grid->offsets.pairs[i][1]);
    for (size_t i = 0; grid->pattern == LO_ROW_COLUMN && i < grid->rows; i++)
        touch_cell(shape, button, (int64_t)(i - button / grid->cols), 0);
    for (size_t i = 0; grid->pattern == LO_ROW_COLUMN && i < grid->cols; i++)
        touch_cell(shape, button, 0, (int64_t)(i - button % grid->cols));
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
            if (grid->pattern == LO_SQUARE || (grid->pattern == LO_PLUS && down * right == 0) ||
                (grid->pattern == LO_X && abs(down) == abs(right)))
                touch_cell(shape, button, down, right);
    return true;
}

static bool reach_on_ring(const lo_ring *ring, size_t button)
{
    int64_t back = ring->centered ? ((int64_t)ring->k - 1) / 2 : 0;
    for (int64_t i = 0; i < (int64_t)ring->k; i++) {
        size_t light = 0;
        if (!step(button, i - back, ring->n, !ring->line, &light))
            return false;
        touch(light);
    }
    return true;
}

static bool reach_on_graph(const lo_graph *graph, size_t button)
{
    if (graph->first) {
        for (size_t i = graph->first[button]; i < graph->first[button + 1]; i++)
            touch(graph->reach[i]);
        return true;
    }
    touch(button);
    for (size_t i = 0; i < 2 * graph->edges.count; i++)
        if ((size_t)graph->edges.pairs[i / 2][i % 2] == button)
            touch((size_t)graph->edges.pairs[i / 2][1 - i % 2]);
    return true;
}

/* False if the button cannot be pressed. */
static bool find_reach(const lo_shape *shape, size_t button)
{
    while (reach.count > 0)
        reach.marked[reach.lights[--reach.count]] = false;
    if (shape->family == LO_GRID)
        return reach_on_grid(shape, button);
    return shape->family == LO_RING ? reach_on_ring(&shape->ring, button)
                                    : reach_on_graph(&shape->graph, button);
}

static unsigned light_of(lo_lights lights, size_t light)
{
    const lo_board *board = lights.board;
    return board ? lo_board_get(board, light / board->cols, light % board->cols) : lights.value;
}

static void check_presses(const lo_puzzle *puzzle, size_t lights, size_t buttons,
                          const cJSON *board)
{
    static uint8_t presses[MOST_LIGHTS];
    static unsigned now[MOST_LIGHTS];
    size_t count = flatten(board, presses);
    assert(count == buttons);
    for (size_t light = 0; light < lights; light++)
        now[light] = light_of(puzzle->start, light);
    for (size_t button = 0; button < buttons; button++) {
        if (!presses[button])
            continue;
        bool usable = find_reach(&puzzle->shape, button);
        assert(usable);
        for (size_t i = 0; i < reach.count; i++)
            now[reach.lights[i]] = (now[reach.lights[i]] + presses[button]) % puzzle->shape.states;
    }
    const unsigned *first = NULL;
    for (size_t light = 0; light < lights; light++) {
        if (is_hole(&puzzle->shape, light))
            continue;
        first = first ? first : &now[light];
        assert(now[light] == (puzzle->uniform ? *first : light_of(puzzle->target, light)));
    }
}

static void check_certificate(const lo_puzzle *puzzle, size_t lights, size_t buttons,
                              const cJSON *board)
{
    static uint8_t weights[MOST_LIGHTS];
    unsigned states = puzzle->shape.states;
    size_t count = flatten(board, weights), change = 0;
    assert(count == lights);
    for (size_t light = 0; light < lights; light++)
        if (!is_hole(&puzzle->shape, light))
            change += weights[light] *
                      (states + light_of(puzzle->target, light) - light_of(puzzle->start, light));
    assert(change % states != 0);
    for (size_t button = 0; button < buttons; button++) {
        size_t sum = 0;
        bool usable = find_reach(&puzzle->shape, button);
        for (size_t i = 0; usable && i < reach.count; i++)
            sum += weights[reach.lights[i]];
        assert(sum % states == 0);
    }
}

static const cJSON *member(const cJSON *answer, const char *name)
{
    const cJSON *found = cJSON_GetObjectItem(answer, name);
    return cJSON_IsNull(found) ? NULL : found;
}

void check_answer(const lo_puzzle *puzzle, const lo_layout *layout, const cJSON *answer)
{
    size_t lights = layout->rows * layout->lights_per_row;
    size_t buttons = layout->rows * layout->buttons_per_row;
    const cJSON *list = member(answer, "all_solutions");
    assert(lights <= MOST_LIGHTS && buttons <= MOST_LIGHTS);
    if (cJSON_IsFalse(member(answer, "solvable")) && !puzzle->uniform)
        check_certificate(puzzle, lights, buttons, member(answer, "certificate"));
    if (member(answer, "presses"))
        check_presses(puzzle, lights, buttons, member(answer, "presses"));
    if (member(answer, "shorter"))
        check_presses(puzzle, lights, buttons, member(answer, "shorter"));
    for (const cJSON *board = list ? list->child : NULL; board; board = board->next)
        check_presses(puzzle, lights, buttons, board);
}
