/* The rules of a grid: for each offset, the whole board of presses is shifted and added. */
#include "base/bits.h"
#include "base/board.h"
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

lo_status lo_grid_spread(lo_context *ctx, const lo_model *model, lo_direction direction,
                         const lo_board *from, lo_board *into)
{
    (void)ctx;
    const lo_grid *grid = &model->shape->grid;
    int64_t nine[9][2];
    if (model->structure == LO_CLASSIC)
        lo_classic_press(from, into);
    else if (grid->pattern == LO_ROW_COLUMN)
        spread_lines(from, into);
    else if (grid->pattern == LO_OFFSETS)
        spread_offsets(grid, grid->offsets, direction, from, into);
    else
        spread_offsets(grid, list_named(grid->pattern, nine), direction, from, into);
    return LO_OK;
}
