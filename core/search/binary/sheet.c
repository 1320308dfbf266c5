#include "search/binary/sheet.h"

#include "search/binary/best.h"
#include "search/binary/binary.h"
#include "search/binary/join.h"
#include "search/binary/motions.h"
#include "search/binary/part.h"
#include "search/information.h"

void lo_sheet_begin(lo_sheet *sheet, lo_searcher *searcher, lo_component *component)
{
    sheet->searcher = searcher;
    sheet->component = component;
    sheet->coset.rows = NULL;
    sheet->strip_bytes = lo_coset_allowance(searcher->ctx);
    sheet->columns.list = NULL;
    sheet->has_columns = sheet->has_plan = false;
}

void lo_sheet_clear(lo_sheet *sheet)
{
    lo_free(sheet->searcher->ctx, sheet->coset.rows);
    lo_free(sheet->searcher->ctx, sheet->columns.list);
    lo_sheet_begin(sheet, sheet->searcher, sheet->component);
}

static size_t cells_in_hand(const lo_sheet *sheet)
{
    const lo_board *board = sheet->searcher->board;
    return sheet->component ? sheet->component->cells : board->rows * board->cols;
}

/* What has failed half way is cleared, so that the next method starts afresh. */
static lo_ending unpack_rows(lo_sheet *sheet)
{
    if (sheet->coset.rows)
        return LO_FINISHED;
    lo_ending ending = lo_bit_coset_of_component(sheet->searcher, &sheet->coset, sheet->component);
    if (ending != LO_FINISHED)
        lo_sheet_clear(sheet);
    return ending;
}

static lo_ending read_strips(lo_sheet *sheet)
{
    lo_searcher *searcher = sheet->searcher;
    size_t rows = searcher->board->rows;
    uint64_t bytes = lo_bit_coset_size(searcher->goal->quiet->generators, cells_in_hand(sheet));
    size_t strips = lo_least(bytes / (sheet->strip_bytes + 1) + 1, rows);
    for (size_t row = 0, each = (rows + strips - 1) / strips; row < rows; row += each) {
        lo_bit_coset strip = {0};
        LO_FREE_AT_END(searcher->ctx, strip.rows);
        LO_TRY(lo_bit_coset_of_strip(searcher, &strip, row, lo_least(each, rows - row)));
        LO_TRY(lo_columns_add(searcher, &sheet->columns, &strip, NULL));
    }
    return LO_FINISHED;
}

static bool is_in_part(const lo_sheet *sheet)
{
    return sheet->component && sheet->component->is_shared;
}

/* The region is the solutions that are to be scored. Turns and mirrors are sought once a round has
 * as much work as finding them takes; a part always seeks them, since its share depends on them.
 * They are not used if some quiet pattern changes no score: the region then holds only one of the
 * solutions that differ by it, and that one's mirror image may lie outside. */
static lo_ending find_region(lo_sheet *sheet, uint64_t budget)
{
    lo_searcher *searcher = sheet->searcher;
    lo_columns *columns = &sheet->columns;
    LO_TRY(lo_columns_find_contenders(searcher, columns, &sheet->region));
    if (!sheet->component)
        return LO_FINISHED;
    sheet->motions.count = sheet->motions.within = 0;
    if (sheet->region.subspace.dimension == columns->dimension &&
        (is_in_part(sheet) || budget >= (uint64_t)columns->dimension * sheet->coset.cells))
        LO_TRY(
            lo_find_motions(searcher, sheet->component, &sheet->coset, columns, &sheet->motions));
    columns->motions = &sheet->motions;
    if (is_in_part(sheet))
        lo_narrow_to_part(&sheet->region, &sheet->motions, columns, searcher->goal->part);
    return LO_FINISHED;
}

static lo_ending unpack_columns(lo_sheet *sheet, uint64_t budget)
{
    lo_searcher *searcher = sheet->searcher;
    if (sheet->has_columns)
        return LO_FINISHED;
    LO_TRY(sheet->component ? unpack_rows(sheet) : LO_FINISHED);
    lo_free(searcher->ctx, sheet->columns.list);
    sheet->columns = (lo_columns){.price = &searcher->found.price};
    sheet->applied = 0;
    LO_TRY(sheet->component ? lo_columns_add(searcher, &sheet->columns, &sheet->coset, NULL)
                            : read_strips(sheet));
    LO_TRY(find_region(sheet, budget));
    sheet->has_columns = true;
    sheet->has_plan = false;
    return LO_FINISHED;
}

/* Gives the presses the best digits, whose price the searcher already has. A method that finished
 * has seen all of the region. */
static lo_ending apply_best(lo_sheet *sheet, lo_price price_before, lo_ending ending)
{
    lo_searcher *searcher = sheet->searcher;
    const lo_quiet_space *quiet = searcher->goal->quiet;
    lo_digits change = sheet->columns.best ^ sheet->applied;
    if (ending == LO_FINISHED && is_in_part(sheet))
        searcher->found.settled = searcher->found.in_part = true;
    else if (ending == LO_FINISHED)
        lo_settle(searcher);
    sheet->applied = sheet->columns.best;
    if (sheet->component) {
        lo_rows_add(&sheet->coset, change, sheet->coset.presses);
        return ending;
    }
    uint8_t digits[LO_MAX_DIGITS];
    for (unsigned i = 0; i < LO_MAX_DIGITS; i++)
        digits[i] = (uint8_t)(change >> i & 1U);
    if (change == 0 || quiet->add(searcher->ctx, quiet, digits, searcher->board) == LO_OK)
        return ending;
    searcher->found.price = price_before;
    searcher->found.settled = false;
    lo_sheet_clear(sheet);
    return lo_ends_search(ending) ? ending : LO_NO_ROOM;
}

