/* Chooses between the transform and the join. */
#include "search/binary/join.h"
#include "search/binary/methods.h"
#include "search/binary/transform.h"

#include <float.h>

/* Below this much work for the transform, even planning a join does not pay. */
static const double LEAST_WORK_TO_JOIN = 3e5;

/* Tries shorter lists for as long as memory is what fails. */
static lo_status join_if_cheaper(lo_progress *progress, lo_columns *columns, double budget,
                                 double transform_work)
{
    lo_join_plan plan;
    LO_TRY(lo_join_make_plan(progress, &plan, columns));
    double work = lo_join_work(&plan, columns);
    if (work > budget || work > transform_work)
        return LO_OK;
    lo_status status = LO_NO_MEMORY;
    do {
        if (lo_join_size(&plan) <= lo_memory_left(progress->ctx))
            status = lo_join(progress, columns, &plan, transform_work);
    } while (status == LO_NO_MEMORY && lo_join_shrink(&plan));
    return status;
}

static lo_status search(lo_progress *progress, lo_columns *columns, double budget)
{
    uint64_t origin = 0;
    lo_span span;
    LO_TRY(lo_columns_find_contenders(progress, columns, &origin, &span));
    double work = lo_transform_work(columns->count, span.dimension);
    if (work > LEAST_WORK_TO_JOIN) {
        lo_status status = join_if_cheaper(progress, columns, budget, work);
        if (!lo_progress_is_open(progress, status) || work > budget)
            return status;
    }
    LO_TRY(lo_transform_search(progress, columns, origin, &span));
    lo_progress_settle(progress);
    return LO_OK;
}

lo_status lo_search_columns(lo_progress *progress, lo_part *part, double budget)
{
    lo_columns columns = {.press_count = &progress->found.press_count};
    lo_status status = lo_columns_add(progress, &columns, part, NULL);
    if (status == LO_OK)
        status = search(progress, &columns, budget);
    lo_columns_apply(&columns, part);
    lo_columns_clear(progress->ctx, &columns);
    return status;
}

static lo_status gather(lo_progress *progress, lo_columns *columns, const lo_board *presses,
                        size_t strip_rows)
{
    lo_status status = LO_OK;
    for (size_t row = 0; row < presses->rows && status == LO_OK; row += strip_rows) {
        lo_part strip;
        status =
            lo_part_load(progress, &strip, presses, row, lo_least(strip_rows, presses->rows - row));
        if (status == LO_OK)
            status = lo_columns_add(progress, columns, &strip, NULL);
        lo_part_clear(progress->ctx, &strip);
    }
    return status;
}

lo_status lo_search_strips(lo_progress *progress, lo_board *presses, size_t strip_rows)
{
    const lo_quiet_space *quiet = progress->goal->quiet;
    uint64_t first_count = progress->found.press_count;
    lo_columns columns = {.press_count = &progress->found.press_count};
    lo_status status = gather(progress, &columns, presses, strip_rows);
    if (status == LO_OK)
        status = search(progress, &columns, DBL_MAX);
    lo_columns_clear(progress->ctx, &columns);

    uint8_t digits[LO_MAX_DIGITS];
    for (unsigned i = 0; i < LO_MAX_DIGITS; i++)
        digits[i] = (uint8_t)(columns.best >> i & 1U);
    if (columns.best && quiet->add(progress->ctx, quiet, digits, presses) != LO_OK) {
        progress->found.press_count = first_count;
        progress->found.settled = false;
        return status == LO_OK ? LO_NO_MEMORY : status;
    }
    return status;
}
