#include "question/chase.h"

#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "base/sort.h"
#include "question/shortest.h"
#include "shape/cells.h"
#include "shape/chasing.h"

/* The puzzle of the bottom row. It points into itself. */
typedef struct {
    lo_bottom_row row;
    lo_puzzle puzzle;
    lo_task task;
    bool is_open;
} bottom_puzzle;

static lo_status open_bottom(lo_context *ctx, bottom_puzzle *bottom, const lo_model *grid)
{
    *bottom = (bottom_puzzle){0};
    LO_TRY(lo_bottom_row_init(ctx, &bottom->row, grid));
    bottom->puzzle.shape = bottom->row.shape;
    bottom->is_open = true;
    return lo_task_open(ctx, &bottom->task, &bottom->puzzle);
}

static void close_bottom(lo_context *ctx, bottom_puzzle *bottom)
{
    if (bottom->is_open)
        lo_task_close(ctx, &bottom->task);
    lo_bottom_row_clear(ctx, &bottom->row);
}

/* The top row's words stay NULL if no presses there clear the bottom row. */
static lo_status look_up(lo_context *ctx, bottom_puzzle *bottom, const lo_board *left_over,
                         lo_effort effort, lo_board *top_row, lo_minimality *minimality)
{
    LO_TEMPORARY_BOARD(ctx, certificate);
    LO_TRY(lo_task_aim(ctx, &bottom->task, (lo_lights){.board = left_over}, (lo_lights){0}));
    LO_TRY(lo_task_first_solution(ctx, &bottom->task, top_row, &certificate));
    return top_row->words
               ? lo_shorten(ctx, &bottom->task, effort, top_row, &(lo_price){0}, minimality)
               : LO_OK;
}

/* Chases a dark board from the top row, and confirms that this cancels what was left over. */
static lo_status chase_again(lo_context *ctx, const lo_board *top_row, const lo_board *left_over,
                             lo_board *presses)
{
    LO_TEMPORARY_BOARD(ctx, change);
    LO_TRY(lo_board_clone(ctx, &change, left_over));
    memcpy(presses->words, top_row->words, top_row->stride * sizeof *top_row->words);
    lo_chase_down(NULL, presses, &change);
    lo_board_add(&change, left_over, 1);
    return lo_board_is_zero(&change) ? lo_checkpoint(ctx) : LO_INTERNAL;
}

static lo_status chase_twice(lo_context *ctx, const lo_task *task, bottom_puzzle *bottom,
                             lo_lights start, bool skip_search, lo_chase *chase)
{
    const lo_model *grid = &task->model;
    lo_minimality minimality = {0};
    LO_TEMPORARY_BOARD(ctx, board);
    LO_TRY(lo_lights_make(ctx, grid, start, &board));
    LO_TRY(lo_presses_make(ctx, grid, 0, &chase->first_pass));
    LO_TRY(lo_board_init(ctx, &chase->left_over, 1, board.cols, board.states));
    lo_chase_down(&board, &chase->first_pass, &chase->left_over);
    LO_TRY(look_up(ctx, bottom, &chase->left_over, (lo_effort){.skip_search = skip_search},
                   &chase->top_row, &minimality));
    if (!chase->top_row.words)
        return LO_OK;
    chase->may_differ = minimality.verdict != LO_MINIMAL || minimality.ties_open;
    LO_TRY(lo_presses_make(ctx, grid, 0, &chase->second_pass));
    LO_TRY(chase_again(ctx, &chase->top_row, &chase->left_over, &chase->second_pass));
    lo_board_copy(&board, &chase->first_pass);
    lo_board_add(&board, &chase->second_pass, 1);
    return lo_confirm_presses(ctx, &task->aim, &board, &(uint64_t){0});
}

lo_status lo_find_chase(lo_context *ctx, const lo_task *task, const lo_puzzle *puzzle,
                        bool skip_search, lo_chase **chase)
{
    if (!(*chase = lo_alloc_zeroed(ctx, 1, sizeof **chase)))
        return LO_NO_MEMORY;
    bottom_puzzle bottom;
    lo_status status = open_bottom(ctx, &bottom, &task->model);
    if (status == LO_OK)
        status = chase_twice(ctx, task, &bottom, puzzle->start, skip_search, *chase);
    close_bottom(ctx, &bottom);
    return status;
}