lo_ending lo_estimate_enumeration(const lo_sheet *sheet, double *work)
{
    size_t generators = sheet->component ? sheet->component->generator_count
                                         : sheet->searcher->goal->quiet->generators;
    lo_lower_work(work, (double)((uint64_t)1 << generators) * (double)(cells_in_hand(sheet) + 100));
    return LO_FINISHED;
}

lo_ending lo_prove_by_enumeration(lo_sheet *sheet)
{
    LO_TRY(sheet->component ? unpack_rows(sheet) : LO_FINISHED);
    sheet->has_columns = false;
    return sheet->component ? lo_enumerate_coset(sheet->searcher, &sheet->coset)
                            : lo_enumerate_board(sheet->searcher);
}

static double transform_work(const lo_sheet *sheet)
{
    return lo_region_work(&sheet->columns, &sheet->region);
}

lo_ending lo_estimate_transform(lo_sheet *sheet, uint64_t budget, double *work)
{
    if (budget < cells_in_hand(sheet))
        return LO_OVER_BUDGET;
    LO_TRY(unpack_columns(sheet, budget));
    lo_lower_work(work, transform_work(sheet));
    return LO_FINISHED;
}

lo_ending lo_prove_by_transform(lo_sheet *sheet)
{
    lo_price before = sheet->searcher->found.price;
    return apply_best(sheet, before,
                      lo_transform_region(sheet->searcher, &sheet->columns, &sheet->region));
}

lo_ending lo_estimate_join(lo_sheet *sheet, uint64_t budget, double *work)
{
    if (*work <= LO_LEAST_WORK_TO_JOIN || budget < cells_in_hand(sheet))
        return LO_FINISHED;
    LO_TRY(unpack_columns(sheet, budget));
    if (!sheet->has_plan)
        LO_TRY(lo_join_make_plan(sheet->searcher, &sheet->plan, &sheet->columns, &sheet->region));
    sheet->has_plan = true;
    lo_lower_work(work, lo_join_work(&sheet->plan, &sheet->columns));
    return LO_FINISHED;
}

/* Tries shorter lists for as long as memory is what fails. It may take as long as the transform
 * would, and no larger budget changes that. */
lo_ending lo_prove_by_join(lo_sheet *sheet)
{
    lo_searcher *searcher = sheet->searcher;
    lo_price before = searcher->found.price;
    lo_ending ending;
    do
        ending = lo_join_size(&sheet->plan, &sheet->columns) <= lo_memory_left(searcher->ctx)
                     ? lo_join(searcher, &sheet->columns, &sheet->plan, transform_work(sheet),
                               is_in_part(sheet))
                     : lo_refuse_room(searcher->ctx);
    while (ending == LO_NO_ROOM && lo_join_shrink(&sheet->plan));
    return apply_best(sheet, before, ending);
}

lo_ending lo_estimate_tree(lo_sheet *sheet, uint64_t budget, double *work)
{
    lo_component *component = sheet->component;
    size_t rows = component->generator_count;
    if (component->tree_work == 0) {
        if (*work < 10000 * (double)rows || 32 * budget / rows < rows + component->best.stride)
            return LO_FINISHED;
        LO_TRY(unpack_rows(sheet));
        LO_TRY(lo_weigh_tree(sheet->searcher, &sheet->coset, &component->tree_work));
    }
    lo_lower_work(work, (double)component->tree_work);
    return LO_FINISHED;
}

lo_ending lo_prove_by_tree(lo_sheet *sheet)
{
    LO_TRY(unpack_rows(sheet));
    sheet->has_columns = false;
    return lo_search_tree(sheet->searcher, &sheet->coset);
}

/* Information sets take longer with each press that one set has to prove. So the fewer there are,
 * the more of the budget they get, and the less local search does. */
static uint64_t presses_a_set(const lo_sheet *sheet)
{
    return sheet->searcher->found.price.presses * sheet->component->generator_count /
           sheet->component->cells;
}

lo_ending lo_try_information_sets(lo_sheet *sheet, uint64_t budget)
{
    lo_component *component = sheet->component;
    uint64_t presses = presses_a_set(sheet);
    uint64_t share = presses < LO_CHEAP_SET_PRESSES      ? LO_PROOF_ALLOWANCE * budget
                     : presses < LO_HOPELESS_SET_PRESSES ? budget
                                                         : budget / 4;
    lo_bit_coset size = {.words = component->best.stride, .dimension = component->generator_count};
    if (lo_elimination_work(&size) > share)
        return LO_OVER_BUDGET;
    if (!component->notes)
        component->notes = lo_alloc_zeroed(sheet->searcher->ctx, lo_set_proof_size(component), 1);
    if (!component->notes)
        return LO_NO_ROOM;
    return lo_search_information_sets(sheet->searcher, component, component->notes, share);
}

lo_ending lo_try_local_search(lo_sheet *sheet, uint64_t budget)
{
    LO_TRY(unpack_rows(sheet));
    return lo_search_locally(sheet->searcher, &sheet->coset,
                             presses_a_set(sheet) < LO_HOPELESS_SET_PRESSES ? budget / 4 : budget);
}
