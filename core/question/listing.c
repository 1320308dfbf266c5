#include "question/listing.h"

#include "base/bits.h"
#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "base/sort.h"
#include "search/ranked/ranked.h"
#include "shape/cells.h"

static lo_status check_length(lo_context *ctx, const lo_options *options, const char *field,
                              uint64_t count)
{
    if (options->max_listed_boards == 0 || count <= options->max_listed_boards)
        return LO_OK;
    return lo_too_large(ctx, field, "the list has too many boards", options->max_listed_boards,
                        count);
}

lo_status lo_solutions_to_list(lo_context *ctx, const lo_task *task, const lo_options *options,
                               size_t *count)
{
    uint64_t all = options->max_solutions ? lo_count_value(&task->solutions) : 0;
    uint64_t wanted = lo_least(all, options->max_solutions);
    *count = lo_least(wanted, SIZE_MAX); /* which no memory holds */
    return check_length(ctx, options, "max_solutions", wanted);
}

/* Makes a list of empty boards. */
static lo_status begin_list(lo_context *ctx, lo_board_list *list, size_t count)
{
    list->boards = lo_alloc_zeroed(ctx, count, sizeof *list->boards);
    list->count = list->boards ? count : 0;
    return list->boards ? LO_OK : LO_NO_MEMORY;
}

static int compare_solutions(const void *tariff, const void *a, const void *b)
{
    return lo_objective_compare(tariff, a, b);
}

static void count_up(const lo_quiet_space *quiet, unsigned states, uint8_t *digits)
{
    size_t i = 0;
    for (; digits[i] + 1U == lo_quiet_radix(quiet, i, states); i++)
        digits[i] = 0;
    digits[i]++;
}

/* The first plus the first few quiet patterns. */
static lo_status list_any(lo_context *ctx, const lo_task *task, const lo_board_list *list)
{
    LO_TEMPORARY(ctx, uint8_t, digits, task->quiet.generators);
    for (size_t i = 1; i < list->count; i++) {
        LO_TRY(lo_checkpoint(ctx));
        count_up(&task->quiet, task->model.states, digits);
        lo_board_clear(ctx, &list->boards[i]);
        LO_TRY(lo_board_clone(ctx, &list->boards[i], &list->boards[0]));
        LO_TRY(task->quiet.add(ctx, &task->quiet, digits, &list->boards[i]));
    }
    return lo_sort(ctx, list->boards + 1, list->count - 1, sizeof *list->boards, compare_solutions,
                   &task->tariff);
}

static bool is_best(const lo_solution *solution)
{
    return solution->minimality.verdict == LO_MINIMAL && !solution->minimality.ties_open;
}

lo_status lo_list_solutions(lo_context *ctx, const lo_task *task, size_t count, bool skip_search,
                            lo_solution *solution)
{
    lo_board_list *list = &solution->all_solutions;
    lo_search_goal goal = lo_task_goal(task);
    bool all = count == lo_count_value(&task->solutions);
    LO_TRY(begin_list(ctx, list, count));
    LO_TRY(lo_board_clone(ctx, &list->boards[0], &solution->presses));
    solution->all_solutions_proved = is_best(solution) && (all || count == 1);
    if (is_best(solution) && !solution->all_solutions_proved && !skip_search) {
        lo_ending ending = lo_rank_solutions(ctx, &goal, list);
        LO_TRY(lo_status_with_best(ending));
        solution->all_solutions_proved = ending == LO_FINISHED;
    }
    if (!list->boards[count - 1].words)
        LO_TRY(list_any(ctx, task, list));
    for (size_t i = 1, done = 0; i < count; i++) {
        LO_TRY(lo_pace(ctx, &done, 200 + 8 * lo_board_words(&solution->presses)));
        LO_TRY(lo_confirm_presses(ctx, &task->aim, &list->boards[i], &(uint64_t){0}));
    }
    return LO_OK;
}

lo_status lo_count_shortest(lo_context *ctx, const lo_task *task, bool skip_search,
                            lo_solution *solution)
{
    const lo_system *system = &task->system;
    lo_search_goal goal = lo_task_goal(task);
    lo_product count = {0};
    LO_FREE_AT_END(ctx, count.factors);
    bool has_closed_form = system->engine->count_ties && !task->raise.words;
    bool may_tie = task->quiet.generators > 0 && solution->press_count > 0;
    if (!is_best(solution) || (may_tie && !has_closed_form && skip_search))
        return LO_OK;
    lo_ending ending =
        !may_tie ? LO_FINISHED
        : has_closed_form
            ? lo_ending_of(system->engine->count_ties(ctx, system, &solution->presses, &count))
            : lo_count_ties(ctx, &goal, &solution->presses, &count);
    if (ending != LO_FINISHED)
        return lo_status_with_best(ending);
    return lo_product_write(ctx, &count, &solution->shortest_solutions);
}

lo_status lo_list_quiet_patterns(lo_context *ctx, const lo_system *system,
                                 const lo_options *options, lo_board_list *list)
{
    LO_TRY(check_length(ctx, options, "quiet_patterns", system->quiet.generators));
    LO_TRY(begin_list(ctx, list, system->quiet.generators));
    LO_TEMPORARY(ctx, uint8_t, digits, system->quiet.generators);
    for (size_t i = 0; i < list->count; i++) {
        LO_TRY(lo_checkpoint(ctx));
        LO_TRY(lo_presses_make(ctx, system->model, 0, &list->boards[i]));
        digits[i] = 1;
        LO_TRY(system->quiet.add(ctx, &system->quiet, digits, &list->boards[i]));
        digits[i] = 0;
    }
    return LO_OK;
}
