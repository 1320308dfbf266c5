/* The rules of a grid. Where all buttons are alike, the whole board of presses is shifted and added
 * for each offset. Otherwise each button is followed by itself. */
#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "shape/rules.h"

/* Cells `to` onwards of one row gain cells `start` onwards of another. */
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

/* An offset along one axis. Where the axis wraps it is from 0 to the side, less one. */
static int64_t reduced(int64_t offset, uint64_t side, bool wraps)
{
    return wraps ? (offset % (int64_t)side + (int64_t)side) % (int64_t)side : offset;
}

static void add_shifted(const lo_board *from, lo_board *into, int64_t down, int64_t right,
                        bool wrap_rows, bool wrap_cols)
{
    int64_t rows = (int64_t)from->rows, cols = (int64_t)from->cols;
    if (right <= -cols || right >= cols)
        return;
    size_t turn = (size_t)(right < 0 ? right + cols : right), stay = from->cols - turn;
    for (size_t row = 0; row < from->rows; row++) {
        int64_t target = (int64_t)row + down;
        if (wrap_rows && target >= rows)
            target -= rows;
        if (target < 0 || target >= rows)
            continue;
        if (right >= 0)
            add_run(into, (size_t)target, turn, from, row, 0, stay);
        if (wrap_cols || right < 0)
            add_run(into, (size_t)target, 0, from, row, stay, turn);
    }
}

static void spread_offsets(const lo_grid *grid, lo_pair_list offsets, lo_direction direction,
                           const lo_board *from, lo_board *into)
{
    bool wrap_rows = grid->wrap == LO_WRAP_VERTICAL || grid->wrap == LO_WRAP_TORUS;
    bool wrap_cols = grid->wrap == LO_WRAP_HORIZONTAL || grid->wrap == LO_WRAP_TORUS;
    int64_t down[LO_MAX_OFFSETS], right[LO_MAX_OFFSETS];
    for (size_t i = 0; i < offsets.count; i++) {
        down[i] = reduced(direction * offsets.pairs[i][0], grid->rows, wrap_rows);
        right[i] = reduced(direction * offsets.pairs[i][1], grid->cols, wrap_cols);
        size_t same = 0;
        while (down[same] != down[i] || right[same] != right[i])
            same++;
        if (same == i)
            add_shifted(from, into, down[i], right[i], wrap_rows, wrap_cols);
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
            lo_board_raise(into, row, col, sum);
    }
    for (size_t col = 0; col < from->cols; col++) {
        unsigned sum = 0;
        for (size_t row = 0; row < from->rows; row++)
            sum += lo_board_get(from, row, col);
        for (size_t row = 0; row < from->rows; row++)
            lo_board_raise(into, row, col, sum - lo_board_get(from, row, col));
    }
}

/* The named patterns are those of the nine nearest cells that pass a test. */
static lo_pair_list list_named(lo_pattern pattern, int64_t nine[9][2])
{
    size_t count = 0;
    for (int64_t down = -1; down <= 1; down++)
        for (int64_t right = -1; right <= 1; right++)
            if (pattern == LO_SQUARE || (pattern == LO_PLUS && down * right == 0) ||
                (pattern == LO_X && down * down == right * right)) {
                nine[count][0] = down;
                nine[count++][1] = right;
            }
    return (lo_pair_list){(const int64_t(*)[2])nine, count};
}

/* Walks one coordinate onto the board. Two laps bring any walk back unturned. */
static bool walk(int64_t *along, int64_t length, bool wraps, int64_t *across, int64_t width,
                 bool turns)
{
    if (*along >= 0 && *along < length)
        return true;
    *along = reduced(*along, 2 * (uint64_t)length, true);
    if (*along >= length) {
        *along -= length;
        *across = turns ? width - 1 - *across : *across;
    }
    return wraps;
}

typedef struct {
    const lo_grid *grid;
    lo_direction direction;
    const lo_board *from;
    lo_board *into;
    uint32_t *reached_by; /* for each light, one more than the last button to reach it */
    int64_t *steps;       /* if not NULL, each light gets its step here, and no board changes */
} follower;

