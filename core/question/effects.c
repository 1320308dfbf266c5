#include "question/effects.h"

#include "base/board.h"
#include "base/context.h"
#include "base/residues.h"
#include "shape/wiring.h"

typedef struct {
    const lo_model *model;
    lo_links lights_of;
    uint32_t *independent; /* buttons */
} effects;

/* Returns how many more lights are then wrong. */
static int64_t press(const effects *e, size_t button, unsigned times, lo_board *wrong)
{
    int64_t more = 0;
    for (uint32_t i = e->lights_of.first[button]; i < e->lights_of.first[button + 1]; i++) {
        size_t row = e->lights_of.reach[i] / wrong->cols, col = e->lights_of.reach[i] % wrong->cols;
        more -= lo_board_get(wrong, row, col) != 0;
        lo_board_raise(wrong, row, col,
                       lo_mask_has(&e->model->ignored, row, col) ? 0
                                                                 : times * e->lights_of.steps[i]);
        more += lo_board_get(wrong, row, col) != 0;
    }
    return more;
}

static lo_status descend(lo_context *ctx, const effects *e, size_t buttons, lo_board *wrong)
{
    for (size_t idle = 0, button = 0, work = 0; idle < buttons; button = (button + 1) % buttons) {
        int64_t more = 0, least = 0;
        unsigned best = 0;
        for (unsigned times = 1; times <= wrong->states; times++)
            if ((more += press(e, button, 1, wrong)) < least) {
                least = more;
                best = times;
            }
        press(e, button, best, wrong);
        idle = best ? 0 : idle + 1;
        work += wrong->states * (1 + e->lights_of.first[button + 1] - e->lights_of.first[button]);
        LO_TRY(work > 1 << 14 ? (work = 0, lo_search_checkpoint(ctx)) : LO_OK);
    }
    return LO_OK;
}

static lo_status add_effects(lo_context *ctx, const lo_quiet_space *space, const uint8_t *digits,
                             lo_board *lights)
{
    const effects *e = space->owner;
    (void)ctx;
    for (size_t i = 0; i < space->generators; i++)
        if (digits[i])
            press(e, e->independent[i], 1, lights);
    return LO_OK;
}

/* The effects of independent buttons take the place of quiet patterns, and wrong lights of presses.
 */
static lo_status search_effects(lo_context *ctx, effects *e, size_t buttons, lo_board *wrong,
                                lo_search_outcome *outcome)
{
    size_t lights = wrong->rows * wrong->cols, words = lo_words_for(lights);
    LO_TEMPORARY(ctx, uint32_t, independent, buttons);
    LO_TEMPORARY(ctx, uint64_t, pivots,
                 (lights + 1) * words); /* by their first light; then a spare */
    lo_quiet_space space = {.add = add_effects, .owner = e};
    e->independent = independent;
    for (uint32_t button = 0; button < buttons; button++) {
        uint64_t *row = memset(pivots + lights * words, 0, 8 * words);
        for (uint32_t i = e->lights_of.first[button]; i < e->lights_of.first[button + 1]; i++)
            if (!lo_mask_has(&e->model->ignored, e->lights_of.reach[i] / wrong->cols,
                             e->lights_of.reach[i] % wrong->cols))
                lo_bit_flip(row, e->lights_of.reach[i]);
        size_t first;
        while ((first = lo_words_first_bit(row, words)) != SIZE_MAX &&
               lo_bit(pivots + first * words, first))
            lo_words_xor(row, pivots + first * words, words);
        if (first != SIZE_MAX) {
            memcpy(pivots + first * words, row, 8 * words);
            independent[space.generators++] = button;
        }
        LO_TRY(button % 64 == 63 ? lo_search_checkpoint(ctx) : LO_OK);
    }
    outcome->settled = space.generators == 0;
    return outcome->settled
               ? LO_OK
               : lo_search(ctx, &(lo_search_goal){&space, .lower_bound = outcome->lower_bound},
                           wrong, outcome);
}

lo_status lo_lessen_wrong(lo_context *ctx, const lo_model *model, lo_board *wrong,
                          lo_search_outcome *outcome)
{
    size_t lights = wrong->rows * wrong->cols,
           buttons = wrong->rows * model->layout.buttons_per_row;
    effects e = {.model = model};
    lo_status status = lo_model_effects(ctx, model, "nearest", &e.lights_of);
    if (status == LO_OK)
        status = descend(ctx, &e, buttons, wrong);
    if (status == LO_OK && model->states == 2 &&
        lo_most(lights, buttons) <= LO_MOST_SEARCHED_EFFECTS)
        status = search_effects(ctx, &e, buttons, wrong, outcome);
    lo_links_clear(ctx, &e.lights_of);
    return status;
}