void lo_chase_clear(lo_context *ctx, lo_chase **chase)
{
    if (!*chase)
        return;
    lo_board_clear(ctx, &(*chase)->first_pass);
    lo_board_clear(ctx, &(*chase)->left_over);
    lo_board_clear(ctx, &(*chase)->top_row);
    lo_board_clear(ctx, &(*chase)->second_pass);
    lo_free(ctx, *chase);
    *chase = NULL;
}

static bool is_listed(const lo_board *rows, size_t count, const lo_board *row)
{
    size_t at = 0;
    while (at < count && lo_board_compare(&rows[at], row) != 0)
        at++;
    return at < count;
}

/* The rows listed are a group. Each multiple of the button's effect that is new adds a coset of it.
 */
static lo_status add_cosets(lo_context *ctx, const lo_model *bottom, size_t button,
                            lo_board_list *rows)
{
    size_t before = rows->count;
    LO_TEMPORARY_BOARD(ctx, press);
    LO_TEMPORARY_BOARD(ctx, shift);
    LO_TRY(lo_presses_make(ctx, bottom, 0, &press));
    LO_TRY(lo_lights_make(ctx, bottom, (lo_lights){0}, &shift));
    lo_board_set(&press, 0, button, 1);
    for (;;) {
        LO_TRY(lo_play(ctx, bottom, &press, &shift));
        if (is_listed(rows->boards, before, &shift))
            return lo_checkpoint(ctx);
        for (size_t i = 0; i < before; i++) {
            LO_TRY(lo_board_clone(ctx, &rows->boards[rows->count], &rows->boards[i]));
            lo_board_add(&rows->boards[rows->count++], &shift, 1);
        }
    }
}

static int compare_rows(const void *user, const void *a, const void *b)
{
    (void)user;
    return lo_board_compare(a, b);
}

static lo_status list_left_overs(lo_context *ctx, const lo_task *bottom, lo_board_list *rows)
{
    uint64_t count = lo_count_value(&bottom->system.reachable_states);
    if (count > LO_MAX_CHASE_TABLE)
        return lo_too_large(ctx, "chase",
                            "the table would have too many rows; solve gives the one for a board",
                            LO_MAX_CHASE_TABLE, count < UINT64_MAX ? count : 0);
    if (!(rows->boards = lo_alloc_zeroed(ctx, count, sizeof *rows->boards)))
        return LO_NO_MEMORY;
    LO_TRY(lo_lights_make(ctx, &bottom->model, (lo_lights){0}, &rows->boards[rows->count++]));
    for (size_t button = 0; rows->count < count; button++)
        LO_TRY(add_cosets(ctx, &bottom->model, button, rows));
    return lo_sort(ctx, rows->boards, rows->count, sizeof *rows->boards, compare_rows, NULL);
}

static lo_status tabulate(lo_context *ctx, const lo_model *grid, bottom_puzzle *bottom,
                          lo_board_list *left_overs, lo_board_list *top_rows)
{
    LO_TRY(list_left_overs(ctx, &bottom->task, left_overs));
    if (!(top_rows->boards = lo_alloc_zeroed(ctx, left_overs->count, sizeof *top_rows->boards)))
        return LO_NO_MEMORY;
    top_rows->count = left_overs->count;
    LO_TEMPORARY_BOARD(ctx, presses);
    LO_TRY(lo_presses_make(ctx, grid, 0, &presses));
    for (size_t i = 0; i < left_overs->count; i++) {
        lo_board *top_row = &top_rows->boards[i];
        lo_minimality minimality = {0};
        LO_TRY(look_up(ctx, bottom, &left_overs->boards[i], (lo_effort){.must_settle = true},
                       top_row, &minimality));
        if (!top_row->words)
            return LO_INTERNAL;
        LO_TRY(chase_again(ctx, top_row, &left_overs->boards[i], &presses));
    }
    return LO_OK;
}

lo_status lo_tabulate_chases(lo_context *ctx, const lo_model *grid, lo_analysis *analysis)
{
    bottom_puzzle bottom;
    lo_status status = open_bottom(ctx, &bottom, grid);
    if (status == LO_OK)
        status = tabulate(ctx, grid, &bottom, &analysis->left_overs, &analysis->top_rows);
    close_bottom(ctx, &bottom);
    return status;
}