static void follow_link(const follower *f, size_t row, size_t col, size_t to_row, size_t to_col,
                        int64_t step)
{
    uint32_t *last = &f->reached_by[to_row * f->grid->cols + to_col];
    uint32_t button = (uint32_t)(row * f->grid->cols + col);
    if (*last == button + 1)
        return;
    *last = button + 1;
    if (f->steps) {
        f->steps[to_row * f->grid->cols + to_col] = step;
        return;
    }
    unsigned amount = step == 1 ? 1 : (unsigned)reduced(step, f->from->states, true);
    if (f->direction == LO_BUTTONS_TO_LIGHTS)
        lo_board_raise(f->into, to_row, to_col, amount * lo_board_get(f->from, row, col));
    else
        lo_board_raise(f->into, row, col, amount * lo_board_get(f->from, to_row, to_col));
}

static void follow_button(const follower *f, size_t row, size_t col)
{
    const lo_grid *grid = f->grid;
    const lo_tile plain = {
        .pattern = grid->pattern, .offsets = grid->offsets, .steps = grid->steps};
    size_t number = grid->tiles ? grid->tiles[row * grid->cols + col] : 0;
    const lo_tile *tile = number ? &grid->legend[number - 1] : &plain;
    int64_t rows = (int64_t)grid->rows, cols = (int64_t)grid->cols, nine[9][2];
    bool twisted = grid->wrap == LO_WRAP_MOBIUS || grid->wrap == LO_WRAP_KLEIN ||
                   grid->wrap == LO_WRAP_PROJECTIVE;
    bool wrap_cols = twisted || grid->wrap == LO_WRAP_HORIZONTAL || grid->wrap == LO_WRAP_TORUS;
    bool wrap_rows = grid->wrap == LO_WRAP_VERTICAL || grid->wrap == LO_WRAP_TORUS ||
                     grid->wrap == LO_WRAP_KLEIN || grid->wrap == LO_WRAP_PROJECTIVE;
    lo_pair_list offsets =
        tile->pattern == LO_OFFSETS ? tile->offsets : list_named(tile->pattern, nine);
    for (size_t i = 0; i < offsets.count; i++) {
        int64_t r = (int64_t)row + offsets.pairs[i][0], c = (int64_t)col + offsets.pairs[i][1];
        if (walk(&c, cols, wrap_cols, &r, rows, twisted) &&
            walk(&r, rows, wrap_rows, &c, cols, grid->wrap == LO_WRAP_PROJECTIVE))
            follow_link(f, row, col, (size_t)r, (size_t)c, tile->steps ? tile->steps[i] : 1);
    }
    for (size_t r = 0; tile->pattern == LO_ROW_COLUMN && r < grid->rows; r++)
        follow_link(f, row, col, r, col, 1);
    for (size_t c = 0; tile->pattern == LO_ROW_COLUMN && c < grid->cols; c++)
        follow_link(f, row, col, row, c, 1);
}

static lo_status follow_buttons(lo_context *ctx, follower f)
{
    const lo_grid *grid = f.grid;
    LO_TEMPORARY(ctx, uint32_t, reached_by, grid->rows * grid->cols);
    f.reached_by = reached_by;
    for (size_t row = 0; row < grid->rows; row++)
        for (size_t col = 0; col < grid->cols; col++)
            if (f.direction == LO_LIGHTS_TO_BUTTONS || lo_board_get(f.from, row, col))
                follow_button(&f, row, col);
    return LO_OK;
}

lo_status lo_grid_steps(lo_context *ctx, const lo_model *model, size_t button, int64_t *steps)
{
    const lo_grid *grid = &model->shape->grid;
    LO_TEMPORARY(ctx, uint32_t, reached_by, grid->rows * grid->cols);
    follower f = {grid, .reached_by = reached_by};
    f.steps = steps;
    follow_button(&f, button / grid->cols, button % grid->cols);
    return LO_OK;
}

lo_status lo_grid_spread(lo_context *ctx, const lo_model *model, lo_direction direction,
                         const lo_board *from, lo_board *into)
{
    const lo_grid *grid = &model->shape->grid;
    int64_t nine[9][2];
    if (model->structure == LO_CLASSIC)
        lo_classic_press(from, into);
    else if (grid->pattern == LO_ROW_COLUMN && !grid->tiles)
        spread_lines(from, into);
    else if (grid->tiles || grid->steps || grid->wrap > LO_WRAP_TORUS)
        return follow_buttons(ctx, (follower){grid, direction, from, .into = into});
    else if (grid->pattern == LO_OFFSETS)
        spread_offsets(grid, grid->offsets, direction, from, into);
    else
        spread_offsets(grid, list_named(grid->pattern, nine), direction, from, into);
    return LO_OK;
}
