/* Three guesses at the bands. The plan then finds out from the patterns whether a guess is any use.
 */
#include "base/sort.h"
#include "search/halves/plan.h"

static int compare_ranks(const void *ranks, const void *a, const void *b)
{
    uint32_t x = ((const uint32_t *)ranks)[*(const uint32_t *)a];
    uint32_t y = ((const uint32_t *)ranks)[*(const uint32_t *)b];
    return (x > y) - (x < y);
}

/* Lists the cells by their ranks, and otherwise in reading order. */
static lo_ending sort_cells(const lo_halves *plan, const uint32_t *ranks, uint32_t *cells)
{
    size_t count = plan->component->cells;
    for (uint32_t cell = 0; cell < count; cell++)
        cells[cell] = cell;
    return lo_ending_of(
        lo_sort(plan->searcher->ctx, cells, count, sizeof *cells, compare_ranks, ranks));
}

static size_t width_if_free(const lo_halves *plan, const lo_form *all, size_t row)
{
    size_t width = 0;
    for (size_t cell = 0; cell < plan->component->cells; cell++) {
        if (lo_form_entry(all, row, cell) && plan->band_of[cell])
            return SIZE_MAX;
        width += lo_form_entry(all, row, cell) != 0;
    }
    return width;
}

/* Echelon forms on random pivots soon show each of the narrowest patterns. Those that meet no
 * earlier one become bands, and the cells that are left make one more. */
static lo_ending band_by_supports(lo_halves *plan, lo_form *all, uint32_t *position)
{
    enum { DRAWS = 24 };
    size_t cells = plan->component->cells, narrowest = cells / 3;
    lo_random random = {0};
    uint32_t bands = 0;
    for (unsigned draw = 0; draw < 2 * DRAWS; draw++) {
        for (uint32_t i = 0; i < cells; i++) {
            size_t other = lo_random_index(&random, i + 1);
            plan->across[i] = plan->across[other];
            plan->across[other] = i;
        }
        LO_TRY(lo_form_echelon(all, plan->across, cells, NULL));
        for (size_t row = 0; row < all->rows; row++) {
            size_t width = width_if_free(plan, all, row);
            narrowest = draw < DRAWS / 4 ? lo_least(narrowest, width) : narrowest;
            if (draw < DRAWS / 4 || width > narrowest + narrowest / 2)
                continue;
            bands++;
            for (uint32_t cell = 0, seen = 0; cell < cells; cell++)
                if (lo_form_entry(all, row, cell)) {
                    plan->band_of[cell] = bands;
                    position[cell] = seen++;
                }
        }
        LO_TRY(lo_spend(plan->searcher, (uint64_t)all->rows * cells));
    }
    for (uint32_t cell = 0, seen = 0; cell < cells; cell++)
        if (!plan->band_of[cell]) {
            plan->band_of[cell] = bands + 1;
            position[cell] = seen++;
        }
    return LO_FINISHED;
}

lo_ending lo_find_bands(lo_halves *plan, lo_form *all, lo_banding banding)
{
    size_t cells = plan->component->cells;
    uint32_t *position = plan->members;
    if (banding == LO_BY_SUPPORTS)
        LO_TRY(band_by_supports(plan, all, position));
    else if (banding == LO_BY_ROWS)
        lo_component_places(plan->component, plan->searcher->board, plan->band_of, position);
    else
        lo_component_places(plan->component, plan->searcher->board, position, plan->band_of);
    LO_TRY(sort_cells(plan, position, plan->across));
    LO_TRY(sort_cells(plan, plan->band_of, plan->members));
    for (size_t i = 0, last_guess = SIZE_MAX; i < cells; i++) {
        size_t guess = plan->band_of[plan->members[i]];
        if (guess != last_guess && ++plan->band_count <= LO_MAX_BANDS)
            plan->bands[plan->band_count - 1].first_member = i;
        last_guess = guess;
        plan->band_of[plan->members[i]] = (uint32_t)plan->band_count - 1;
        if (plan->band_count <= LO_MAX_BANDS)
            plan->bands[plan->band_count - 1].size++;
    }
    return lo_spend(plan->searcher, 200 * cells);
}
