/* Holds a reply against the plain rules that the core's tests use. */
#include "referee.h"

#include "../core/puzzles.h"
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

static puzzle_model model;

static unsigned light_of(lo_lights lights, size_t light)
{
    const lo_board *board = lights.board;
    return board ? lo_board_get(board, light / board->cols, light % board->cols) : lights.value;
}

/* A uniform target takes the value at which the presses leave the first light that counts. */
static void check_board(const lo_puzzle *puzzle, const cJSON *json, bool is_certificate)
{
    static uint8_t values[MODEL_CELLS];
    uint8_t change[MODEL_CELLS] = {0}, added[MODEL_CELLS] = {0};
    lo_context ctx = {0};
    lo_board board = model_board(&ctx, &model, values, flatten(json, values));
    lo_lights target = puzzle->target;
    if (puzzle->uniform)
        model_press(&model, values, added);
    for (size_t light = model.lights; puzzle->uniform && light-- > 0;)
        if (!model.hole[light] && !model.ignored[light])
            target = (lo_lights){.value = (light_of(puzzle->start, light) + added[light]) %
                                          model.states};
    for (size_t light = 0; light < model.lights; light++)
        if (!model.hole[light])
            change[light] = (uint8_t)((model.states + light_of(target, light) -
                                       light_of(puzzle->start, light)) %
                                      model.states);
    (is_certificate ? require_certificate : require_presses_make)(&model, &board, change);
    lo_board_clear(&ctx, &board);
}

static const cJSON *member(const cJSON *answer, const char *name)
{
    const cJSON *found = cJSON_GetObjectItem(answer, name);
    return cJSON_IsNull(found) ? NULL : found;
}

static size_t button_of(const cJSON *move, const naming *names)
{
    if (cJSON_IsArray(move))
        return ((size_t)move->child->valueint - names->count_from) * (model.buttons / model.rows) +
               (size_t)move->child->next->valueint - names->count_from;
    if (!names->buttons.count)
        return (size_t)move->valueint - names->count_from;
    size_t button = 0;
    while (button < names->buttons.count &&
           strcmp(names->buttons.names[button], move->valuestring) != 0)
        button++;
    return button;
}

/* The moves must be legal, and add up to the presses. */
static void check_line(const lo_puzzle *puzzle, const naming *names, const cJSON *presses,
                       const cJSON *moves, const cJSON *turns)
{
    static uint8_t expected[MODEL_CELLS];
    const lo_shape *shape = &puzzle->shape;
    int states = (int)shape->states, lights[MODEL_CELLS] = {0}, made[MODEL_CELLS] = {0};
    assert(shape->reversible ? cJSON_GetArraySize(turns) == cJSON_GetArraySize(moves) : !turns);

    /* Wired modulo 256, a step keeps its sign, and any legal one fits a byte up to 128 states. */
    bool stops = shape->stops && states <= 128;
    model.shape.states = stops ? 256 : shape->states;
    model_wire(&model);
    for (size_t light = 0; light < model.lights; light++)
        lights[light] = (int)light_of(puzzle->start, light);

    const cJSON *next_turn = turns ? turns->child : NULL;
    for (const cJSON *move = moves->child; move; move = move->next) {
        size_t button = button_of(move, names);
        int turn = next_turn ? next_turn->valueint : 1;
        next_turn = next_turn ? next_turn->next : NULL;
        assert(button < model.buttons && abs(turn) == 1 && (!shape->lit_only || lights[button]));
        made[button] = (made[button] + turn + states) % states;
        for (size_t light = 0; light < model.lights; light++) {
            int step = model.effect[button][light];
            int after = lights[light] + turn * (stops && step >= 128 ? step - 256 : step);
            lights[light] = (after + states) % states;
            assert(!stops || lights[light] == after);
        }
    }
    size_t buttons = flatten(presses, expected);
    for (size_t button = 0; button < buttons; button++)
        assert(made[button] == expected[button]);
}

void check_answer(const lo_puzzle *puzzle, const lo_layout *layout, const naming *names,
                  const cJSON *answer)
{
    if (layout->rows * layout->lights_per_row > MODEL_CELLS ||
        layout->rows * layout->buttons_per_row > MODEL_CELLS)
        return;
    const cJSON *list = member(answer, "all_solutions");
    model.shape = puzzle->shape;
    model_wire(&model);
    if (cJSON_IsFalse(member(answer, "solvable")) && !puzzle->uniform &&
        (member(answer, "certificate") || !lo_order_matters(&puzzle->shape)))
        check_board(puzzle, member(answer, "certificate"), true);
    if (member(answer, "presses"))
        check_board(puzzle, member(answer, "presses"), false);
    if (member(answer, "shorter"))
        check_board(puzzle, member(answer, "shorter"), false);
    for (const cJSON *board = list ? list->child : NULL; board; board = board->next)
        check_board(puzzle, board, false);
    if (member(answer, "moves"))
        check_line(puzzle, names, member(answer, "presses"), member(answer, "moves"),
                   member(answer, "turns"));
    if (member(answer, "shorter_moves"))
        check_line(puzzle, names, member(answer, "shorter"), member(answer, "shorter_moves"),
                   member(answer, "shorter_turns"));
}
