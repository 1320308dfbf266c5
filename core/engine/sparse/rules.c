#include "engine/sparse/rules.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"

static void add_at(lo_board *board, size_t row, size_t col, unsigned amount)
{
    lo_board_set(board, row, col, (lo_board_get(board, row, col) + amount) % board->states);
}

static void add_run(lo_board *into, size_t into_row, size_t to, const lo_board *from,
                    size_t from_row, size_t start, size_t count)
{
    if (into->states == 2) {
        lo_bits_xor(lo_board_row(into, into_row), to, lo_board_row(from, from_row), start, count);
        return;
    }
    uint8_t *sum = lo_board_bytes(into, into_row) + to;
    const uint8_t *term = lo_board_bytes(from, from_row) + start;
    uint8_t top = (uint8_t)(into->states - 1);
    for (size_t i = 0; i < count; i++)
        sum[i] = (uint8_t)(sum[i] + term[i] - (sum[i] > (uint8_t)(top - term[i]) ? top + 1 : 0));
}

/* Column c + right of one row gains column c of another. */
static void add_shifted(lo_board *into, size_t into_row, const lo_board *from, size_t from_row,
                        int32_t right, bool wraps)
{
    size_t turn = right < 0 ? into->cols - (size_t)-right : (size_t)right;
    if (wraps || right >= 0)
        add_run(into, into_row, turn, from, from_row, 0, into->cols - turn);
    if (wraps || right < 0)
        add_run(into, into_row, 0, from, from_row, into->cols - turn, turn);
}

static void spread_stencil(const lo_stencil *stencil, int32_t direction, const lo_board *from,
                           lo_board *into)
{
    for (int32_t row = 0; row < stencil->rows; row++)
        for (size_t i = 0; i < stencil->count; i++) {
            int32_t target = row + direction * stencil->offsets[i].down;
            if (lo_land(&target, stencil->rows, stencil->wrap_rows))
                add_shifted(into, (size_t)target, from, (size_t)row,
                            direction * stencil->offsets[i].right, stencil->wrap_cols);
        }
}

/* A cell gains its row's sum, and its column's sum less itself. */
static void spread_lines(const lo_board *from, lo_board *into)
{
    for (size_t row = 0; row < from->rows; row++) {
        unsigned sum = 0;
        for (size_t col = 0; col < from->cols; col++)
            sum += lo_board_get(from, row, col);
        for (size_t col = 0; col < from->cols; col++)
            add_at(into, row, col, sum);
    }
    for (size_t col = 0; col < from->cols; col++) {
        unsigned sum = 0;
        for (size_t row = 0; row < from->rows; row++)
            sum += lo_board_get(from, row, col);
        for (size_t row = 0; row < from->rows; row++)
            add_at(into, row, col, sum - lo_board_get(from, row, col));
    }
}

static void spread(const lo_wiring *wiring, const lo_shape *shape, int32_t direction,
                   const lo_board *from, lo_board *into)
{
    if (wiring->line_sums)
        spread_lines(from, into);
    else
        spread_stencil(&wiring->stencil, direction, from, into);
    if (shape->family == LO_GRID)
        lo_board_blank(into, shape->grid.holes);
}

lo_status lo_rules_press(lo_context *ctx, const lo_system *system, const lo_board *presses,
                         lo_board *lights)
{
    const lo_wiring *wiring = system->data;
    (void)ctx;
    if (system->shape->family != LO_GRAPH) {
        spread(wiring, system->shape, 1, presses, lights);
        return LO_OK;
    }
    for (uint32_t light = 0; light < wiring->lights; light++) {
        unsigned sum = 0;
        for (uint32_t i = wiring->first[light]; i < wiring->first[light + 1]; i++)
            sum += lo_board_get(presses, 0, wiring->reach[i]);
        add_at(lights, 0, light, sum);
    }
    return LO_OK;
}

/* effects += weights·A: what each button adds to the weighted sum of the lights. */
static void weigh(const lo_wiring *wiring, const lo_shape *shape, const lo_board *weights,
                  lo_board *effects)
{
    if (shape->family == LO_GRAPH) {
        for (uint32_t light = 0; light < wiring->lights; light++) {
            unsigned weight = lo_board_get(weights, 0, light);
            for (uint32_t i = wiring->first[light]; weight && i < wiring->first[light + 1]; i++)
                add_at(effects, 0, wiring->reach[i], weight);
        }
        return;
    }
    spread(wiring, shape, -1, weights, effects);
    if (shape->family == LO_GRID)
        lo_board_blank(effects, shape->grid.locked);
    for (uint32_t button = 0; shape->family == LO_RING && button < wiring->buttons; button++)
        if (wiring->flags[button] & LO_NO_BUTTON)
            lo_board_set(effects, 0, button, 0);
}

lo_status lo_rules_conserves(lo_context *ctx, const lo_system *system, const lo_board *weights,
                             bool *conserved)
{
    const lo_wiring *wiring = system->data;
    lo_board effects;
    LO_TRY(lo_board_init(ctx, &effects, wiring->layout.rows, wiring->layout.buttons_per_row,
                         system->states));
    weigh(wiring, system->shape, weights, &effects);
    *conserved = lo_board_is_zero(&effects);
    lo_board_clear(ctx, &effects);
    return LO_OK;
}
