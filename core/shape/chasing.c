#include "shape/chasing.h"

#include "base/board.h"
#include "base/context.h"

#define PLAIN_ONLY(field) "chasing is for the plain rules; leave out \"chase\" or \"" field "\""

lo_status lo_check_chasable(lo_context *ctx, const lo_puzzle *puzzle)
{
    const lo_shape *shape = &puzzle->shape;
    const lo_grid *grid = &shape->grid;
    const lo_lights *target = &puzzle->target;
    const struct {
        bool applies;
        const char *message;
    } obstacles[] = {
        {shape->family != LO_GRID, "only a grid can be chased"},
        {grid->pattern != LO_PLUS, PLAIN_ONLY("pattern")},
        {grid->wrap != LO_WRAP_NONE, PLAIN_ONLY("wrap")},
        {grid->holes.count > 0, PLAIN_ONLY("holes")},
        {grid->locked.count > 0, PLAIN_ONLY("locked")},
        {grid->tiles != NULL, PLAIN_ONLY("tiles")},
        {shape->ignored.count > 0, PLAIN_ONLY("ignored")},
        {shape->costs != NULL, PLAIN_ONLY("costs")},
        {lo_order_matters(shape), PLAIN_ONLY("play")},
        {shape->reversible, PLAIN_ONLY("reversible")},
        {puzzle->uniform || (target->board ? !lo_board_is_zero(target->board) : target->value > 0),
         PLAIN_ONLY("target")},
    };
    for (size_t i = 0; i < LO_COUNT_OF(obstacles); i++)
        if (obstacles[i].applies)
            return lo_bad_field(ctx, "chase", obstacles[i].message);
    return lo_check_size(ctx, "chase", grid->rows > grid->cols ? grid->rows : grid->cols,
                         LO_MAX_CHASE_SIDE, "a side of the grid is too long to chase");
}

static unsigned beside(const lo_board *board, size_t row, size_t col)
{
    return (col > 0 ? lo_board_get(board, row, col - 1) : 0) +
           (col + 1 < board->cols ? lo_board_get(board, row, col + 1) : 0);
}

void lo_chase_down(const lo_board *lights, lo_board *presses, lo_board *left_over)
{
    unsigned states = presses->states;
    for (size_t row = 0; row < presses->rows; row++)
        for (size_t col = 0; col < presses->cols; col++) {
            unsigned light = (lights ? lo_board_get(lights, row, col) : 0) +
                             (row > 0 ? lo_board_get(presses, row - 1, col) : 0) +
                             lo_board_get(presses, row, col) + beside(presses, row, col);
            if (row + 1 < presses->rows)
                lo_board_set(presses, row + 1, col, (states - light % states) % states);
            else
                lo_board_set(left_over, 0, col, light % states);
        }
}

/* Row b of `effects` is what top button b leaves. Chasing commutes with taking the sum of each
 * cell's two neighbours in its row. That sum takes button b to buttons b − 1 and b + 1, so the same
 * holds for their effects, and only the first needs a chase. */
static lo_status find_effects(lo_context *ctx, const lo_model *grid, lo_board *effects)
{
    unsigned states = grid->states;
    LO_TEMPORARY_BOARD(ctx, presses);
    LO_TRY(lo_board_init(ctx, &presses, grid->layout.rows, effects->cols, states));
    lo_board_set(&presses, 0, 0, 1);
    lo_chase_down(NULL, &presses, effects);
    for (size_t button = 1; button < effects->rows; button++)
        for (size_t col = 0; col < effects->cols; col++) {
            unsigned before = button > 1 ? lo_board_get(effects, button - 2, col) : 0;
            lo_board_set(effects, button, col,
                         (beside(effects, button - 1, col) + states - before) % states);
        }
    return lo_checkpoint(ctx);
}

lo_status lo_bottom_row_init(lo_context *ctx, lo_bottom_row *bottom, const lo_model *grid)
{
    size_t cols = grid->layout.lights_per_row, links = 0;
    LO_TEMPORARY_BOARD(ctx, effects);
    LO_TRY(lo_board_init(ctx, &effects, cols, cols, grid->states));
    LO_TRY(find_effects(ctx, grid, &effects));
    bottom->first = lo_alloc_zeroed(ctx, cols + 1, sizeof *bottom->first);
    bottom->reach = bottom->first ? lo_alloc(ctx, cols * cols, sizeof *bottom->reach) : NULL;
    bottom->steps = bottom->reach ? lo_alloc(ctx, cols * cols, sizeof *bottom->steps) : NULL;
    if (!bottom->steps)
        return LO_NO_MEMORY;
    for (size_t button = 0; button < cols; button++) {
        for (size_t light = 0; light < cols; light++) {
            bottom->reach[links] = light;
            bottom->steps[links] = lo_board_get(&effects, button, light);
            links += bottom->steps[links] != 0;
        }
        bottom->first[button + 1] = links;
    }
    bottom->shape =
        (lo_shape){LO_GRAPH, grid->states,
                   .graph = {cols, cols, bottom->first, bottom->reach, .steps = bottom->steps}};
    return LO_OK;
}

void lo_bottom_row_clear(lo_context *ctx, lo_bottom_row *bottom)
{
    lo_free(ctx, bottom->first);
    lo_free(ctx, bottom->reach);
    lo_free(ctx, bottom->steps);
}
