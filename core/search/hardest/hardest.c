#include "search/hardest/hardest.h"

#include "base/board.h"
#include "search/binary/coset.h"
#include "search/driver/split.h"
#include "search/hardest/balance.h"

typedef struct {
    lo_hardest_goal *goal;
    lo_board *presses;
    uint64_t buttons;
} hardener;

/* A component's signatures come after its two tables. */
static lo_ending open_balance(lo_searcher *searcher, const lo_component *component,
                              lo_balance *balance)
{
    size_t size = (size_t)1 << component->generator_count;
    lo_bit_coset coset = {0};
    LO_FREE_AT_END(searcher->ctx, coset.rows);
    LO_TRY(lo_bit_coset_of_component(searcher, &coset, component));
    int32_t *tables = lo_alloc_zeroed(searcher->ctx, 2 * size + component->cells, sizeof *tables);
    if (!tables)
        return LO_NO_ROOM;
    *balance = (lo_balance){searcher,
                            size,
                            tables,
                            tables + size,
                            (int32_t)component->cells,
                            (int32_t)component->cells % 2};
    for (size_t cell = 0; cell < component->cells; cell++) {
        int32_t *signature = &tables[2 * size + cell];
        for (size_t row = 0; row < coset.dimension; row++)
            *signature |= lo_bit(coset.rows[row], cell) << row;
        balance->leans[*signature] = ++balance->cells[*signature];
    }
    /* The scores add up to 0, so the peak is 0 only if every lean is. */
    for (size_t group = 0; group < size && balance->floor == 0; group++)
        balance->floor = balance->cells[group] % 2 * 2;
    return lo_spend(searcher, (uint64_t)component->cells * coset.dimension);
}

/* Presses as many cells of each group as its lean says, drawn at random. It uses the tables up. */
static void press_groups(const lo_balance *balance, const lo_component *component,
                         lo_board *presses)
{
    memset(component->best.words, 0, 8 * component->best.stride);
    for (size_t cell = 0; cell < component->cells; cell++) {
        int32_t group = balance->cells[2 * balance->size + cell], left = balance->cells[group]--;
        bool pressed = lo_random_below(&balance->searcher->random, (uint64_t)left) <
                       (uint64_t)(left - balance->leans[group]) / 2;
        balance->leans[group] += pressed ? 1 : -1;
        lo_board_set((lo_board *)&component->best, 0, cell, pressed);
    }
    lo_component_write(component, component->best.words, presses);
}

static lo_ending run_rounds(lo_searcher *searcher, const lo_components *components,
                            lo_balance *balances, const hardener *h)
{
    uint64_t found = 0, end = searcher->spent + LO_HARDEST_WORK;
    for (uint64_t budget = LO_FIRST_BUDGET;
         found < lo_least(h->goal->upper_bound, h->goal->enough) && searcher->spent < end;
         budget *= 2) {
        found = h->buttons;
        for (size_t i = 0; i < components->count; i++) {
            lo_balance *b = &balances[i];
            if (b->peak > b->floor && searcher->spent < end) {
                LO_TRY(lo_balance_improve(b, lo_least(budget, end - searcher->spent)));
                LO_TRY(lo_balance_prove(b, searcher->spent > end
                                               ? 0
                                               : lo_least(b->size <= 64 ? 4 * budget : budget / 4,
                                                          end - searcher->spent)));
            }
            found -= (components->list[i].cells + (uint64_t)b->peak) / 2;
        }
        h->goal->upper_bound = h->buttons;
        for (size_t i = 0; i < components->count; i++)
            h->goal->upper_bound -= (components->list[i].cells + (uint64_t)balances[i].floor) / 2;
    }
    return LO_FINISHED;
}

static lo_ending harden(lo_searcher *searcher, const lo_components *components, void *user)
{
    const hardener *h = user;
    for (size_t i = 0; i < components->count; i++)
        if (components->list[i].generator_count > LO_MOST_TABULATED)
            return LO_NO_USE;
    LO_WORKSPACE(searcher->ctx, lo_balance, balances, components->count);
    lo_ending ending = LO_FINISHED;
    size_t opened = 0;
    while (ending == LO_FINISHED && opened < components->count) {
        ending = open_balance(searcher, &components->list[opened], &balances[opened]);
        opened++;
    }
    bool all_open = ending == LO_FINISHED;
    if (all_open)
        ending = run_rounds(searcher, components, balances, h);
    searcher->random.state = h->goal->variant;
    for (size_t i = 0; i < opened; i++) {
        if (all_open)
            press_groups(&balances[i], &components->list[i], h->presses);
        lo_free(searcher->ctx, balances[i].cells);
    }
    return ending;
}

lo_ending lo_search_hardest(lo_context *ctx, const lo_quiet_space *quiet, lo_hardest_goal *goal,
                            lo_board *presses)
{
    lo_search_goal plain = {quiet, .unhurried = true};
    LO_TEMPORARY_BOARD(ctx, blank);
    LO_TRY(lo_ending_of(lo_board_init(ctx, &blank, presses->rows, presses->cols, 2)));
    lo_searcher searcher = lo_searcher_begin(ctx, &plain, &blank);
    return lo_with_components(&searcher, harden, &(hardener){goal, presses, lo_board_sum(presses)});
}
