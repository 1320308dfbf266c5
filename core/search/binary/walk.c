/* Methods that need no basis, only a second board that walks from solution to solution. */
#include "search/binary/methods.h"

#include "base/board.h"

typedef lo_status walk(lo_progress *progress, lo_board *best, lo_board *walker, uint8_t *digits,
                       uint64_t steps);

static lo_status take_walk(lo_progress *progress, lo_board *presses, walk *route, uint64_t steps)
{
    lo_board walker;
    LO_TRY(lo_board_reserve(progress->ctx, &walker, presses->rows, presses->cols, 2));
    uint8_t *digits = lo_alloc_zeroed(progress->ctx, progress->goal->quiet->generators, 1);
    lo_status status = digits ? lo_progress_copy(progress, &walker, presses) : LO_NO_MEMORY;
    if (status == LO_OK)
        status = route(progress, presses, &walker, digits, steps);
    lo_free(progress->ctx, digits);
    lo_board_clear(progress->ctx, &walker);
    return status;
}

static lo_status step(lo_progress *progress, lo_board *walker, uint8_t *digits, size_t generator)
{
    digits[generator] = 1;
    LO_TRY(lo_progress_add(progress, digits, walker));
    digits[generator] = 0;
    return LO_OK;
}

static lo_status gray_code(lo_progress *progress, lo_board *best, lo_board *walker, uint8_t *digits,
                           uint64_t steps)
{
    for (uint64_t i = 1; i <= steps; i++) {
        LO_TRY(step(progress, walker, digits, lo_lowest_bit(i)));
        lo_progress_offer(progress, best, walker);
    }
    lo_progress_settle(progress);
    return LO_OK;
}

lo_status lo_enumerate(lo_progress *progress, lo_board *presses)
{
    return take_walk(progress, presses, gray_code, lo_low_bits(progress->goal->quiet->generators));
}

/* A step that does not help is taken back by the same pass over the board as makes the next. Once
 * no generator helps, a random one is kept regardless. */
static lo_status descents(lo_progress *progress, lo_board *best, lo_board *walker, uint8_t *digits,
                          uint64_t steps)
{
    size_t generators = progress->goal->quiet->generators;
    uint64_t count = progress->found.press_count;
    size_t failures = 0;
    for (size_t i = 0, previous = 0; steps-- > 0; previous = i, i = (i + 1) % generators) {
        digits[previous] = failures > 0;
        LO_TRY(step(progress, walker, digits, i));
        digits[previous] = 0;
        uint64_t reached = lo_progress_offer(progress, best, walker);
        if (reached < count ||
            ++failures > generators + lo_random_below(&progress->random, generators)) {
            count = reached;
            failures = 0;
        }
    }
    return LO_OK;
}

lo_status lo_wander(lo_progress *progress, lo_board *presses, uint64_t steps)
{
    return take_walk(progress, presses, descents, steps);
}
