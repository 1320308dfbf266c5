#include "oracle.h"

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
        queued[state] = is_target(model, lights, target);
        truth->best[state] = (lo_price){queued[state] ? 0 : UINT64_MAX, 0};
        if (queued[state])
            queue[tail++] = state;
    }
    while (head < tail) {
        size_t state = queue[head++ % ORACLE_STATES];
        queued[state] = false;
        oracle_lights(model, state, lights);
        for (size_t button = 0; button < model->buttons; button++) {
            for (size_t i = 0; i < model->lights; i++)
                before[i] = (uint8_t)((lights[i] + model->states - model->effect[button][i]) %
                                      model->states);
            size_t earlier = oracle_number(model, before);
            lo_price price = lo_price_plus(
                truth->best[state], weigh_costs ? price_of_press(model, button) : (lo_price){1, 1});
            if ((model->shape.lit_only && !before[button]) ||
                lo_price_compare(price, truth->best[earlier]) >= 0)
                continue;
            truth->best[earlier] = price;
            if (!queued[earlier])
                queue[tail++ % ORACLE_STATES] = (uint32_t)earlier;
            queued[earlier] = true;
        }
    }
}
