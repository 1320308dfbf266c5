#include "oracle.h"

#include <string.h>

size_t oracle_number(const puzzle_model *model, const uint8_t *lights)
{
    size_t number = 0;
    for (size_t i = model->lights; i-- > 0;)
        number = number * model->states + lights[i];
    return number;
}

void oracle_lights(const puzzle_model *model, size_t number, uint8_t *lights)
{
    for (size_t i = 0; i < model->lights; i++, number /= model->states)
        lights[i] = (uint8_t)(number % model->states);
}

lo_price price_of_press(const puzzle_model *model, size_t button)
{
    return (lo_price){model->shape.costs ? model->shape.costs[button] : 1, 1};
}

static bool is_target(const puzzle_model *model, const uint8_t *lights, const uint8_t *target)
{
    const uint8_t *first = NULL;
    bool met = true;
    for (size_t i = 0; i < model->lights; i++) {
        first = first || model->hole[i] || model->ignored[i] ? first : &lights[i];
        met &= model->hole[i] ? lights[i] == 0
                              : model->ignored[i] || lights[i] == (target ? target[i] : *first);
    }
    return met;
}

void oracle_solve(oracle *truth, const puzzle_model *model, const uint8_t *target, bool weigh_costs)
{
    static uint32_t queue[ORACLE_STATES];
    static bool queued[ORACLE_STATES];
    uint8_t lights[ORACLE_CELLS], before[ORACLE_CELLS] = {0};
    size_t head = 0, tail = 0;
    truth->model = model;
    truth->states = 1;
    for (size_t i = 0; i < model->lights; i++)
        truth->states *= model->states;
    require(truth->states <= ORACLE_STATES && model->buttons <= ORACLE_CELLS);
    for (uint32_t state = 0; state < truth->states; state++) {
        oracle_lights(model, state, lights);
        truth->runs[state] = 0;
        queued[state] = is_target(model, lights, target);
        truth->best[state] = (lo_price){queued[state] ? 0 : UINT64_MAX, 0};
        if (queued[state])
            queue[tail++] = state;
    }
    while (head < tail) {
        size_t state = queue[head++ % ORACLE_STATES];
        queued[state] = false;
        oracle_lights(model, state, lights);
        for (size_t move = 0; move < 2 * model->buttons; move += 2U - model->shape.reversible) {
            size_t button = move / 2;
            int turn = move % 2 ? -1 : 1, states = (int)model->states;
            for (size_t i = 0; i < model->lights; i++)
                before[i] =
                    (uint8_t)((lights[i] + states - turn * model->effect[button][i]) % states);
            size_t earlier = oracle_number(model, before);
            lo_price price = lo_price_plus(
                truth->best[state], weigh_costs ? price_of_press(model, button) : (lo_price){1, 1});
            if (lo_price_compare(price, truth->best[earlier]) >= 0 ||
                !model_move(model, button, turn, before))
                continue;
            truth->best[earlier] = price;
            if (!queued[earlier])
                queue[tail++ % ORACLE_STATES] = (uint32_t)earlier;
            queued[earlier] = true;
        }
    }
}

lo_price oracle_price(const oracle *truth, const uint8_t *lights)
{
    return truth->best[oracle_number(truth->model, lights)];
}

bool oracle_move_closer(const oracle *truth, size_t button, int turn, uint8_t *lights)
{
    lo_price left = oracle_price(truth, lights);
    if (!model_move(truth->model, button, turn, lights))
        return false;
    lo_price rest = oracle_price(truth, lights);
    return rest.cost != UINT64_MAX &&
           lo_price_compare(lo_price_plus(rest, price_of_press(truth->model, button)), left) == 0;
}

uint64_t oracle_runs(oracle *truth, const uint8_t *lights)
{
    const puzzle_model *model = truth->model;
    uint16_t *known = &truth->runs[oracle_number(model, lights)];
    if (*known || oracle_price(truth, lights).presses == 0)
        return *known;
    uint64_t fewest = UINT16_MAX;
    for (size_t move = 0; move < 2 * model->buttons; move++) {
        uint8_t after[ORACLE_CELLS];
        memcpy(after, lights, model->lights);
        while (oracle_move_closer(truth, move / 2, move % 2 ? -1 : 1, after)) {
            uint64_t runs = 1 + oracle_runs(truth, after);
            fewest = runs < fewest ? runs : fewest;
        }
    }
    return *known = (uint16_t)fewest;
}

lo_price price_of_turns(const puzzle_model *model, const uint8_t *turns)
{
    lo_price price = {0};
    for (size_t button = 0; button < model->buttons; button++) {
        unsigned presses = model_presses_for(model, turns[button]);
        require(presses == 0 || !model->unusable[button]);
        price.cost += presses * price_of_press(model, button).cost;
        price.presses += presses;
    }
    return price;
}

lo_price play_answer(const puzzle_model *model, const lo_attempt *answer, uint8_t *lights)
{
    uint8_t turns[MODEL_CELLS] = {0}, sum[MODEL_CELLS] = {0};
    model_read(answer->presses, turns);
    if (!lo_order_matters(&model->shape)) {
        require(answer->moves.count == 0);
        model_press(model, turns, lights);
        return price_of_turns(model, turns);
    }
    lo_price price = {0};
    for (size_t i = 0; i < answer->moves.count; i++) {
        const int64_t *move = answer->moves.pairs[i];
        size_t button = (size_t)move[0] * answer->presses->cols + (size_t)move[1];
        require(button < model->buttons && (answer->turns[i] == 1 || answer->turns[i] == -1));
        require(model_move(model, button, answer->turns[i], lights));
        sum[button] = (uint8_t)((sum[button] + (answer->turns[i] > 0 ? 1 : model->states - 1)) %
                                model->states);
        price = lo_price_plus(price, price_of_press(model, button));
    }
    require(memcmp(sum, turns, model->buttons) == 0);
    return price;
}

uint64_t runs_in(lo_pair_list moves)
{
    uint64_t runs = 0;
    for (size_t i = 0; i < moves.count; i++)
        runs += i == 0 || memcmp(moves.pairs[i], moves.pairs[i - 1], sizeof *moves.pairs) != 0;
    return runs;
}
